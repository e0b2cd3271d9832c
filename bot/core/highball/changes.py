"""How one mix differs from another, and which mixes would grant a wish."""

from collections import Counter

import numpy as np

from bot.core.highball.model import along_axes
from bot.core.highball.pouring import pour, scale_for
from bot.core.state.card import AnyCard
from bot.core.state.recipe import Mix, Recipe
from bot.core.state.records import Wish
from engine.arrays import Flags

SAME = 1e-6


def between(before: Mix, after: Mix) -> tuple[Wish, ...]:
    gaps = {name: after[name] - before[name] for name in after}
    return tuple(Wish(name, 1 if gap > 0 else -1) for name, gap in gaps.items() if abs(gap) > SAME)


def as_poured(recipe: Recipe, before: Mix, after: Mix) -> tuple[Wish, ...]:
    """Those changes that the amounts on the two cards bear out, in the person's glass."""

    def shown(mix: Mix, name: str) -> tuple[float, str]:
        times, unit = scale_for(recipe, mix), {name: recipe.units[name]}
        return measures[name].scaled(mix[name], times), pour(recipe, mix, unit, times)

    def is_borne_out(wish: Wish) -> bool:
        (old, old_words), (new, new_words) = (
            shown(mix, wish.ingredient) for mix in (before, after)
        )
        return old_words != new_words and wish.direction * (new - old) > 0

    measures = {i.name: i.measure for i in recipe.ingredients}
    return tuple(filter(is_borne_out, between(before, after)))


def granting(recipe: Recipe, mix: Mix, wish: Wish) -> Flags:
    """For each row of the grid. More of a liquid is no use if the rest grows faster still."""
    at = np.array([mix[i.name] for i in recipe.axes])
    gaps, volume = recipe.grid - at, recipe.volume(mix)
    moved = gaps @ along_axes(recipe, wish)
    is_stuff = any(i.name == wish.ingredient and i.measure.is_stuff for i in recipe.ingredients)
    if not (is_stuff and volume):
        return np.asarray(moved > SAME)
    growth = [recipe.volume(recipe.mix(at + step)) / volume - 1 for step in np.eye(len(at))]
    diluted = wish.direction * mix[wish.ingredient] * (gaps @ growth)
    return np.asarray((moved > SAME) & (moved > diluted - 1e-3))


def asked_of(card: AnyCard) -> list[Wish]:
    """What more people wanted than the opposite."""
    counts = Counter(wish for _rater, wish in card.wishes())
    return [wish for wish in counts if counts[wish] > counts[opposite(wish)]]


def opposite(wish: Wish) -> Wish:
    return Wish(wish.ingredient, -wish.direction)
