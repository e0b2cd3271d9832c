"""People who leave the chat, and come back."""

from bot.core.conversation import events
from bot.core.conversation.turn import Turn
from bot.core.state.records import Departed


def members_changed(turn: Turn, event: events.MembersChanged) -> None:
    """Only someone who is on record already leaves a trace by going."""
    chat = turn.chat
    for person in event.gone:
        if person in chat.members or (person not in chat.roster.departed and chat.rated_by(person)):
            turn.record(Departed(person))
    turn.record(
        *(Departed(person, gone=False) for person in event.come if person in chat.roster.departed)
    )


def note_return(turn: Turn) -> None:
    """Whoever speaks to the bot is in the chat, even if the platform never said so."""
    if turn.person in turn.chat.roster.departed:
        turn.record(Departed(turn.person, gone=False))
