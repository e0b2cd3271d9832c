"""Reads WHEN, by the rule `when`, and writes it. None means that the text is something else."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from enum import Enum, auto
from itertools import dropwhile, product, takewhile

from babel.dates import format_date, get_day_names
from msgspec.structs import replace

from bot.core.reading.dates import (
    DAY,
    argument,
    named_days,
    written_days,
)
from bot.core.reading.grammar import number, one_of
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.sentences import Match, Sentence
from bot.core.reading.stretches import stretches
from bot.core.reading.tokens import around
from bot.core.saying.language import SOURCE, speaking
from bot.core.state.when import LAST, LEAP_YEAR, Monthly, Weekdays, When, Yearly

FARTHEST = timedelta(3_650)
LONGEST_WHEN = 200  # characters; a longer text is something else
Reading = When | Options[When] | Unread


class Why(Enum):
    NOT_A_DATE = auto()
    OUT_OF_REACH = auto()  # it is over, or ends too far ahead
    ALTERNATING = auto()  # as every other week is
    SCATTERED = auto()  # single days that are a week or more apart


def read_when(text: str, today: date, *, once: bool = False) -> Reading | None:
    """Days that come round, a stretch of days, or both.

    With `once`, a plain weekday means the coming one, and `fridays` or `every fri` means all.
    """
    if len(plain(text)) > LONGEST_WHEN:
        return None
    text = text.rstrip(".。 ")
    typed = argument(re.sub(r"(/\d+)[-－]", r"\1 - ", text))  # or 1/13-15 would be one token
    if typed.whole("when_alternating"):
        return Unread(text, Why.ALTERNATING)
    if not (found := typed.whole("when")):
        end = (unreadable := typed.whole("when_unreadable")) and unreadable.get("text")
        return Unread(end.text, Why.NOT_A_DATE) if end else None
    if found.get("on"):
        return _single_days(found, today)
    if (days := recurring(found)) is None:
        return None
    whens = [replace(days, first=each.first, last=each.last) for each in stretches(found, today)]
    if once and whens == [days] and not typed.holds("when_repeats"):
        return _coming(days, today)
    return _within_reach(whens, text, today)


def read_weekdays(text: str) -> Weekdays | None:
    """`mon-fri`, `sun-thu`, `tue thu` or `daily`."""
    found = len(text) <= LONGEST_WHEN and argument(text).whole("when_recurring")
    when = found and recurring(found)
    return when.days if when and when.weekly else None


def recurring(found: Match) -> When | None:
    """The days that come round, among a match's slots. None if one is on no calendar."""
    yearly = [*map(_season, found.all("season")), *map(_yearly, found.all("yearly"))]
    if not all(yearly):
        return None
    return When(
        days=tuple(sorted(set(_weekdays(found)))),
        holidays=bool(found.get("holidays")),
        monthly=tuple(sorted({day for each in found.all("monthly") for day in _monthly(each)})),
        yearly=tuple(sorted(set(filter(None, yearly)))),
    )


def _weekdays(found: Match) -> Iterator[int]:
    yield from map(number, found.all("weekday"))
    for group in found.all("group"):
        yield from map(int, group.value)
    for span in found.all("span"):
        first, last = map(number, span.parts)
        yield from ((first + n) % 7 for n in range((last - first) % 7 + 1))


def _monthly(found: Match) -> list[Monthly]:
    weeks = (int(nth) for each in found.all("nth") for nth in each.value.split())
    return [Monthly(number(found.get("weekday")), nth) for nth in weeks]


def _season(found: Match) -> Yearly:
    first_month, first_day, last_month, last_day = map(int, re.split("[/-]", found.value))
    return Yearly((first_month, first_day), (last_month, last_day))


def _yearly(found: Match) -> Yearly | None:
    """Each of its dates must have one reading, and no year."""
    ends = []
    for end in found.parts:
        named = (day for day in written_days(end) if not day.year)
        days = set(filter(None, (day.near(date(LEAP_YEAR, 1, 1)) for day in named)))
        if len(days) != 1:
            return None
        ends += [(day.month, day.day) for day in days]
    return Yearly(ends[0], ends[-1])


def _single_days(found: Match, today: date) -> Reading | None:
    """`tomorrow`, or `today and friday`."""
    readings = (
        filter(None, (named.near(today) for named in named_days(day, today)))
        for day in found.all("on")
    )
    choices = [sorted(set(days)) for days in product(*readings)]
    whens = [_just(days) for days in choices if days[-1] - days[0] < 7 * DAY]
    if choices and not whens:
        return Unread(found.text, Why.SCATTERED)
    return _within_reach(sorted(whens, key=lambda when: when.first), found.text, today)


def _just(days: Sequence[date]) -> When:
    """These days, which either follow each other or lie within a week."""
    unbroken = days[-1] - days[0] == (len(days) - 1) * DAY
    weekdays = () if unbroken else tuple(sorted(day.weekday() for day in days))
    return When(weekdays, first=days[0], last=days[-1])


def _coming(when: When, today: date) -> When:
    """The next turn of some weekdays or of a season. Other days keep coming round."""
    if when.weekly:
        return _just([day for day in (today + n * DAY for n in range(7)) if when.covers(day)])
    if len(when.yearly) == 1 and when == When(yearly=when.yearly):
        ahead = dropwhile(lambda day: not when.covers(day), (today + n * DAY for n in range(730)))
        return _just(list(takewhile(when.covers, ahead)))
    return when


def _within_reach(whens: Sequence[When], text: str, today: date) -> Reading | None:
    def usable(when: When) -> bool:
        ends_in_time = when.last <= today + FARTHEST or when.last == date.max
        return max(today, when.first) <= when.last and ends_in_time

    if whens and not any(map(usable, whens)):
        return Unread(text, Why.OUT_OF_REACH)
    return one_of(filter(usable, whens), text)


def write_when(when: When) -> str:
    """In a form that reads back, in any chat and year."""
    names = get_day_names("abbreviated", locale=SOURCE)
    with speaking(SOURCE):
        parts = [names[day] for day in when.days]
        parts += [_write_monthly(day.nth, names[day.weekday]) for day in when.monthly]
        parts += map(_write_yearly, when.yearly)
        parts += [str(Words("holidays"))] * when.holidays
        parts += [f"{Words('when_from')} {when.first}"] * when.dated
        parts += [f"{Words('when_through')} {when.last}"] * (when.last < date.max)
    return " ".join(parts).lower()


def _write_monthly(nth: int, weekday: str) -> str:
    if nth == LAST:
        return f"{Words(f'weekday_last.{nth}')} {weekday} {Words('weekday_of_month')}"
    return f"{Words(f'weekday_nth.{nth}')} {weekday}"


def _write_yearly(days: Yearly) -> str:
    ends = (format_date(date(LEAP_YEAR, *end), "d MMM", SOURCE) for end in (days.first, days.last))
    return f"{Words('when_every')} {' - '.join(ends)}"


def is_for_good(text: str) -> bool:
    """Whether it says that a place will not open again."""
    return len(text) <= LONGEST_WHEN and bool(
        Sentence(text.rstrip(".。!")).whole("closure_for_good")
    )


def read_closures(text: str, today: date) -> tuple[list[When], list[str]]:
    """A list's closed days: those that are understood, and the parts that are not."""
    text, bracketed = plain(text), r"\([^()]*\)"
    found, unread = [], re.findall(bracketed, text)
    for part in dict.fromkeys(_closure_parts(re.sub(bracketed, ",", text))):
        cell = len(part) <= LONGEST_WHEN and argument(part).whole("closure_cell")
        if not cell:
            unread.append(part)
        elif days := cell.get("when"):
            when = read_when(days.text, today)
            if isinstance(when, When) and _means_the_same_later(when, part):
                found.append(when)
            else:
                unread.append(part)
    return found, unread


def _closure_parts(text: str) -> Iterator[str]:
    """Cut at each separator but those within `2nd and 4th wed`."""
    gaps = [gap for gap in argument(text).find("closure_gap") if not gap.get("whole")]
    return filter(None, map(str.strip, around(text, [(gap.start, gap.end) for gap in gaps])))


def _means_the_same_later(when: When, text: str) -> bool:
    """Nobody knows when a list was written, so its dates need their years."""
    return not when.dated or bool(re.search("[0-9]{4}", text))
