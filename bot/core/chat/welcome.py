"""Joining a chat, the first words, and leaving it."""

from msgspec.structs import replace

from bot.core.conversation import events
from bot.core.conversation.next_post import next_post_line, time_buttons
from bot.core.conversation.turn import Turn
from bot.core.places import editing
from bot.core.rules import rules
from bot.core.saying.language import _, nearest, ngettext, switch
from bot.core.saying.screens import in_rows, my_lunch, pick_now, team_settings
from bot.core.saying.wording import lines
from bot.core.state.records import Invited, Present, Retimed


def join(turn: Turn) -> None:
    """A new chat takes the zone and the language of whoever sets it up."""
    turn.for_us = True
    if turn.chat.presence.active:
        return
    profile, host = turn.profile, turn.host
    if not turn.chat.size:
        language, topic = nearest(profile.locale), turn.event.at.topic
        zone, is_guessed = profile.zone or host.zone, not (profile.zone or host.zone_is_given)
        new = replace(rules.USUAL_VARIETY, language=language, topic=topic, zone=zone)
        turn.record(replace(new, zone_is_guessed=is_guessed))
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
    chat = turn.chat
    where = _("Where do you like to eat? Reply with the names, like: Soba, Curry, Tacos")
    if turn.host.map_server:
        where = lines(
            where,
            _("Or reply with a pin or the coordinates of your office, and I will look nearby."),
        )
    if chat.listed:
        where = ngettext("I know {n} place.", "I know {n} places.", len(chat.listed))
    when = _("Which of these is your time?")
    steps = (
        where,
        when if chat.settings.zone_is_guessed else next_post_line(chat, turn.now),
        _("Open My lunch to give me your diet and your days. Nobody else sees them."),
    )
    text = lines(
        _("I pick where you eat, and learn from your 👍, 👎 and scores."),
        *(f"{n}. {step}" for n, step in enumerate(steps, 1)),
    )
    pick = (pick_now(),) if chat.listed else ()
    nearby = () if chat.listed else in_rows(editing.find_nearby(turn), 1)
    turn.say(text, buttons=(*nearby, *time_buttons(turn), (*pick, my_lunch(), team_settings())))


def menu() -> dict[str, str]:
    return {
        "lunch": _("Today's pick"),
        "highball": _("The next drink to mix"),
        "stats": _("What the bot has learned"),
        "help": _("What you can do"),
    }
