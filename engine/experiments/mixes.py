"""The article's search for the best whisky-and-cola, replayed through the product's models."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from engine.arrays import Floats
from engine.mix import ArdModel, Mixer, RbfModel, Tasting
from engine.rating import Rating

# Cola ml in a 50 ml base of cola and whisky, by lemon juice ml.
GRID: Floats = np.array(list(product(range(0, 51, 5), range(0, 16, 3))), float)
HOUSE = GRID.tolist().index([35, 3])
CHOSEN_BY_HAND = 2
TASTINGS = tuple(
    Tasting((cola, lemon), (Rating("author", score=score),))
    for cola, lemon, score in (
        (50, 15, 68), (0, 0, 44), (25, 15, 58), (50, 0, 85),
        (45, 0, 94), (25, 6, 50), (50, 6, 90), (0, 15, 46),
    )
)  # fmt: skip


@dataclass(frozen=True)
class Evening:
    """What a simulated taster was poured, as rows of GRID, and the points that it cost."""

    poured: tuple[int, ...]
    regret: float  # summed over the tastings
    last_regret: float  # of the mix recommended at the end

    @property
    def unmixed(self) -> int:
        """Glasses with no cola or no whisky."""
        return int(np.isin(GRID[list(self.poured), 0], (0, 50)).sum())


def fitted(model: type[Mixer], tastings: Sequence[Tasting] = TASTINGS) -> Mixer:
    drinks = model(GRID, HOUSE)
    for tasting in tastings:
        drinks.observe(tasting)
    return drinks


def replay() -> list[Mixer]:
    """The article's model as it stood before each of its seven suggestions."""
    return [fitted(RbfModel, TASTINGS[:n]) for n in range(CHOSEN_BY_HAND, len(TASTINGS) + 1)]


def evening(model: type[Mixer], rng: np.random.Generator, glasses: int) -> Evening:
    """Serve a taster whose taste and noise are the ARD fit to the article's eight scores.

    The article's models open with its two hand-picked mixes.
    """
    author = fitted(ArdModel)
    taste, noise = author.predict()[0], author.parameters()["noise sd"]
    opening = TASTINGS[:CHOSEN_BY_HAND] if issubclass(model, RbfModel) else ()
    drinks = model(GRID, HOUSE)
    poured = [GRID.tolist().index(list(tasting.mix)) for tasting in opening]
    for glass in range(glasses):
        if glass == len(poured):
            poured.append(drinks.suggest())
        score = float(np.clip(rng.normal(taste[poured[glass]], noise), 0, 100))
        drinks.observe(Tasting(tuple(GRID[poured[glass]]), (Rating("taster", score=score),)))
    regret = taste.max() - taste
    return Evening(tuple(poured), float(regret[poured].sum()), float(regret[drinks.best()]))
