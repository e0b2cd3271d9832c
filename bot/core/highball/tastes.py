"""Which ingredient of a recipe a taste comes from."""

from collections.abc import Sequence

from bot.core.reading.recipes.kinds import kind_of
from bot.core.state.chat import Chat
from bot.core.state.kinds import BREW_RATIO, GRIND, HEAT, TIME, WATER, Kind
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.state.records import Wish
from bot.core.state.units import GRAM, HEATS, RATIO, TIMES

# What gives more of a taste in a brew, the surest first. It turns bitter as more is extracted.
_BREWING = {
    "strong": ((WATER, -1), (BREW_RATIO, -1)),
    "bitter": ((GRIND, -1), (HEAT, +1), (TIME, +1)),
    "sour": ((GRIND, +1), (HEAT, -1), (TIME, -1)),
}
_SETTINGS = {"fine": ((GRIND, -1),), "hot": ((HEAT, +1),)}


def source(chat: Chat, recipe: Recipe, taste: str) -> Wish | None:
    """What to do for more of a taste: as the chat has said, or as the names suggest."""
    if (said := chat.setup.meanings.get((recipe.name, taste))) and said.ingredient in recipe.units:
        return said
    if taste == "watery" and (strong := source(chat, recipe, "strong")):
        return Wish(strong.ingredient, -strong.direction)
    adjustable = adjustable_in(recipe)
    if taste in _SETTINGS:
        return _first(adjustable, _SETTINGS[taste])
    if taste == "strong" and (alcoholic := list(filter(_alcohol, adjustable))):
        return Wish(max(alcoholic, key=_alcohol).name, +1)
    if not _is_a_brew(recipe):
        return _giver(adjustable, taste)
    if taste == "bitter":
        return _first(adjustable, _BREWING[taste]) or _giver(adjustable, taste)
    return _giver(adjustable, taste) or _first(adjustable, _BREWING.get(taste, ()))


def adjustable_in(recipe: Recipe) -> list[Ingredient]:
    """The ingredients that differ from mix to mix: those that are tuned, and the filler."""
    return [i for i in recipe.ingredients if i.fills or i.tuned]


def _alcohol(i: Ingredient) -> float:
    return (i.alcohol or kind_of(i.name).abv) * i.usual * i.measure.size


def _kind(i: Ingredient) -> Kind:
    """A setting's unit says what it is, whatever it is called."""
    by_unit = dict.fromkeys(HEATS, HEAT) | dict.fromkeys(TIMES, TIME) | {RATIO: BREW_RATIO}
    return by_unit.get(i.measure) or kind_of(i.name)


def _is_a_brew(recipe: Recipe) -> bool:
    weighed = any(_kind(i).form == "brewed" and i.measure is GRAM for i in recipe.ingredients)
    return weighed or any(_kind(i) in (GRIND, BREW_RATIO) for i in recipe.ingredients)


def _first(adjustable: Sequence[Ingredient], ways: Sequence[tuple[Kind, int]]) -> Wish | None:
    found = (Wish(i.name, way) for kind, way in ways for i in adjustable if _kind(i) is kind)
    return next(found, None)


def _giver(adjustable: Sequence[Ingredient], taste: str) -> Wish | None:
    """The one ingredient that is there for that taste. If several are, nobody can tell."""

    def rank(i: Ingredient) -> tuple[int, bool]:
        kind = _kind(i)
        does_more = bool(kind.abv or kind.tastes[1:]) or (kind.form == "fruit" and taste == "sweet")
        return kind.tastes.index(taste), does_more

    givers = [i for i in adjustable if taste in _kind(i).tastes]
    best = [i for i in givers if rank(i) == min(map(rank, givers))]
    return Wish(best[0].name, +1) if len(best) == 1 else None
