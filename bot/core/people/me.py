"""`/lunch me`: a person's own rules and days."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from bot.core.asking.when import take_when
from bot.core.conversation import screens
from bot.core.conversation.events import Shared
from bot.core.conversation.turn import Turn
from bot.core.people import diet, teams
from bot.core.people.summary import describe_days, describe_diet
from bot.core.reading.grammar import NOTHING
from bot.core.reading.locales import Words
from bot.core.reading.names import first_word, plain
from bot.core.reading.when import read_weekdays, read_when
from bot.core.rules import attendance, rules
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.screens import (
    MyLunch,
    check_the_places,
    diet_and_allergies,
    my_lunch,
)
from bot.core.saying.wording import commas, dots, lines, when_name
from bot.core.state.due import local_day
from bot.core.state.records import Changed, Marked, Ruled, Unruled
from bot.core.state.when import ALWAYS, only

DAYS, IN, OUT = Words("command.days"), Words("command.in"), Words("command.out")
DAY_OFF = Words("me_out")  # it means `out` only after `me`


def me(turn: Turn, text: str) -> None:
    word, rest = first_word(text)
    if not text:
        screens.show(turn, MyLunch())
        teams.offer_to_share(turn)
    elif word in IN or word in OUT or word in DAY_OFF:
        attend(turn, rest, present=word in IN)
    elif word in DAYS and rest:
        _set_days(turn, rest)
    else:
        _set_diet(turn, text)


def attend(turn: Turn, text: str, *, present: bool) -> None:
    when = read_when(text, turn.day, once=True) if text else only(turn.day)
    if when is None:
        raise unread(text, _usage())
    attendance.change(turn, attendance.on(turn, take_when(when, turn.today), present=present))
    turn.aside(describe_days(turn))


def _set_days(turn: Turn, text: str) -> None:
    if (days := () if plain(text) in NOTHING else read_weekdays(text)) is None:
        raise unread(text, _usage())
    attendance.change(turn, attendance.usually(turn, days))
    turn.aside(describe_days(turn) or _("I count you in on any day."))


def _set_diet(turn: Turn, text: str) -> None:
    turn.is_confidential = True
    if (records := diet.read(turn, text)) is None:
        raise Refusal(str(unread(text, _usage())), ((diet_and_allergies(),),))
    attendance.change(turn, records)
    confirm_diet(turn)
    teams.offer_to_share(turn)


def confirm_diet(turn: Turn) -> None:
    buttons = ((check_the_places(), my_lunch()),)
    turn.aside(lines(describe_diet(turn), teams.where_it_holds(turn)), buttons)


def _usage() -> str:
    return _("After /lunch me: avoid pork · need vegan · days tue thu · out 2 weeks · in")


def restate(turn: Turn, made: Changed) -> str:
    """A change of someone's own rules, much as they typed it."""
    words = {"need": diet.NEED, "avoid": diet.AVOID, "allergy": diet.ALLERGY}
    words |= {"days": DAYS, "in": IN, "out": OUT}
    chat = turn.chat
    records = [r for r in chat.arranged_by(made.id) if isinstance(r, Ruled | Unruled | Marked)]
    day = local_day(chat.settings, datetime.fromtimestamp(made.at, UTC))

    def typed(rule: Ruled | Unruled | Marked) -> str:
        if isinstance(rule, Marked):
            return chat.places[chat.merged_into(rule.place)].name
        tags = commas(rule.tags) or ("" if isinstance(rule, Ruled) else str(NOTHING))
        when = when_name(rule.when or ALWAYS, day - timedelta(1))  # so that nothing is "today"
        return " ".join(filter(None, [str(words[rule.kind]), tags, when]))

    return dots(*map(typed, [rule for rule in records if isinstance(rule, Ruled)] or records))


def adopt(turn: Turn, event: Shared) -> None:
    turn.for_us = True
    rules.check_room(turn, turn.person)
    attendance.change(turn, [replace(rule, made=turn.day) for rule in event.rules])
    confirm_diet(turn)
