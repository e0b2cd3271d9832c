"""Edits cards in place. Ratings come in bursts, so one edit shows all that came since the last."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.core.conversation.effects import Redraw
from bot.runtime.limiter import Priority
from bot.runtime.lines import Errand, Lines
from bot.runtime.platforms import Platforms
from bot.runtime.sender import Sender
from bot.runtime.tasks import Tasks

REDRAWN = 3  # of the messages that show one card, the newest first


class Redraws:
    def __init__(self, platforms: Platforms, sender: Sender, lines: Lines, tasks: Tasks) -> None:
        self._platforms, self._sender, self._lines, self._tasks = platforms, sender, lines, tasks
        self._stale: dict[str, dict[str, Redraw]] = {}  # by chat and card, in order

    def add(self, redraw: Redraw) -> None:
        chat = redraw.chat
        if redraw.at_once:
            self._stale.get(chat, {}).pop(redraw.card, None)
            edit = partial(self._edit, redraw, redraw.messages[-1], Priority.ANSWER)
            self._lines.add(chat, Errand(edit))
            return
        if chat not in self._stale:
            self._tasks.spawn(self._serve(chat))
        self._stale.setdefault(chat, {})[redraw.card] = redraw

    async def _serve(self, chat: str) -> None:
        gap, stale = self._platforms.of(chat).edit_gap, self._stale[chat]
        try:
            await self._rest(gap / 4)
            while stale:
                redraw = stale.pop(next(iter(stale)))
                for message in reversed(redraw.messages[-REDRAWN:]):
                    edit = partial(self._edit, redraw, message, Priority.TALLY)
                    await self._lines.run_apart(chat, Errand(edit))
                    await self._rest(gap)
        finally:
            del self._stale[chat]

    async def _edit(self, redraw: Redraw, message: str, priority: Priority) -> None:
        latest = self._stale.get(redraw.chat, {}).get(redraw.card, redraw)
        await self._sender.edit(redraw.chat, message, latest.shown, priority)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._lines.hurry.wait(), seconds)
