"""Everything that can happen to a chat. Nothing else changes one."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.core.saying.messages import Message
from bot.core.state.details import Position as Position
from bot.core.state.records import Ruled


@dataclass(frozen=True)
class Address:
    """Where something happened, and so where its answer goes."""

    chat: str  # "platform:id"
    person: str = ""
    topic: str = ""  # a lasting part of the chat, in which cards are posted too
    thread: str = ""  # a side conversation, in which only answers go
    handle: str = ""  # whatever the adapter needs to answer this one person
    view: str = ""  # if set, answers go to the person in private, in place of this screen

    @property
    def is_in_place(self) -> bool:
        """Whether an answer replaces a screen that is showing."""
        return self.view not in ("", NEW_VIEW)


NEW_VIEW = "new"  # in private, and in no screen's place. Any other view is an adapter's own name


@dataclass(frozen=True)
class Team:
    chat: str
    name: str


@dataclass(frozen=True)
class Profile:
    """What a platform knows of a person. It is in no record."""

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


@dataclass(frozen=True)
class Pin:
    position: Position
    name: str = ""  # if it marks a named spot


@dataclass(frozen=True, kw_only=True)
class Event:
    at: Address
    key: str = ""  # the same in every delivery of this event
    sent: float | None = None  # by the platform's clock, if it says
    private: bool = False
    discreet: bool = False  # an aside reaches its person alone, even in a group
    anonymous: bool = False  # its person is a chat or a channel that someone speaks as
    bot: str = ""  # the bot's name there, where a stranger needs it
    profile: Profile | None = None  # None until the platform is asked
    member: bool | None = None  # whether the platform finds its person in the chat, if it can say
    teams: tuple[Team, ...] | None = ()  # those of a private chat's person; None until looked up


# From people


@dataclass(frozen=True, kw_only=True)
class Response(Event):
    """It may be about another message."""

    about: str = ""
    copy_of: str | None = (
        None  # the stray card that it is, if any; None until the platform is asked
    )


@dataclass(frozen=True, kw_only=True)
class Said(Response):
    """A message. Deleting one is editing it to nothing."""

    text: str
    message: str = ""
    rank: int | None = None  # later messages in a chat have higher ranks; an edit keeps its own
    about_ours: bool = True  # unless the platform says that someone else wrote what it replies to
    about_buttons: tuple[str, ...] | None = None  # that one's data, if the platform shows it
    file: Attachment | None = None
    pin: Pin | None = None
    edited: bool = False
    addressed: bool = False  # it names the bot, so a command needs no slash


@dataclass(frozen=True, kw_only=True)
class Pressed(Event):
    data: str  # the button's
    message: str = ""
    toasts: bool = False  # a few words can be flashed at the person without a message


@dataclass(frozen=True, kw_only=True)
class Opened(Event):
    """Someone asks for a screen. It may come from a link, which anyone could have made."""

    data: str  # that of a button which opens it


@dataclass(frozen=True, kw_only=True)
class Shared(Event):
    """Someone brings the diet of their private chat to a team."""

    rules: tuple[Ruled, ...]


@dataclass(frozen=True, kw_only=True)
class Reacted(Response):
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
    known: int  # ratings that were on record before the reading began
    found: tuple[Said | Reacted, ...]
    partial: bool = False


# From the map server


@dataclass(frozen=True)
class MapPlace:
    id: str  # such as node/42
    position: Position
    tags: dict[str, str]  # OpenStreetMap's own


class MapFault(Enum):
    BUSY = auto()
    SLOW = auto()
    UNREACHABLE = auto()
    REFUSED = auto()
    PARTIAL = auto()
    HUGE = auto()
    NONSENSE = auto()


@dataclass(frozen=True, kw_only=True)
class MapAnswered(Event):
    minutes: int  # the walk that was asked for
    places: tuple[MapPlace, ...] = ()
    fault: MapFault | None = None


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
    """The process has started, and the last one may have left a tally unshown."""


@dataclass(frozen=True, kw_only=True)
class Sending(Event):
    """The outbox asks for a card to send now, if the chat is still owed it."""

    card: str
    attempt: str  # a new name for each send that may make another copy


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
    attempt: str


@dataclass(frozen=True, kw_only=True)
class GaveUp(Event):
    """Sending a card again would be refused again, or would make too many copies."""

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


# The core does no I/O. It raises one of these, which undoes the turn, and is given the event again
# with the answer in it.


class NeedsAnswer(Exception):
    pass


class NeedsProfile(NeedsAnswer):
    pass


class NeedsTeams(NeedsAnswer):
    def __init__(self, person: str) -> None:
        self.person = person


class NeedsFile(NeedsAnswer):
    pass


class NeedsIdentifying(NeedsAnswer):
    """The message that the event is about may be a copy of one of these cards."""

    def __init__(self, suspects: dict[str, Message]) -> None:
        self.suspects = suspects
