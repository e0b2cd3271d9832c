"""Reads weekdays, dates, times of day and time zones as people type them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from importlib import resources

from bot.core.messages import Refusal
from bot.core.names import plain, suggest
from bot.core.wording import shorten

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_KANJI = "月火水木金土日"
_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_DAY = {f"{day}s"[:n]: i for i, day in enumerate(_WEEKDAYS) for n in range(2, 11)} | {
    "weds": 2,
    **{day: i for i, day in enumerate(_KANJI)},
}
_SPANS = {"daily": "mon-sun", "weekdays": "mon-fri", "weekends": "sat-sun", "weekend": "sat-sun"}
NOTHING = ("none", "never", "off", "no", "-", "n/a", "なし", "無休", "年中無休")
TIME = re.compile(r"(?<!\S)([0-9]{1,2})(?:[:.h時]([0-9]{2})分?|時)? ?([ap]m)?(?![^\s,])")


def read_weekdays(text: str) -> list[int] | None:
    """`mon-fri`, `sun-thu`, `tue thu`, `daily` or `月・火`; None if it is anything else."""
    text = re.sub(r" ?- ?| to ", "-", re.sub("曜日?", "", plain(text)))
    text = re.sub(f"(?<=[{_KANJI}])(?=[{_KANJI}])", " ", text)
    days: set[int] = set()
    for word in re.findall(r"[^\s,;/&・.+|]+", text.replace(" and ", " ")):
        ends = [_DAY.get(end, -1) for end in _SPANS.get(word, word).split("-")]
        if -1 in ends or len(ends) > 2:
            return None
        days |= {(ends[0] + i) % 7 for i in range((ends[-1] - ends[0]) % 7 + 1)}
    return sorted(days) or None


def name_weekdays(days: Sequence[int]) -> str:
    names = [day[:3].title() for day in _WEEKDAYS]
    if len(days) == 7:
        return "every day"
    for first in days:
        if len(days) > 2 and all((first + i) % 7 in days for i in range(len(days))):
            return f"{names[first]}–{names[(first + len(days) - 1) % 7]}"
    return ", ".join(names[day] for day in days)


def read_time(found: re.Match[str]) -> str:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if minute > 59 or hour > (12 if half else 23):
        raise Refusal(f"{found[0].strip()} is not a time of day. Try 11:30.")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return f"{hour:02}:{minute:02}"


def read_date(text: str, today: date) -> date:
    """`2027-05-06`, `6 May`, `May 6`, `tomorrow` or a weekday. `5/6` could be either month."""
    text = plain(text)
    if text == "tomorrow":
        return today + timedelta(1)
    if text in _DAY:
        return today + timedelta((_DAY[text] - today.weekday() - 1) % 7 + 1)
    numbers = [int(n) for n in re.findall("[0-9]{1,4}", text)]
    words = re.findall("[a-z]{3,}", text)
    months = [i for i, name in enumerate(_MONTHS, 1) for word in words if name.startswith(word)]
    with suppress(ValueError):
        match numbers, months:
            case [year, month, day], [] if year > 999:
                return date(year, month, day)
            case [day, year], [month]:
                return date(year, month, day)
            case [day], [month]:
                return date(today.year + ((month, day) < (today.month, today.day)), month, day)
    raise Refusal(f"I can't be sure of the date “{shorten(text)}”. Write it like {today}.")


@cache
def _zones() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.casefold(): name for name in names}


def read_zone(text: str) -> str:
    if zone := _zones().get(plain(text)):
        return zone
    offset = re.search("[0-9]", text)  # the nearest name to UTC+9 is nine hours out
    hint = (not offset and suggest(text, _zones().values())) or " Zones look like Asia/Tokyo."
    raise Refusal(f"“{shorten(text)}” is not a time zone.{hint}")
