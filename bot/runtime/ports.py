"""All that passes between an adapter and the bot: `Inbox` in, `Platform` and `MapServer` out."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.core.conversation.effects import Ignored
from bot.core.conversation.events import (
    Address,
    Attachment,
    Event,
    MapFault,
    MapPlace,
    Position,
    Profile,
    Reacted,
    Said,
)
from bot.core.saying.messages import Message


@dataclass(frozen=True)
class Receipt:
    """What became of an event, as far as its acknowledgement needs to know."""

    ignored: Ignored | None = None  # if it was not meant for the bot
    unsaved: bool = False  # the store refused it, so the platform should bring it again
    toast: str = ""
    alert: bool = False  # the toast says that it was not done
    dismiss: bool = False  # the message whose button was pressed has served its purpose
    link: str = ""  # the data of a screen, which is to open in the person's private chat


class Received(NamedTuple):
    event: Event
    receipt: asyncio.Future[Receipt]


class Inbox(Protocol):
    def receive(self, event: Event) -> asyncio.Future[Receipt]:
        """Queue an event behind its chat's others. The result comes once it is stored."""

    def opens_a_screen(self, event: Event) -> bool:
        """For a platform on which a screen must be opened before its content is known."""

    def secure(self, batch: Sequence[Received]) -> asyncio.Event:
        """Park whichever of these are not stored within a moment. It is set once all are safe."""

    async def resume_parked(self) -> None:
        """Receive again the events that an earlier process left parked."""

    async def take_over_parked(self) -> None:
        """The same a little later, for what an overlapping process parks on its way out."""

    async def catch_up(self, platform: str) -> None:
        """Read back the latest cards' ratings, after an outage that may have lost some."""

    async def idle(self) -> None:
        """Wait until everything has been answered."""


class Sent(NamedTuple):
    message: str
    rank: int | None = None  # as in `Said`


class Platform(Protocol):
    """A call that fails raises a `SendError`."""

    name: str  # how its chat ids begin
    edit_gap: float  # seconds between redraws in one chat; 0 if it can't change what it has shown
    patient: bool = False  # its events are parked, so each can be retried until it is stored
    messages_a_second: int | None = None  # over all its chats
    shared: bool  # people other than the owner can reach it

    def lists(self, chat: str) -> bool:
        """Whether the owner lets this chat in without an invitation."""

    async def send(self, to: Address, message: Message) -> Sent:
        """With a view, it goes to the person alone, and its buttons still act on the chat."""
        ...

    async def edit(self, chat: str, id: str, message: Message) -> None: ...

    # An adapter needs only those of the rest that its events call for.

    def messages_a_minute(self, chat: str) -> int | None:
        """The most sends and edits that a chat takes, if they are counted by the minute."""
        return None

    async def delete(self, chat: str, id: str) -> None:
        """For a platform on which everyone sees an aside."""
        raise SendError("it removes no messages")

    async def profile(self, at: Address) -> Profile:
        return Profile()

    async def name_of(self, chat: str, person: str) -> str:
        """What the chat's other members know them as; nothing if it has none, or can't say."""
        return ""

    async def title_of(self, chat: str) -> str:
        """A group's name; nothing for a private chat, or if it can't say."""
        return ""

    def is_private(self, chat: str) -> bool:
        return False

    async def is_member(self, chat: str, person: str) -> bool | None:
        """At this moment. None if it can't say."""
        return None

    async def chats_of(self, person: str) -> set[str] | None:
        """The groups that they share with the bot. None if it can't list them."""
        return None

    async def fetch(self, file: Attachment) -> bytes:
        raise SendError("it has no files")

    async def is_copy(self, chat: str, id: str, card: Message) -> bool:
        """Whether this message is that card, sent by us with no answer."""
        return False

    async def read_back(self, chat: str, id: str) -> list[Said | Reacted]:
        """Every reply and reaction that a message has now."""
        raise SendError("it has no history")


class MapServer(Protocol):
    async def search(self, centre: Position, metres: int) -> tuple[MapPlace, ...]:
        """The places to eat within that distance, or `MapError`."""


class MapError(Exception):
    def __init__(self, fault: MapFault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class SendError(Exception):
    """The platform refused, and would refuse again."""


class Unsent(SendError):
    """It surely did not arrive, and may later."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Unsure(SendError):
    """It may have arrived."""


class Gone(SendError):
    """The bot can no longer post in this chat."""


class Moved(SendError):
    def __init__(self, to: str) -> None:
        super().__init__(f"now {to}")
        self.to = to
