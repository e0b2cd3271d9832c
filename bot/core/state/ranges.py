"""The range and the step over which an amount is tuned, where nobody has given them."""

import math
from dataclasses import replace

from bot.core.state.recipe import Ingredient
from bot.core.state.units import CELSIUS, CLOCK, DASH, DROP, FAHRENHEIT, ML, RATIO, Unit

LEEWAY = 1 / 3  # of an amount, either way
BREW_LEEWAY = 1 / 6  # a brew is spoilt sooner than a cocktail
MOST_STEPS = 3  # either way
JIGGER = 2.5  # ml between its marks
HEAT_STEPS = {CELSIUS: (1, 100), FAHRENHEIT: (2, 212)}  # each with the boiling point
CLOCK_STEPS = (5, 10, 15, 30, 60, 300)


def around(ingredient: Ingredient, *, brewing: bool = False) -> Ingredient:
    """With a range around its usual amount, which stays one of the levels."""
    usual, unit = ingredient.usual, ingredient.measure
    if ingredient.fills or not usual:
        return ingredient
    leeway = usual * (BREW_LEEWAY if brewing or unit.kind == "setting" else LEEWAY)
    step = _step_around(usual, leeway, unit)
    below = above = min(max(round(leeway / step), 1), MOST_STEPS)
    if unit in HEAT_STEPS:
        above = max(min(above, math.floor((HEAT_STEPS[unit][1] - usual) / step)), 0)
    if usual - below * step < 0.01:
        below = 0
    low, high = round(usual - below * step, 4), round(usual + above * step, 4)
    return replace(
        ingredient, low=low, high=high, step=step, start=None if below == above else usual
    )


def _step_around(usual: float, leeway: float, unit: Unit) -> float:
    if unit in HEAT_STEPS:
        return HEAT_STEPS[unit][0]
    if unit is CLOCK:
        return min(CLOCK_STEPS, key=lambda step: abs(leeway / 2 - step))
    if unit is RATIO and usual < 5:  # an espresso's
        return 0.2
    if unit.kind == "count":
        return 0.25 if usual < 1 else 0.5 if usual < 2 else _round_step(2 * leeway + 2, unit)
    if round(usual * 6, 2) % 1 == 0 and round(usual * 2, 2) % 1:  # in thirds or sixths
        return round(1 / 3 if usual > 1 else 1 / 6, 4)
    step = _round_step(max(2 * leeway, unit.nearest(min(usual / 2, unit.notch))), unit)
    on_a_jigger = unit is ML and usual > JIGGER and usual % JIGGER == 0
    return max(step, JIGGER) if on_a_jigger else step


def step_across(span: float, unit: Unit) -> float:
    """A finer step than the roundest, if only that reaches the top of the range."""
    steps = _round_step(span, unit), _round_step(span / 2, unit)
    return next((step for step in steps if _divides(step, span)), steps[0])


def step_through_middle(span: float, unit: Unit) -> float:
    """For a printed range, whose middle is what its author would pour."""
    usual = step_across(span, unit)
    if not unit.is_stuff or unit in (DASH, DROP):
        return usual
    finer = (JIGGER, 1, 0.5) if unit is ML else (unit.notch, unit.notch / 2)
    steps = (step for step in (usual, _round_step(span / 2, unit), *finer) if span / step <= 12)
    return next((step for step in steps if _divides(step, span / 2)), usual)


def _divides(step: float, span: float) -> bool:
    return step > 0 and math.isclose(span / step, round(span / step))


def _round_step(span: float, unit: Unit) -> float:
    """The roundest step that gives a range five to eleven levels, and that can be poured."""
    if span <= 0:
        return 1
    size = 10 ** math.floor(math.log10(span / 4))
    roundest = max(
        n * size
        for n in (1, 2, 2.5, 5)
        if n * size <= span / 4 + 1e-9 and (n != 2.5 or unit.notch == 0.25)
    )
    finest = unit.nearest(min(span, unit.notch))
    return round(max(roundest // unit.notch * unit.notch, finest), 4)
