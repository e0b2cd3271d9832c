"""A recipe: its ingredients, and the grid of mixes that they allow."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bot.core.state.units import Unit, unit_of
from engine.arrays import Floats

Mix = Mapping[str, float]  # an amount for every ingredient, in its own unit
LIQUID_SHARE = 0.25  # an ingredient that is weighed, and is this much of the drink, is its liquid
SLACK = 0.005  # of a step, since a third is stored to four decimals
TOP_UP = 100  # ml that a top-up with no amount is taken to be, to fit the drink to a glass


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
    held: bool = False  # it stays at its usual amount, and keeps its range for when it is tuned
    typical_abv: float = 0  # of its kind, where no strength was given
    written: str = ""  # its unit in the person's own words, with {} for the number

    @property
    def measure(self) -> Unit:
        return unit_of(self.name, self.unit)

    @property
    def alcohol(self) -> float:
        return self.abv or self.typical_abv

    @property
    def tuned(self) -> bool:
        return self.high > self.low and not self.held

    @property
    def levels(self) -> int:
        return math.floor((self.high - self.low) / self.step + SLACK) + 1

    @property
    def usual(self) -> float:
        return self.fills or ((self.low + self.high) / 2 if self.start is None else self.start)


@dataclass(frozen=True)
class Note:
    """A line of a recipe that is shown and never tuned: a splash, a garnish, or the method."""

    text: str  # as it was typed
    name: str = ""  # of the one thing that it adds, if it does
    amount: float = 0  # of that thing, if it says
    unit: str = ""
    written: str = ""
    tops_up: bool = False


@dataclass(frozen=True)
class Recipe:
    name: str  # which its cards know it by
    ingredients: tuple[Ingredient, ...]
    title: str = ""  # what people call it, if it has been renamed
    listed: bool = True
    glass: float = 0  # in ml; 0 for the size that it was written in
    notes: tuple[Note, ...] = ()

    @property
    def axes(self) -> list[Ingredient]:
        """The ingredients that the optimiser chooses; a filler follows from them."""
        return [i for i in self.ingredients if not i.fills and not i.held]

    @property
    def tuned(self) -> list[Ingredient]:
        return [i for i in self.ingredients if i.tuned]

    @property
    def topped_up(self) -> bool:
        return any(note.tops_up for note in self.notes)

    @property
    def filler(self) -> Ingredient | None:
        return next((i for i in self.ingredients if i.fills), None)

    @property
    def units(self) -> dict[str, str]:
        return {i.name: i.unit for i in self.ingredients}

    @property
    def makeup(self) -> set[tuple[str, Unit, float, bool]]:
        """What must stay the same for its tastings to keep their meaning."""
        return {(i.name, i.measure, i.fills, i.extra) for i in self.ingredients}

    @property
    def grid(self) -> Floats:
        return _grid(self.ingredients)

    @property
    def house(self) -> int:
        wanted, steps = np.array([(i.usual, i.step) for i in self.axes]).T
        return int((((self.grid - wanted) / steps) ** 2).sum(axis=1).argmin())

    @property
    def house_mix(self) -> dict[str, float]:
        return self.mix(self.grid[self.house])

    @property
    def mixes(self) -> int:
        """Those that would overflow the glass included."""
        return math.prod(i.levels for i in self.axes)

    def ranged(self, changed: Sequence[Ingredient]) -> "Recipe":
        new = {i.name: i for i in changed}
        kept = (i if i.fills else new.get(i.name, i) for i in self.ingredients)
        return replace(self, ingredients=tuple(kept))

    def room_taken(self, ingredient: Ingredient) -> float:
        """How much of the filler one unit of an ingredient takes the place of."""
        if not (filler := self.filler) or ingredient.extra:
            return 0
        return ingredient.measure.converted(1, filler.measure) or 0

    def mix(self, amounts: Sequence[float] | Floats) -> dict[str, float]:
        chosen = {i.name: round(float(x), 4) for i, x in zip(self.axes, amounts, strict=True)}
        return self.completed(chosen)

    def completed(self, chosen: Mix) -> dict[str, float]:
        """With the usual amount of whatever else is held, and the filler that follows."""
        chosen = {**{i.name: i.usual for i in self.ingredients if i.held}, **chosen}
        used = sum(chosen[i.name] * self.room_taken(i) for i in self.ingredients if not i.fills)
        return {i.name: chosen.get(i.name, round(i.fills - used, 4)) for i in self.ingredients}

    def volume(self, mix: Mix) -> float:
        """In ml."""
        measured = sum(mix[i.name] * i.measure.size for i in self._liquids())
        return measured + TOP_UP * self.topped_up

    def is_made_of(self, mix: Mapping[str, float]) -> bool:
        """A mix may be older than the recipe's ingredients."""
        return mix.keys() == self.units.keys()

    def strength(self, mix: Mix) -> int | None:
        """Per cent alcohol, if it has any."""
        alcohol = sum(mix[i.name] * i.measure.size * i.alcohol for i in self._liquids())
        return round(alcohol / self.volume(mix)) if alcohol else None

    def _liquids(self) -> list[Ingredient]:
        stuff = [i for i in self.ingredients if i.measure.is_stuff]
        least = LIQUID_SHARE * sum(i.usual * i.measure.size for i in stuff)
        return [i for i in stuff if i.measure.kind == "volume" or i.usual * i.measure.size >= least]


@lru_cache(maxsize=16)
def _grid(ingredients: tuple[Ingredient, ...]) -> Floats:
    recipe = Recipe("", ingredients)
    if not recipe.axes:
        return np.zeros((1, 0))
    levels = [i.low + i.step * np.arange(i.levels, dtype=float) for i in recipe.axes]
    grid: Floats = np.stack(np.meshgrid(*levels, indexing="ij"), -1).reshape(-1, len(levels))
    if filler := recipe.filler:
        room = recipe.mix([0] * len(levels))[filler.name]
        grid = grid[grid @ [recipe.room_taken(i) for i in recipe.axes] <= room + 1e-6]
    return grid.round(4)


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
