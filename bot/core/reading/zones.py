"""Reads where a team is: its time zone, and the country whose holidays it keeps."""

import re
from functools import cache
from importlib import resources

from babel import Locale
from babel.core import get_global

from bot.core.reading.grammar import first_cuts, trim
from bot.core.reading.names import key, nearest, plain
from bot.core.saying.doubts import choose
from bot.core.saying.language import LANGUAGES, _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import sentences, shorten, some

# What people call a zone besides its own city. The zones named EST, CET and so on are not these:
# some of them never go over to summer time.
_ALIASES = {
    "America/New_York": "est edt et eastern nyc ny boston washington dc miami atlanta philadelphia",
    "America/Chicago": "cst cdt ct central dallas houston austin minneapolis",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific la sf sanfrancisco seattle portland sandiego",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt atlantic",
    "America/Toronto": "ottawa",
    "America/Sao_Paulo": "brt rio riodejaneiro",
    "Pacific/Honolulu": "hst hawaii",
    "Pacific/Auckland": "nzst nzdt nzt wellington",
    "Europe/London": "gmt bst manchester edinburgh",
    "UTC": "gmt 協定世界時",
    "Europe/Lisbon": "wet west porto",
    "Europe/Berlin": "cet cest mez mesz munich münchen hamburg frankfurt cologne köln germany",
    "Europe/Athens": "eet eest",
    "Europe/Madrid": "barcelona spain",
    "Europe/Rome": "milan",
    "Europe/Zurich": "geneva",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist delhi newdelhi mumbai bangalore bengaluru chennai hyderabad",
    "Asia/Jerusalem": "ist idt",
    "Europe/Dublin": "ist",
    "Asia/Shanghai": "cst beijing shenzhen china 北京",
    "Asia/Tokyo": "jst osaka kyoto yokohama nagoya fukuoka sapporo 大阪 京都 横浜 名古屋 福岡 札幌",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Australia/Sydney": "aest aedt aet",
    "Australia/Adelaide": "acst acdt",
    "Australia/Perth": "awst",
    "Africa/Johannesburg": "sast capetown",
}
_COUNTRY_ALIASES = {
    "uk": "GB", "britain": "GB", "greatbritain": "GB", "england": "GB-ENG", "scotland": "GB-SCT",
    "wales": "GB-WLS", "northernireland": "GB-NIR", "usa": "US", "america": "US", "あめりか": "US",
    "korea": "KR", "holland": "NL", "deutschland": "DE", "turkey": "TR", "czechrepublic": "CZ",
    "hongkong": "HK", "uae": "AE", "bavaria": "DE-BY",
}  # fmt: skip


@cache
def _zones() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.casefold(): name for name in names}


def zone_by_id(text: str) -> str | None:
    """As a machine names it."""
    return _zones().get(text.casefold())


@cache
def _countries() -> dict[str, str]:
    names = (item for code in LANGUAGES for item in Locale.parse(code).territories.items())
    return {key(name): code for code, name in names if code.isalpha()} | _COUNTRY_ALIASES


@cache
def _by_place() -> dict[str, list[str]]:
    """The zones that each city, country and abbreviation may mean."""
    regional = [zone for zone in _zones().values() if re.match("[A-Z][a-z]{3,}/", zone)]
    found = {key(zone.rpartition("/")[2]): [zone] for zone in reversed(regional)}
    for language in LANGUAGES:
        for zone, names in Locale.parse(language).time_zones.items():
            if "city" in names and zone in regional:
                found.setdefault(key(names["city"]), [zone])
    for name, code in _countries().items():
        if zones := get_global("territory_zones").get(code[:2]):
            found.setdefault(name, sorted(zones))
    aliased: dict[str, list[str]] = {}
    for zone, aliases in _ALIASES.items():
        for alias in aliases.split():
            aliased.setdefault(key(alias), []).append(zone)
    return found | aliased


def read_zone(text: str) -> str:
    """By its id, its city, its country or its abbreviation."""
    typed = plain(text)
    if ("/" in typed or typed == "utc") and (zone := zone_by_id(typed.replace(" ", "_"))):
        return zone
    place = key(re.sub(r"(?: standard)? ?(?:time(?: ?zone)?|時間|標準時)$", "", typed))
    match _by_place().get(place):
        case [zone]:
            return zone
        case [*zones] if len(zones) <= 4:
            question = _("Which time zone is “{text}”?", text=shorten(text))
            return choose(question, {zone: zone for zone in zones})
        case [*zones]:
            raise Refusal(_("“{text}” has several time zones. Name a city.", text=shorten(text)))
    if zone := zone_by_id(typed):
        return zone
    offset = re.search("[0-9]", text)  # the nearest name to UTC+9 is nine hours out
    near = not offset and nearest(text, _zones().values())
    hint = _("Did you mean {name}?", name=near) if near else _("Zones look like Asia/Tokyo.")
    raise Refusal(sentences(_("“{text}” is not a time zone.", text=shorten(text)), hint))


def read_holidays(text: str) -> str:
    """A country by code or name, and perhaps a region, before or after it."""
    import holidays

    spaced = re.sub("[-/()]", " ", plain(text))
    parts = [(head, trim(tail)) for head, tail in first_cuts(spaced)]
    for name, region in [*reversed(parts), *((tail, head) for head, tail in parts if tail)]:
        country, _dash, implied = _countries().get(key(name), name.upper()).partition("-")
        if country in holidays.list_supported_countries():
            calendar = holidays.country_holidays(country)
            regions = {key(code): code for code in calendar.subdivisions}
            regions |= {key(alias): code for alias, code in calendar.subdivisions_aliases.items()}
            if implied and _countries().get(key(region)) == country:
                region = ""
            return _with_region(calendar.country, region or implied, regions)
    raise Refusal(
        _(
            "I have no holidays for “{country}”. Name a country, or use a country code: JP, DE-BY.",
            country=shorten(text),
        )
    )


def _with_region(country: str, region: str, regions: dict[str, str]) -> str:
    if not region:
        return country
    if code := regions.get(key(region)):
        return f"{country}-{code}"
    if (code := _COUNTRY_ALIASES.get(key(region), "")).startswith(f"{country}-"):
        return code
    raise Refusal(
        _(
            "{country} has no region “{region}”. Its regions: {regions}.",
            country=country,
            region=shorten(region),
            regions=some(list(dict.fromkeys(regions.values())), 60) or "–",
        )
    )
