"""After an outage, brings the latest cards' ratings in step with the platform's history."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from bot.core.conversation.effects import Readback
from bot.core.conversation.events import Reacted, Reconnected, Reread, Said
from bot.core.conversation.turn import Turn
from bot.core.ratings.replies import given, read_reply
from bot.core.ratings.voices import forgotten_at, reaction_voice, reply_voice, revise
from bot.core.reading.replies import read_reaction
from bot.core.state.card import REREAD, AnyCard, Voice
from bot.core.state.chat import Chat
from bot.core.state.records import Value, Wish

REREAD_AGE = timedelta(days=30)


class Shown(NamedTuple):
    """What a reply or reaction gives, as it was read back."""

    value: Value | None
    wishes: tuple[Wish, ...] = ()
    sent: float | None = None  # history has no time for a reaction


def ask_for_readbacks(turn: Turn, _event: Reconnected) -> None:
    for card in turn.chat.recent(REREAD) if turn.chat.presence.active else ():
        if turn.today - card.day <= REREAD_AGE:
            _ask_for(turn, card)


def _ask_for(turn: Turn, card: AnyCard) -> None:
    messages = tuple(turn.chat.deliveries.of(card.id).messages)
    turn.effects.append(Readback(card.id, messages, len(card.given)))


def catch_up(turn: Turn, reread: Reread) -> None:
    """Make a card's replies and reactions on record match those that the platform shows."""
    chat = turn.chat
    card = chat.cards[reread.card]
    if len(card.given) != reread.known:  # what was read may be out of date
        _ask_for(turn, card)
        return
    shown = dict(_shown(chat, card, reread.found))
    if not reread.partial:
        for voice in card.last_said():
            if voice[1].startswith(("reply ", "react ")) and voice not in shown:
                revise(turn, card, voice, None)
    for voice, said in _unerased(chat, card, shown).items():
        revise(turn, card, voice, *said)


def _shown(
    chat: Chat, card: AnyCard, found: Sequence[Said | Reacted]
) -> Iterator[tuple[Voice, Shown]]:
    for event in found:
        if isinstance(event, Reacted):
            for emoji in event.added:
                if (up := read_reaction(emoji)) is not None:
                    yield reaction_voice(event, emoji), Shown(up)
            continue
        voice = reply_voice(event)
        reply = read_reply(chat, card, event.text)
        yield voice, Shown(*given(chat, card, voice, reply), event.sent)


def _unerased(chat: Chat, card: AnyCard, shown: dict[Voice, Shown]) -> dict[Voice, Shown]:
    """Leave out whatever a person may have said before they asked to be forgotten."""
    if card.day <= chat.presence.forgot_on:  # format 1 kept only the day on which someone asked
        known = {rating.rater for other in chat.cards.values() for rating in other.ratings}
        shown = {voice: said for voice, said in shown.items() if voice[0] in known}
    return {
        voice: said
        for voice, said in shown.items()
        if (said.sent or 0) >= forgotten_at(chat, card, voice[0])
    }
