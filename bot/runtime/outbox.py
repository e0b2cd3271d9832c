"""Carries out a turn's effects, and sends each chat the cards that its records say it is owed.

It writes nothing: what becomes of a send is played as an event.
"""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.core.conversation import events
from bot.core.conversation.effects import (
    Agenda,
    Answer,
    Due,
    Failed,
    FollowUp,
    Redraw,
    Retract,
    SearchMap,
    Send,
    last,
)
from bot.core.conversation.events import Address, Event
from bot.core.saying.messages import Message
from bot.core.state.deliveries import FIRST_ATTEMPT
from bot.runtime.fleeting import Fleeting
from bot.runtime.limiter import Priority
from bot.runtime.lines import Errand, Lines
from bot.runtime.platforms import Platforms, line_of
from bot.runtime.ports import Gone, MapError, MapServer, Moved, SendError, Sent, Unsent, Unsure
from bot.runtime.redraws import Redraws
from bot.runtime.retry import retrying
from bot.runtime.sender import Sender
from bot.runtime.tasks import Tasks
from bot.runtime.turns import Effects, Turns, Unsaved, store_failed, until_stored
from bot.storage.archive import Archive


@dataclass
class _Post:
    """An owed card that is being seen through."""

    at: Address
    due: Due
    attempt: str
    report: Event | None = None  # of how it ended, once it has been tried
    unsaved: bool = False  # the store kept it from being tried


class Outbox:
    def __init__(
        self,
        turns: Turns,
        archive: Archive,
        platforms: Platforms,
        tasks: Tasks,
        map_server: MapServer | None,
    ) -> None:
        self._map_server = map_server
        self._turns, self._archive, self._platforms, self._tasks = turns, archive, platforms, tasks
        self.sender, self.lines = Sender(platforms, archive), Lines(platforms, tasks)
        self._redraws = Redraws(platforms, self.sender, self.lines, tasks)
        self.fleeting = Fleeting(platforms, self.lines)
        self._latest = WeakValueDictionary[Address, Answer]()  # of those waiting for a screen
        # Both by a chat's first id.
        self._owed: dict[str, tuple[Due, ...]] = {}  # as of its latest turn
        self._in_hand: set[tuple[str, str]] = set()  # with the card

    def take(self, effects: Effects) -> None:
        for effect in effects:
            match effect:
                case Answer():
                    self.lines.add(
                        line_of(effect.to), self._answering(effect), scheduled=effect.scheduled
                    )
                case Retract():
                    self.fleeting.retract(effect)
                case Redraw():
                    self._redraws.add(effect)
                case FollowUp():
                    self._tasks.spawn(self._put_on_record(effect.event))
                case SearchMap():
                    self._tasks.spawn(self._search(effect))
                case Agenda():
                    self._turns.members.note(effect.chat, effect.members)
                    self._platforms.limiter(effect.chat).expect(effect.chat, effect.next_post)
                    self._owed[self._archive.first_id(effect.chat)] = effect.cards
                    self._reconcile(effect.chat)

    def _answering(self, answer: Answer) -> Errand:
        message, screen = answer.message, answer.to
        if screen.is_in_place:
            self._latest[screen] = answer

        async def attempt() -> None:
            nonlocal message
            if screen.is_in_place and self._latest.get(screen) is not answer:
                return  # a later tap has changed the screen again
            message = await self.sender.drawn(message)
            sent = await self._send(answer.to, message, scheduled=answer.scheduled)
            if answer.fleeting:
                self.fleeting.add(answer.to, sent.message)

        return Errand(attempt)

    def _reconcile(self, chat: str) -> None:
        first = self._archive.first_id(chat)
        if not (owed := self._owed.get(first)):
            self._owed.pop(first, None)
        for due in owed or ():
            if (first, due.card) not in self._in_hand:
                self._in_hand.add((first, due.card))
                attempt = FIRST_ATTEMPT if due.untried else secrets.token_hex(4)
                post = _Post(Address(chat), due, attempt)
                self._tasks.spawn(self._see_through(first, post, self._queue(post)))

    def _queue(self, post: _Post) -> Errand:
        errand = Errand(partial(self._try_card, post), patience=float("inf"))
        self.lines.add(post.at.chat, errand, scheduled=post.due.scheduled)
        return errand

    async def _see_through(self, first: str, post: _Post, errand: Errand) -> None:
        """While the store fails, the card leaves the line, so that answers can pass."""

        async def queue_again() -> None:
            await self._queue(post).over.wait()
            if post.unsaved:
                raise Unsaved

        await errand.over.wait()
        if post.unsaved:
            await retrying(Unsaved)(queue_again)
        if post.report:
            await self._put_on_record(post.report)
        self._in_hand.remove((first, post.due.card))
        self._reconcile(post.at.chat)

    async def _try_card(self, post: _Post) -> None:
        at, card = post.at, post.due.card
        if post.due.scheduled and (post.report or not post.due.untried):
            # Wait now, so that the card goes out soon after `Sending` has found it still due.
            await self._platforms.limiter(at.chat).pace()
        sending = events.Sending(at=at, card=card, attempt=post.attempt)
        effects = await self._play(sending, background=not post.due.untried or post.due.scheduled)
        post.unsaved, post.report = store_failed(effects), None
        if (send := last(Send, effects)) is None:
            return
        post.report = events.GaveUp(at=at, card=card)
        try:
            id, rank = await self._send(send.to, send.message, scheduled=post.due.scheduled)
        except Unsure:
            post.attempt = secrets.token_hex(4)
            raise
        except SendError:
            await self._play(events.Undelivered(at=at, card=card, attempt=post.attempt))
            raise
        post.report = events.Delivered(at=at, card=card, message=id, rank=rank, shown=send.message)

    async def _send(self, to: Address, message: Message, *, scheduled: bool) -> Sent:
        """A refusal may tell us that the chat has a new id, or that the bot is no longer in it."""
        if to.view:  # that is no news of the team's chat
            return await self.sender.send(to, message, Priority.ANSWER)
        at = Address(self._archive.current_id(to.chat))
        try:
            return await self.sender.send(
                to, message, Priority.POST if scheduled else Priority.ANSWER
            )
        except Moved as moved:
            effects = await self._play(events.Renumbered(at=at, to=moved.to))
            if self._archive.current_id(to.chat) == moved.to or store_failed(effects):
                raise Unsent(str(moved)) from None
            raise  # a stranger's chat, of which nothing is kept
        except Gone:
            await self._play(events.Left(at=at))
            raise

    async def _search(self, search: SearchMap) -> None:
        """Outside the chat's queue, so that the chat goes on while the server takes its time."""
        assert self._map_server
        try:
            places = await self._map_server.search(search.centre, search.metres)
            answer = replace(search.answer, places=places)
        except MapError as error:
            answer = replace(search.answer, fault=error.fault)
        await self._put_on_record(answer)

    async def _put_on_record(self, event: Event) -> None:
        await until_stored(lambda: self._play(event))

    async def _play(self, event: Event, *, background: bool = False) -> Effects:
        play = self._turns.play_in_background if background else self._turns.play
        effects = await play(event)
        if last(Failed, effects):  # what it is owed is unknown, until a turn succeeds
            self._owed.pop(self._archive.first_id(event.at.chat), None)
        self.take(effects)
        return effects
