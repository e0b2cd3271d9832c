"""Wakes each chat when the core says that its post is due."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.core.conversation.events import Address, Event, Resumed, Tick
from bot.core.conversation.turn import Outcome
from bot.errors import Damaged
from bot.runtime.hub import Hub

log = logging.getLogger(__name__)

GLANCE = 30  # seconds between looks at the clock
HANDOVER = (2, 10)  # glances, by which an overlapping deploy is probably and surely over
POSTS_A_SECOND = 29.5  # just within Telegram's limit, so that answers never queue behind posts
RETRY = timedelta(seconds=30)


class Scheduler:
    """One APScheduler job a chat, rebuilt from its records: nothing depends on a job surviving."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._jobs = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._planned: dict[str, datetime | None] = {}  # by a chat's first id
        self._queue = asyncio.Lock()
        self._next_slot = 0.0
        hub.on_outcome = self._follow

    async def run(self) -> None:
        self._jobs.start()
        try:
            await self._visit_all(Resumed)
            await self._watch_clock()
        finally:
            self.hub.on_outcome = lambda event, outcome: None
            self._jobs.shutdown(wait=False)

    async def _visit_all(self, kind: type[Resumed | Tick]) -> None:
        """Each chat's outcome plans its next post."""
        while True:
            try:
                for platform in self.hub.platforms:
                    for chat in await self.hub.chats(platform):
                        await self.hub.report(kind(at=Address(chat)))
                return
            except OSError as error:
                log.error("The chats can't be listed (%s); trying again.", error)
                await asyncio.sleep(RETRY.total_seconds())

    async def _watch_clock(self) -> None:
        """Timers stand still while a laptop sleeps, and a clock may be put back."""
        for glance in count(1):
            before = self.hub.writer.clock()
            await asyncio.sleep(GLANCE)
            self._jobs.wakeup()
            # The process before this one may have changed a schedule on its way out.
            handed_over = self.hub.archive.store.remote and glance in HANDOVER
            if handed_over or self.hub.writer.clock() < before:
                await self._visit_all(Tick)

    def _follow(self, event: Event, outcome: Outcome) -> None:
        """A chat in trouble is tried again, in case its disk or its files are restored."""
        id = self.hub.archive.first_id(event.at.chat)
        if not outcome.error:
            self._plan(id, outcome.next_post)
        elif isinstance(event, Tick | Resumed):
            wait = 10 * RETRY if isinstance(outcome.error, Damaged) else RETRY
            self._plan(id, self.hub.writer.clock() + wait)

    def _plan(self, id: str, when: datetime | None) -> None:
        if when == self._planned.get(id):
            return
        self._planned[id] = when
        if when:
            options = {"id": id, "replace_existing": True, "max_instances": 2}
            self._jobs.add_job(self._wake, "date", run_date=when, args=[id], **options)
        else:
            with suppress(JobLookupError):
                self._jobs.remove_job(id)

    async def _wake(self, id: str) -> None:
        # Shutting down cancels waiting jobs, which APScheduler would log as failures.
        with suppress(asyncio.CancelledError):
            async with self._queue:
                now = asyncio.get_running_loop().time()
                self._next_slot = max(self._next_slot + 1 / POSTS_A_SECOND, now - 0.1)
                await asyncio.sleep(max(self._next_slot - now, 0.001))
            self._planned.pop(id, None)
            self.hub.report(Tick(at=Address(id)))
