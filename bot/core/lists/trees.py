"""Finds places in JSON, GeoJSON and KML, by making a table of their objects."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from bot.core.lists.details import position_cell
from bot.core.lists.entries import (
    LINK,
    Listing,
    check_characters,
    check_length,
    check_rows,
    check_shape,
)
from bot.core.lists.guesses import guess
from bot.core.lists.headings import Role, role_of
from bot.core.lists.markup import BrokenXmlError, parse_xml
from bot.core.lists.tables import read_body
from bot.core.reading.locales import Words
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten

Fields = dict[str, str]

_MOST_LISTS = 20  # under the keys of one object
_DEEPEST = 2  # objects within a place
_NAME, _LINK = Words("list_heading.name"), Words("list_heading.link")
_POSITION, _MAP_ID = Words("list_detail.position"), Words("list_detail.openstreetmap")


def read_json(text: str, today: date) -> Listing:
    """A list of names or of objects, perhaps under a key, as GeoJSON's `features` are."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Refusal(_("That looks like JSON, but line {n} of it is broken.", n=line)) from None
    items = _items(found) if isinstance(found, dict) else found
    if not _is_a_list(items):
        raise Refusal(_("That JSON holds no list of names, or of objects with a name."))
    check_rows(len(items))
    objects = [_fields(item) if isinstance(item, dict) else {} for item in items]
    name = _name_key(next(filter(None, objects), {})) or str(_NAME)
    for n, (item, fields) in enumerate(zip(items, objects, strict=True), 1):
        fields |= {name: item} if isinstance(item, str) else {}
        check_characters(n, " ".join([*fields.values(), *fields]))
    return _read_objects(objects, today)


def _items(found: dict[str, Any]) -> Any:
    if "features" in found:
        return found["features"]
    lists = {key: value for key, value in found.items() if _is_a_list(value)}
    if _name_key(_fields(found)) and all(role_of(key) not in (None, Role.NAME) for key in lists):
        return [found]
    if len(lists) < 2:
        return next(iter(lists.values()), None)
    check_characters(1, " ".join(lists))
    labels = {_("Only “{sheet}”", sheet=shorten(key, 31)): value for key, value in lists.items()}
    return guess(_("Lists"), dict(islice(labels.items(), _MOST_LISTS)))


def _is_a_list(value: object) -> bool:
    return isinstance(value, list) and {*map(type, value)} in ({str}, {dict}, {str, dict})


def _name_key(fields: Fields) -> str:
    return next((key for key in islice(fields, 50) if role_of(key) is Role.NAME), "")


def _fields(item: dict[str, Any]) -> Fields:
    fields = _point(item.get("geometry"))
    if item.get("type") in ("node", "way", "relation"):  # as Overpass answers
        fields[str(_MAP_ID)] = f"{item['type']}/{item.get('id')}"
        item = {key: value for key, value in item.items() if key not in ("type", "id")}
    elif isinstance(item.get("properties"), dict):
        item = {str(_MAP_ID) if key == "@id" else key: x for key, x in item["properties"].items()}
    for key, value in _leaves(item, _DEEPEST):
        fields.setdefault(key.casefold(), value)
    return fields


def _point(geometry: object) -> Fields:
    """GeoJSON and KML put the longitude first."""
    match geometry:
        case {"type": "Point", "coordinates": [east, north, *_height]}:
            return {str(_POSITION): position_cell(north, east)}
    return {}


def _leaves(item: dict[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    """The outer fields come first."""
    for name, value in item.items():
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            yield name, ", ".join(value)
        elif isinstance(value, str | int | float):
            yield name, str(value)
    for value in item.values():
        if isinstance(value, dict) and depth:
            yield from _leaves(value, depth - 1)


def _read_objects(objects: Sequence[Fields], today: date) -> Listing:
    header = list(dict.fromkeys(key for fields in objects for key in fields))
    check_shape(len(objects), len(header))
    rows = [[fields.get(key, "") for key in header] for fields in objects]
    return read_body(header, list(filter(any, rows)), today)


def read_kml(data: str | bytes, today: date) -> Listing:
    try:
        root = parse_xml(data)
    except BrokenXmlError as error:
        broken = _("Line {n} of that KML file is broken, or has a DOCTYPE.", n=error.line)
        raise Refusal(broken) from None
    if not (marks := root.findall(".//Placemark")):
        raise Refusal(
            _("That KML file has no placemarks. Export the map's data, not a link to it.")
        )
    check_length(len(marks))
    listing = _read_objects([_placemark(mark) for mark in marks if not _is_a_shape(mark)], today)
    for mark in filter(_is_a_shape, marks):
        listing.leave_out(mark.findtext("name") or "–")
    return listing


def _is_a_shape(mark: Element) -> bool:
    return any(mark.find(shape) is not None for shape in ("LineString", "Polygon"))


def _placemark(mark: Element) -> Fields:
    extra = mark.iterfind("ExtendedData/Data")
    fields = {part.get("name", ""): part.findtext("value") or "" for part in extra}
    link = LINK.search(mark.findtext("description") or "")
    own = {str(_NAME): mark.findtext("name") or "", "address": mark.findtext("address") or ""}
    coordinates = mark.findtext("Point/coordinates", "").split(",")
    own |= _point({"type": "Point", "coordinates": coordinates})
    return own | {str(_LINK): link[0] if link else ""} | {k: v for k, v in fields.items() if v}
