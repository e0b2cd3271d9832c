"""Telegram confirms updates up to an offset, but chats store theirs at their own pace."""

import asyncio
import time
from typing import NamedTuple

from bot.runtime.ports import Receipt

GLANCE = 0.02  # seconds between polls while an update is still being stored
HELD_BACK = 0.5  # the same, if it is stuck or the server answers with less than it has
STUCK = 5  # seconds, after which an update must be waiting for the store to recover
WINDOW = 100  # updates that a poll can see from its offset


class _Taken(NamedTuple):
    at: float
    receipt: asyncio.Future[Receipt] | None

    @property
    def waiting(self) -> bool:
        return self.receipt is not None and not self.receipt.done()

    @property
    def stuck(self) -> bool:
        return self.waiting and time.monotonic() - self.at > STUCK

    @property
    def stored(self) -> bool:
        return self.receipt is not None and self.receipt.done() and self.receipt.result().stored


class Unconfirmed:
    """The offset stays at the oldest update that is not stored, so the later ones come again."""

    def __init__(self) -> None:
        self._taken: dict[int, _Taken] = {}  # by id, oldest first
        self._offset: int | None = None

    def is_new(self, id: int) -> bool:
        return id not in self._taken

    def add(self, id: int, receipt: asyncio.Future[Receipt] | None) -> None:
        self._taken[id] = _Taken(time.monotonic(), receipt)

    def offset(self) -> int | None:
        passable = self._passable()
        for id, taken in list(self._taken.items()):
            if taken.waiting and not (id < passable and taken.stuck):
                break
            del self._taken[id]
            self._offset = id + 1
        return self._offset

    def _passable(self) -> int:
        """The id below which stuck updates may wait in memory alone, so as not to stop others.

        That takes a full window, and a later update that the store did accept.
        """
        if len(self._taken) < WINDOW:
            return 0
        return max((id for id, taken in self._taken.items() if taken.stored), default=0)

    async def pause(self, delivered: int) -> None:
        """A poll returns at once while any update is unconfirmed, so give them time first."""
        taken = self._taken.values()
        if waiting := [update.receipt for update in taken if update.receipt]:
            slow = delivered < len(taken) or any(update.stuck for update in taken)
            await asyncio.wait(waiting, timeout=HELD_BACK if slow else GLANCE)
        if delivered:
            await asyncio.sleep(0.002)  # the answers go out ahead of the next poll
