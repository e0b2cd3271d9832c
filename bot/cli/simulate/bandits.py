"""The lunch article's two experiments: a table, a reward curve and the densities for each."""

from datetime import date
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rich.console import Console
from rich.progress import track

from bot.charts.canvas import ACCENT, MUTED
from bot.cli.simulate.report import mean_and_error, print_table, save
from engine.arrays import Floats
from engine.experiments import bandits

RUNS = 20  # the table and plots show the first; the regret is the mean of all


def thumbs(folder: Path, seed: int, console: Console) -> None:
    rngs = track(np.random.default_rng(seed).spawn(RUNS), "Lunch by thumbs", console=console)
    runs = [bandits.thumbs(rng) for rng in rngs]
    model, rows = runs[0].model, []
    for place, rate in bandits.RATES.items():
        alpha, beta = model.parameters(place).values()
        rows.append([place, *(f"{x:g}" for x in (rate, alpha - 1, beta - 1, alpha, beta))])
    print_table(console, ["Place", "True rate", "Wins", "Losses", "α", "β"], rows)
    _print_totals(console, runs[0].rewards, [run.regret for run in runs])

    figure, axes = _reward_figure(runs[0].rewards, best=max(bandits.RATES.values()))
    points = np.linspace(0, 80, 1601)
    for (place, rate), curve in zip(
        bandits.RATES.items(), model.density(date.min, points), strict=True
    ):
        axes.plot(points / 100, curve * 100, label=f"{place}: {rate:g}")
    axes.set(title="Beta posteriors", xlabel="chance of a thumb up", ylabel="density")
    axes.legend(title="true rate", frameon=False, loc="upper left", ncols=2)
    save(figure, folder / "lunch-thumbs.png", console)


def scores(folder: Path, seed: int, console: Console) -> None:
    rngs = track(np.random.default_rng(seed).spawn(RUNS), "Lunch by scores", console=console)
    runs = [bandits.scores(rng) for rng in rngs]
    posteriors = runs[0].model.posteriors
    truths = {place: f"{mean:g} ± {sd:g}" for place, (mean, sd) in bandits.NORMALS.items()}
    rows = (
        [place, truths[place], f"{beta - 1:g}", f"{m:.3f}", f"{beta:g}", f"{a:g}", f"{b:.2f}"]
        for place, (m, beta, a, b) in posteriors.items()
    )
    print_table(console, ["Place", "True mean ± sd", "Count", "m", "β", "a", "b"], rows)
    _print_totals(console, runs[0].rewards, [run.regret for run in runs])

    figure, axes = _reward_figure(runs[0].rewards, best=max(bandits.NORMALS.values())[0])
    points = np.linspace(-9, 13, 881)
    for place, posterior in posteriors.items():
        axes.plot(points, posterior.predictive(points), label=f"{place}: {truths[place]}")
    axes.set(title="Student-t predictive densities", xlabel="next score", ylabel="density")
    axes.legend(title="true mean ± sd", frameon=False)
    save(figure, folder / "lunch-scores.png", console)


def _print_totals(console: Console, rewards: Floats, regrets: list[float]) -> None:
    console.print(
        f"Mean reward {rewards.mean():.3f} over {len(rewards):,} lunches."
        f" Regret over {len(regrets)} runs: {mean_and_error(regrets, 0)}."
    )


def _reward_figure(rewards: Floats, best: float) -> tuple[Figure, Axes]:
    """The reward curve on the left, and empty axes on the right."""
    figure = Figure(figsize=(12, 4.5), layout="constrained")
    left, right = figure.subplots(1, 2)
    lunches = np.arange(1, len(rewards) + 1)
    left.plot(lunches, rewards.cumsum() / lunches, color=ACCENT, label="Thompson sampling")
    left.axhline(best, color=MUTED, linestyle="--", label="the best place")
    left.set(title="Mean reward so far", xlabel="lunch", ylim=(0, 1.25 * best))
    left.legend(frameon=False, loc="lower right")
    return figure, right
