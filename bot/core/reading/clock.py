"""Reads when posts are to come: any of a time of day, weekdays and a zone, in any order."""

import re
from datetime import time
from itertools import groupby
from typing import NamedTuple

from bot.core.reading.grammar import AND, NOT, NOT_AFTER, words
from bot.core.reading.names import plain
from bot.core.reading.when import read_weekdays
from bot.core.reading.zones import read_zone
from bot.core.saying.doubts import Doubt, choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import sentences
from bot.core.state.when import Weekdays

_TIME = re.compile(
    r"(?<![0-9a-z:/+.-])(?P<before>午前|午後)?(?P<hour>[0-9]{1,2})"
    r"(?:[:.h時]?(?P<minute>[0-9]{2})分?|時(?P<half>半)?|h)? ?(?:(?P<after>[ap])\.?m\.?|o'clock)?"
    r"(?![0-9a-z:/.])"
)
_LINKS = ("at", "on", "in", "every", "only", "but", "or", "に", "の", "は")


class Schedule(NamedTuple):
    time: time | None
    days: Weekdays | None
    zone: str | None


def example() -> str:
    return _("/lunch schedule 11:30 mon-fri Asia/Tokyo")


def read_schedule(text: str, usual: Weekdays) -> Schedule:
    """`not friday` takes a day from the days that are given, or else from the usual ones."""
    advice = _("Try {example}", example=example())
    text = re.sub(r"\b(?:12 )?(?:noon|midday)\b|正午", " 12:00 ", plain(text))
    text = re.sub(" ?- ?| to ", "-", text.replace("every day", "daily"))
    found = _TIME.search(text)
    if found:
        text = text.replace(found[0], " ", 1)
    rest = [word for word in words(text) if word not in _LINKS and word not in AND]
    days, others = _take_days(rest, usual)
    if len(others) > 1 or (others and not others[0][0].isalpha()):
        raise unread(others[-1], advice)
    try:
        zone = read_zone(others[0]) if others else None
    except Doubt:
        raise
    except Refusal as refusal:
        raise Refusal(sentences(str(refusal), advice)) from None
    if not (found or days or zone):
        raise Refusal(sentences(_("I can't read that schedule."), advice))
    return Schedule(found and _read_time(found), days, zone)


def _take_days(rest: list[str], usual: Weekdays) -> tuple[Weekdays | None, list[str]]:
    """The days, and each run of words that is something else."""
    wanted, unwanted, negated = set[int](), set[int](), False
    kept: list[str] = []
    last: Weekdays = ()
    for n, word in enumerate(rest):
        suffix = next((end for end in NOT_AFTER if word.endswith(end) and not end.isascii()), "")
        if word in NOT and any(map(read_weekdays, rest[n + 1 : n + 2])):
            negated = True
        elif days := read_weekdays(word.removesuffix(suffix)):
            (unwanted if negated or suffix else wanted).update(days)
            last = days
        elif word == suffix and last:
            wanted -= set(last)
            unwanted |= set(last)
        else:
            kept.append(word)
            continue
        kept.append("")
    others = [" ".join(run) for other, run in groupby(kept, bool) if other]
    if not wanted and not unwanted:
        return None, others
    if not (left := (wanted or set(usual)) - unwanted):
        raise Refusal(_("That leaves no day. To stop the posts: /lunch pause"))
    return tuple(sorted(left)), others


def _read_time(found: re.Match[str]) -> time:
    """Lunch is by day: 1:15 is the afternoon, unless it says am or has a leading zero."""
    hour, minute = int(found["hour"]), 30 if found["half"] else int(found["minute"] or 0)
    half = found["after"] or {"午前": "a", "午後": "p"}.get(found["before"])
    if minute > 59 or hour > (12 if half == "a" else 23):
        raise Refusal(_("{text} is not a time of day. Try 11:30.", text=found[0].strip()))
    unmarked = not half and not re.match("0[0-9]", found["hour"])
    if (unmarked and hour in (0, 6, 7)) or (half == "a" and hour == 12):
        readings = time(hour % 12 + 12, minute), time(hour % 12, minute)
        question = _("Which time is “{text}”?", text=found[0].strip())
        return choose(question, {reading.strftime("%H:%M"): reading for reading in readings})
    afternoon = half == "p" or (unmarked and hour < 6)
    return time(hour % 12 + 12 if afternoon else hour, minute)
