"""Delivers messages: in order within a chat, through outages, and never more than twice."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot import charts
from bot.chats import Chats
from bot.core.cards import render
from bot.core.events import Address
from bot.core.messages import Message
from bot.core.records import Configured, Posted, Tried
from bot.core.timetable import GRACE
from bot.platform import Gone, Moved, Platform, SendError, Unsent, Unsure

log = logging.getLogger(__name__)

MOST_COPIES = 2  # a send with an unknown outcome is repeated once
REDRAWN = 3  # of the messages that show one card, the newest first
ANSWER_PATIENCE = 600  # seconds, after which nobody is waiting for an answer
FIRST_WAIT, LONGEST_WAIT = 0.5, 30


class Courier:
    def __init__(self, chats: Chats, platforms: Mapping[str, Platform]) -> None:
        self.chats = chats
        self.platforms = platforms
        self._tasks: set[asyncio.Task[None]] = set()
        self._last: dict[str, asyncio.Task[None]] = {}  # each chat's newest send
        self._stale: dict[str, dict[str, None]] = {}  # each chat's cards to redraw, in order
        self._closing = asyncio.Event()
        self._easel = ThreadPoolExecutor(1, "charts")  # matplotlib draws one figure at a time

    def platform(self, chat: str) -> Platform:
        return self.platforms[chat.partition(":")[0]]

    def answer(self, to: Address, message: Message) -> None:
        self._enqueue(to.chat, partial(self._answer, to, message))

    def post(self, to: Address, card: str, *, fresh: bool) -> None:
        """Post a card that the chat is owed. A fresh one has its first send on record already."""
        counted = iter([fresh])

        async def attempt() -> None:
            await self._post(replace(to, thread=""), card, counted=next(counted, False))

        self._enqueue(to.chat, partial(self._persist, to.chat, attempt, GRACE.total_seconds()))

    def redraw(self, chat: str, card: str) -> None:
        if chat not in self._stale:
            self.spawn(self._redraw(chat))
        self._stale.setdefault(chat, {})[card] = None

    def warm_up(self) -> None:
        self._easel.submit(charts.load)

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self, seconds: float) -> None:
        """Send what can be sent in time. A card that is still owed goes out after the restart."""
        self._closing.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), seconds)
        for task in self._tasks:
            task.cancel()
        await self.idle()
        self._easel.shutdown(wait=False, cancel_futures=True)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A delivery failed", exc_info=error)

    def _enqueue(self, chat: str, work: Callable[[], Awaitable[None]]) -> None:
        async def in_turn(before: asyncio.Task[None] | None) -> None:
            try:
                if before:
                    await asyncio.wait([before])
                await work()
            finally:
                if self._last.get(chat) is asyncio.current_task():
                    del self._last[chat]

        self._last[chat] = self.spawn(in_turn(self._last.get(chat)))

    async def _answer(self, to: Address, message: Message) -> None:
        if message.picture:
            loop = asyncio.get_running_loop()
            file = await loop.run_in_executor(self._easel, charts.draw, message.picture)
            message = replace(message, file=file)
        await self._persist(to.chat, partial(self._send, to, message), ANSWER_PATIENCE)

    async def _send(self, to: Address, message: Message) -> str:
        to = replace(to, chat=self.chats.current_id(to.chat))
        return await self.platform(to.chat).send(to, message)

    async def _post(self, to: Address, id: str, *, counted: bool) -> None:
        chat = self.chats[to.chat]
        if id not in chat.owed or chat.cards[id].tries >= MOST_COPIES:
            return
        message = render(chat, chat.cards[id])
        if not counted:
            self.chats.record(to.chat, Tried(id, 1))
        try:
            sent = await self._send(to, message)
        except SendError as error:
            if not isinstance(error, Unsure):
                self.chats.record(to.chat, Tried(id, -1))
            raise
        if sent not in self.chats[to.chat].posted:
            self.chats.record(to.chat, Posted(id, sent))
        chat = self.chats[to.chat]
        if render(chat, chat.cards[id]) != message:
            self.redraw(to.chat, id)

    async def _redraw(self, chat: str) -> None:
        """Ratings come in bursts, so one edit shows all that arrived since the last."""
        gap, stale = self.platform(chat).edit_gap, self._stale[chat]
        try:
            await self._rest(gap / 4)
            while stale:
                del stale[id := next(iter(stale))]
                for message in self.chats[chat].cards[id].messages[: -REDRAWN - 1 : -1]:
                    await self._persist(
                        chat, partial(self._edit, chat, id, message), ANSWER_PATIENCE
                    )
                    await self._rest(gap)
        finally:
            del self._stale[chat]

    async def _edit(self, id: str, card: str, message: str) -> None:
        chat = self.chats[id]
        await self.platform(id).edit(chat.id, message, render(chat, chat.cards[card]))

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), seconds)

    async def _persist(
        self, chat: str, attempt: Callable[[], Awaitable[object]], patience: float
    ) -> None:
        deadline, backoff, copies = time.monotonic() + patience, FIRST_WAIT, 0
        while copies < MOST_COPIES and time.monotonic() < deadline:
            try:
                await attempt()
            except Moved as moved:
                self.chats.move(chat, moved.to)
                if self.chats.current_id(chat) != moved.to:
                    return  # a stranger's chat, of which nothing is kept
                wait = FIRST_WAIT
            except (Unsent, Unsure, OSError) as error:
                copies += isinstance(error, Unsure)
                wait = error.wait if isinstance(error, Unsent) and error.wait else backoff
                backoff = min(2 * backoff, LONGEST_WAIT)
                log.warning("A send to %s failed (%s)", chat, error)
            except SendError as error:
                log.warning("%s refused a message (%s)", chat, error)
                if isinstance(error, Gone) and self.chats[chat].settings.active:
                    self.chats.record(chat, Configured({"active": False}))
                return
            else:
                return
            await asyncio.sleep(wait)
