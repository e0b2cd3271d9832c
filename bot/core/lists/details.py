"""The columns that give a place's details: how each is read from a list, and written to one."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.core.lists.entries import Cells
from bot.core.reading.figures import match
from bot.core.reading.hours import is_understood, read_hours
from bot.core.reading.positions import position, read_position
from bot.core.reading.prices import read_price, read_price_level, write_price
from bot.core.reading.walks import read_distance, read_walk
from bot.core.state.details import NO_DETAILS, Details

MAP = "https://www.openstreetmap.org/"


class Detail(NamedTuple):
    field: str  # of `Details`
    read: Callable[[str], object]  # None if it can't
    write: Callable[[Any], str] = str


def _read_map_id(text: str) -> str | None:
    found = re.fullmatch("(?:node|way|relation)/[0-9]{1,19}", text.removeprefix(MAP))
    return found and found[0]


# By the names under `list_detail` in each language's lists.toml, which has their headings.
EXPORTED = {
    "walk": Detail("walk", read_walk),
    "price": Detail("price", read_price, write_price),
    "hours": Detail("hours", read_hours),
    "position": Detail("position", read_position),
    "openstreetmap": Detail("map_id", _read_map_id, lambda id: MAP + id),
}
COLUMNS = EXPORTED | {
    "distance": Detail("walk", read_distance),
    "price_level": Detail("price", read_price_level),
}
HALVES = ("latitude", "longitude")  # of a position, in a column each


def is_readable(column: str, cell: str) -> bool:
    if column in HALVES:
        return bool(re.fullmatch(r"[-+]?[0-9]{1,3}([.,][0-9]+)?", cell))
    return COLUMNS[column].read(cell) is not None


def stated_detail(text: str) -> tuple[str, str] | None:
    """A remark that needs no heading, such as `5 min walk` or `$$`, after its column's name."""
    for column, rule in (("walk", "walk_with_unit"), ("price", "price_stated")):
        if match(text, rule) and is_readable(column, text):
            return column, text
    return None


def with_position(cells: dict[str, str]) -> Cells:
    """Less the two halves of a position, and with the whole in their place."""
    if whole := position_cell(*(cells.pop(half, "") for half in HALVES)):
        cells.setdefault("position", whole)
    return tuple(cells.items())


def position_cell(latitude: object, longitude: object) -> str:
    """Exports write 0, 0 for unknown. Halves that are no position are kept, to be reported."""
    typed = f"{latitude} {longitude}".strip()
    try:
        north, east = map(float, typed.replace(",", ".").split())
    except ValueError:
        return typed
    return str(position(north, east) or typed) if north or east else ""


def read_details(cells: Cells) -> tuple[Details, list[str]]:
    """And the cells that were not understood. Of two for one detail, the first counts."""
    details, unread = NO_DETAILS, []
    for column, cell in cells:
        field, read, _write = COLUMNS[column]
        value = read(cell)
        details = details.over(replace(NO_DETAILS, **{field: value}))
        if value is None or (field == "hours" and not is_understood(str(value))):
            unread.append(cell)
    return details, unread


def write_details(details: Details) -> list[str]:
    """A cell for each of the exported columns."""
    values = ((getattr(details, field), write) for field, _read, write in EXPORTED.values())
    return ["" if value is None else write(value) for value, write in values]
