"""Widening a range by one tap, when remarks or the best mix press on its end."""

from dataclasses import replace

from bot.core import limits
from bot.core.highball.model import main_axis
from bot.core.state.ranges import HEAT_STEPS
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.state.records import Wish


def widened(recipe: Recipe, wish: Wish) -> Ingredient | None:
    """The range that would grant a wish, a third wider; None if that adds no mix."""
    if (found := main_axis(recipe, wish)) is None:
        return None
    axis, direction = found
    old = recipe.axes[axis]
    most = max((old.levels - 1) // 3, 1)
    for steps in range(most, 0, -1):
        new = _moved(old, direction * steps)
        wider = recipe.ranged([new])
        is_possible = new.low >= 0 and new.high <= _highest(old) and wider.mixes <= limits.MIXES
        if is_possible and len(wider.grid) > len(recipe.grid):
            return new
    return None


def _moved(old: Ingredient, steps: int) -> Ingredient:
    """Its levels and its amount in the house mix stay as they were."""
    low, high = old.low + min(steps, 0) * old.step, old.high + max(steps, 0) * old.step
    return replace(old, low=round(low, 4), high=round(high, 4), start=old.usual)


def _highest(ingredient: Ingredient) -> float:
    _step, highest = HEAT_STEPS.get(ingredient.measure, (0, limits.AMOUNT))
    return highest
