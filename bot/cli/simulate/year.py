"""A year of lunches in simulated offices: the default model beside the article's, and chance."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich.console import Console
from rich.progress import track

from bot.charts.canvas import ACCENT, MUTED, WARM
from bot.cli.simulate.report import mean_and_error, print_table, save
from engine.experiments.baselines import RandomChoice, RawScoresModel
from engine.experiments.offices import Chooser, Office, Year, make_office
from engine.lunch import LunchModel, ScoresModel, ThumbsModel

TEAMS = 20
# Each picker, and how many of the latest places it may not repeat.
PICKERS: dict[str, tuple[Callable[[list[str]], Chooser], int]] = {
    "Noonshot": (LunchModel, 1),
    "The article's thumbs": (ThumbsModel, 0),
    "The article's scores": (ScoresModel, 0),
    "The same on raw 0-100 scores": (RawScoresModel, 0),
    "Random choice": (RandomChoice, 0),
}
DRAWN = {"Noonshot": ACCENT, "The article's thumbs": WARM, "Random choice": MUTED}


def run(folder: Path, seed: int, console: Console) -> None:
    offices: list[Office] = []
    years: dict[str, list[Year]] = {name: [] for name in PICKERS}
    for team in track(range(seed, seed + TEAMS), "A year of lunches", console=console):
        offices.append(office := make_office(team))
        for name, (picker, variety) in PICKERS.items():
            years[name].append(office.play(picker(office.places), team, variety))
    rows = (
        [name, mean_and_error(list(map(Office.regret, offices, played)), 1)]
        for name, played in years.items()
    )
    print_table(console, ["Picker", f"Points lost a lunch, {TEAMS} teams"], rows)
    save(_picture(offices, years), folder / "lunch-year.png", console)


def _picture(offices: list[Office], years: dict[str, list[Year]]) -> Figure:
    """One team's choices under each picker, and what all the teams lost."""
    figure = Figure(figsize=(12, 6.5), layout="constrained")
    panels = figure.subplot_mosaic([[name, "lost"] for name in DRAWN], sharex=True)
    office, lost = offices[0], panels["lost"]
    lunch = np.arange(len(office.days))
    rank = (-office.quality).argsort(axis=1).argsort(axis=1) + 1
    best = np.mean([each.best_year.enjoyment for each in offices], axis=0)
    for name, colour in DRAWN.items():
        year, axes = years[name][0], panels[name]
        axes.scatter(lunch + 1, rank[lunch, year.chosen], s=9, color=colour)
        axes.set(
            ylim=(len(office.places) + 1, 0), yticks=[1, len(office.places)], ylabel="true rank"
        )
        axes.set_title(
            f"{name}: one team's lunches average {year.enjoyment.mean():.0f}", loc="left"
        )
        loss = best - np.mean([each.enjoyment for each in years[name]], axis=0)
        lost.plot(
            lunch + 1, loss.cumsum(), color=colour, label=f"{name}: {loss.mean():.1f} a lunch"
        )
    axes.set_xlabel("workday")
    lost.set_title(f"Points lost to perfect knowledge, mean of {len(offices)} teams", loc="left")
    lost.set(xlabel="workday", ylim=(0, None))
    lost.legend(frameon=False)
    return figure
