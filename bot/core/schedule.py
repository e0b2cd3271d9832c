"""The commands that decide when posts come: schedule, holidays, pause and resume."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.core import days
from bot.core.messages import Refusal
from bot.core.names import first_word, plain
from bot.core.timetable import FOREVER, Timetable, read_holidays
from bot.core.turn import Turn
from bot.core.wording import day_name, lines, shorten

EXAMPLE = "/lunch schedule 11:30 mon-fri Asia/Tokyo"


def next_post_line(timetable: Timetable, now: datetime) -> str:
    if (post := timetable.next_post(now)) is None:
        return "Posts are paused until you send /lunch resume"
    local = post.astimezone(ZoneInfo(timetable.zone))
    year = f" {local.year}" if post - now > timedelta(180) else ""
    return f"Next post: {day_name(local)}{year}, {local:%H:%M} {timetable.zone}."


def introduction(turn: Turn) -> str:
    return f"{next_post_line(turn.chat.settings, turn.now)} To change it: {EXAMPLE}"


def read_schedule(text: str) -> dict[str, Any]:
    """Any of a time, days and a zone, in any order."""
    changes: dict[str, Any] = {}
    text = plain(text).replace("noon", "12:00").replace("every day", "daily")
    if found := days.TIME.search(text):
        changes["time"] = days.read_time(found)
        text = text.replace(found[0], " ", 1)
    day_words = []
    for word in text.replace(",", " ").split():
        if word in ("-", "to", "and") or days.read_weekdays(word):
            day_words.append(word)
        elif "zone" in changes or not word[0].isalpha():
            raise Refusal(f"I can't place “{shorten(word)}”. Try {EXAMPLE}")
        elif word not in ("at", "on", "in"):
            try:
                changes["zone"] = days.read_zone(word)
            except Refusal as refusal:
                raise Refusal(f"{refusal} For days and a time, try {EXAMPLE}") from None
    if day_words:
        changes["days"] = days.read_weekdays(" ".join(day_words))
    if not changes or None in changes.values():
        raise Refusal(f"I can't read that schedule. Try {EXAMPLE}")
    return changes


def schedule(turn: Turn, text: str) -> None:
    if text:
        turn.configure(**read_schedule(text), since=turn.stamp, topic=turn.event.at.topic)
    settings = turn.chat.settings
    holidays = f", except on {settings.holidays} holidays" if settings.holidays else ""
    when = f"I post at {settings.time}, {days.name_weekdays(settings.days)}{holidays}."
    if text:
        _confirm(turn, when)
        return
    needs = f" · need {', '.join(settings.needs)}" if settings.needs else ""
    turn.say(
        lines(
            when,
            next_post_line(settings, turn.now),
            f"variety {settings.variety} · model {settings.lunch_model}{needs}",
            f"To change it: {EXAMPLE}",
        )
    )


def holidays(turn: Turn, text: str) -> None:
    if text:
        code = "" if plain(text) in ("off", "none") else read_holidays(text)
        turn.configure(holidays=code, since=turn.stamp)
    if code := turn.chat.settings.holidays:
        _confirm(turn, f"No posts on {code} public holidays. To undo: /lunch holidays off")
    else:
        _confirm(turn, "I post on public holidays too. To skip them: /lunch holidays JP")


def pause(turn: Turn, text: str) -> None:
    if not text:
        turn.configure(paused_until=FOREVER)
        _confirm(turn, "")
        return
    word, rest = first_word(text)
    until = days.read_date(rest if word in ("until", "till") else text, turn.today)
    if not turn.today < until < turn.today + timedelta(3_650):
        raise Refusal(f"{until} must be after today, and within ten years.")
    turn.configure(paused_until=until.isoformat())
    _confirm(turn, "Paused. To end it early: /lunch resume")


def resume(turn: Turn, _: str) -> None:
    turn.configure(paused_until="", since=turn.stamp)
    _confirm(turn, "Posts are on.")


def _confirm(turn: Turn, text: str) -> None:
    turn.say(lines(text, next_post_line(turn.chat.settings, turn.now)))
