"""Reads one day, by the rule `date_day`. None means that the text is something else."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from typing import Self

from babel import Locale
from dateutil.relativedelta import relativedelta

from bot.core.reading.grammar import entries, number, one_of
from bot.core.reading.locales import definition
from bot.core.reading.names import plain
from bot.core.reading.outcomes import Options
from bot.core.reading.patterns import Phrases
from bot.core.reading.sentences import Match, Sentence
from bot.core.saying.language import spoken

DAY = timedelta(1)
LONGEST_DATE = 60  # characters; a longer text is something else
MONDAY, SUNDAY = 0, 6


@dataclass(frozen=True)
class NamedDay:
    """A day as far as it was named. A part that was left out is 0."""

    year: int = 0
    month: int = 0
    day: int = 0
    weekday: int | None = None

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, day.month, day.day)

    def near(self, anchor: date, *, past: bool = False) -> date | None:
        """The next day that it fits, or for the `past` the last."""
        if self.weekday is not None and not self.day:
            return _nearest_weekday(self.weekday, anchor if past else anchor + DAY, past=past)
        if self.month:
            found = dated(self.year, self.month, self.day, anchor, past=past)
        else:
            found = _nearest_day_of_month(self.day, anchor, past=past)
        return found if found and self.weekday in (None, found.weekday()) else None


def dated(year: int, month: int, day: int, today: date, *, past: bool) -> date | None:
    if not year:
        now, then = (today.month, today.day), (month, day)
        year = today.year - (then > now) if past else today.year + (then < now)
    with suppress(ValueError):
        return date(year, month, day) if 1900 < year < 9000 else None
    return None


def _nearest_weekday(weekday: int, anchor: date, *, past: bool = False) -> date:
    if past:
        return anchor - (anchor.weekday() - weekday) % 7 * DAY
    return anchor + (weekday - anchor.weekday()) % 7 * DAY


def _nearest_day_of_month(day: int, anchor: date, *, past: bool) -> date | None:
    months = (anchor + relativedelta(months=-n if past else n, day=day) for n in range(3))
    fitting = (each for each in months if each.day == day)
    return next((each for each in fitting if (each <= anchor if past else each >= anchor)), None)


def week_start(today: date, weeks_ahead: int) -> date:
    return today + (7 * weeks_ahead - today.weekday()) * DAY


def argument(text: str) -> Sentence:
    """In a command, the start of a weekday's or a month's name will do, in any language."""
    weekdays, months = _clipped("weekday_name", 2), _clipped("month_name", 3)
    return Sentence(text, clipped_weekday=weekdays, clipped_month=months)


@cache
def _clipped(table: str, shortest: int) -> Phrases:
    meant = defaultdict(set)
    for key, name in entries(table):
        for length in range(min(shortest, len(name)), len(name) + 1):
            meant[name[:length].casefold()].add(key)
    clear = (start for start in meant if len(meant[start]) == 1 and start.isalpha())
    return Phrases({start: min(meant[start]) for start in clear})


def read_date(text: str, today: date, *, past: bool = False) -> date | Options[date] | None:
    """A date with no year is the next one like it, or for the `past` the last."""
    text = text.rstrip(".。 ")
    if len(plain(text)) > LONGEST_DATE or not (found := argument(text).whole("date_day")):
        return None
    days = (named.near(today, past=past) for named in named_days(found, today, past=past))
    return one_of(sorted(filter(None, days)), text)


def is_bare_date(text: str) -> bool:
    """Whether it is a day with nothing to show that only this day is meant, as `on` would."""
    typed = argument(text)
    return bool(typed.whole("date_day")) and not typed.holds("date_definite")


def date_readings(text: str) -> list[tuple[int, int, int]]:
    """Year, month and day; the year is 0 if there is none. Of two readings, day first is first."""
    found = len(text) <= LONGEST_DATE and argument(text).whole("date_in_year")
    return [(each.year, each.month, each.day) for each in written_days(found)] if found else []


def named_days(found: Match, today: date, *, past: bool = False) -> list[NamedDay]:
    """Each way to take a day that a template matched."""
    day = _relative_day(found, today, past=past)
    return [NamedDay.of(day)] if day else written_days(found)


def _relative_day(found: Match, today: date, *, past: bool) -> date | None:
    """By the slots that count from today. A whole week is its Sunday where it is `last`."""
    if nearby := found.get("nearby"):
        return today + number(nearby) * DAY
    if ago := found.get("ago"):
        return today - number(ago) * DAY
    weekday = number(found.get("weekday"), SUNDAY if found.name == "last" else MONDAY)
    if week := found.get("week"):
        return week_start(today, number(week)) + weekday * DAY
    if which := found.get("which"):
        if number(which) < 0:
            return _nearest_weekday(weekday, today - DAY, past=True)
        return _nearest_weekday(weekday, today if past else today + number(which) * DAY, past=past)
    return None


def written_days(found: Match) -> list[NamedDay]:
    """By the slots `numeric_date`, or `year`, `month` and `day`; and `weekday`."""
    if digits := found.get("numeric_date"):
        days = numeric_days(digits.text)
    else:
        year = found.get("year")
        month, day = number(found.get("month")), number(found.get("day"))
        days = [NamedDay(_year(year.text) if year else 0, month, day)]
    weekday = found.get("weekday")
    return [replace(day, weekday=number(weekday) if weekday else None) for day in days]


def numeric_days(text: str) -> list[NamedDay]:
    """Such as `2027-05-06`, `5/6` or `5.6.27`. A year at the end allows either order."""
    first, second, *rest = re.split("[-/.]", plain(text))
    if len(first) == 4:
        return [NamedDay(int(first), int(second), int(rest[0]))] if len(rest) == 1 else []
    year = _year(rest[0]) if rest else 0
    day_first = NamedDay(year, int(second), int(first))
    month_first = NamedDay(year, int(first), int(second))
    orders = (True, False) if year else _day_comes_first(spoken())
    return [day_first if order else month_first for order in orders]


@cache
def _day_comes_first(code: str) -> list[bool]:
    """Both answers, if the places where a language is spoken differ."""
    locales = map(Locale.parse, definition(code, "date_locales") or [code])
    patterns = (locale.date_formats["short"].pattern for locale in locales)
    return sorted({pattern.index("d") < pattern.index("M") for pattern in patterns}, reverse=True)


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)
