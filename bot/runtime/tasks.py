"""Work that goes on in the background, perhaps behind other work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self._last: dict[str, asyncio.Task[object]] = {}  # each lane's newest

    def spawn(self, work: Coroutine[None, None, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    def in_turn(self, lane: str, work: Callable[[], Awaitable[T]]) -> asyncio.Task[T]:
        """Run once all that is already in this lane has ended."""
        before = self._last.get(lane)

        async def wait_then_work() -> T:
            nonlocal before
            try:
                if before:
                    await asyncio.wait([before])
                    before = None  # or each task would keep the whole line before it alive
                return await work()
            finally:
                if self._last.get(lane) is task:
                    del self._last[lane]

        task = self.spawn(wait_then_work())
        self._last[lane] = task
        return task

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def cancel(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _done(self, task: asyncio.Task[T]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A task failed", exc_info=error)
