"""The result of a turn: what is left to do once its records are stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from bot.core.conversation.events import Address, Event, MapAnswered, Position
from bot.core.saying.messages import Message

# For the outbox


@dataclass(frozen=True)
class Answer:
    to: Address
    message: Message
    scheduled: bool = False  # it goes ahead of any answers that are waiting
    fleeting: bool = False  # it is removed once it is stale


@dataclass(frozen=True)
class Retract:
    """A person's question has closed, so any fleeting message to them is to go."""

    at: Address
    dismissed: str = ""  # a message that is going already


@dataclass(frozen=True)
class Redraw:
    chat: str
    card: str
    messages: tuple[str, ...]  # those that show it, oldest first
    shown: Message
    at_once: bool = False  # someone is waiting for it, as for the next page


@dataclass(frozen=True)
class Due:
    """A card that the chat is owed."""

    card: str
    scheduled: bool
    untried: bool  # this very turn made it owed, so no process has sent it yet


@dataclass(frozen=True)
class Agenda:
    """All that a chat is owed, now and next. It follows from the records alone."""

    chat: str
    cards: tuple[Due, ...] = ()
    next_post: datetime | None = None
    next_reminder: datetime | None = None
    members: frozenset[str] | None = None  # None if the bot does not serve the chat

    @property
    def next_tick(self) -> datetime | None:
        return min(filter(None, [self.next_post, self.next_reminder]), default=None)


@dataclass(frozen=True)
class Send:
    """The reply to `Sending`: a card that has just passed the gate."""

    to: Address
    message: Message


@dataclass(frozen=True)
class FollowUp:
    event: Event


@dataclass(frozen=True)
class SearchMap:
    centre: Position
    metres: int
    answer: MapAnswered  # to be played once what was found is put in it


@dataclass(frozen=True)
class Readback:
    """A card whose replies and reactions are to be read from the platform."""

    card: str
    messages: tuple[str, ...]
    known: int  # ratings on record now


# For whoever brought the event


@dataclass(frozen=True)
class Toast:
    text: str
    alert: bool = False  # it must not be missed


@dataclass(frozen=True)
class Link:
    """Take the person to their private chat, where this screen is to open."""

    data: str


@dataclass(frozen=True)
class Forward:
    """The event was meant for one of the person's teams."""

    event: Event


@dataclass(frozen=True)
class Dismiss:
    """The message whose button was pressed has served its purpose."""


@dataclass(frozen=True)
class Ignored:
    """The event was not meant for the bot."""

    language: str


@dataclass(frozen=True)
class Refused:
    pass


@dataclass(frozen=True)
class Asked:
    options: tuple[str, ...]


@dataclass(frozen=True)
class TurnedAway:
    """The chat was never let in."""


@dataclass(frozen=True)
class Failed:
    error: Exception  # why it is not known to be stored


Effect = (
    Answer | Retract | Redraw | Agenda | Send | FollowUp | SearchMap | Readback
    | Toast | Link | Forward | Dismiss | Ignored | Refused | Asked | TurnedAway | Failed
)  # fmt: skip
E = TypeVar("E", bound=Effect)


def every(kind: type[E], effects: Iterable[Effect]) -> list[E]:
    return [effect for effect in effects if isinstance(effect, kind)]


def last(kind: type[E], effects: Iterable[Effect]) -> E | None:
    return next(reversed(every(kind, effects)), None)
