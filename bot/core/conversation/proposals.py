"""Keeps a group quiet where everyone sees what the bot says to one person.

There a person gets one unasked proposal a card, and it is removed once it is answered or stale.
"""

from dataclasses import replace

from bot.core.conversation.effects import Answer, Dismiss, Retract, every
from bot.core.conversation.events import Pressed
from bot.core.conversation.turn import Memory, Turn

REMEMBERED = 200  # proposals, in one chat


def review(turn: Turn, before: Memory) -> None:
    """The router calls this at the end of every turn."""
    event = turn.event
    if not turn.is_public:
        return
    asides = [answer for answer in every(Answer, turn.effects) if _is_seen_by_all(answer)]
    proposal = (turn.person, turn.unasked_about)
    is_unasked = bool(turn.unasked_about and asides)
    if is_unasked:
        turn.effects = [effect for effect in turn.effects if effect not in asides]
    if is_unasked and proposal in before.proposed:
        turn.memory = before
        return
    asked = before.questions.get(turn.person)
    if asked and asked is not turn.questions.get(turn.person):
        turn.effects.insert(0, Retract(event.at, _dismissed(turn)))
    if is_unasked:
        turn.effects += [replace(answer, fleeting=True) for answer in asides]
        turn.memory.proposed = (*before.proposed, proposal)[-REMEMBERED:]


def _is_seen_by_all(answer: Answer) -> bool:
    return answer.message.aside and not answer.to.view


def _dismissed(turn: Turn) -> str:
    """The message that the adapter removes anyway, as its button has been pressed."""
    event = turn.event
    return event.message if isinstance(event, Pressed) and Dismiss() in turn.effects else ""
