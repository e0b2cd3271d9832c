"""Puts opening hours as people type them into OpenStreetMap's notation."""

import re
from collections.abc import Iterable

from bot.core.reading.names import plain
from bot.core.reading.sentences import UNKNOWN, Match, Sentence
from bot.core.reading.when import read_weekdays

_DAY_NAMES = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_TIME = r"([0-9]{1,2})(?: ?[:.] ?([0-5][0-9]))? ?:? ?([ap]m)?"
_SPAN = re.compile(rf"{_TIME} ?- ?{_TIME}(?![0-9])")
_DAYS, _SPANS = r"[A-Z][a-z](?:,[A-Z][a-z])*", r"[0-9:]{5}-[0-9:]{5}(?: [0-9:]{5}-[0-9:]{5})*"
_RULE = re.compile(rf"(?:({_DAYS}) )?({_SPANS}) |({_DAYS}) off |off ({_DAYS}) ")
_LATEST_BREAKFAST = 6  # an opening hour below this, with no 0 before it, is in the afternoon


def day_list(days: Iterable[int]) -> str:
    return ",".join(_DAY_NAMES[day] for day in days)


def translate(text: str) -> str | None:
    """Of `Mon-Fri 11-3, Sat 5-10pm, closed Sun`. None unless every word is accounted for."""
    tiles = Sentence(plain(text)).tile("hours_word", "digits", "hours_days")
    words = [_word(tile) for tile in tiles]
    if None in words:
        return None
    spans = _SPAN.sub(lambda span: f" {_span(span)} ", " ".join(filter(None, words)))
    rest = " ".join(spans.split()) + " "
    if found := re.fullmatch(rf"({_SPANS}) ({_DAYS}) ", rest):  # the days came last
        rest = f"{found[2]} {found[1]} "
    if _RULE.sub("", rest):
        return None
    rules = _RULE.findall(rest)
    opening = [f"{days} {times.replace(' ', ',')}".strip() for days, times, *_ in rules if times]
    closing = [f"{before or after} off" for _days, times, before, after in rules if not times]
    return "; ".join(filter(None, [", ".join(opening), *closing])) or None


def _word(tile: Match) -> str | None:
    if tile.name == "hours_days":
        days = read_weekdays(tile.text)
        return day_list(days) if days else None
    if tile.name == "hours_word":
        return "" if tile.value == "filler" else str(tile.value)
    return None if tile.name == UNKNOWN else tile.text


def _span(span: re.Match[str]) -> str:
    """In `5-10pm` and `11-3`, one end says what the other means."""
    start, start_minutes, start_half, end, end_minutes, end_half = span.groups("")
    first, last = _hour(start, start_half), _hour(end, end_half)
    if not start_half and len(start) == 1:
        is_evening = end_half == "pm" and first + 12 <= last
        first += 12 * (is_evening or 0 < first < _LATEST_BREAKFAST)
    if not end_half and last < first <= last + 12 and not end.startswith("0"):
        last += 12
    return f"{first:02}:{start_minutes or '00'}-{last:02}:{end_minutes or '00'}"


def _hour(digits: str, half: str) -> int:
    return int(digits) % 12 + 12 * (half == "pm") if half else int(digits)
