"""Who is let in, what a stranger is told, and what the bot's owner can do to a chat."""

from bot.core.conversation import events
from bot.core.conversation.turn import Turn
from bot.core.saying.language import _
from bot.core.saying.messages import Message
from bot.core.saying.wording import lines
from bot.core.state.chat import Chat
from bot.core.state.records import Barred, Configured, Departed, Invited, Present, Record, Relocated


def is_welcome(turn: Turn, listed: bool) -> bool:
    event, presence = turn.event, turn.chat.presence
    if isinstance(event, events.ByOwner | events.Erased):
        return True
    invited = presence.invited or (isinstance(event, events.Joined) and event.invited)
    return (listed or invited) and not presence.barred


def turn_away(turn: Turn, *, asked: bool) -> None:
    """Being added is not answered at once, as an invite link's code arrives just after."""
    event = turn.event
    turn.outcome.stranger = True
    knocked = isinstance(event, events.Joined) and event.code
    if knocked or asked or isinstance(event, events.Uninvited):
        id = _("Chat id: {id}", id=event.at.chat.partition(":")[2])
        turn.outcome.answers.append(Message(lines(_why_not(turn), id)))


def _why_not(turn: Turn) -> str:
    event = turn.event
    if turn.chat.presence.barred:
        return _("The bot's owner has shut this chat out.")
    if isinstance(event, events.Joined) and event.too_many:
        return _("I have let in as many chats as I may in a day. Please try again tomorrow.")
    command = f"/start@{event.bot} CODE"
    if isinstance(event, events.Joined):
        return _("That is not my invite code. Ask my owner for it, then send: {way}", way=command)
    return _(
        "This bot is private. Ask its owner for the invite code, then send: {way}", way=command
    )


def bar(turn: Turn, event: events.Barring) -> None:
    if event.barred != turn.chat.presence.barred:
        turn.record(Barred(event.barred))


def arrival(chat: Chat, to: str) -> list[Record]:
    """What follows a chat's records into another chat. On another platform, ids mean nobody."""
    records: list[Record] = [Relocated(), Configured(topic=""), Present(active=True), Invited()]
    if to.partition(":")[0] != chat.id.partition(":")[0]:
        records += [Departed(person) for person, deeds in chat.deeds.items() if person and deeds]
    return records
