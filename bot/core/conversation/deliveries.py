"""Keeps track of which cards the chat is owed, which reached it, and as which messages."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.core.conversation import events
from bot.core.conversation.effects import Agenda, Due, Send
from bot.core.conversation.turn import Turn
from bot.core.reading.replies import read_reaction
from bot.core.saying.buttons import ThumbDown, ThumbUp
from bot.core.state import reminders
from bot.core.state.chat import Chat
from bot.core.state.records import Abandoned, Owed, Posted, Record, Tried

UNSHOWN = 300  # seconds within which a stop may have come between a rating and its tally
RECENT = 10  # cards among which a stray copy is looked for


def agenda(chat: Chat, now: datetime, latest: Sequence[Record] = ()) -> Agenda:
    """`latest` are the records of the turn that has just been played."""
    if not chat.presence.active or chat.presence.barred:
        return Agenda(chat.id)
    new = {record.card for record in latest if isinstance(record, Owed)}
    owed = chat.deliveries.owed(int(now.timestamp()))
    cards = tuple(Due(card, owed[card].owed.scheduled, card in new) for card in owed)
    reminder = min((each.due for each in reminders.owed(chat, now)), default=None)
    return Agenda(chat.id, cards, chat.next_post(now), reminder, frozenset(chat.members))


def release(turn: Turn, event: events.Sending) -> None:
    """The only way in which a card leaves. The router calls it after the gate."""
    if (showing := turn.chat.deliveries.owed(turn.stamp).get(event.card)) is None:
        return
    if not showing.may_send(event.attempt):
        turn.record(Abandoned(event.card))
        return
    if showing.attempt != event.attempt:
        turn.record(Tried(event.card, 1, event.attempt))
    shown = turn.features.draw(turn.chat, turn.chat.cards[event.card])
    turn.effects.append(Send(replace(event.at, topic=showing.owed.topic), shown))


def delivered(turn: Turn, event: events.Delivered) -> None:
    card = turn.chat.cards[event.card]
    if not turn.chat.card_in(event.message):
        turn.record(Posted(card.id, event.message, event.rank))
    if turn.features.draw(turn.chat, card) != event.shown:
        turn.stale.append(card)


def undelivered(turn: Turn, event: events.Undelivered) -> None:
    showing = turn.chat.deliveries.owed(turn.stamp).get(event.card)
    if showing is None or showing.attempt == event.attempt:
        turn.record(Tried(event.card, -1))


def gave_up(turn: Turn, event: events.GaveUp) -> None:
    if event.card in turn.chat.deliveries.owed(turn.stamp):
        turn.record(Abandoned(event.card))


def resumed(turn: Turn, _event: events.Resumed) -> None:
    chat = turn.chat
    if chat.presence.active and (rated := chat.last_rated) and turn.stamp - rated.at < UNSHOWN:
        turn.stale.append(chat.cards[rated.card])


def recognise_stray(turn: Turn) -> None:
    """A send that got no answer may have left a card whose message id we never learned.

    Its buttons give it away. Where an event doesn't show them, the platform has to be asked.
    """
    chat, (message, shows) = turn.chat, _subject(turn.event)
    if not message or chat.card_in(message):
        return
    strays = {card.id: card for card in chat.recent(RECENT) if chat.deliveries.of(card.id).strays}
    if shows is None and strays:
        raise events.NeedsIdentifying({id: turn.features.draw(chat, strays[id]) for id in strays})
    if shows and shows in strays:
        turn.record(Posted(shows, message))


def _subject(event: events.Event) -> tuple[str, str | None]:
    """The message that an event may rate, and the card that it shows; None if that is unknown."""
    match event:
        case events.Pressed():
            return event.message, _card_of(event.data)
        case events.Said(about_buttons=(first, *_)):
            return event.about, _card_of(first)
        case events.Said(about_buttons=None) if event.text and event.about_ours:
            return event.about, event.copy_of
        case events.Reacted() if any(read_reaction(emoji) is not None for emoji in event.added):
            return event.about, event.copy_of
    return "", None


def _card_of(button: str) -> str:
    thumb = ThumbUp.read(button) or ThumbDown.read(button)
    return thumb.card if thumb else ""
