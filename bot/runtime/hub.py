"""The one way in. A chat's events take turns, off the event loop, and are answered once stored."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.core import router
from bot.core.conversation import events
from bot.core.conversation.events import Event
from bot.core.conversation.turn import Outcome
from bot.runtime.catch_up import catch_up
from bot.runtime.courier import Courier
from bot.runtime.ports import Platform, Receipt, SendError
from bot.runtime.tasks import Tasks
from bot.runtime.throttle import Throttle
from bot.runtime.told import Told
from bot.runtime.writer import Writer

T = TypeVar("T")

WORKERS = 4  # a chat takes one at a time
REMOTE_WORKERS = 16  # which mostly wait for the store
CODE_WAIT = 3  # seconds from being added until a chat with no invite code is told
LONGEST_WAIT = 10  # seconds between tries at a failing store


class Hub:
    def __init__(self, writer: Writer, platforms: Mapping[str, Platform]) -> None:
        self.writer, self.archive, self.platforms = writer, writer.archive, platforms
        self.tasks = Tasks()
        self.courier = Courier(
            self.platform, self.archive.current_id, self.report, self.tasks, lambda: writer.clock()
        )
        self.on_outcome: Callable[[Event, Outcome], None] = lambda event, outcome: None
        self._workers = ThreadPoolExecutor(
            REMOTE_WORKERS if self.archive.store.remote else WORKERS, "turns"
        )
        self._throttle = Throttle()
        self._told = Told()
        self._stuck: set[str] = set()  # chats that wait for the store to take an event

    def platform(self, chat: str) -> Platform:
        return self.platforms[chat.partition(":")[0]]

    def receive(self, event: Event) -> asyncio.Future[Receipt]:
        at, receipt = event.at, asyncio.Future[Receipt]()
        demand = router.demand(event) if self.platform(at.chat).shared else None
        if demand and (refusal := self._throttle.admit(at, demand, self._now())):
            if self._throttle.should_tell(at):
                self.report(refusal)
            receipt.set_result(Receipt(heard=True))
            return receipt
        if demand and demand.reads:  # it has nothing to store, so its platform need not wait
            receipt.set_result(Receipt(heard=True))

        async def handle() -> None:
            try:
                await self._handle(event, receipt)
            finally:
                if demand:
                    self.courier.after(at.chat, partial(self._throttle.release, at, demand))
                if not receipt.done():
                    receipt.set_result(Receipt(unsaved=True))

        overtakes = demand and demand.reads and at.chat in self._stuck
        self.tasks.in_turn({f"{at.chat} reads"} if overtakes else self._lanes(event), handle)
        return receipt

    def report(self, event: Event) -> asyncio.Task[Outcome]:
        """For the bot's own events."""
        return self.tasks.in_turn(self._lanes(event), partial(self._handle, event))

    async def chats(self, platform: str) -> list[str]:
        ids = await self._off_loop(self.archive.ids)
        return [id for id in ids if id.partition(":")[0] == platform]

    async def catch_up(self, platform: str) -> None:
        for chat in await self.chats(platform):
            await catch_up(chat, self.platforms[platform], self.report)

    async def idle(self) -> None:
        await self.tasks.idle()

    async def close(self, seconds: float) -> None:
        """Do what can be done in time. A card that is still owed goes out after the restart."""
        self.courier.hurry()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), seconds)
        await self.tasks.cancel()
        self.courier.close()
        self._workers.shutdown(cancel_futures=True)

    def _now(self) -> float:
        return self.writer.clock().timestamp()

    def _lanes(self, event: Event) -> set[str]:
        chat = event.at.chat
        ids = {chat, self.archive.first_id(chat), self.archive.current_id(chat)}
        return ids | {event.to} if isinstance(event, events.Renumbered) else ids

    async def _handle(
        self, event: Event, receipt: asyncio.Future[Receipt] | None = None
    ) -> Outcome:
        kept = bool(receipt and not receipt.done() and self.platform(event.at.chat).patient)
        play = self._insist if kept else self._play
        outcome = await play(event)
        if outcome.suspects and await self._identify(event, outcome):
            outcome = await play(event)
        if receipt and not receipt.done():
            receipt.set_result(_receipt(outcome))
        if isinstance(event, events.Resumed) and not self.platform(event.at.chat).edit_gap:
            outcome.redraws.clear()  # what it showed before is gone
        self._deliver(event, outcome)
        if outcome.stranger and isinstance(event, events.Joined) and not event.code:
            self.tasks.spawn(self._await_code(event))
        self.on_outcome(event, outcome)
        if outcome.then:
            await self._handle(outcome.then)
        return outcome

    def _deliver(self, event: Event, outcome: Outcome) -> None:
        if not self._told.already(event, outcome, self._now()):
            self.courier.deliver(outcome)

    async def _await_code(self, added: events.Joined) -> None:
        await asyncio.sleep(CODE_WAIT)
        at = replace(added.at, person="")
        await self.report(events.Uninvited(at=at, profile=added.profile, bot=added.bot))

    async def _insist(self, event: Event) -> Outcome:
        """Play until it is stored. Its chat's later changes wait behind it, unacknowledged."""
        wait, lanes = 0.25, self._lanes(event)
        while isinstance((outcome := await self._play(event, kept=True)).error, OSError):
            self._stuck |= lanes
            self._deliver(event, outcome)
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)
        self._stuck -= lanes
        return outcome

    async def _play(self, event: Event, *, kept: bool = False) -> Outcome:
        """Run a turn, asking the platform for whatever the core finds that it needs."""
        platform = self.platform(event.at.chat)
        try:
            listed = any(map(platform.lists, self._lanes(event)))
            return await self._off_loop(partial(self.writer.play, event, listed=listed, kept=kept))
        except events.NeedsProfile:
            try:
                event = replace(event, profile=await platform.profile(event.at))
            except SendError:  # the bot is not in that conversation
                return Outcome(event.at, stranger=True)
        except events.NeedsFile:
            assert isinstance(event, events.Said) and event.file
            try:
                data = await platform.fetch(event.file)
                event = replace(event, file=replace(event.file, data=data))
            except SendError:
                event = events.Unfetched(at=event.at, profile=event.profile)
        return await self._play(event, kept=kept)

    async def _identify(self, event: Event, outcome: Outcome) -> bool:
        """Whether the message that an event is about turns out to be a stray copy of a card."""
        assert isinstance(event, events.Said | events.Reacted)
        chat, message = event.at.chat, event.about
        for card, shown in outcome.suspects.items():
            with suppress(SendError):
                if await self.platform(chat).is_copy(chat, message, shown):
                    at = events.Address(chat)
                    await self._play(
                        events.Delivered(at=at, card=card, message=message, shown=shown)
                    )
                    return True
        return False

    async def _off_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._workers, work)


def _receipt(outcome: Outcome) -> Receipt:
    return Receipt(
        heard=outcome.heard or bool(outcome.answers),
        stored=outcome.stored,
        unsaved=isinstance(outcome.error, OSError),
        toast=outcome.toast,
        alert=outcome.refused or bool(outcome.error),
        dismiss=outcome.dismiss,
        language=outcome.language,
    )
