"""What adapters tell the core."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Address:
    """Where something happened, and so where its answer goes."""

    chat: str  # "platform:id"
    person: str = ""
    topic: str = ""  # a lasting part of the chat, in which cards are posted too
    thread: str = ""  # a side conversation, in which only answers go
    handle: str = ""  # whatever the adapter needs to answer this one person


@dataclass(frozen=True, kw_only=True)
class Event:
    at: Address
    key: str = ""  # the same in every delivery of this event
    private: bool = False
    zone: str = ""  # the person's time zone, where the platform knows it


@dataclass(frozen=True, kw_only=True)
class Said(Event):
    """A message. Deleting one is editing it to nothing."""

    text: str
    message: str = ""
    about: str = ""  # the message that it replies to
    about_button: str = ""  # its first button's data; "-" if it has none, and empty if unknown
    edited: bool = False
    addressed: bool = False  # it names the bot, so a command needs no slash


@dataclass(frozen=True, kw_only=True)
class Pressed(Event):
    data: str
    message: str = ""
    toasts: bool = False  # a few words can be flashed at the person without a message


@dataclass(frozen=True, kw_only=True)
class Reacted(Event):
    about: str
    added: tuple[str, ...] = ()  # emoji, as characters or :codes:
    removed: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Reread(Event):
    """Every reply and reaction that a card has now, read back after an outage."""

    card: str
    found: tuple[Said | Reacted, ...]


@dataclass(frozen=True, kw_only=True)
class Uploaded(Event):
    data: bytes
    size: int = 0  # as the platform states it; a file over the limit is not fetched


@dataclass(frozen=True, kw_only=True)
class Joined(Event):
    invited: bool = False  # through the secret link


@dataclass(frozen=True, kw_only=True)
class Left(Event):
    pass


@dataclass(frozen=True, kw_only=True)
class Tick(Event):
    """The scheduler asks whether a post is due."""
