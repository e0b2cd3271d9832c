"""Reads weekdays, dates, times of day and time zones as people type them."""

import re
from contextlib import suppress
from datetime import date, time, timedelta
from functools import cache
from importlib import resources
from typing import NamedTuple

from bot.core.language import Words, _
from bot.core.messages import Refusal
from bot.core.parsing.names import plain, suggest
from bot.core.state.records import Weekdays
from bot.core.wording import sentences, shorten, some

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
_SPANS = {
    Words("typed", "daily"): "mon-sun",
    Words("typed", "weekdays"): "mon-fri",
    Words("typed", "weekends, weekend"): "sat-sun",
}
NOTHING = Words("typed", "none, never, off, no, -, n/a")
TODAY = Words("typed", "today")
TOMORROW = Words("typed", "tomorrow")
_TIME = re.compile(r"(?<!\S)([0-9]{1,2})(?:[:.h時]([0-9]{2})分?|時)? ?([ap]m)?(?![^\s,])")


def read_weekdays(text: str) -> Weekdays | None:
    """`mon-fri`, `sun-thu`, `tue thu`, `daily` or `月・火`; None if it is anything else."""
    text = re.sub(r" ?- ?| to ", "-", re.sub("曜日?", "", plain(text)))
    text = re.sub(f"(?<=[{_KANJI}])(?=[{_KANJI}])", " ", text)
    days: set[int] = set()
    for word in re.findall(r"[^\s,;/&・.+|]+", text.replace(" and ", " ")):
        span = next((span for words, span in _SPANS.items() if word in words), word)
        ends = [_DAY.get(end, -1) for end in span.split("-")]
        if -1 in ends or len(ends) > 2:
            return None
        days |= {(ends[0] + i) % 7 for i in range((ends[-1] - ends[0]) % 7 + 1)}
    return tuple(sorted(days)) or None


def _read_time(found: re.Match[str]) -> time:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if minute > 59 or hour > (12 if half else 23):
        raise Refusal(_("{text} is not a time of day. Try 11:30.", text=found[0].strip()))
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return time(hour, minute)


def read_date(text: str, today: date) -> date:
    """`2027-05-06`, `6 May`, `May 6`, `tomorrow` or a weekday. `5/6` could be either month."""
    text = re.sub("曜日?$", "", plain(text))
    if text in TOMORROW:
        return today + timedelta(1)
    if text in _DAY:
        return today + timedelta((_DAY[text] - today.weekday() - 1) % 7 + 1)
    numbers = [int(n) for n in re.findall("[0-9]{1,4}", text)]
    words = re.findall("[a-z]{3,}", text)
    months = [i for i, name in enumerate(_MONTHS, 1) for word in words if name.startswith(word)]
    if found := re.fullmatch("([0-9]{1,2})月([0-9]{1,2})日", text):
        numbers, months = [int(found[2])], [int(found[1])]
    with suppress(ValueError):
        match numbers, months:
            case [year, month, day], [] if year > 999:
                return date(year, month, day)
            case [day, year], [month]:
                return date(year, month, day)
            case [day], [month]:
                return date(today.year + ((month, day) < (today.month, today.day)), month, day)
    raise Refusal(
        _(
            "I can't be sure of the date “{text}”. Write it like {date}.",
            text=shorten(text),
            date=today,
        )
    )


@cache
def _zones() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.casefold(): name for name in names}


def read_zone(text: str) -> str:
    if zone := _zones().get(plain(text)):
        return zone
    offset = re.search("[0-9]", text)  # the nearest name to UTC+9 is nine hours out
    hint = (not offset and suggest(text, _zones().values())) or _("Zones look like Asia/Tokyo.")
    raise Refusal(sentences(_("“{text}” is not a time zone.", text=shorten(text)), hint))


class Schedule(NamedTuple):
    time: time | None
    days: Weekdays | None
    zone: str | None


def schedule_example() -> str:
    return _("/lunch schedule 11:30 mon-fri Asia/Tokyo")


def read_schedule(text: str) -> Schedule:
    """Any of a time, days and a zone, in any order."""
    clock, zone, day_words = None, None, []
    advice = _("Try {example}", example=schedule_example())
    text = plain(text).replace("noon", "12:00").replace("every day", "daily")
    if found := _TIME.search(text):
        clock = _read_time(found)
        text = text.replace(found[0], " ", 1)
    for word in text.replace(",", " ").split():
        if word in ("-", "to", "and") or read_weekdays(word):
            day_words.append(word)
        elif zone or not word[0].isalpha():
            raise Refusal(sentences(_("I can't place “{word}”.", word=shorten(word)), advice))
        elif word not in ("at", "on", "in"):
            try:
                zone = read_zone(word)
            except Refusal as refusal:
                raise Refusal(sentences(str(refusal), advice)) from None
    schedule = Schedule(clock, read_weekdays(" ".join(day_words)), zone)
    if not any(schedule) or (day_words and not schedule.days):
        raise Refusal(sentences(_("I can't read that schedule."), advice))
    return schedule


def read_holidays(text: str) -> str:
    import holidays

    country, *rest = re.split("[-/ ]", plain(text).upper())
    region = " ".join(rest)
    try:
        calendar = holidays.country_holidays(country)
    except (NotImplementedError, TypeError):
        raise Refusal(
            _(
                "I have no holidays for “{country}”. Use a country code: JP, US or DE-BY.",
                country=shorten(country),
            )
        ) from None
    regions = {name.upper(): name for name in calendar.subdivisions} | {
        name.upper().replace("-", " "): code for name, code in calendar.subdivisions_aliases.items()
    }
    if region and region not in regions:
        raise Refusal(
            _(
                "{country} has no region “{region}”. Its regions: {regions}.",
                country=country,
                region=shorten(region),
                regions=some(calendar.subdivisions, 60) or "–",
            )
        )
    return f"{country}-{regions[region]}" if region else country
