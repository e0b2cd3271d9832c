"""Which amounts of a new recipe are tuned. The rest are held."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import limits
from bot.core.asking import brews
from bot.core.reading.recipes.kinds import kind_of
from bot.core.reading.recipes.lines import Line
from bot.core.state.kinds import WATER
from bot.core.state.ranges import around
from bot.core.state.recipe import Ingredient, Recipe

MAIN_TASTES = (("strong",), ("sweet",), ("sour",))


def with_tuning(recipe: Recipe, typed: Sequence[Line], *, only_ranges: bool) -> Recipe:
    """Given ranges come first, and then as many others as the limits allow."""
    brewing = brews.is_brew(typed)
    given = recipe.tuned
    ranged = [i if i in given else around(i, brewing=brewing) for i in recipe.ingredients]
    others = [] if only_ranges and given else [i for i in ranged if i.tuned and i not in given]
    others = _for_a_brew(others, ranged, typed) if brewing else _by_importance(others)
    stepped = {line.name for line in typed if line.step}  # too many mixes of these is an error
    recipe = replace(recipe, ingredients=tuple(replace(i, held=not i.fills) for i in ranged))
    for i in (*given, *others):
        more = recipe.ranged([i])
        if len(more.tuned) <= limits.TUNED and (more.mixes <= limits.MIXES or i.name in stepped):
            recipe = more
    return recipe


def _for_a_brew(
    free: Sequence[Ingredient], ranged: Sequence[Ingredient], typed: Sequence[Line]
) -> list[Ingredient]:
    """The settings, and the ratio: by the water, unless the coffee has a range."""
    water = next((i.name for i in ranged if kind_of(i.name) is WATER), None)
    coffee = brews.grounds(typed)
    held = coffee and water and (water if coffee.is_range else coffee.name)
    wanted = (i for i in free if i.name != held)
    return sorted(wanted, key=lambda i: i.name != water and i.measure.kind != "setting")


def _by_importance(free: Sequence[Ingredient]) -> list[Ingredient]:
    """The main source of each taste, so that remarks can be followed; then the biggest."""
    telling = [i for i in free if i.measure.kind != "count" or kind_of(i.name).tastes]
    by_size = sorted(telling or free, key=lambda i: -i.usual * i.measure.size)
    sources = {kind_of(i.name).tastes[:1]: i for i in reversed(by_size)}
    main = [sources.get(taste) for taste in MAIN_TASTES]
    return sorted(by_size, key=lambda i: i not in main)
