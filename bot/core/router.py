"""Lists the features, and routes each event to the one that answers it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.chat import entry
from bot.core.chat.feature import CHAT
from bot.core.conversation import commands, deliveries, events, proposals, questions, requests
from bot.core.conversation.basics import BASICS
from bot.core.conversation.effects import Dismiss, Effect, Ignored, Redraw, Refused, every
from bot.core.conversation.features import Features
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball.feature import HIGHBALL
from bot.core.lunch import gate
from bot.core.lunch.feature import LUNCH
from bot.core.people import membership
from bot.core.people.feature import PEOPLE
from bot.core.places.feature import PLACES
from bot.core.ratings.feature import RATINGS
from bot.core.reading.replies import read_drink_reply, read_meal_reply, read_reaction
from bot.core.reading.requests import read_requests
from bot.core.rules.feature import RULES
from bot.core.saying.language import nearest, speaking, spoken
from bot.core.saying.messages import Refusal
from bot.core.state.chat import Chat
from bot.core.state.records import Paged, Record
from bot.core.stats.feature import STATS

FEATURES = Features(BASICS, LUNCH, PLACES, RULES, PEOPLE, RATINGS, HIGHBALL, STATS, CHAT)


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
            return Demand(stores=not reads, limited=not rates, press=True)
        case events.Reacted():
            emoji = event.added + event.removed
            return Demand(stores=any(read_reaction(each) is not None for each in emoji))
        case events.Said() if commands.brings_list(FEATURES, event):
            return Demand(limited=True, heavy=True)
        case events.Said(edited=False) if request := commands.read(FEATURES, event):
            if command := request.command:
                return Demand(stores=not command.reads, limited=True, heavy=command.heavy)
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
    with speaking(language_of(turn.chat, turn.event)):
        if not entry.is_welcome(turn):
            entry.turn_away(turn, asked=demand(turn.event).limited)
            return Result([], turn.effects)
        before = turn.memory.copy()
        try:
            _play(turn)
        except Refusal as refusal:
            _abort(turn)
            turn.effects.append(Refused())
            turn.aside(str(refusal))
        except questions.Unanswered as unanswered:
            _abort(turn)
            questions.pose(turn, unanswered)
        proposals.review(turn, before)
        return Result(turn.records, turn.effects)


def _play(turn: Turn) -> None:
    event = turn.event
    deliveries.recognise_stray(turn)
    if isinstance(event, events.Pressed):
        _press(turn, event.data)
    elif handler := FEATURES.events.get(type(event)):
        handler.run(turn, event)
    turn.end()
    if turn.for_us:
        membership.is_back(turn)
    else:
        turn.effects.append(Ignored(spoken()))
    gate.check(turn)
    if isinstance(event, events.Sending):
        deliveries.release(turn, event)
    _redraw(turn)


def _press(turn: Turn, data: str) -> None:
    turn.for_us = True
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
    turn.for_us = True
    turn.records, turn.effects = [], [*every(Dismiss, turn.effects)]
