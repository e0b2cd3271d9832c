"""Reads opening hours in OpenStreetMap's notation, such as `Mo-Fr 11:00-15:00; PH off`."""

import re
import unicodedata
from datetime import datetime, timedelta
from functools import lru_cache

import opening_hours
from opening_hours import OpeningHours, State

from bot.core.reading.typed_hours import translate

LONGEST = 255  # characters, as on the map
_AFTERNOON = re.compile(r"(?<![0-9-])[1-5]:[0-9]{2}-")  # which the notation would take for night
YEAR = timedelta(366)
# The library's stubs leave these out.
ParserError: type[Exception] = vars(opening_hours)["ParserError"]
UnknownCountryError: type[Exception] = vars(opening_hours)["UnknownCountryError"]


def read_hours(text: str) -> str | None:
    """Hours that can't be understood are kept as they are, for people to read."""
    text = re.sub("[‐–—−〜~]", "-", unicodedata.normalize("NFKC", text[: LONGEST + 1]))
    if not 0 < len(text := " ".join(text.split())) <= LONGEST or not text.isprintable():
        return None
    if is_understood(text) and not _AFTERNOON.search(text):
        return text
    translated = translate(text)
    return (
        translated
        if translated and len(translated) <= LONGEST and is_understood(translated)
        else text
    )


def is_understood(hours: str) -> bool:
    return _parse(hours, "") is not None


@lru_cache(maxsize=16_384)
def is_shut(hours: str, start: datetime, end: datetime, country: str) -> bool:
    """Whether it is surely shut for all of that time, by the clocks where it is."""
    if (parsed := _parse(hours, country)) is None or not _is_shut(parsed, start, end):
        return False
    if not _is_shut(parsed, start, start + YEAR):
        return True
    # Hours such as `Su off` name no opening at all, and so say nothing of the other days.
    otherwise_open = _parse(f"24/7; {hours}", country)
    return otherwise_open is not None and _is_shut(otherwise_open, start, end)


def _is_shut(hours: OpeningHours, start: datetime, end: datetime) -> bool:
    try:
        intervals = hours.intervals(start, end)
        return all(state == State.CLOSED for _from, _to, state, _note in intervals)
    except BaseException as error:  # odd hours can make it panic, and that is no `Exception`
        if type(error).__name__ != "PanicException":
            raise
        return False


@lru_cache(maxsize=4096)
def _parse(hours: str, country: str) -> OpeningHours | None:
    """The country says which days are public holidays."""
    try:
        return OpeningHours(hours, country=country or None, max_interval_days=YEAR.days)
    except UnknownCountryError:
        return _parse(hours, "")
    except ParserError:
        return None
