"""What each chat is waiting to be sent: in order, through outages, and never more than twice."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.runtime.platforms import Platforms
from bot.runtime.ports import SendError, Unsent, Unsure
from bot.runtime.retry import retrying
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

MOST_COPIES = 2  # a send with an unknown outcome is repeated once
PATIENCE = 600  # seconds, after which nobody is waiting for an answer
LONGEST_WAIT = 30
HELD = 0.1  # seconds between looks at whether the scheduled post has come
MOST_WAITING = 1_000  # in one chat; requests are turned away long before, but ratings never are


@dataclass
class Errand:
    attempt: Callable[[], Awaitable[object]]
    patience: float = PATIENCE
    started: float = field(default_factory=time.monotonic)
    copies: int = 0  # that may have arrived
    over: asyncio.Event = field(default_factory=asyncio.Event)

    async def try_once(self, chat: str) -> None:
        """Raises only what is worth another try."""
        if time.monotonic() - self.started > self.patience:
            return
        try:
            await self.attempt()
        except (Unsent, Unsure) as error:
            log.warning("A send to %s failed (%s)", chat, error)
            self.copies += isinstance(error, Unsure)
            if self.copies < MOST_COPIES:
                raise
        except SendError as error:
            log.warning("%s refused a message (%s)", chat, error)
        except Exception:
            log.exception("A delivery to %s failed", chat)


@dataclass
class _Line:
    scheduled: deque[Errand] = field(default_factory=deque)
    ordinary: deque[Errand] = field(default_factory=deque)


class Lines:
    def __init__(self, platforms: Platforms, tasks: Tasks) -> None:
        self._platforms, self._tasks = platforms, tasks
        self._lines: dict[str, _Line] = {}  # by chat
        self.hurry = asyncio.Event()  # the process is about to end, so nothing is held back

    def add(self, chat: str, errand: Errand, *, scheduled: bool = False) -> None:
        if chat not in self._lines:
            self._lines[chat] = _Line()
            self._tasks.spawn(self._serve(chat))
        line = self._lines[chat]
        if scheduled:
            line.scheduled.append(errand)
        elif len(line.ordinary) < MOST_WAITING or errand.patience > PATIENCE:
            line.ordinary.append(errand)
        else:
            log.warning("Dropped an answer, as %s has %d waiting", chat, MOST_WAITING)

    def after(self, chat: str, callback: Callable[[], None]) -> None:
        """Call back once what the chat is now waiting for has gone out."""

        async def call() -> None:
            callback()

        if chat in self._lines:
            self.add(chat, Errand(call, patience=float("inf")))
        else:
            callback()

    async def run_apart(self, chat: str, errand: Errand) -> None:
        """For what need not keep its place among the chat's messages."""
        while self._is_held(chat):  # noqa: ASYNC110  (it is the clock that ends this)
            await asyncio.sleep(HELD)
        await retrying(Unsent, Unsure, longest=LONGEST_WAIT)(errand.try_once, chat)

    async def _serve(self, chat: str) -> None:
        line = self._lines[chat]
        try:
            while line.scheduled or line.ordinary:
                await retrying(Unsent, Unsure, longest=LONGEST_WAIT)(self._try_first, chat, line)
        finally:
            del self._lines[chat]

    async def _try_first(self, chat: str, line: _Line) -> None:
        """A scheduled post goes ahead even of an answer that is being retried."""
        while not line.scheduled and self._is_held(chat):  # noqa: ASYNC110
            await asyncio.sleep(HELD)
        queue = line.scheduled or line.ordinary
        await queue[0].try_once(chat)
        queue.popleft().over.set()

    def _is_held(self, chat: str) -> bool:
        return self._platforms.limiter(chat).is_reserved(chat) and not self.hurry.is_set()
