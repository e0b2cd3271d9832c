"""Everything that can happen to a chat. Nothing else changes one."""

from dataclasses import dataclass

from bot.core.saying.buttons import Action
from bot.core.saying.messages import Message


@dataclass(frozen=True)
class Address:
    """Where something happened, and so where its answer goes."""

    chat: str  # "platform:id"
    person: str = ""
    topic: str = ""  # a lasting part of the chat, in which cards are posted too
    thread: str = ""  # a side conversation, in which only answers go
    handle: str = ""  # whatever the adapter needs to answer this one person


@dataclass(frozen=True)
class Profile:
    """What a platform knows of a person. It is never stored."""

    zone: str = ""
    locale: str = ""
    is_bot: bool = False


@dataclass(frozen=True)
class Attachment:
    handle: str  # whatever the adapter needs to fetch it
    size: int  # as the platform states it
    quoted: bool = False  # it came with the message that this one replies to
    data: bytes | None = None  # once fetched
    answers: tuple[tuple[None, str], ...] = ()  # given beforehand, to whatever is asked about it


@dataclass(frozen=True, kw_only=True)
class Event:
    at: Address
    key: str = ""  # the same in every delivery of this event
    sent: float | None = None  # by the platform's clock, if it says
    private: bool = False
    anonymous: bool = False  # its person is a chat or a channel that someone speaks as
    bot: str = ""  # the bot's name there, where a stranger needs it
    profile: Profile | None = None  # None until the platform is asked


# From people


@dataclass(frozen=True, kw_only=True)
class Said(Event):
    """A message. Deleting one is editing it to nothing."""

    text: str
    message: str = ""
    rank: int | None = None  # later messages in a chat have higher ranks; an edit keeps its own
    about: str = ""  # the message that it replies to
    about_ours: bool = True  # unless the platform says that someone else wrote that one
    about_buttons: tuple[Action, ...] | None = None  # that one's, if the platform shows them
    file: Attachment | None = None
    edited: bool = False
    addressed: bool = False  # it names the bot, so a command needs no slash


@dataclass(frozen=True, kw_only=True)
class Pressed(Event):
    action: Action | None  # None if the button is none of ours
    message: str = ""
    toasts: bool = False  # a few words can be flashed at the person without a message


@dataclass(frozen=True, kw_only=True)
class Reacted(Event):
    about: str
    added: tuple[str, ...] = ()  # emoji, as characters or :codes:
    removed: tuple[str, ...] = ()


# From platforms


@dataclass(frozen=True, kw_only=True)
class Joined(Event):
    code: str = ""  # what was given as the invite code
    invited: bool = False  # it is the right one
    too_many: bool = False  # it is, but enough chats have come in today


@dataclass(frozen=True, kw_only=True)
class Left(Event):
    pass


@dataclass(frozen=True, kw_only=True)
class MembersChanged(Event):
    gone: tuple[str, ...] = ()
    come: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Renumbered(Event):
    to: str  # the chat's new id


@dataclass(frozen=True, kw_only=True)
class Reconnected(Event):
    """Events may have been lost since the last connection."""


@dataclass(frozen=True, kw_only=True)
class Reread(Event):
    """Every reply and reaction that a card has now, read back after an outage."""

    card: str
    votes: int  # that were on record before the reading began
    found: tuple[Said | Reacted, ...]
    partial: bool = False


# From the bot's owner


@dataclass(frozen=True, kw_only=True)
class Barring(Event):
    barred: bool


@dataclass(frozen=True, kw_only=True)
class Forgetting(Event):
    """Erase a person, as their own `forget me` would."""


ByOwner = Barring | Forgetting


# From the bot itself


@dataclass(frozen=True, kw_only=True)
class Uninvited(Event):
    """The bot was added to a chat a moment ago, and no invite code may have followed."""


@dataclass(frozen=True, kw_only=True)
class Tick(Event):
    """The scheduler asks whether a post is due."""


@dataclass(frozen=True, kw_only=True)
class Resumed(Event):
    """The process has started, and the last one may have left work undone."""


@dataclass(frozen=True, kw_only=True)
class Sending(Event):
    """The courier asks for a card to send now, if the chat is still owed it."""

    card: str
    counted: bool  # this send is on record already


@dataclass(frozen=True, kw_only=True)
class Delivered(Event):
    card: str
    message: str
    rank: int | None = None
    shown: Message


@dataclass(frozen=True, kw_only=True)
class Undelivered(Event):
    """A send surely did not arrive."""

    card: str


@dataclass(frozen=True, kw_only=True)
class Erased(Event):
    """A person's `forget me` has reached every file."""

    ratings: int


@dataclass(frozen=True, kw_only=True)
class Overloaded(Event):
    """A person's request was turned away."""

    too_fast: bool  # they sent too many; otherwise the chat has too many waiting


@dataclass(frozen=True, kw_only=True)
class Unfetched(Event):
    """A person's file could not be fetched."""


# The core does no I/O. It raises one of these before it changes anything, and is given the event
# again with the answer in it.


class NeedsProfile(Exception):
    pass


class NeedsFile(Exception):
    pass
