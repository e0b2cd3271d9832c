"""Joining a chat, the first words, and leaving it."""

from bot.core.conversation import events
from bot.core.conversation.next_post import introduction
from bot.core.conversation.turn import Turn
from bot.core.places import editing
from bot.core.saying.language import _, nearest, switch
from bot.core.saying.wording import lines
from bot.core.state.records import Configured, Invited, Present, Retimed


def join(turn: Turn) -> None:
    """A new chat takes the zone and the language of whoever sets it up."""
    turn.for_us = True
    if turn.chat.presence.active:
        return
    profile, zone = turn.profile, turn.host.zone
    if not turn.chat.size:
        language, topic = nearest(profile.locale), turn.event.at.topic
        turn.record(Configured(language=language, zone=profile.zone or zone, topic=topic))
        switch(language)
    turn.record(Present(active=True), Retimed(turn.stamp))


def greet(turn: Turn, joined: events.Joined) -> None:
    new = joined.private or not turn.chat.presence.active
    join(turn)
    if joined.invited and not turn.chat.presence.invited:
        turn.record(Invited())
    if new:
        start(turn, "")


def left(turn: Turn, event: events.Left) -> None:
    if turn.chat.presence.active and event.at.chat == turn.chat.id:
        turn.record(Present(active=False))


def start(turn: Turn, _code: str) -> None:
    turn.say(
        lines(
            _("I pick where you eat, and learn from your 👍, 👎 and scores."),
            _("For a pick now: /lunch") if turn.chat.listed else editing.ask(),
            introduction(turn),
            _("Everything else: /lunch help"),
        )
    )


def menu() -> dict[str, str]:
    return {
        "lunch": _("Today's pick"),
        "highball": _("The next drink to mix"),
        "stats": _("What the bot has learned"),
        "help": _("What you can do"),
    }
