"""The commands that decide when posts come: schedule, holidays, pause and resume."""

from datetime import datetime, timedelta

from bot.core.language import Words, _
from bot.core.lunch.model import CHOICES
from bot.core.messages import Refusal
from bot.core.parsing import times
from bot.core.parsing.names import plain
from bot.core.state.chat import Chat
from bot.core.state.due import local_day
from bot.core.state.records import Configured, Deed, Retimed
from bot.core.state.setup import FOREVER, NOT_PAUSED
from bot.core.turn import Turn
from bot.core.wording import commas, day_name, dots, lines, sentences, weekday_names, zone_name

UNTIL = Words("typed", "until, till")


def next_post_line(chat: Chat, now: datetime) -> str:
    if (post := chat.next_post(now)) is None:
        return _("Posts are paused until you send /lunch resume")
    settings = chat.settings
    return _(
        "Next post: {day}, {time} {zone}.",
        day=day_name(local_day(settings, post), year=post - now > timedelta(180)),
        time=settings.time.strftime("%H:%M"),
        zone=zone_name(settings.zone),
    )


def introduction(turn: Turn) -> str:
    return sentences(next_post_line(turn.chat, turn.now), _how_to_change())


def _how_to_change() -> str:
    return _("To change it: {example}", example=times.schedule_example())


def describe(turn: Turn) -> str:
    settings = turn.chat.settings
    time, days = f"{settings.time:%H:%M}", weekday_names(settings.days)
    when = _("I post at {time}, {days}.", time=time, days=days)
    if code := settings.holidays:
        when = _(
            "I post at {time}, {days}, except on {code} holidays.", time=time, days=days, code=code
        )
    return lines(when, next_post_line(turn.chat, turn.now))


def schedule(turn: Turn, text: str) -> None:
    if text:
        time, days, zone = times.read_schedule(text)
        topic = turn.event.at.topic
        _retime(turn, "schedule", Configured(time=time, days=days, zone=zone, topic=topic))
        turn.say(describe(turn))
        return
    settings = turn.chat.settings
    others = dots(
        _("variety {n}", n=settings.variety),
        _("model {name}", name=CHOICES[settings.lunch_model].words),
        _("need {tags}", tags=commas(settings.needs)) if settings.needs else "",
    )
    turn.say(lines(describe(turn), others, _how_to_change()))


def holidays(turn: Turn, text: str) -> None:
    if text:
        code = "" if plain(text) in times.NOTHING else times.read_holidays(text)
        _retime(turn, "holidays", Configured(holidays=code))
    if code := turn.chat.settings.holidays:
        _confirm(turn, _("No posts on {code} public holidays.", code=code))
    else:
        _confirm(turn, _("I post on public holidays too. To skip them: /lunch holidays JP"))


def pause(turn: Turn, text: str) -> None:
    if not text:
        _retime(turn, "pause", Configured(paused_until=FOREVER))
        _confirm(turn, "")
        return
    typed = plain(text)
    for word in UNTIL:
        typed = typed.removeprefix(word).removesuffix(word).strip()
    until = times.read_date(typed, turn.day)
    if not turn.day < until < turn.day + timedelta(3_650):
        raise Refusal(_("{date} must be after today, and within ten years.", date=until))
    _retime(turn, "pause", Configured(paused_until=until))
    _confirm(turn, _("Paused. To end it early: /lunch resume"))


def resume(turn: Turn, _text: str) -> None:
    _retime(turn, "pause", Configured(paused_until=NOT_PAUSED))
    _confirm(turn, _("Posts are on."))


def _retime(turn: Turn, deed: Deed, changes: Configured) -> None:
    turn.begin(deed)
    turn.configure(changes)
    turn.record(Retimed(turn.stamp))


def _confirm(turn: Turn, text: str) -> None:
    turn.say(lines(text, next_post_line(turn.chat, turn.now)))
