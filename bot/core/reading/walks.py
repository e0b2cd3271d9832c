"""Reads how far a place is: `10`, `5-10 min`, `a ten minute walk` or `400 m`."""

from math import ceil
from statistics import fmean

from bot.core import limits
from bot.core.reading.figures import match, numbers
from bot.core.state.details import PACE

MINUTES = {"minute": 1, "hour": 60, "m": 1 / PACE, "km": 1_000 / PACE, "mile": 1_609 / PACE}


def read_walk(text: str) -> int | None:
    """In minutes. A range counts as its middle."""
    if not (found := match(text, "walk")):
        return None
    count, unit = found.get("count"), found.get("unit")
    if not (amounts := [float(count.value)] if count else numbers(found)):
        return None
    minutes = ceil(round(fmean(amounts) * MINUTES[unit.value if unit else "minute"], 2))
    return minutes if minutes <= limits.WALK else None


def read_distance(text: str) -> int | None:
    """A bare number is none, as it may be in any unit."""
    found = match(text, "walk")
    return read_walk(text) if found and found.get("unit") else None
