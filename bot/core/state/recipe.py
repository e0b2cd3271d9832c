"""A recipe: its ingredients, and the grid of mixes that they allow."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.arrays import Floats

Mix = Mapping[str, float]  # an amount for every ingredient
UNSCALED = ("°c", "°f", "s", "sec", "min")  # units that a bigger glass leaves alone


@dataclass(frozen=True)
class Ingredient:
    name: str
    low: float = 0
    high: float = 0
    step: float = 1
    start: float | None = None  # in the house mix; the middle of the range unless given
    abv: float = 0  # per cent alcohol
    unit: str = "ml"
    fills: float = 0  # if set, it has no range: it tops the glass up to this
    extra: bool = False  # goes on top of the filled glass

    @property
    def levels(self) -> int:
        return math.floor((self.high - self.low) / self.step + 1e-9) + 1

    @property
    def in_glass(self) -> bool:
        return self.unit == "ml" and not self.extra


@dataclass(frozen=True)
class Recipe:
    name: str
    ingredients: tuple[Ingredient, ...]

    @property
    def axes(self) -> list[Ingredient]:
        """The ingredients that the optimiser chooses; a filler follows from them."""
        return [i for i in self.ingredients if not i.fills]

    @property
    def filler(self) -> Ingredient | None:
        return next((i for i in self.ingredients if i.fills), None)

    @property
    def units(self) -> dict[str, str]:
        return {i.name: i.unit for i in self.ingredients}

    @property
    def makeup(self) -> set[tuple[str, str, float, bool]]:
        """What must stay the same for its tastings to keep their meaning."""
        return {(i.name, i.unit, i.fills, i.extra) for i in self.ingredients}

    @property
    def grid(self) -> Floats:
        return _grid(self)

    @property
    def house(self) -> int:
        wanted = [(i.low + i.high) / 2 if i.start is None else i.start for i in self.axes]
        steps = np.array([i.step for i in self.axes])
        return int((((self.grid - wanted) / steps) ** 2).sum(axis=1).argmin())

    def mix(self, amounts: Sequence[float] | Floats) -> dict[str, float]:
        chosen = {i.name: round(float(x), 4) for i, x in zip(self.axes, amounts, strict=True)}
        used = sum(chosen[i.name] for i in self.axes if i.in_glass)
        return {i.name: chosen.get(i.name, round(i.fills - used, 4)) for i in self.ingredients}

    def volume(self, mix: Mix) -> float:
        return sum(mix[i.name] for i in self.ingredients if i.unit == "ml")

    def strength(self, mix: Mix) -> int | None:
        """Per cent alcohol, if it has any."""
        alcohol = sum(mix[i.name] * i.abv for i in self.ingredients if i.unit == "ml")
        return round(alcohol / self.volume(mix)) if alcohol else None


def scaled(amount: float, unit: str, scale: float) -> float:
    return amount if unit in UNSCALED else amount * scale


@lru_cache(maxsize=16)
def _grid(recipe: Recipe) -> Floats:
    levels = [i.low + i.step * np.arange(i.levels) for i in recipe.axes]
    grid: Floats = np.stack(np.meshgrid(*levels, indexing="ij"), -1).reshape(-1, len(levels))
    grid = grid.astype(float).round(4)
    if filler := recipe.filler:
        grid = grid[grid[:, [i.in_glass for i in recipe.axes]].sum(axis=1) <= filler.fills + 1e-9]
    return grid


def _highball(name: str, mixer: str, low: float, high: float) -> Recipe:
    whisky = Ingredient("whisky", abv=40, fills=50)
    lemon = Ingredient("lemon", 0, 15, 3, start=3, extra=True)
    return Recipe(name, (whisky, Ingredient(mixer, low, high, 5, start=35), lemon))


DEFAULT_RECIPE = "whisky-and-cola"
BUILT_IN = {
    recipe.name: recipe
    for recipe in (
        _highball(DEFAULT_RECIPE, "cola", 25, 45),
        _highball("whisky-and-soda", "soda", 25, 45),
        _highball("article", "cola", 0, 50),
        Recipe(
            "lemon-soda",
            (
                Ingredient("soda", fills=100),
                Ingredient("lemon", 5, 25, 5),
                Ingredient("syrup", 0, 20, 5),
            ),
        ),
    )
}
