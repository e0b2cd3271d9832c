"""One lunch, and what people said about it."""

from dataclasses import dataclass
from datetime import date

from engine.rating import Rating


@dataclass(frozen=True, slots=True)
class Visit:
    """A meal at a place. With no ratings it is still a visit: silence is not a bad review."""

    place: str
    day: date
    ratings: tuple[Rating, ...] = ()
