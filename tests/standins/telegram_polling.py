"""The queue of updates behind getUpdates."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from itertools import count, islice
from time import perf_counter

from tests.standins.base import Refusal

OPT_IN = {"message_reaction", "message_reaction_count", "chat_member"}
CONFLICT = (
    "Conflict: terminated by other getUpdates request; "
    "make sure that only one bot instance is running"
)
CONFLICT_DELAY = 3
QUICK_REPEAT = 0.5  # seconds within which a poll from the same offset gets one update at most


class Conflict(Exception):
    pass


@dataclass
class Update:
    id: int
    raw: dict
    kind: str | None
    repeated: bool = False
    queued: float = field(default_factory=perf_counter)


class Updates:
    def __init__(self, changed):
        self.queue: deque[Update] = deque()
        self.allowed = []
        self.press_lifetime = 150
        self.presses_delivered = {}
        self.polls = 0
        self.poller = None
        self._ids = count(700_001)
        self._changed = changed
        self._last = None
        self._next_conflict = 0
        self._last_poll = None, 0

    def add(self, raw, kind=None):
        """Queues an update. One of no `kind` passes every filter."""
        number = next(self._ids)
        self._last = Update(number, {"update_id": number, **raw}, kind)
        self.queue.append(self._last)
        self._wake()

    def repeat(self):
        self.queue.append(Update(self._last.id, self._last.raw, self._last.kind, repeated=True))
        self._wake()

    async def poll(self, offset, limit, seconds, allowed):
        if self.poller and not self.poller.done():
            self._cut_off(self.poller)
        if allowed is not None:
            self.allowed = allowed
        self.polls += 1
        if offset == self._last_poll[0] and perf_counter() - self._last_poll[1] < QUICK_REPEAT:
            limit = 1
        self._last_poll = offset, perf_counter()
        self._confirm(offset)
        deadline = perf_counter() + seconds
        while not (batch := self._batch(limit)) and (left := deadline - perf_counter()) > 0:
            await self._sleep(left)
        for update in batch:
            update.repeated = False
            if update.kind == "callback_query":
                self.presses_delivered.setdefault(update.raw[update.kind]["id"], perf_counter())
        return [update.raw for update in batch]

    def _cut_off(self, poller):
        """A 409 within three seconds of another comes three seconds late."""
        late = perf_counter() < self._next_conflict
        if not late:
            self._next_conflict = perf_counter() + CONFLICT_DELAY
        self.poller = None
        poller.set_exception(Conflict(CONFLICT_DELAY * late))

    def _confirm(self, offset):
        while offset < 0 and len(self.queue) > -offset:
            self.queue.popleft()
        while self.queue and self.queue[0].id < offset and not self.queue[0].repeated:
            self.queue.popleft()

    def _batch(self, limit):
        while unwanted := [u for u in islice(self.queue, limit) if not self._wanted(u)]:
            for update in unwanted:
                self.queue.remove(update)
        self._changed()
        return list(islice(self.queue, limit))

    def _wanted(self, update):
        if update.kind is None:
            return True
        if update.kind == "callback_query" and perf_counter() - update.queued > self.press_lifetime:
            return False
        return update.kind in self.allowed if self.allowed else update.kind not in OPT_IN

    async def _sleep(self, seconds):
        loop = asyncio.get_running_loop()
        poller = self.poller = loop.create_future()
        timer = loop.call_later(seconds, self._wake)
        try:
            await poller
        except Conflict as conflict:
            await asyncio.sleep(conflict.args[0])
            raise Refusal(CONFLICT, 409) from None
        finally:
            timer.cancel()
            if self.poller is poller:
                self.poller = None

    def _wake(self):
        if self.poller and not self.poller.done():
            self.poller.set_result(None)
