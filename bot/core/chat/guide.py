"""The help: one screen with what most people need, and one for each topic."""

from bot.core.conversation import topics
from bot.core.conversation.turn import Turn
from bot.core.reading.names import plain
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Buttons, Message
from bot.core.saying.refusals import unread
from bot.core.saying.screens import Menu, my_lunch, team_settings
from bot.core.saying.wording import lines

FIRST = N_("""\
Rate a card with 👍, 👎, a few words or 0-100. Or just tell me: "it's closed", "I'm out tomorrow".

/lunch: today's pick
/lunch add Soba, Curry: add places
/lunch undo: take back your last action
/stats: the favourites so far
/highball: find your best drink mix

More: /lunch help TOPIC
today · places · rules · me · settings · drinks""")


def menu(_turn: Turn, _screen: Menu) -> Message:
    return Message(_(FIRST), _("Help"), buttons=_ways_in())


def _ways_in() -> Buttons:
    return ((my_lunch(), team_settings()),)


def show(turn: Turn, text: str) -> None:
    if not text:
        turn.aside(_(FIRST), _ways_in())
    elif page := _topic(turn, plain(text)) or _about_a_command(turn, plain(text)):
        turn.aside(page)
    else:
        raise unread(text, _("See /lunch help"))


def drinks(turn: Turn) -> None:
    turn.aside(_topic(turn, str(topics.DRINKS)))


def _topic(turn: Turn, typed: str) -> str:
    return lines(*(_(part.lines) for part in turn.features.help if typed in part.topic))


def _about_a_command(turn: Turn, typed: str) -> str:
    """`help vote` gives the topic that has that command."""
    for part in turn.features.help:
        if any(f"{mark} {typed}" in _(part.lines) for mark in "•·"):
            return _topic(turn, str(part.topic))
    return ""
