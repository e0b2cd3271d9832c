"""Who is let in, what a stranger is told, and what the bot's owner can do to a chat."""

from bot.core.conversation import events
from bot.core.conversation.effects import TurnedAway
from bot.core.conversation.turn import Turn
from bot.core.saying.language import _
from bot.core.saying.messages import Message
from bot.core.saying.wording import lines
from bot.core.state.records import Barred, Configured, Invited, Present, Record, Relocated


def is_welcome(turn: Turn) -> bool:
    event, presence = turn.event, turn.chat.presence
    if isinstance(event, events.ByOwner | events.Erased):
        return True
    invited = presence.invited or (isinstance(event, events.Joined) and event.invited)
    return (turn.host.lists_chat or invited) and not presence.barred


def may_see(turn: Turn) -> bool:
    """A screen is pressed outside its team's chat, so a press there proves no membership."""
    event, chat = turn.event, turn.chat
    if not event.at.view or event.private:
        return True
    is_member = turn.person in chat.members if event.member is None else event.member
    return is_member and chat.presence.active and is_welcome(turn)


def members_only() -> str:
    return _(
        "That is for the members of a team's chat, and I don't find you in one. "
        "Go to the chat, send /lunch, and tap More on the card."
    )


def turn_away(turn: Turn, *, asked: bool) -> None:
    """Being added is not answered at once, as an invite link's code arrives just after."""
    event = turn.event
    turn.effects.append(TurnedAway())
    asked = isinstance(event, events.Said) and (event.private or asked)
    knocked = isinstance(event, events.Joined) and event.code
    if knocked or asked or isinstance(event, events.Uninvited):
        id = _("Chat id: {id}", id=event.at.chat.partition(":")[2])
        turn.send(Message(lines(_why_not(turn), id)))


def _why_not(turn: Turn) -> str:
    event = turn.event
    if turn.chat.presence.barred:
        return _("The bot's owner has shut this chat out.")
    if isinstance(event, events.Joined) and event.too_many:
        return _("I have let in as many chats as I may in a day. Please try again tomorrow.")
    command = f"/start@{event.bot} CODE"
    if isinstance(event, events.Joined):
        return _("That is not my invite code. Ask my owner for it, then send: {way}", way=command)
    return lines(
        _("This bot is private. Ask its owner for the invite code, then send: {way}", way=command),
        _("If your team has it already, tap More and My lunch on a card.") if event.private else "",
    )


def bar(turn: Turn, event: events.Barring) -> None:
    if event.barred != turn.chat.presence.barred:
        turn.record(Barred(event.barred))


def arrival(source: str, target: str) -> list[Record]:
    """What follows a chat's records into another chat."""
    move = Relocated(source.partition(":")[0], target.partition(":")[0])
    return [move, Configured(topic=""), Present(active=True), Invited()]
