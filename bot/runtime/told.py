"""What a chat has been told already, so that bad news is given once."""

from collections import OrderedDict

from bot.core.conversation.events import Event, Joined
from bot.core.conversation.turn import Outcome

REMEMBERED = 1_000
AGAIN_AFTER = 600  # seconds until a stranger is answered again


class Told:
    def __init__(self) -> None:
        self._strangers: OrderedDict[str, float] = OrderedDict()  # when, by chat
        self._failures: OrderedDict[str, float] = OrderedDict()  # when, by event

    def already(self, event: Event, outcome: Outcome, now: float) -> bool:
        """A stranger gets one line, and an event one apology however often it is retried."""
        chat = event.at.chat
        if outcome.stranger and isinstance(event, Joined):
            if not event.code:  # the bot was added again
                self._strangers.pop(chat, None)
                return False
            chat += " code"
        if not outcome.answers:
            return False
        if outcome.stranger and event.at.person:
            return _seen(self._strangers, chat, now, AGAIN_AFTER)
        return bool(outcome.error and event.key) and _seen(self._failures, event.key, now)


def _seen(
    times: OrderedDict[str, float], key: str, now: float, within: float = float("inf")
) -> bool:
    if key in times and now - times[key] < within:
        return True
    times[key] = now
    if len(times) > REMEMBERED:
        times.popitem(last=False)
    return False
