"""Telegram confirms updates up to an offset, but chats store theirs at their own pace."""

import asyncio

from bot.runtime.ports import Receipt

GLANCE = 0.02  # seconds between polls while an update is still being stored
HELD_BACK = 0.5  # the same, if the server answers a repeated offset with less than it has


class Unconfirmed:
    """The offset stays at the oldest update that is not stored, so the later ones come again."""

    def __init__(self) -> None:
        self._taken: dict[int, asyncio.Future[Receipt] | None] = {}  # by id, oldest first
        self._offset: int | None = None

    def is_new(self, id: int) -> bool:
        return id not in self._taken

    def add(self, id: int, receipt: asyncio.Future[Receipt] | None) -> None:
        self._taken[id] = receipt

    def offset(self) -> int | None:
        for id, receipt in list(self._taken.items()):
            if receipt and not receipt.done():
                break
            del self._taken[id]
            self._offset = id + 1
        return self._offset

    async def pause(self, delivered: int) -> None:
        """A poll returns at once while any update is unconfirmed, so give them time first."""
        if waiting := [receipt for receipt in self._taken.values() if receipt]:
            await asyncio.wait(
                waiting, timeout=HELD_BACK if delivered < len(self._taken) else GLANCE
            )
        if delivered:
            await asyncio.sleep(0.002)  # the answers go out ahead of the next poll
