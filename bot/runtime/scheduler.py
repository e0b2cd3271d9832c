"""Wakes each chat when its post or a reminder is due, and after any trouble with the store."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.core.conversation.effects import Agenda, Failed, Redraw, last
from bot.core.conversation.events import Address, Resumed, Tick
from bot.runtime.outbox import Outbox
from bot.runtime.platforms import Platforms
from bot.runtime.retry import retrying
from bot.runtime.tasks import Tasks
from bot.runtime.turns import PATIENCE, Effects, Turns, store_failed, until_stored
from bot.runtime.writer import Writer

log = logging.getLogger(__name__)

GLANCE = 30  # seconds between looks at the clock
HANDOVER = (2, 10)  # glances, by which an overlapping deploy is probably and surely over
REPAIR = timedelta(minutes=5)  # until a damaged chat is tried again, in case it has been restored


class Scheduler:
    """One APScheduler job a chat, rebuilt from its records: nothing depends on a job surviving."""

    def __init__(self, writer: Writer, turns: Turns, outbox: Outbox, platforms: Platforms) -> None:
        self._writer, self._archive = writer, writer.archive
        self._turns, self._outbox, self._platforms = turns, outbox, platforms
        self._jobs = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._planned: dict[str, datetime | None] = {}  # by a chat's first id
        self._due: asyncio.Queue[str] = asyncio.Queue()
        self._recovering: set[str] = set()
        self.visits = Tasks()

    async def run(self) -> None:
        self._jobs.start()
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self._turns.background_width):
                    group.create_task(self._post_as_due())
                await self._visit_all(Resumed)
                await self._watch_clock()
        finally:
            self._jobs.shutdown(wait=False)

    def follow(self, chat: str, effects: Effects) -> None:
        id = self._archive.first_id(chat)
        if store_failed(effects):
            if id not in self._recovering:
                self._recovering.add(id)
                self.visits.spawn(self._recover(id))
        elif last(Failed, effects):
            self._plan(id, self._planned.get(id) or self._writer.clock() + REPAIR)
        elif agenda := last(Agenda, effects):
            self._plan(id, agenda.next_tick)

    async def visit(self, event: Resumed | Tick) -> Effects:
        chat, effects = event.at.chat, await self._turns.play_in_background(event)
        if not self._platforms.of(chat).edit_gap and isinstance(event, Resumed):
            effects = [e for e in effects if not isinstance(e, Redraw)]  # what it showed is gone
        self._outbox.take(effects)
        self.follow(chat, effects)
        return effects

    async def _recover(self, id: str) -> None:
        """A turn that succeeds settles any doubtful write, and says what the chat is owed."""
        try:
            await until_stored(lambda: self.visit(Tick(at=Address(id))))
        finally:
            self._recovering.discard(id)

    async def _post_as_due(self) -> None:
        """The next chat waits for the last, so a slow machine posts late but has no backlog."""
        while id := await self._due.get():
            await self._platforms.limiter(id).pace()
            self._planned.pop(id, None)
            await self._visit_briefly(Tick(at=Address(id)))
            self._due.task_done()

    async def _visit_briefly(self, event: Resumed | Tick) -> None:
        """A chat that is slow is left to finish by itself."""
        await asyncio.wait([self.visits.spawn(self.visit(event))], timeout=PATIENCE)

    async def _visit_all(self, kind: type[Resumed | Tick]) -> None:
        def report(error: BaseException) -> None:
            log.error("The chats can't be listed (%s); trying again.", error)

        async def list_chats() -> list[str]:
            return await self._turns.off_loop(self._archive.ids)

        chats: list[str] = await retrying(OSError, longest=GLANCE, report=report)(list_chats)
        for chat in filter(self._platforms.serves, chats):
            await self._due.join()  # posts that are due go first
            await self._visit_briefly(kind(at=Address(chat)))

    async def _watch_clock(self) -> None:
        """Timers stand still while a laptop sleeps, and a clock may be put back."""
        for glance in count(1):
            before = self._writer.clock()
            await asyncio.sleep(GLANCE)
            self._jobs.wakeup()
            # The process before this one may have changed a schedule on its way out.
            handed_over = self._archive.store.remote and glance in HANDOVER
            if handed_over or self._writer.clock() < before:
                await self._visit_all(Tick)

    def _plan(self, id: str, when: datetime | None) -> None:
        if when == self._planned.get(id) or not self._jobs.running:
            return
        self._planned[id] = when
        if when:
            options = {"id": id, "replace_existing": True, "max_instances": 2}
            self._jobs.add_job(self._wake, "date", run_date=when, args=[id], **options)
        else:
            with suppress(JobLookupError):
                self._jobs.remove_job(id)

    async def _wake(self, id: str) -> None:
        self._due.put_nowait(id)
