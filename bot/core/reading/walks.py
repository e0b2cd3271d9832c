"""Reads how far a place is: `10`, `5-10 min`, `a ten minute walk` or `400 m`."""

from math import ceil
from statistics import fmean

from bot.core import limits
from bot.core.reading.figures import match, numbers
from bot.core.state.details import PACE

MINUTES = {"minute": 1, "hour": 60, "m": 1 / PACE, "km": 1_000 / PACE, "mile": 1_609 / PACE}
FEWEST_METRES = 50  # that anyone would give as a walk


def read_walk(text: str) -> int | None:
    """In minutes. A range counts as its middle, and `10m` as minutes."""
    return _minutes(text, is_a_distance=False)


def read_distance(text: str) -> int | None:
    """Here `10 m` is metres. A bare number is none, as it may be in any unit."""
    return _minutes(text, is_a_distance=True)


def _minutes(text: str, *, is_a_distance: bool) -> int | None:
    if not (found := match(text, "walk")):
        return None
    count, named = found.get("count"), found.get("unit")
    amounts = [float(count.value)] if count else numbers(found)
    if not amounts or (is_a_distance and not named):
        return None
    amount, unit = fmean(amounts), named.value if named else "minute"
    if named and named.text == "m" and amount < FEWEST_METRES and not is_a_distance:
        unit = "minute"
    minutes = ceil(round(amount * MINUTES[unit], 2))
    return minutes if minutes <= limits.WALK else None
