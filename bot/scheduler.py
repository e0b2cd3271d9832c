"""Wakes each chat when the core says that its post is due."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.core.events import Address, Tick
from bot.core.timetable import GRACE
from bot.errors import Damaged
from bot.hub import Hub

log = logging.getLogger(__name__)

POSTS_A_SECOND = 29.5  # just within Telegram's limit, so that answers never queue behind posts
RETRY = timedelta(seconds=30)
UNSHOWN = 300  # seconds within which a stop may have come between a rating and its tally


class Scheduler:
    """One APScheduler job a chat, rebuilt from its records: nothing depends on a job surviving."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._jobs = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._queue = asyncio.Lock()
        self._next_slot = 0.0
        hub.on_settings = self.plan

    async def run(self) -> None:
        self._jobs.start()
        # Timers stand still while a laptop sleeps; this makes APScheduler look at the clock.
        self._jobs.add_job(asyncio.sleep, "interval", seconds=30, args=[0])
        try:
            for id in self.hub.chats.ids():
                if id.partition(":")[0] in self.hub.courier.platforms:
                    self._apart(self._resume, id)
                    await asyncio.sleep(0.002)  # lets people be answered meanwhile
            await asyncio.Future()
        finally:
            self._jobs.shutdown(wait=False)

    def plan(self, id: str, not_before: datetime | None = None) -> None:
        now, settings = self.hub.clock(), self.hub.chats[id].settings
        if settings.active and (post := settings.next_post(now)):
            self._wake_at(id, max(post, not_before or now))
        else:
            with suppress(JobLookupError):
                self._jobs.remove_job(self.hub.chats.first_id(id))

    def _wake_at(self, id: str, when: datetime) -> None:
        self._jobs.add_job(
            self._wake,
            "date",
            run_date=when,
            args=[id],
            id=self.hub.chats.first_id(id),
            replace_existing=True,
            max_instances=2,
        )

    def _resume(self, id: str) -> None:
        """Finish what the last process left: cards still owed, and a tally not yet shown."""
        courier, now = self.hub.courier, self.hub.clock().timestamp()
        chat = self.hub.chats[id]
        if chat.settings.active and courier.platform(id).serves(id):
            for owed in chat.owed.values():
                if now - owed.at < GRACE.total_seconds():
                    courier.post(Address(id, topic=owed.topic), owed.card, fresh=False)
            vote = chat.last_vote
            if vote and now - vote.at < UNSHOWN and courier.platform(id).edit_gap:
                courier.redraw(id, vote.card)
        self.plan(id)

    async def _wake(self, id: str) -> None:
        # Shutting down cancels waiting jobs, which APScheduler would log as failures.
        with suppress(asyncio.CancelledError):
            async with self._queue:
                now = asyncio.get_running_loop().time()
                self._next_slot = max(self._next_slot + 1 / POSTS_A_SECOND, now - 0.1)
                await asyncio.sleep(max(self._next_slot - now, 0.001))
                self._apart(self._post, id)

    def _post(self, id: str) -> None:
        if self.hub.courier.platform(id).serves(id):
            turn = self.hub.handle(Tick(at=Address(id, topic=self.hub.chats[id].settings.topic)))
            if not turn.records:  # a stored post has planned the next; this one may still be due
                self.plan(id, self.hub.clock() + RETRY)

    def _apart(self, step: Callable[[str], None], id: str) -> None:
        """One chat's trouble stops no other. It is tried again, in case it has been restored."""
        try:
            step(id)
        except Exception as error:
            log.error("No post for %s: %s", id, error, exc_info=not isinstance(error, Damaged))
            self._wake_at(id, self.hub.clock() + 10 * RETRY)
