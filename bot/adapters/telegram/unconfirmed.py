"""Telegram confirms updates only up to an offset, which must not pass one that is not safe."""

import asyncio
from collections import deque
from contextlib import suppress

# Telegram gives a poll only one update if it repeats its offset within half a second.
HELD_BACK = 0.6


class Unconfirmed:
    def __init__(self) -> None:
        self._batches: deque[tuple[list[int], asyncio.Event]] = deque()  # oldest first
        self._offset: int | None = None

    def is_new(self, id: int) -> bool:
        return not any(id in ids for ids, _safe in self._batches)

    def add(self, ids: list[int], safe: asyncio.Event) -> None:
        self._batches.append((ids, safe))

    async def offset(self) -> int | None:
        """A poll from behind an unsafe update returns at once, so give that some time first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HELD_BACK):
                while self._batches:
                    await self._batches[0][1].wait()
                    self._offset = self._batches.popleft()[0][-1] + 1
        return self._offset
