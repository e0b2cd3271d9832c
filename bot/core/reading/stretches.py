"""Which stretch of days a WHEN names, by the slots that its template filled."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import product

from dateutil.relativedelta import relativedelta

from bot.core.reading.dates import (
    DAY,
    NamedDay,
    named_days,
    numeric_days,
    week_start,
    written_days,
)
from bot.core.reading.grammar import number
from bot.core.reading.names import plain
from bot.core.reading.sentences import Match
from bot.core.state.when import ALWAYS, When

_UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
}
End = NamedDay | relativedelta | None  # a day, a length, or no end


def stretches(found: Match, today: date) -> list[When]:
    """Each way to take it. There is none if it names a day that the calendar lacks."""
    if week := found.get("week"):
        monday = week_start(today, number(week))
        return [When(first=max(monday, today), last=monday + 6 * DAY)]
    if ahead := found.get("month_ahead"):
        first = today + relativedelta(months=number(ahead), day=1)
        return [When(first=max(first, today), last=first + relativedelta(day=31))]
    if not any(map(found.get, ("first", "last", "after", "unit", "day_numbers", "numeric_dates"))):
        return [ALWAYS]
    spans = (span for edges in _edges(found, today) for span in _spans(*edges, today))
    overshoot = DAY * bool(found.get("after"))  # `until` names the first day after it
    return [When(first=first, last=last - overshoot) for first, last in spans]


def _edges(found: Match, today: date) -> Iterator[tuple[NamedDay, End]]:
    if days := found.get("day_numbers"):
        month = written_days(found)[0]
        first, last = map(int, plain(days.text).split("-"))
        yield NamedDay(day=first), replace(month, day=last)
    elif dates := found.get("numeric_dates"):
        parts = plain(dates.text).split("-")
        halves = "-".join(parts[: len(parts) // 2]), "-".join(parts[len(parts) // 2 :])
        if len(parts) % 2 == 0 and not any(map(str.isdecimal, halves)):
            yield from _in_one_order(*map(numeric_days, halves))
    else:
        start = found.get("first")
        starts = named_days(start, today) if start else [NamedDay.of(today)]
        if end := found.get("last") or found.get("after"):
            yield from _in_one_order(starts, named_days(end, today))
        else:
            unit = found.get("unit")
            length = unit and _UNITS[unit.value] * number(found.get("count"))
            yield from product(starts, [length])


def _in_one_order(starts: list[NamedDay], ends: list[NamedDay]) -> Iterator[tuple[NamedDay, End]]:
    """Nobody writes the day first in one date, and the month first in the next."""
    return zip(starts, ends, strict=True) if len(starts) == len(ends) else product(starts, ends)


def _spans(start: NamedDay, end: End, today: date) -> list[tuple[date, date]]:
    """As it was typed; and before that the other way round, if its ends may have been swapped."""
    if not (typed := _span(start, end, today)):
        return []
    if not (isinstance(end, NamedDay) and start.day and end.day) or start.year:
        return [typed]
    swapped = _span(end, start if start.month else replace(end, day=start.day), today)
    wraps = (end.month, end.day) < (start.month or end.month, start.day)
    if wraps and swapped and swapped[0] <= swapped[1] < swapped[0] + (typed[1] - typed[0]):
        return [swapped, typed]
    return [typed]


def _span(start: NamedDay, end: End, today: date) -> tuple[date, date] | None:
    """The one that is under way, or else the next."""
    if start.day and not start.year and isinstance(end, NamedDay) and end.month:
        last = end.near(today)
        first = last and start.near(last, past=True)
        return (first, last) if first and last else None
    begun = start.near(today, past=True) if start.day and end else None
    if begun and (last := _last_day(begun, end)) and last >= today:
        return begun, last
    first = start.near(today)
    last = first and _last_day(first, end)
    return (first, last) if first and last else None


def _last_day(first: date, end: End) -> date | None:
    if isinstance(end, NamedDay):
        return end.near(first)
    return date.max if end is None else first + end - DAY
