"""The one way in. It admits an event, has it played, and hands its effects on."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core import router
from bot.core.conversation import events
from bot.core.conversation.effects import (
    Answer,
    Dismiss,
    Failed,
    Forward,
    Ignored,
    Link,
    Refused,
    Toast,
    TurnedAway,
    last,
)
from bot.core.conversation.events import Event
from bot.core.router import Demand
from bot.runtime.catch_up import catch_up
from bot.runtime.outbox import Outbox
from bot.runtime.parking import Parking
from bot.runtime.platforms import Platforms, line_of, name_of
from bot.runtime.ports import MapServer, Platform, Receipt, Received
from bot.runtime.scheduler import GLANCE, HANDOVER, Scheduler
from bot.runtime.strangers import Strangers
from bot.runtime.tasks import Tasks
from bot.runtime.throttle import Throttle
from bot.runtime.turns import Effects, Turns, store_failed
from bot.runtime.writer import Writer

CODE_WAIT = 3  # seconds from being added until a chat with no invite code is told


class Hub:
    def __init__(
        self, writer: Writer, platforms: Sequence[Platform], map_server: MapServer | None = None
    ) -> None:
        self.writer, self.archive, self._tasks = writer, writer.archive, Tasks()
        self.platforms = Platforms(platforms, lambda: writer.clock())
        self._turns = Turns(writer, self.platforms, self._tasks)
        self.outbox = Outbox(self._turns, self.archive, self.platforms, self._tasks, map_server)
        self.scheduler = Scheduler(writer, self._turns, self.outbox, self.platforms)
        self._parking = Parking(self.archive.store, self._tasks)
        self._throttle, self._strangers = Throttle(), Strangers()

    def receive(self, event: Event) -> asyncio.Future[Receipt]:
        at, demand = event.at, router.demand(event)
        if not self.platforms.of(at.chat).shared:
            return self._play(event, replace(demand, stores=True, limited=False))
        if demand.limited and (refusal := self._throttle.admit(at, demand, self._now())):
            if self._throttle.should_tell(at):
                self._play(refusal, Demand(stores=False))
            return _nothing_to_store()
        receipt = self._play(event, demand)
        return receipt if demand.stores or demand.opens else _nothing_to_store()

    def opens_a_screen(self, event: Event) -> bool:
        return router.demand(event).opens

    def secure(self, batch: Sequence[Received]) -> asyncio.Event:
        return self._parking.secure(batch)

    async def resume_parked(self) -> None:
        await self._parking.resume(lambda event: self._play(event, Demand()))

    async def take_over_parked(self) -> None:
        for glances in HANDOVER if self.archive.store.remote else ():
            await asyncio.sleep(glances * GLANCE)
            await self.resume_parked()

    async def catch_up(self, platform: str) -> None:
        async def play(event: Event) -> Effects:
            self._apply(event, effects := await self._turns.play_in_background(event))
            return effects

        for chat in await self._turns.off_loop(self.archive.ids):
            if name_of(chat) == platform:
                await catch_up(chat, self.platforms.of(chat), play)

    async def idle(self) -> None:
        await self._tasks.idle()

    async def close(self, seconds: float) -> None:
        """Do what can be done in time. Cards and parked events are taken up after the restart."""
        self.outbox.lines.hurry.set()
        self.outbox.fleeting.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), seconds)
        await self.scheduler.visits.cancel()
        await self._tasks.cancel()
        self.outbox.sender.close()
        self._turns.close()
        self._parking.close()

    def _play(self, event: Event, demand: Demand) -> asyncio.Future[Receipt]:
        """The receipt never comes if the process stops first."""
        at, receipt = event.at, asyncio.Future[Receipt]()

        def settle(outcome: Receipt) -> None:
            if not receipt.cancelled():
                receipt.set_result(replace(outcome, dismiss=outcome.dismiss and not at.view))

        def finish(played: asyncio.Future[Effects]) -> None:
            if played.cancelled():
                return
            own = _receipt(played.result(), demand)
            if forward := last(Forward, played.result()):  # it is safe once the team has it
                self.receive(forward.event).add_done_callback(
                    lambda theirs: settle(replace(theirs.result(), dismiss=own.dismiss))
                )
            else:
                settle(own)
            self._apply(event, played.result())
            if demand.limited:
                self.outbox.lines.after(at.chat, partial(self._throttle.release, at, demand))

        retried = demand.stores and self.platforms.of(at.chat).patient
        quick = demand.press or (isinstance(event, events.Response) and not demand.limited)
        on_failure = partial(self._apply, event) if retried else None

        def start(checked: Event) -> None:
            played = self._turns.play(checked, quick=quick and demand.stores, on_failure=on_failure)
            played.add_done_callback(finish)

        async def check_and_start() -> None:
            start(await self._turns.members.vouch(event, self.archive.current_id(at.chat)))

        if at.view:  # outside the team's queue, which must never wait for the platform's answer
            self._tasks.in_turn(line_of(at), check_and_start)
        else:
            start(event)
        return receipt

    def _apply(self, event: Event, effects: Effects) -> None:
        if TurnedAway() in effects:
            effects = self._turn_away(event, effects)
        self.outbox.take(effects)
        self.scheduler.follow(event.at.chat, effects)

    def _turn_away(self, event: Event, effects: Effects) -> Effects:
        if isinstance(event, events.Joined) and not event.code:
            self._strangers.added_again(event.at.chat)
            self._tasks.spawn(self._await_code(event))
        by_a_person = event.at.person and last(Answer, effects)
        if by_a_person and not self._strangers.may_answer(event, self._now()):
            return [effect for effect in effects if not isinstance(effect, Answer)]
        return effects

    async def _await_code(self, added: events.Joined) -> None:
        await asyncio.sleep(CODE_WAIT)
        at = replace(added.at, person="")
        self._play(
            events.Uninvited(at=at, profile=added.profile, bot=added.bot), Demand(stores=False)
        )

    def _now(self) -> float:
        return self.writer.clock().timestamp()


def _nothing_to_store() -> asyncio.Future[Receipt]:
    receipt = asyncio.Future[Receipt]()
    receipt.set_result(Receipt())
    return receipt


def _receipt(effects: Effects, demand: Demand) -> Receipt:
    """Whoever is told that their request failed will repeat it, so the platform must not too."""
    toast, ignored = last(Toast, effects), last(Ignored, effects)
    return Receipt(
        ignored=None if last(Answer, effects) else ignored,
        unsaved=store_failed(effects) and not demand.limited,
        toast=toast.text if toast else "",
        alert=bool(last(Refused, effects) or last(Failed, effects) or (toast and toast.alert)),
        link=link.data if (link := last(Link, effects)) else "",
        dismiss=Dismiss() in effects,
    )
