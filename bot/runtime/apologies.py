"""What a person is told when their turn was not stored, or may not have been."""

from collections import deque
from dataclasses import replace

from bot.core.conversation.effects import Answer, Effect, Toast
from bot.core.conversation.events import NEW_VIEW, Erased, Event, Pressed
from bot.core.saying.language import _
from bot.core.saying.messages import Message
from bot.errors import Damaged
from bot.storage.store import Doubtful


class Apologies:
    """A chat is told once that the bot will catch up, and a person once of each event."""

    def __init__(self) -> None:
        self._waiting: set[str] = set()  # chats
        self._told: deque[str] = deque(maxlen=1_000)  # the keys of events

    def offer(self, event: Event, error: Exception, *, retried: bool) -> list[Effect]:
        """An event is `retried` if it will be played again for as long as the store fails."""
        if retried and isinstance(error, OSError):
            if event.at.chat in self._waiting:
                return []
            self._waiting.add(event.at.chat)
            text = _("I can't write to my disk. I will catch up as soon as I can.")
            return [Answer(event.at, Message(text))]
        if event.key and event.key in self._told:
            return []
        self._told.append(event.key)
        return [_aside(event, _cause(event, error))]

    def caught_up(self, chat: str) -> None:
        self._waiting.discard(chat)


def verdict(event: Event, *, saved: bool) -> Effect:
    if event.at.view:  # the screen that follows would take its place
        event = replace(event, at=replace(event.at, view=NEW_VIEW))
    if saved:
        return _aside(event, _("That was saved after all."))
    return _aside(event, _("That was not saved after all. Please try again."))


def _cause(event: Event, error: Exception) -> str:
    if isinstance(event, Erased):
        return _("Your ratings no longer count. I will erase them as soon as my disk lets me.")
    if isinstance(error, Damaged):
        return _("This chat's data is damaged, so nothing was saved. The bot's log names the file.")
    if isinstance(error, Doubtful):
        return _("I can't tell yet whether that was saved. Don't repeat it: I will let you know.")
    if isinstance(error, OSError):
        return _("That was not saved: I can't write to my disk. Please try again later.")
    return _("Something went wrong, and that was not saved. The bot's log has the details.")


def _aside(event: Event, text: str) -> Effect:
    if isinstance(event, Pressed) and event.toasts:
        return Toast(text)
    return Answer(event.at, Message(text, aside=True))
