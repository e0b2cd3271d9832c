"""Delivers messages: in order within a chat, through outages, and never more than twice."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from bot import charts
from bot.core.conversation import events
from bot.core.conversation.deliveries import MOST_COPIES
from bot.core.conversation.events import Address
from bot.core.conversation.turn import Outcome, Post, Redraw
from bot.core.saying.messages import Message
from bot.core.state.due import GRACE
from bot.runtime.allowance import Allowance
from bot.runtime.ports import Gone, Moved, Platform, SendError, Sent, Unsent, Unsure
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

REDRAWN = 3  # of the messages that show one card, the newest first
ANSWER_PATIENCE = 600  # seconds, after which nobody is waiting for an answer
FIRST_WAIT, LONGEST_WAIT = 0.5, 30
HELD = 0.1  # seconds between looks at whether the scheduled post has come
MOST_WAITING = 1_000  # in one chat; requests are turned away long before, but ratings never are


@dataclass
class Errand:
    attempt: Callable[[], Awaitable[object]]
    patience: float = ANSWER_PATIENCE
    started: float = field(default_factory=time.monotonic)
    failures: int = 0
    copies: int = 0  # that may have arrived


@dataclass
class Line:
    """What one chat is waiting for."""

    urgent: deque[Errand] = field(default_factory=deque)
    ordinary: deque[Errand] = field(default_factory=deque)


class Courier:
    """It writes nothing: what becomes of a send is reported as an event."""

    def __init__(
        self,
        platform: Callable[[str], Platform],
        current_id: Callable[[str], str],
        report: Callable[[events.Event], Awaitable[Outcome]],
        tasks: Tasks,
        clock: Callable[[], datetime],
    ) -> None:
        self._platform, self._current_id, self._report = platform, current_id, report
        self._tasks = tasks
        self._allowance = Allowance(platform, clock)
        self._lines: dict[str, Line] = {}  # by chat
        self._stale: dict[str, dict[str, Redraw]] = {}  # by chat and card, in order
        self._hurry = asyncio.Event()
        self._easel = ThreadPoolExecutor(1, "charts")  # matplotlib draws one figure at a time

    def deliver(self, outcome: Outcome) -> None:
        to = outcome.to
        if not outcome.error:
            self._allowance.expect(to.chat, outcome.next_post)
        for message in outcome.answers:
            self._enqueue(to.chat, Errand(self._answering(to, message)), outcome.urgent)
        for post in outcome.posts:
            errand = Errand(self._posting(to, post), GRACE.total_seconds())
            self._enqueue(to.chat, errand, outcome.urgent)
        for redraw in outcome.redraws:
            if redraw.at_once:
                self._stale.get(to.chat, {}).pop(redraw.card, None)
                for id in redraw.messages[-1:]:
                    self._enqueue(to.chat, Errand(partial(self._edit, to.chat, redraw, id)), False)
                continue
            if to.chat not in self._stale:
                self._tasks.spawn(self._redraw(to.chat))
            self._stale.setdefault(to.chat, {})[redraw.card] = redraw

    def after(self, chat: str, callback: Callable[[], None]) -> None:
        """Call back once what the chat is now waiting for has gone out."""

        async def call() -> None:
            callback()

        if chat in self._lines:
            self._lines[chat].ordinary.append(Errand(call, patience=float("inf")))
        else:
            callback()

    def warm_up(self) -> None:
        self._easel.submit(charts.load)

    def hurry(self) -> None:
        """Stop pacing the tallies, as the process is about to end."""
        self._hurry.set()

    def close(self) -> None:
        self._easel.shutdown(wait=False, cancel_futures=True)

    def _enqueue(self, chat: str, errand: Errand, urgent: bool) -> None:
        if chat not in self._lines:
            self._lines[chat] = Line()
            self._tasks.spawn(self._serve(chat))
        line = self._lines[chat]
        if urgent:
            line.urgent.append(errand)
        elif len(line.ordinary) < MOST_WAITING:
            line.ordinary.append(errand)
        else:
            log.warning("Dropped an answer, as %s has %d waiting", chat, MOST_WAITING)

    async def _serve(self, chat: str) -> None:
        line = self._lines[chat]
        try:
            while queue := line.urgent or line.ordinary:
                if queue is line.ordinary and self._is_held(chat):
                    await asyncio.sleep(HELD)
                elif await self._attempt(chat, queue[0]):
                    queue.popleft()
        finally:
            del self._lines[chat]

    def _is_held(self, chat: str) -> bool:
        return self._allowance.is_reserved(chat) and not self._hurry.is_set()

    def _answering(self, to: Address, message: Message) -> Callable[[], Awaitable[Sent]]:
        async def attempt() -> Sent:
            nonlocal message
            if message.picture and not message.file:
                draw = partial(charts.draw, message.picture, message.language)
                file = await asyncio.get_running_loop().run_in_executor(self._easel, draw)
                message = replace(message, file=file)
            return await self._send(to, message)

        return attempt

    def _posting(self, to: Address, post: Post) -> Callable[[], Awaitable[None]]:
        at, counted = Address(to.chat), iter([post.counted])

        async def attempt() -> None:
            sending = events.Sending(at=at, card=post.card, counted=next(counted, False))
            outcome = await self._report(sending)
            if outcome.error:
                raise Unsent("the send could not be put on record")
            if (shown := outcome.card) is None:
                return
            try:
                id, rank = await self._send(replace(to, topic=post.topic, thread=""), shown)
            except SendError as error:
                if not isinstance(error, Unsure):
                    await self._report(events.Undelivered(at=at, card=post.card))
                raise
            await self._report(
                events.Delivered(at=at, card=post.card, message=id, rank=rank, shown=shown)
            )

        return attempt

    async def _send(self, to: Address, message: Message) -> Sent:
        to = replace(to, chat=self._current_id(to.chat))
        sent = await self._platform(to.chat).send(to, message)
        self._allowance.spend(to.chat)
        return sent

    async def _redraw(self, chat: str) -> None:
        """Ratings come in bursts, so one edit shows all that arrived since the last."""
        platform, stale = self._platform(chat), self._stale[chat]
        try:
            await self._rest(platform.edit_gap / 4)
            while stale:
                redraw = stale.pop(next(iter(stale)))
                for message in redraw.messages[: -REDRAWN - 1 : -1]:
                    while self._is_held(chat):
                        await self._rest(HELD)
                    errand = Errand(partial(self._edit, chat, redraw, message))
                    while not await self._attempt(chat, errand):
                        pass
                    await self._rest(platform.edit_gap)
        finally:
            del self._stale[chat]

    async def _edit(self, chat: str, redraw: Redraw, message: str) -> None:
        latest = self._stale.get(chat, {}).get(redraw.card, redraw)
        await self._platform(chat).edit(self._current_id(chat), message, latest.shown)
        self._allowance.spend(chat)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurry.wait(), seconds)

    async def _attempt(self, chat: str, errand: Errand) -> bool:
        """Whether the errand is over. If not, this has waited until it is worth another try."""
        if errand.copies >= MOST_COPIES or time.monotonic() - errand.started > errand.patience:
            return True
        wait, at = min(FIRST_WAIT * 2 ** min(errand.failures, 10), LONGEST_WAIT), Address(chat)
        try:
            await errand.attempt()
        except Moved as moved:
            outcome = await self._report(events.Renumbered(at=at, to=moved.to))
            if self._current_id(chat) != moved.to and not outcome.error:
                return True  # a stranger's chat, of which nothing is kept
        except (Unsent, Unsure) as error:
            errand.copies += isinstance(error, Unsure)
            wait = error.wait if isinstance(error, Unsent) and error.wait else wait
            log.warning("A send to %s failed (%s)", chat, error)
        except SendError as error:
            log.warning("%s refused a message (%s)", chat, error)
            if isinstance(error, Gone):
                await self._report(events.Left(at=Address(self._current_id(chat))))
            return True
        except Exception:
            log.exception("A delivery to %s failed", chat)
            return True
        else:
            return True
        errand.failures += 1
        await asyncio.sleep(wait)
        return False
