"""Thumbs, by button and by reaction."""

from bot.core.conversation.events import Reacted
from bot.core.conversation.tally import BUTTON, count, saved, value_name
from bot.core.conversation.turn import Turn
from bot.core.ratings.voices import rateable, reaction_voice, revise
from bot.core.reading.replies import read_reaction
from bot.core.saying.buttons import ThumbDown, ThumbUp
from bot.core.state.card import AnyCard, Voice
from bot.core.state.records import Drink, Lunch


def press(turn: Turn, button: ThumbUp | ThumbDown) -> None:
    """A button pressed again outranks whatever came between."""
    card, up = turn.card(button, Lunch, Drink), isinstance(button, ThumbUp)
    own = card.standing().get(turn.person)
    if own is None or (own.source, own.value) != (BUTTON, up):
        count(turn, card, (turn.person, BUTTON), up)
    saved(turn, value_name(up))


def react(turn: Turn, reacted: Reacted) -> None:
    if card := rateable(turn.chat.card_in(reacted.about)):
        for emoji in (*reacted.removed, *reacted.added):
            if (up := read_reaction(emoji)) is not None and not turn.profile.is_bot:
                turn.for_us = True
                value = up if emoji in reacted.added else None
                voice = reaction_voice(reacted, emoji)
                revise(turn, card, voice, value)
                _date(turn, card, voice)


def _date(turn: Turn, card: AnyCard, voice: Voice) -> None:
    """A reaction that was read back has no time, until its own event arrives late."""
    rated = card.voices().get(voice)
    if rated and rated.sent is None and turn.event.sent:
        count(turn, card, voice, rated.value)
