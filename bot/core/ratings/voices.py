"""A voice is one person's button, reply or reaction. Each holds a rating until it changes."""

from bot.core.conversation.events import Reacted, Said
from bot.core.conversation.tally import count
from bot.core.conversation.turn import Turn
from bot.core.reading.locales import Words
from bot.core.reading.replies import bare_emoji
from bot.core.state.card import AnyCard, Voice, same
from bot.core.state.chat import Chat
from bot.core.state.records import Board, Value, Wish

THUMBS = (Words("thumb_emoji.up"), Words("thumb_emoji.down"))


def forgotten_at(chat: Chat, card: AnyCard, person: str) -> float:
    """When they last asked, if this card may still show what they said before. Otherwise 0."""
    return chat.presence.forgotten.get(card.trace(person), 0)


def reply_voice(said: Said) -> Voice:
    return said.at.person, f"{'reply' if said.about else 'said'} {said.message}"


def reaction_voice(reacted: Reacted, emoji: str) -> Voice:
    """A thumb is one voice in all its skin tones; any other emoji is a voice of its own."""
    name = next((thumb.key for thumb in THUMBS if bare_emoji(emoji) in thumb), bare_emoji(emoji))
    return reacted.at.person, f"react {reacted.about} {name}"


def rateable(card: AnyCard | None) -> AnyCard | None:
    return None if card and isinstance(card.of, Board) else card


def revise(
    turn: Turn,
    card: AnyCard,
    voice: Voice,
    value: Value | None,
    wishes: tuple[Wish, ...] = (),
    sent: float | None = None,
) -> None:
    """An edit that changes nothing must not outrank a later rating."""
    if turn.event.sent and turn.event.sent < forgotten_at(turn.chat, card, voice[0]):
        return  # a late delivery of what was erased
    before = card.last_said().get(voice)
    if (
        not same(before.value if before else None, value)
        or (before.wishes if before else ()) != wishes
    ):
        count(turn, card, voice, value, wishes, sent)
