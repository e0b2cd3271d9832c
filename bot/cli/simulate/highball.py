"""The highball article's tables and plots, and the default model beside its method."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.table import Table

from bot.charts.mixes import draw
from bot.core.saying.pictures import MixPicture
from engine.experiments import mixes
from engine.mix import ArdModel, Mixer, MixModel, RbfModel

MODELS: dict[str, type[Mixer]] = {"RBF": RbfModel, "ARD": ArdModel, "Default": MixModel}
EVENINGS, GLASSES = 5, 12


def run(folder: Path, seed: int, console: Console) -> None:
    steps = mixes.replay()
    fits = {name: mixes.fitted(model) for name, model in MODELS.items()}
    console.print(_suggestions(steps), _fits(fits), _evenings(seed))

    plots = {f"after-{len(step.tastings)}": ("RBF", step) for step in steps[:-1]}
    plots |= {name.lower(): (name, drinks) for name, drinks in fits.items()}
    for stem, (name, drinks) in plots.items():
        (folder / f"highball-{stem}.png").write_bytes(draw(_picture(name, drinks)))
    console.print(f"Saved {len(plots)} plots as {folder / 'highball-*.png'}", markup=False)


def _suggestions(steps: list[Mixer]) -> Table:
    table = Table("Tasting", "Poured", "Score", "RBF suggests", title="The article's (cola, lemon)")
    suggested = ["by hand"] * mixes.CHOSEN_BY_HAND + [_mix(step.suggest()) for step in steps]
    for n, tasting in enumerate(mixes.TASTINGS):
        table.add_row(str(n + 1), str(tasting.mix), f"{tasting.points:g}", suggested[n])
    table.add_row(str(len(suggested)), "(50, 0)", "", suggested[-1])
    table.caption = "After 2 and 4 scores the likelihood is too flat for libraries to agree."
    return table


def _fits(fits: dict[str, Mixer]) -> Table:
    columns = "Model", "Length scales", "Noise sd", "Log-likelihood", "Best mix by mean"
    table = Table(*columns, title="Fitted to all eight scores")
    for name, drinks in fits.items():
        found, best = drinks.parameters(), drinks.best()
        table.add_row(
            name,
            ", ".join(f"{value:.3f}" for key, value in found.items() if key.startswith("length")),
            f"{found['noise sd']:.2f}" if found else "",
            f"{found['log-likelihood']:.3f}" if found else "",
            f"{_mix(best)}: {drinks.predict()[0][best]:.1f}",
        )
    return table


def _evenings(seed: int) -> Table:
    columns = "Model", "Points lost", "Lost by the final mix", "Glasses with no cola or no whisky"
    table = Table(
        *columns, title=f"{GLASSES} glasses for a simulated author, mean of {EVENINGS} runs"
    )
    for name, model in MODELS.items():
        luck = (np.random.default_rng([seed, k]) for k in range(EVENINGS))
        evenings = [mixes.evening(model, rng, GLASSES) for rng in luck]
        means = np.mean([(e.regret, e.last_regret, e.unmixed) for e in evenings], axis=0)
        table.add_row(name, *(f"{mean:.1f}" for mean in means))
    return table


def _picture(name: str, drinks: Mixer) -> MixPicture:
    title = f"{name} model, {len(drinks.tastings)} tastings"
    picture = MixPicture.of(drinks, title, ("cola (ml)", "lemon (ml)"))
    along_cola = np.array([1.0, 0.0])  # as the article always slices
    return replace(picture, importance=along_cola, acquisition=drinks.acquisition())


def _mix(row: int) -> str:
    return "({:g}, {:g})".format(*mixes.GRID[row])
