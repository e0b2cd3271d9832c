"""Keeps a platform's messages within its rate limits, and decides who waits when they bite."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from bot.runtime.ports import Platform

MINUTE = timedelta(minutes=1)
RESERVE = 5  # of a chat's messages a minute, for its scheduled card and whatever goes with it
PACE = 0.985  # the share of the messages a second that scheduled posts aim for
CATCH_UP = 0.1  # seconds of lost pace that may be made up at once


class Priority(IntEnum):
    ANSWER = 0
    POST = 1
    TALLY = 2


class _Waiter(NamedTuple):
    priority: Priority
    chat: str
    granted: asyncio.Future[None]


class Limiter:
    def __init__(self, platform: Platform, clock: Callable[[], datetime]) -> None:
        self._platform, self._clock = platform, clock
        self._held: Counter[str] = Counter()  # slots, by chat
        self._waiting: list[_Waiter] = []  # by priority, and then in order
        self._next_beat = 0.0
        self._sent: defaultdict[str, deque[datetime]] = defaultdict(deque)  # by chat, oldest first
        self._next_post: dict[str, datetime | None] = {}

    async def pace(self) -> None:
        """Spread scheduled posts evenly, so that an answer soon finds a free slot."""
        if a_second := self._platform.messages_a_second:
            now = asyncio.get_running_loop().time()
            self._next_beat = max(self._next_beat + 1 / (PACE * a_second), now - CATCH_UP)
            await asyncio.sleep(self._next_beat - now)

    @asynccontextmanager
    async def slot(self, chat: str, priority: Priority = Priority.ANSWER) -> AsyncIterator[None]:
        """A slot is free again a second after its answer, so no second can see too many."""
        loop = asyncio.get_running_loop()
        waiter = _Waiter(priority, chat, loop.create_future())
        self._waiting = sorted([*self._waiting, waiter], key=lambda other: other.priority)
        self._grant()
        try:
            await waiter.granted
            yield
            self._spend(chat)
        finally:
            if not waiter.granted.cancelled():
                loop.call_later(1, self._release, chat)

    def expect(self, chat: str, post: datetime | None) -> None:
        self._next_post[chat] = post

    def is_reserved(self, chat: str) -> bool:
        """Whether all but a chat's scheduled post must wait, as the card would be refused too."""
        most, post = self._platform.messages_a_minute(chat), self._next_post.get(chat)
        now = self._clock()
        if not most or not post or post - now > MINUTE:
            return False
        recent = [sent for sent in self._sent.get(chat, ()) if now - MINUTE < sent <= now]
        return len(recent) >= most - RESERVE

    def _spend(self, chat: str) -> None:
        if most := self._platform.messages_a_minute(chat):
            sent = self._sent[chat]
            sent.append(self._clock())
            if len(sent) > most:
                sent.popleft()

    def _release(self, chat: str) -> None:
        self._held -= Counter([chat])
        self._grant()

    def _grant(self) -> None:
        taken = self._held.total()
        for waiter in self._waiting:
            if not waiter.granted.done() and taken < self._room_for(waiter):
                self._held[waiter.chat] += 1
                taken += 1
                waiter.granted.set_result(None)
        self._waiting = [waiter for waiter in self._waiting if not waiter.granted.done()]

    def _room_for(self, waiter: _Waiter) -> float:
        """A tally leaves a third of the slots to others, and so does a chat that has a third."""
        if (most := self._platform.messages_a_second) is None:
            return float("inf")
        modest = waiter.priority is Priority.TALLY or self._held[waiter.chat] >= most / 3
        return most * 2 / 3 if modest else most
