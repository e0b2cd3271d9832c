"""Reads where a team is: its time zone, and the country whose holidays it keeps."""

import re
from collections import Counter, defaultdict
from enum import Enum, auto
from functools import cache
from importlib import resources
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from bot.core.reading.grammar import entries, first_cuts, one_of, trim
from bot.core.reading.names import key, nearest, plain
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.sentences import Match, Sentence
from bot.core.saying.language import LANGUAGES

MOST_ZONES = 4  # to choose among


class Why(Enum):
    NOT_A_ZONE = auto()
    MANY_ZONES = auto()


class Region(NamedTuple):
    country: str  # its code
    typed: str  # the part of it that was named, if any


@cache
def _zones() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.casefold(): name for name in names}


@cache
def zones_by_region() -> dict[str, list[str]]:
    """Those that some country keeps, by the first part of their names."""
    table = resources.files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8")
    found: dict[str, list[str]] = {}
    for zone in (row.split("\t")[2] for row in table.splitlines() if not row.startswith("#")):
        found.setdefault(zone.partition("/")[0], []).append(zone)
    return found


def zone_by_id(text: str) -> str | None:
    """As a machine names it."""
    return _zones().get(text.casefold())


@cache
def _countries() -> dict[str, str]:
    names = [item for code in LANGUAGES for item in Locale.parse(code).territories.items()]
    known = [(code, name) for code, name in names if code.isalpha()]
    return {key(name): code for code, name in [*known, *entries("country_alias")]}


@cache
def _by_place() -> dict[str, list[str]]:
    """The zones that each city, country and abbreviation may mean."""
    regional = [zone for zone in _zones().values() if re.match("[A-Z][a-z]{3,}/", zone)]
    found = {key(_city(zone)): [zone] for zone in reversed(regional)}
    for language in LANGUAGES:
        for zone, names in Locale.parse(language).time_zones.items():
            if "city" in names and zone in regional:
                found.setdefault(key(names["city"]), [zone])
    for name, code in _countries().items():
        if zones := get_global("territory_zones").get(code[:2]):
            found.setdefault(name, sorted(zones))
    aliased = defaultdict(list)
    for zone, alias in entries("zone_alias"):
        aliased[key(alias)].append(zone)
    return found | aliased


def _city(zone: str) -> str:
    return zone.rpartition("/")[2]


def read_zone(text: str) -> str | Options[str] | Unread:
    """By its id, its city, its country, its abbreviation or its offset from UTC."""
    zones = _zones_named(plain(text))
    if len(zones) > MOST_ZONES:
        return Unread(text, Why.MANY_ZONES)
    return one_of(zones, text) or Unread(text, Why.NOT_A_ZONE)


def _zones_named(text: str) -> list[str]:
    by_id = list(filter(None, [zone_by_id(text.replace(" ", "_"))]))
    if by_id and "/" in text:
        return by_id
    typed = Sentence(text)
    if offset := typed.whole("zone_offset"):
        return _zones_at(offset)
    named = typed.whole("zone_named")
    return _by_place().get(key(named.parts[0].text if named else text), by_id)


def _zones_at(offset: Match) -> list[str]:
    sign, digits = offset.parts[0].value, offset.parts[1].text
    if not (found := re.fullmatch("0?([0-9]{1,2}?):?([0-9]{2})?", digits.replace(".5", ":30"))):
        return []
    hours, minutes = int(found[1]), found[2] or "00"
    if minutes != "00":
        return [zone for zone, at in entries("zone_by_offset") if at == f"{sign}{hours}:{minutes}"]
    westward = -int(f"{sign}{hours}")  # as the ids of these zones count
    return list(filter(None, [zone_by_id(f"Etc/GMT{westward:+}" if hours else "UTC")]))


def nearest_zone(text: str) -> str:
    """The one of which this is a misspelling, or nothing. The nearest to an offset is hours out."""
    initial = key(_city(text))[:1]
    alike = (zone for zone in _zones().values() if key(_city(zone)).startswith(initial))
    return "" if re.search("[0-9]", text) else nearest(text, alike, 0.75)


def read_region(text: str) -> Region | None:
    """A country that has holidays, by code or name, and perhaps a region before or after it."""
    import holidays

    spaced = re.sub("[-/()]", " ", plain(text))
    parts = [(head, trim(tail)) for head, tail in first_cuts(spaced)]
    for name, region in [*reversed(parts), *((tail, head) for head, tail in parts if tail)]:
        country, _dash, implied = _countries().get(key(name), name.upper()).partition("-")
        if country in holidays.list_supported_countries():
            if implied and _countries().get(key(region)) == country:
                region = ""
            return Region(holidays.country_holidays(country).country, region or implied)
    return None


def regions(country: str) -> dict[str, str]:
    """The code of each region, such as DE-BY, under the key of each of its names."""
    import holidays

    calendar = holidays.country_holidays(country)
    names = {code: code for code in calendar.subdivisions} | calendar.subdivisions_aliases
    found = {key(name): f"{country}-{code}" for name, code in names.items()}
    aliases = _countries().items()
    return found | {name: code for name, code in aliases if code.startswith(f"{country}-")}


@cache
def region_matters(country: str, year: int) -> bool:
    """Whether over two thirds of its regions keep a holiday that is not among the national ones."""
    import holidays

    national = holidays.country_holidays(country, years=year)
    local = (holidays.country_holidays(country, code, year) for code in national.subdivisions)
    keeping = Counter(day for calendar in local for day in calendar if day not in national)
    return 3 * max(keeping.values(), default=0) > 2 * len(national.subdivisions)


@cache
def country_of(zone: str) -> str:
    """Babel knows some zones by an older name."""
    known_as = get_global("zone_aliases").get(zone, zone)
    country: str = get_global("zone_territories").get(known_as, "")
    return country if country.isalpha() and country != "ZZ" else ""
