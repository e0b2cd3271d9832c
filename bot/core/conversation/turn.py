"""One event's effects, gathered so that they can be stored together and only then answered."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property

from msgspec.structs import replace
from numpy.random import Generator

from bot.core.conversation.events import Address, Event, NeedsProfile, Pressed, Profile, Tick
from bot.core.saying.buttons import Undo
from bot.core.saying.language import SOURCE, _
from bot.core.saying.messages import Button, Buttons, Message, Refusal
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.due import local_day
from bot.core.state.records import (
    Ate,
    Ballot,
    Changed,
    Configured,
    Deed,
    Forgot,
    Owed,
    Picked,
    Place,
    Poured,
    Rated,
    Record,
    Replaced,
    RollCall,
    Suggested,
    Tour,
    Undoable,
)
from bot.core.state.setup import amendment

OLDEST = timedelta(hours=25)  # no platform holds an event for so long, so one clock is wrong


@dataclass(frozen=True)
class Post:
    """A card that the chat is owed."""

    card: str
    topic: str
    counted: bool = True  # its first send is on record


@dataclass(frozen=True)
class Redraw:
    card: str
    messages: tuple[str, ...]  # those that show it, oldest first
    shown: Message
    at_once: bool = False  # someone is waiting for it, as for the next page


@dataclass(frozen=True)
class Readback:
    """A card whose replies and reactions are to be read from the platform."""

    card: str
    messages: tuple[str, ...]
    votes: int  # on record now


@dataclass(frozen=True)
class Question:
    """One that a person has not answered yet. It holds their words, so it is never stored."""

    id: str
    asked: datetime
    options: tuple[str, ...]
    resume: Callable[["Turn", str | None], None]  # takes the answer; None cancels
    free: bool = False  # any words will do as an answer
    leading: bool = False  # "yes" means its first option


@dataclass
class Outcome:
    """What is left to do once a turn's records are stored."""

    to: Address
    answers: list[Message] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    redraws: list[Redraw] = field(default_factory=list)
    readbacks: list[Readback] = field(default_factory=list)
    language: str = SOURCE
    urgent: bool = False  # these go ahead of any answers that are waiting
    card: Message | None = None  # for `Sending`
    suspects: dict[str, Message] = field(default_factory=dict)  # cards that a message may be
    then: Event | None = None  # to follow at once
    next_post: datetime | None = None
    toast: str = ""
    heard: bool = False  # the event was meant for the bot
    refused: bool = False
    options: tuple[str, ...] = ()  # of the question that it asks
    dismiss: bool = False  # the message whose button was pressed has served its purpose
    stranger: bool = False  # the chat was never let in
    stored: bool = False  # it made records, and the store has them
    error: Exception | None = None  # why nothing was stored


@dataclass
class Turn:
    chat: Chat
    event: Event
    now: datetime
    rng: Generator
    records: list[Record] = field(default_factory=list)
    stale: list[AnyCard] = field(default_factory=list)  # to redraw
    questions: dict[str, Question] = field(default_factory=dict)  # by person
    for_day: date | None = None  # a late post's, which may be yesterday
    _change: Changed | None = None

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.event.at)

    @property
    def person(self) -> str:
        return self.event.at.person

    @property
    def profile(self) -> Profile:
        if self.event.profile is None:
            raise NeedsProfile
        return self.event.profile

    @property
    def stamp(self) -> int:
        return int(self.now.timestamp())

    @property
    def sent(self) -> datetime:
        sent = datetime.fromtimestamp(self.event.sent or self.now.timestamp(), UTC)
        return sent if self.now - OLDEST < sent < self.now else self.now

    @property
    def day(self) -> date:
        """The day on which the event was sent, which is what its "today" means."""
        return self.for_day or local_day(self.chat.settings, self.sent)

    @property
    def today(self) -> date:
        return self.for_day or local_day(self.chat.settings, self.now)

    def new_id(self, taken: Container[str]) -> str:
        """Random, so that a button from one chat means nothing in another."""
        while (id := self.rng.bytes(4).hex()) in taken:
            pass
        return id

    def begin(self, deed: Deed, *about: str) -> None:
        """What is recorded from here on is one change, which can be undone. It may be nothing."""
        id = self.new_id(self.chat.changes)
        self._change = Changed(id, self.stamp, deed, about[:10], len(about), self.person)

    def record(self, *records: Record) -> None:
        for record in records:
            if self.event.anonymous and _is_personal(record, self.person):
                raise Refusal(
                    _(
                        "I can't tell who sent an anonymous message, so that did not count. "
                        "Use the buttons, or send it as yourself."
                    )
                )
            if self._change and isinstance(record, Undoable):
                if self._change.id not in self.chat.changes:
                    self.record(self._change)
                record = replace(record, change=self._change.id)
            self.chat.apply(record)
            self.records.append(record)

    def configure(self, changes: Configured) -> None:
        if self.chat.settings.after(changes) != self.chat.settings:
            self.record(changes)

    def keep(self, place: Place) -> None:
        """Record a new place, or whatever has changed about a known one."""
        old = self.chat.places.get(place.id)
        if place != old:
            self.record(amendment(old, place) if old else place)

    def deal(self, subject: Picked | Ate | Suggested | Poured | Ballot | RollCall | Tour) -> None:
        if isinstance(subject, Picked | Ate):  # it ends any vote
            self.stale += [c for c in self.chat.boards_on(subject.day) if isinstance(c.of, Ballot)]
        self.record(subject)
        self.show(self.chat.cards[subject.card])

    def show(self, card: AnyCard) -> None:
        self.record(Owed(card.id, self.stamp, self.outcome.to.topic, isinstance(self.event, Tick)))
        self.outcome.posts.append(Post(card.id, self.outcome.to.topic))

    def replace(self, replaced: Replaced) -> None:
        self.record(replaced)
        self.stale.append(self.chat.cards[replaced.card])

    def say(self, text: str, title: str = "", buttons: Buttons = ()) -> None:
        """If the turn has changed anything, this confirms it, and offers to undo it."""
        self.outcome.answers.append(Message(text, title, buttons=buttons + self._undo_rows()))

    def aside(self, text: str, buttons: Buttons = ()) -> None:
        """For the person alone, as far as the platform allows."""
        if isinstance(self.event, Pressed) and self.event.toasts and not buttons:
            self.outcome.toast = text
        else:
            self.outcome.answers.append(
                Message(text, buttons=buttons + self._undo_rows(), aside=True)
            )

    def _undo_rows(self) -> Buttons:
        made = self._change and self._change.id in self.chat.changes
        return (undo_row(self._change.id),) if self._change and made else ()


def _is_personal(record: Record, person: str) -> bool:
    if isinstance(record, Rated):
        return record.value is not None or bool(record.wishes)
    return isinstance(record, Forgot) or getattr(record, "rater", None) == person


def undo_row(change: str) -> tuple[Button, ...]:
    return (Button(_("Undo"), Undo(change)),)
