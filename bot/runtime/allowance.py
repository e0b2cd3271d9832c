"""Saves part of a chat's messages a minute for its scheduled post."""

from collections import defaultdict, deque
from collections.abc import Callable
from datetime import datetime, timedelta

from bot.runtime.ports import Platform

MINUTE = timedelta(minutes=1)
RESERVE = 5  # messages: the card, and whatever goes with it


class Allowance:
    """A chat that has used it up is refused for up to a minute, and the card would be as late."""

    def __init__(self, platform: Callable[[str], Platform], clock: Callable[[], datetime]) -> None:
        self._platform, self._clock = platform, clock
        self._sent: defaultdict[str, deque[datetime]] = defaultdict(deque)  # by chat, oldest first
        self._next_post: dict[str, datetime] = {}

    def expect(self, chat: str, post: datetime | None) -> None:
        if post:
            self._next_post[chat] = post
        else:
            self._next_post.pop(chat, None)

    def spend(self, chat: str) -> None:
        if most := self._platform(chat).messages_a_minute(chat):
            sent = self._sent[chat]
            sent.append(self._clock())
            if len(sent) > most:
                sent.popleft()

    def is_reserved(self, chat: str) -> bool:
        """Whether anything but the post has to wait."""
        most, post = self._platform(chat).messages_a_minute(chat), self._next_post.get(chat)
        now = self._clock()
        if not most or not post or post - now > MINUTE:
            return False
        recent = [sent for sent in self._sent.get(chat, ()) if now - MINUTE < sent <= now]
        return len(recent) >= most - RESERVE
