"""Lists the features, and routes each event to the one that answers it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.chat import doorway, entry
from bot.core.chat.feature import CHAT
from bot.core.conversation import (
    commands,
    deliveries,
    events,
    proposals,
    questions,
    requests,
    screens,
)
from bot.core.conversation.basics import BASICS
from bot.core.conversation.effects import Answer, Dismiss, Effect, Ignored, Redraw, Refused, every
from bot.core.conversation.features import Features
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball.feature import HIGHBALL
from bot.core.lunch import gate
from bot.core.lunch.feature import LUNCH
from bot.core.nearby.feature import NEARBY
from bot.core.people import membership
from bot.core.people.feature import PEOPLE
from bot.core.places.feature import PLACES
from bot.core.ratings.feature import RATINGS
from bot.core.reading.replies import read_drink_reply, read_meal_reply, read_reaction
from bot.core.reading.requests import read_requests
from bot.core.rules.feature import RULES
from bot.core.saying.language import _, nearest, speaking, spoken
from bot.core.saying.messages import Button, Buttons, Message, Refusal
from bot.core.saying.screens import Menu
from bot.core.state.chat import Chat
from bot.core.state.records import Paged, Record
from bot.core.stats.feature import STATS

FEATURES = Features(BASICS, LUNCH, PLACES, NEARBY, RULES, PEOPLE, RATINGS, HIGHBALL, STATS, CHAT)


class Result(NamedTuple):
    records: list[Record]  # to store, all or none
    effects: list[Effect]  # to carry out once they are stored


@dataclass(frozen=True)
class Demand:
    """What an event asks of the bot, as far as can be told without its chat."""

    stores: bool = True  # it is meant for the bot, and may change something
    limited: bool = False  # it is a request, of which a person may make only so many
    press: bool = False
    heavy: bool = False
    opens: bool = False  # it is answered with a screen


def warm_up() -> None:
    """Compile the templates that any reply needs, which the first one would otherwise wait for."""
    read_meal_reply("0")
    read_drink_reply("0", {})
    read_requests("0", addressed=True)


def demand(event: events.Event) -> Demand:
    match event:
        case events.Pressed():
            button = FEATURES.button(event.data)
            rates, reads = bool(button and button.rates), bool(button and button.reads)
            opens = FEATURES.screen(event.data) is not None
            return Demand(stores=not (reads or opens), limited=not rates, press=True, opens=opens)
        case events.Opened():
            return Demand(stores=False, limited=True, press=True, opens=True)
        case events.Reacted():
            emoji = event.added + event.removed
            return Demand(stores=any(read_reaction(each) is not None for each in emoji))
        case events.Said() if commands.brings_list(FEATURES, event):
            return Demand(limited=True, heavy=True)
        case events.Said(edited=False) if request := commands.read(FEATURES, event):
            if command := request.command:
                opens = command.opens and not request.text
                return Demand(not command.reads, limited=True, heavy=command.heavy, opens=opens)
            return Demand(stores=False, limited=True)
        case events.Said(edited=False) if (event.private or event.addressed) and (
            request := requests.foresee(FEATURES, event.text)
        ):
            return Demand(limited=True, heavy=bool(request.command and request.command.heavy))
        case events.Said():
            replies = bool(event.about) and event.about_ours
            return Demand(stores=replies or event.private or event.addressed)
    return Demand()


def language_of(chat: Chat, event: events.Event) -> str:
    if chat.size or not event.profile:
        return chat.settings.language
    return nearest(event.profile.locale)


def respond(turn: Turn) -> Result:
    """What an event changes, and what to answer. A refusal or a question changes nothing."""
    if not entry.may_see(turn):
        return _keep_out(turn)
    with speaking(language_of(turn.chat, turn.event)):
        before, is_done = turn.memory.copy(), False
        try:
            _admit(turn)
            is_done = True
        except Refusal as refusal:
            _abort(turn)
            turn.effects.append(Refused())
            turn.aside(str(refusal), refusal.ways_out or _way_out(turn))
        except questions.Unanswered as unanswered:
            _abort(turn)
            questions.pose(turn, unanswered)
        screens.review(turn, is_done=is_done)
        proposals.review(turn, before)
        return Result(turn.records, turn.effects)


def _keep_out(turn: Turn) -> Result:
    """The answer is the same whether or not there is such a team, and in none of its languages."""
    with speaking(nearest(turn.profile.locale)):
        message = Message(entry.members_only())
    return Result([], [Refused(), Answer(turn.event.at, message)])


def _way_out(turn: Turn) -> Buttons:
    """A toast leaves the buttons that led to it, and a screen has its own way back."""
    return () if turn.can_toast or turn.event.at.view else ((Button(_("Help"), Menu()),),)


def _admit(turn: Turn) -> None:
    is_welcome = entry.is_welcome(turn)
    if doorway.leads_to_a_team(turn, is_welcome=is_welcome):
        return
    if is_welcome:
        _play(turn)
    else:
        entry.turn_away(turn, asked=demand(turn.event).limited)


def _play(turn: Turn) -> None:
    event = turn.event
    deliveries.recognise_stray(turn)
    for handler in FEATURES.events:
        if handler.kind is type(event):
            handler.run(turn, event)
    if isinstance(event, events.Pressed):
        _press(turn, event.data)
    turn.end()
    if turn.for_us:
        membership.note_return(turn)
    else:
        turn.effects.append(Ignored(spoken()))
    gate.check(turn)
    if isinstance(event, events.Sending):
        deliveries.release(turn, event)
    _redraw(turn)


def _press(turn: Turn, data: str) -> None:
    turn.for_us = True
    if screen := FEATURES.screen(data):
        screens.show(turn, screen)
        return
    button = FEATURES.button(data)
    if button is None or (action := button.kind.read(data)) is None:
        raise dead_button()
    questions.attempt(turn, lambda later: button.run(later, action))


def _redraw(turn: Turn) -> None:
    chat, at_once = turn.chat, any(isinstance(record, Paged) for record in turn.records)
    for card in dict.fromkeys(turn.stale):
        if messages := tuple(chat.deliveries.of(card.id).messages):
            shown = FEATURES.draw(chat, card)
            turn.effects.append(Redraw(chat.id, card.id, messages, shown, at_once))


def _abort(turn: Turn) -> None:
    """Only the tidying away of a question that has been answered survives."""
    turn.end()
    turn.for_us, turn.shows_a_screen = True, False
    turn.records, turn.effects = [], [*every(Dismiss, turn.effects)]
