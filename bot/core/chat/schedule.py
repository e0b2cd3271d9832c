"""The commands that decide when posts come, and the list of all settings."""

from datetime import date

from msgspec.structs import replace

from bot.core.asking.clock import take_schedule
from bot.core.asking.when import take_when
from bot.core.asking.zones import take_holidays
from bot.core.conversation.next_post import next_post_line, time_buttons
from bot.core.conversation.turn import Turn, dead_button
from bot.core.places import closures, summaries
from bot.core.places.finding import by_name
from bot.core.reading import names
from bot.core.reading.dates import DAY, is_bare_date, read_date
from bot.core.reading.grammar import NOTHING, peel, words
from bot.core.reading.names import plain
from bot.core.reading.when import read_when
from bot.core.reading.zones import zone_by_id
from bot.core.rules import rules
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import (
    country_name,
    lines,
    section,
    sentences,
    shorten,
    weekday_names,
    when_name,
)
from bot.core.state.records import Configured, Retimed
from bot.core.state.setup import FOREVER, NOT_PAUSED
from bot.core.state.when import Weekdays, When


def describe(turn: Turn) -> str:
    settings = turn.chat.settings
    time, days = f"{settings.time:%H:%M}", weekday_names(settings.days)
    when = _("I post at {time}, {days}.", time=time, days=days)
    if code := settings.holidays:
        when = _(
            "I post at {time}, {days}, except on {country} holidays.",
            time=time,
            days=days,
            country=country_name(code),
        )
    return lines(when, next_post_line(turn.chat, turn.now))


def schedule(turn: Turn, text: str) -> None:
    if text:
        changes = take_schedule(text, turn.chat.settings.days)
        _retime(turn, "schedule", replace(changes, topic=turn.to.topic))
        turn.say(describe(turn))
    else:
        turn.say(describe(turn), buttons=time_buttons(turn))


def set_days(turn: Turn, days: Weekdays) -> None:
    if not days:
        raise Refusal(_("That leaves no day. To stop the posts: /lunch pause"))
    _retime(turn, "schedule", Configured(days=days))
    turn.say(describe(turn))


def set_zone(turn: Turn, id: str) -> None:
    if (zone := zone_by_id(id)) is None:
        raise dead_button()
    _retime(turn, "schedule", Configured(zone=zone))
    turn.say(describe(turn), buttons=time_buttons(turn))


def summary(turn: Turn) -> str:
    """Every setting and rule of the chat's. People's own are theirs to see."""
    chat, today = turn.chat, turn.today
    pause = When(first=max(chat.settings.paused_from, today), last=chat.settings.paused_until)
    paused = today < pause.last < FOREVER and when_name(
        replace(pause, last=pause.last - DAY), today
    )
    closed = [(place.name, summaries.closures(place, today)) for place in chat.listed]
    shut = [_("{name} ({why})", name=shorten(name), why=when) for name, when in closed if when]
    return lines(
        describe(turn),
        _("No posts {when}.", when=paused) if paused else "",
        rules.describe_variety(turn),
        rules.describe(turn),
        section(_("Closed"), shut),
    )


def holidays(turn: Turn, text: str) -> None:
    if text:
        code = "" if plain(text) in NOTHING else take_holidays(text, turn.today.year)
        _retime(turn, "holidays", Configured(holidays=code))
    if code := turn.chat.settings.holidays:
        _confirm(turn, _("No posts on {country} public holidays.", country=country_name(code)))
    else:
        _confirm(turn, _("I post on public holidays too. To skip them: /lunch holidays JP"))


def pause(turn: Turn, text: str) -> None:
    """`[WHEN]`. With a place, it is the place that pauses."""
    found = read_when(text, turn.day, once=True) if text else When(first=turn.day)
    if found is None:
        name = peel(text, lambda part: read_when(part, turn.day))[0]
        if not names.matches(words(name)[0] if words(name) else name, by_name(turn.chat)):
            raise unread(name, _("Try {example}", example=_("/lunch pause until 18 Jan")))
        closures.closed(turn, text)
        return
    when = take_when(found, turn.today)
    if when.recurs:
        cause = _("A pause is one unbroken stretch of days.")
        raise Refusal(sentences(cause, _("To leave out a weekday: /lunch schedule not friday")))
    if is_bare_date(text):
        when = _until_or_on(turn, text, when)
    until = FOREVER if when.last == date.max else when.last + DAY
    first = when.first if when.first > turn.day else date.min
    _retime(turn, "pause", Configured(paused_from=first, paused_until=until))
    days = when_name(replace(when, first=first) if until == FOREVER else when, turn.today)
    _confirm(turn, days and _("No posts {when}. To end it early: /lunch resume", when=days))


def _until_or_on(turn: Turn, text: str, on: When) -> When:
    """`pause monday` may mean until then, or on that day."""
    named = read_date(text, turn.day)  # on a Monday, the next one
    day = named if isinstance(named, date) else on.first
    if day <= turn.day:
        return on
    readings = When(first=turn.day, last=day - DAY), on
    return choose(_("No posts when?"), {when_name(each, turn.today): each for each in readings})


def resume(turn: Turn) -> None:
    _retime(turn, "pause", Configured(paused_until=NOT_PAUSED))
    _confirm(turn, _("Posts are on."))


def _retime(turn: Turn, deed: str, changes: Configured) -> None:
    turn.begin(deed)
    turn.record(changes)
    turn.record(Retimed(turn.stamp))


def _confirm(turn: Turn, text: str) -> None:
    turn.say(lines(text, next_post_line(turn.chat, turn.now)))
