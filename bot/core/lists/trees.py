"""Finds places in JSON, GeoJSON and KML."""

import json
from collections.abc import Iterator
from datetime import date
from typing import Any

from bot.core.lists.columns import read_header
from bot.core.lists.entries import (
    LINK,
    Entry,
    Listing,
    check_characters,
    check_length,
    clip,
    read_entry,
)
from bot.core.lists.markup import BrokenXmlError, parse_xml
from bot.core.lists.tables import check_rows, read_table
from bot.core.reading.names import tidy
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten

_MOST_FIELDS = 50


def read_json(text: str, today: date) -> Listing:
    """A list of names or of objects, perhaps under a key, as GeoJSON's `features` are."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Refusal(_("That looks like JSON, but line {n} of it is broken.", n=line)) from None
    if isinstance(found, dict):
        lists = [value for value in found.values() if isinstance(value, list)]
        one_place = "name" in read_header(list(_fields(found))) and "features" not in found
        found = found.get("features", [found] if one_place and not lists else lists[:2])
        found = found[0] if found == lists and len(lists) == 1 else found
    if not isinstance(found, list) or not all(isinstance(item, str | dict) for item in found):
        raise _no_names()
    check_rows(len(found))
    objects = [{"name": item} if isinstance(item, str) else _fields(item) for item in found]
    for n, fields in enumerate(objects, 1):
        for part in (*fields.values(), *fields):
            check_characters(n, part)
    header = list(dict.fromkeys(name for fields in objects for name in fields))[:_MOST_FIELDS]
    columns = read_header(header)
    if "name" not in columns:
        raise _no_names()
    if {"date", "score"} <= columns.keys() and "geometry" not in text:
        return read_table([header, *([row.get(c, "") for c in header] for row in objects)], today)
    check_length(len(objects))
    return Listing(list(map(_entry, objects)))


def _no_names() -> Refusal:
    return Refusal(_("That JSON holds no list of names, or of objects with a name."))


def _fields(item: dict[str, Any]) -> dict[str, str]:
    if isinstance(item.get("properties"), dict):
        item = item["properties"]
    return dict(reversed(list(_leaves(item, depth=2))[:_MOST_FIELDS]))


def _leaves(item: dict[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    """The outer fields come first."""
    for name, value in item.items():
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            yield name, ", ".join(value)
        elif isinstance(value, str) or type(value) in (int, float):
            yield name, str(value)
    for value in item.values():
        if isinstance(value, dict) and depth:
            yield from _leaves(value, depth - 1)


def _entry(fields: dict[str, str]) -> Entry:
    values, columns = list(map(clip, fields.values())), read_header(list(fields))
    known = {column: values[n] for column, n in columns.items() if column in Entry._fields}
    found = read_entry(known.pop("name", ""))
    links = (value for value in values if LINK.fullmatch(value))
    link = known.pop("link", "") or found.link or next(links, "")
    return Entry(found.name, link, **known if found.name else {})


def read_kml(data: str | bytes) -> Listing:
    try:
        root = parse_xml(data)
    except BrokenXmlError as error:
        broken = _("Line {n} of that KML file is broken, or has a DOCTYPE.", n=error.line)
        raise Refusal(broken) from None
    listing, marks = Listing(), root.findall(".//Placemark")
    if not marks:
        raise Refusal(
            _("That KML file has no placemarks. Export the map's data, not a link to it.")
        )
    check_length(len(marks))
    for mark in marks:
        name = tidy(clip(mark.findtext("name") or ""))
        if any(mark.find(shape) is not None for shape in ("LineString", "Polygon")):
            listing.left_out.append(shorten(name))
            continue
        extra = mark.findall("ExtendedData/Data")
        fields = {part.get("name", ""): part.findtext("value") or "" for part in extra}
        link = LINK.search(mark.findtext("description") or "")
        entry = _entry({"placename": name, **fields})
        listing.entries.append(entry._replace(link=entry.link or (link[0] if link else "")))
    return listing
