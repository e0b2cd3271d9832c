"""Each chat's events take their turns in order, off the event loop. People's go first."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import TypeVar

from bot.core.conversation import events
from bot.core.conversation.effects import Effect, Failed, TurnedAway, every
from bot.core.conversation.events import Event, NeedsAnswer
from bot.runtime import lookups
from bot.runtime.members import Members
from bot.runtime.platforms import Platforms
from bot.runtime.retry import retrying
from bot.runtime.tasks import Tasks
from bot.runtime.writer import Request, Writer

log = logging.getLogger(__name__)

T = TypeVar("T")
Effects = list[Effect]

WORKERS = 16  # a chat takes one at a time, and may only be waiting for the store
BATCH = 25  # events in one write
REMOTE_BACKGROUND = 8  # background turns at once, where each mostly waits; on a disk it is one
PATIENCE = 0.3  # seconds, after which a slow chat holds up no other's background work
BURST = 1  # commands in a row, after which a chat shares one thread with all such chats
BURST_PATIENCE = 0.1  # as PATIENCE, for those


class Unsaved(Exception):
    """The store failed, and may not next time."""


def store_failed(effects: Effects) -> bool:
    return any(isinstance(failed.error, OSError) for failed in every(Failed, effects))


async def until_stored(play: Callable[[], Awaitable[Effects]]) -> None:
    async def attempt() -> None:
        if store_failed(await play()):
            raise Unsaved

    await retrying(Unsaved)(attempt)


@dataclass
class _Job:
    event: Event
    quick: bool  # so it may share a write with others
    on_failure: Callable[[Effects], None] | None  # if set, it is retried until it is stored
    done: asyncio.Future[Effects] = field(default_factory=asyncio.Future)

    def finish(self, effects: Effects) -> None:
        if not self.done.cancelled():
            self.done.set_result(effects)


@dataclass
class _Lane:
    name: str
    jobs: deque[_Job] = field(default_factory=deque)
    stuck: bool = False  # its first job waits for the store, and the chat's changes behind that
    slow_turns: int = 0


class Turns:
    def __init__(self, writer: Writer, platforms: Platforms, tasks: Tasks) -> None:
        self._writer, self._archive = writer, writer.archive
        self._platforms, self._tasks = platforms, tasks
        self._lanes: dict[str, _Lane] = {}  # by a chat's first id
        self._workers = ThreadPoolExecutor(WORKERS, "turns")
        self.background_width = REMOTE_BACKGROUND if self._archive.store.remote else 1
        self._background = asyncio.Semaphore(self.background_width)
        self._bursts = asyncio.Semaphore(1)
        self._packing = False
        self.members = Members(platforms)

    def play(
        self,
        event: Event,
        *,
        quick: bool = False,
        on_failure: Callable[[Effects], None] | None = None,
    ) -> asyncio.Future[Effects]:
        """Queue an event behind its chat's others.

        With `on_failure`, it is retried until it is stored, and each setback is reported there.
        """
        if self._platforms.of(event.at.chat).is_private(event.at.chat):
            event = replace(event, teams=None)
        job = _Job(event, quick, on_failure)
        lane = self._queue(self._archive.first_id(event.at.chat), job)
        if isinstance(event, events.Renumbered):
            self._lanes[event.to] = lane
        return job.done

    async def play_in_background(self, event: Event) -> Effects:
        """The bot's own work waits outside the lanes, so that no person ever queues behind it."""
        await self._background.acquire()
        done = self.play(event)
        self._tasks.spawn(_release(self._background, done, PATIENCE))
        return await done

    def off_loop(self, work: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._workers, work, *arguments)

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)

    def _queue(self, name: str, job: _Job) -> _Lane:
        if (lane := self._lanes.get(name)) is None:
            lane = self._lanes[name] = _Lane(name)
            self._tasks.spawn(self._serve(lane))
        if lane.stuck and not job.on_failure:
            return self._queue(f"{lane.name} aside", job)
        lane.jobs.append(job)
        return lane

    async def _serve(self, lane: _Lane) -> None:
        try:
            while lane.jobs:
                try:
                    await self._play_first(lane)
                except Unsaved:
                    await self._insist(lane)
                self._make_room()
        finally:
            self._lanes = {name: other for name, other in self._lanes.items() if other is not lane}
            for job in lane.jobs:
                job.done.cancel()

    async def _insist(self, lane: _Lane) -> None:
        """Meanwhile, whatever can be given up on goes ahead, such as a look at the places."""
        waiting, lane.jobs, lane.stuck = lane.jobs, deque(), True
        for job in waiting:
            self._queue(lane.name, job)
        await retrying(Unsaved)(self._play_first, lane)
        lane.stuck = False

    async def _play_first(self, lane: _Lane) -> None:
        """Play the first job, and any quick ones behind it, in one write."""
        batch = list(islice(takewhile(lambda job: job.quick, lane.jobs), BATCH)) or [lane.jobs[0]]
        try:
            results = await self._play(lane, batch)
        except Exception as error:  # whoever waits for the job must still hear of it
            log.exception("A turn in %s failed", lane.name)
            results = [[Failed(error)]]
        retried = []
        for effects in results:
            job = lane.jobs.popleft()
            if job.on_failure and store_failed(effects):
                job.on_failure(effects)
                retried.append(job)
            else:
                job.finish(effects)
        if retried:
            lane.jobs.extendleft(reversed(retried))
            raise Unsaved

    async def _play(self, lane: _Lane, batch: list[_Job]) -> list[Effects]:
        """Ask the platform for whatever the core finds that it needs."""
        while True:
            try:
                return await self._write(lane, batch)
            except NeedsAnswer as need:
                first = await lookups.answer(self._platforms, self.members, batch[0].event, need)
                if first is None:
                    return [[TurnedAway()]]
                batch[0].event = first
                for job in batch[1:]:  # or each of a burst of reactions would be its own write
                    if isinstance(job.event, events.Reacted) and not job.event.profile:
                        profile = await self._platforms.of(first.at.chat).profile(job.event.at)
                        job.event = replace(job.event, profile=profile)

    async def _write(self, lane: _Lane, batch: list[_Job]) -> list[Effects]:
        """Every busy thread slows the others, so floods take turns however many there are."""
        lane.slow_turns += not batch[0].quick and bool(batch[0].event.at.person)
        if floods := lane.slow_turns > BURST and not batch[0].quick:
            await self._bursts.acquire()
        done = self.off_loop(self._writer.play_many, list(map(self._request, batch)))
        if floods:
            self._tasks.spawn(_release(self._bursts, done, BURST_PATIENCE))
        return await done

    def _request(self, job: _Job) -> Request:
        chat = job.event.at.chat
        ids = {chat, self._archive.first_id(chat), self._archive.current_id(chat)}
        if isinstance(job.event, events.Renumbered):
            ids.add(job.event.to)
        listed = any(map(self._platforms.of(chat).lists, ids))
        return Request(job.event, listed, retried=bool(job.on_failure))

    def _make_room(self) -> None:
        async def pack() -> None:
            try:
                while self._archive.crowded:
                    async with self._background:
                        await self.off_loop(self._archive.make_room)
            finally:
                self._packing = False

        if self._archive.crowded and not self._packing:
            self._packing = True
            self._tasks.spawn(pack())


async def _release(slots: asyncio.Semaphore, done: asyncio.Future[T], patience: float) -> None:
    await asyncio.wait([done], timeout=patience)
    slots.release()
