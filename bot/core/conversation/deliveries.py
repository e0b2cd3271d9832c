"""Keeps track of which cards reached the chat, and as which messages."""

from bot.core.cards import render
from bot.core.conversation import events
from bot.core.conversation.turn import Post, Turn
from bot.core.reading.replies import read_reaction
from bot.core.saying.buttons import ThumbDown, ThumbUp
from bot.core.state.due import GRACE
from bot.core.state.records import Posted, Tried

MOST_COPIES = 2  # a send with an unknown outcome is repeated once
UNSHOWN = 300  # seconds within which a stop may have come between a rating and its tally
RECENT = 10  # cards among which a stray copy is looked for


def sending(turn: Turn, event: events.Sending) -> None:
    card = turn.chat.cards[event.card]
    if card.id in turn.chat.owed and card.tries < MOST_COPIES:
        if not event.counted:
            turn.record(Tried(card.id, 1))
        turn.outcome.card = render(turn.chat, card)


def delivered(turn: Turn, event: events.Delivered) -> None:
    card = turn.chat.cards[event.card]
    if event.message not in turn.chat.posted:
        turn.record(Posted(card.id, event.message, event.rank))
    if render(turn.chat, card) != event.shown:
        turn.stale.append(card)


def undelivered(turn: Turn, event: events.Undelivered) -> None:
    turn.record(Tried(event.card, -1))


def resume(turn: Turn) -> None:
    """Finish what the last process left: cards still owed, and a tally not yet shown."""
    chat = turn.chat
    for owed in (showing.owed for showing in chat.owed.values()):
        if turn.stamp - owed.at < GRACE.total_seconds():
            turn.outcome.posts.append(Post(owed.card, owed.topic, counted=False))
    if (vote := chat.last_vote) and turn.stamp - vote.at < UNSHOWN:
        turn.stale.append(chat.cards[vote.card])


def recognise_stray(turn: Turn) -> None:
    """A send that got no answer may have left a card whose message id we never learned.

    Its buttons give it away. Where an event doesn't show them, the platform has to be asked.
    """
    shows: str | None
    match event := turn.event:
        case events.Pressed(action=ThumbUp() | ThumbDown() as action, message=message):
            shows = action.card
        case events.Said(about=message, about_buttons=(ThumbUp() as action, *_)):
            shows = action.card
        case events.Said(about=message, about_buttons=None) if event.text and event.about_ours:
            shows = None
        case events.Reacted(about=message) if any(
            read_reaction(e) is not None for e in event.added
        ):
            shows = None
        case _:
            return
    chat = turn.chat
    if not message or message in chat.posted:
        return
    strays = [card for card in chat.recent(RECENT) if card.strays]
    if shows is None:
        turn.outcome.suspects = {card.id: render(chat, card) for card in strays}
    elif shows in (card.id for card in strays):
        turn.record(Posted(shows, message))
