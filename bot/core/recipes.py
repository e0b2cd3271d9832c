"""A recipe: its ingredients, the grid of mixes that they allow, and a mix in words."""

import itertools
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

    def scaled(self, amount: float, scale: float) -> float:
        return amount if self.unit in UNSCALED else amount * scale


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

    def strength(self, mix: Mix) -> str:
        alcohol = sum(mix[i.name] * i.abv for i in self.ingredients if i.unit == "ml")
        return f"{alcohol / self.volume(mix):.0f}% alcohol." if alcohol else ""

    def pour(self, mix: Mix, scale: float = 1) -> str:
        """The amounts to measure out; scaled ones are rounded to what a jigger can show."""
        parts = []
        for i in self.ingredients:
            amount = i.scaled(mix[i.name], scale)
            digits = 2 if scale == 1 else 0 if amount >= 2 else 1
            parts.append(
                f"{i.name} {round(amount, digits):g} {i.unit}" if amount else f"no {i.name}"
            )
        return ", ".join(parts)


@lru_cache(maxsize=16)
def _grid(recipe: Recipe) -> Floats:
    levels = [i.low + i.step * np.arange(i.levels) for i in recipe.axes]
    grid = np.array(list(itertools.product(*levels)), float).round(4)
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
