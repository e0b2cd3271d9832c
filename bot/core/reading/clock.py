"""Reads when posts are to come: any of a time of day, weekdays and a zone, in any order."""

import re
from datetime import time
from enum import Enum, auto
from typing import NamedTuple

from bot.core.reading.dates import argument
from bot.core.reading.grammar import COMMAS, number
from bot.core.reading.names import plain
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.sentences import Match
from bot.core.reading.when import recurring
from bot.core.reading.zones import read_zone
from bot.core.state.when import Weekdays

LONGEST_SCHEDULE = 150  # characters
_PART_OF_A_ZONE = re.compile(r"[0-9a-z:/+.-]")  # before the digits of UTC+10, say
_RUNS_ON = re.compile(r"[0-9a-z:/]")


class Why(Enum):
    NOT_A_TIME = auto()
    NOT_WEEKLY = auto()
    NO_DAY_LEFT = auto()
    NO_SCHEDULE = auto()


class Schedule(NamedTuple):
    time: time | Options[time] | None
    days: Weekdays | None
    zone: str | Options[str] | None


def read_schedule(text: str, usual: Weekdays) -> Schedule | Unread:
    """`not friday` takes a day from the days that are given, or else from the usual ones."""
    text = re.sub(" ?([-+]) ?", r"\1", plain(text))
    if len(text) > LONGEST_SCHEDULE:
        return Unread(text, Why.NO_SCHEDULE)
    typed = argument(text)
    for rule in ("when_alternate", "weekday_in_month"):
        if found := next(typed.find(rule), None):
            return Unread(found.text, Why.NOT_WEEKLY)
    clock = next(filter(lambda each: _stands_alone(each, text), typed.find("schedule_time")), None)
    rest = f"{text[: clock.start]} {text[clock.end :]}" if clock else text
    about_days, others = _sort_words(rest)
    if others and others[0][0].isdigit():
        return Unread(others[0])
    days = _read_days(about_days, usual)
    zone = read_zone(" ".join(others)) if others else None
    hour = _read_time(clock) if clock else None
    if isinstance(days, Unread):
        return days
    if isinstance(zone, Unread):
        return zone
    if isinstance(hour, Unread):
        return hour
    return Schedule(hour, days, zone) if hour or days or zone else Unread(text, Why.NO_SCHEDULE)


def _stands_alone(found: Match, text: str) -> bool:
    before, after = text[: found.start][-1:], text[found.end :][:1]
    return not (_PART_OF_A_ZONE.match(before) or _RUNS_ON.match(after))


def _sort_words(text: str) -> tuple[str, list[str]]:
    """The words that are wholly about days, and the others. A city may start like a weekday."""
    typed = argument(text)
    matches = (found for rule in ("schedule_days", "schedule_link") for found in typed.find(rule))
    covered = {n for found in matches for n in range(found.start, found.end)}
    about_days, others = list[str](), list[str]()
    for word in re.finditer(rf"[^\s{COMMAS}]+", text):
        (about_days if covered.issuperset(range(*word.span())) else others).append(word[0])
    return " ".join(about_days), others


def _read_days(text: str, usual: Weekdays) -> Weekdays | Unread | None:
    days = {"wanted": set[int](), "unwanted": set[int]()}
    for found in argument(text).find("schedule_days"):
        for part in found.parts:
            when = recurring(part)
            if not (when and when.weekly):
                return Unread(part.text, Why.NOT_WEEKLY)
            days[part.name].update(when.days)
    if not any(days.values()):
        return None
    left = (days["wanted"] or set(usual)) - days["unwanted"]
    return tuple(sorted(left)) or Unread(text, Why.NO_DAY_LEFT)


def _read_time(found: Match) -> time | Options[time] | Unread:
    """Lunch is by day: 1:15 is the afternoon, unless it says am or has a leading zero."""
    half = (slot := found.get("half")) and slot.value
    if not (clock := _hour_and_minute(found)):
        return Unread(found.text, Why.NOT_A_TIME)
    hour, minute = clock
    if minute > 59 or hour > (12 if half == "am" else 23):
        return Unread(found.text, Why.NOT_A_TIME)
    unmarked = not half and not re.match(r"\D*0[0-9]", found.text)
    afternoon = time(hour % 12 + 12, minute)
    if (unmarked and hour in (0, 6, 7)) or (half == "am" and hour == 12):
        return Options((afternoon, time(hour % 12, minute)), found.text)
    return afternoon if half == "pm" or (unmarked and hour < 6) else time(hour, minute)


def _hour_and_minute(found: Match) -> tuple[int, int] | None:
    """By the slots `hour` and `minute`, or by `digits` such as 11:30, 1130 or 11."""
    if not (digits := found.get("digits")):
        return number(found.get("hour")), number(found.get("minute"))
    parts = re.fullmatch("([0-9]{1,2}?)[:.]?([0-9]{2})?", digits.value or digits.text)
    return (int(parts[1]), int(parts[2] or 0)) if parts else None
