"""What may be known of a place besides its name and tags: where it is, its price and its hours.

To add a detail, give `Details` a field, and `bot.core.lists.details` a column for it. Storing,
undoing, merging, importing and exporting it need nothing more.
"""

from math import asin, ceil, cos, radians, sin, sqrt
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

EARTH_RADIUS = 6_371_000  # metres
PACE = 80  # metres a minute
DETOUR = 1.3  # how much longer the streets are than the straight line


class Position(Struct, frozen=True, array_like=True):
    latitude: Annotated[float, Meta(ge=-90, le=90)]
    longitude: Annotated[float, Meta(ge=-180, le=180)]

    def __str__(self) -> str:
        """To about a metre."""
        return f"{self.latitude:.5f},{self.longitude:.5f}"

    def metres_to(self, other: Self) -> float:
        """In a straight line, by the haversine formula."""
        here, there = radians(self.latitude), radians(other.latitude)
        east = radians(other.longitude - self.longitude)
        haversine = sin((there - here) / 2) ** 2 + cos(here) * cos(there) * sin(east / 2) ** 2
        return 2 * EARTH_RADIUS * asin(sqrt(min(haversine, 1)))

    def minutes_to(self, other: Self) -> int:
        return ceil(self.metres_to(other) * DETOUR / PACE)


def reach(minutes: int) -> int:
    """The straight line that can be walked in that time, in metres."""
    return int(minutes * PACE / DETOUR)


class Price(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A usual lunch in the team's own money, or else a guide's signs, such as $$."""

    low: float = 0
    high: float = 0
    signs: str = ""

    @property
    def usual(self) -> float:
        return (self.low + self.high) / 2


class Details(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """None is unknown."""

    position: Position | None = None
    walk: int | None = None  # minutes, as someone gave them
    price: Price | None = None
    hours: str | None = None  # in OpenStreetMap's notation, if they can be read at all
    map_id: str | None = None  # such as node/42, if anything of the place came from the map

    def over(self, others: Self) -> Self:
        """These, with the others wherever these are unknown."""
        return replace(others, **{name: x for name, x in asdict(self).items() if x is not None})

    def without(self, *names: str) -> Self:
        return replace(self, **dict.fromkeys(names))


NO_DETAILS = Details()
