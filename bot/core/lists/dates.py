"""A sheet's column of dates."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from bot.core.lists.guesses import guess
from bot.core.reading.dates import date_readings, dated
from bot.core.reading.names import plain
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import day_name

LONGEST = 48  # characters
MOST_DAYS = 5_000  # different ones
_TIME_OR_BRACKET = re.compile(r"(?:(?<=[0-9])t|,? [^\s0-9]{0,2})[0-9]{1,2}:[0-9]{2}.*| ?\(\D+\)$")
_SERIAL = re.compile(r"[34][0-9]{4}(?:\.[0-9]+)?")  # a spreadsheet's count of days
_SERIAL_START = date(1899, 12, 30)

Readings = tuple[date | None, date | None]  # with the day first, and with the month first


def is_date(cell: str, today: date) -> bool:
    return any(_readings(_without_time(cell), today))


def read_dates(cells: Iterable[str], today: date) -> dict[str, date | None]:
    """One column has one order of day and month: the order in which all its dates make sense."""
    texts = {cell: _without_time(cell) for cell in dict.fromkeys(cells)}
    if len(different := dict.fromkeys(texts.values())) > MOST_DAYS:
        raise Refusal(_("That sheet is too long: the limit is {most:,} days.", most=MOST_DAYS))
    both = {text: _readings(text, today) for text in different}
    fitting = [sum(pair[n] is not None for pair in both.values()) for n in (0, 1)]
    past = [sum((pair[n] or date.max) <= today for pair in both.values()) for n in (0, 1)]
    order = int((fitting[1], past[1]) > (fitting[0], past[0]))
    torn = next(((a, b) for a, b in both.values() if a and b and a != b), None)
    if torn and fitting[0] == fitting[1]:
        order = guess(_("Date"), {day_name(torn[n], year=True): n for n in (order, 1 - order)})
    return {cell: both[text][order] for cell, text in texts.items()}


def _without_time(cell: str) -> str:
    return _TIME_OR_BRACKET.sub("", plain(cell[:LONGEST]))


def _readings(text: str, today: date) -> Readings:
    if _SERIAL.fullmatch(text):
        text = str(_SERIAL_START + timedelta(int(float(text))))
    with suppress(ValueError):
        day = date.fromisoformat(text)
        known = dated(day.year, day.month, day.day, today, past=True)
        return known, known
    parts = date_readings(text) or date_readings(_without_weekday(text))
    days = [dated(*part, today, past=True) for part in parts] or [None]
    return days[0], days[-1]


def _without_weekday(text: str) -> str:
    weekday = Sentence(text).opening("weekday_name") if text[:1].isalpha() else None
    return text[weekday.end :].lstrip("., ") if weekday else ""
