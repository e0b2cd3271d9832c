"""Keeps an event safe while its chat is slow, so that its platform can be told to move on."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.core.conversation.events import Event
from bot.errors import Damaged
from bot.runtime.ports import Receipt, Received
from bot.runtime.retry import retrying
from bot.runtime.tasks import Tasks
from bot.storage.parked import Parked
from bot.storage.store import Stale, Store

log = logging.getLogger(__name__)

T = TypeVar("T")

MOMENT = 0.025  # seconds that an event has to be stored, while every other chat waits
REMOTE_MOMENT = 0.25  # the same, where even a good write is slow
SETTLING = 0.2  # seconds for others to be stored too, before a file is rewritten


class Parking:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._parked, self._tasks = Parked(store), tasks
        self._moment = REMOTE_MOMENT if store.remote else MOMENT
        self._thread = ThreadPoolExecutor(1, "parking")  # so that it never waits for a turn
        self._in_hand: set[str] = set()

    def secure(self, batch: Sequence[Received]) -> asyncio.Event:
        """It is set once each event is either stored or parked."""
        safe = asyncio.Event()
        self._tasks.spawn(self._secure(batch, safe))
        return safe

    async def resume(self, receive: Callable[[Event], asyncio.Future[Receipt]]) -> None:
        """Take up what an earlier process left parked."""
        await retrying(OSError, report=_report)(self._resume, receive)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def _resume(self, receive: Callable[[Event], asyncio.Future[Receipt]]) -> None:
        for name in await self._off_loop(self._parked.names):
            if name in self._in_hand:
                continue
            try:
                events = await self._off_loop(self._parked.read, name)
            except Damaged as error:
                log.error("%s", error)
                continue
            self._in_hand.add(name)
            self._tasks.spawn(self._clear(name, [Received(e, receive(e)) for e in events]))

    async def _secure(self, batch: Sequence[Received], safe: asyncio.Event) -> None:
        stored = asyncio.gather(*(each.receipt for each in batch))
        stored.add_done_callback(lambda _: safe.set())
        await asyncio.wait([stored], timeout=self._moment)
        if _waiting(batch):
            self._in_hand.add(name := self._parked.new_name())
            parked = await self._write(name, batch)
            safe.set()
            await self._clear(name, parked)

    async def _clear(self, name: str, parked: Sequence[Received]) -> None:
        """Take each event out of its file once it is stored."""
        while parked:
            receipts = [each.receipt for each in parked]
            await asyncio.wait(receipts, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait(receipts, timeout=SETTLING)
            parked = await self._write(name, parked)
        self._in_hand.discard(name)

    async def _write(self, name: str, batch: Sequence[Received]) -> list[Received]:
        """Returns those that the file now holds."""

        async def attempt() -> list[Received]:
            waiting = _waiting(batch)
            await self._off_loop(self._parked.write, name, [each.event for each in waiting])
            return waiting

        return await retrying(OSError, Stale, report=_report)(attempt)

    async def _off_loop(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


def _waiting(batch: Sequence[Received]) -> list[Received]:
    return [each for each in batch if not each.receipt.done()]


def _report(error: BaseException) -> None:
    log.error("Parked updates can't be read or written (%s); trying again.", error)
