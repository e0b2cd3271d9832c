"""A chat that was never let in gets one line, and not one for each message."""

from collections import OrderedDict

from bot.core.conversation.events import Event, Joined

REMEMBERED = 1_000
AGAIN_AFTER = 600  # seconds until a stranger is answered again


class Strangers:
    def __init__(self) -> None:
        self._answered: OrderedDict[str, float] = OrderedDict()  # when, by chat

    def added_again(self, chat: str) -> None:
        self._answered.pop(chat, None)

    def may_answer(self, event: Event, now: float) -> bool:
        """A wrong code gets its own answer, even just after another."""
        key = event.at.chat + (" code" if isinstance(event, Joined) else "")
        if now - self._answered.get(key, -AGAIN_AFTER) < AGAIN_AFTER:
            return False
        self._answered[key] = now
        if len(self._answered) > REMEMBERED:
            self._answered.popitem(last=False)
        return True
