"""What is stored. A chat is the replay of its records, so these fields are the data format."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from bot.core.ratings import Value


class Configured(NamedTuple):
    changes: Mapping[str, Any]  # fields of `Settings`


class Place(NamedTuple):
    """A place as it now is. It takes over from any earlier record with this id."""

    id: str
    name: str
    link: str = ""
    tags: Sequence[str] = ()
    closed: Sequence[int] = ()  # weekdays; Monday is 0
    shut_on: str = ""  # the date of its last "Closed today"
    listed: bool = True


class Merged(NamedTuple):
    place: str
    into: str


class Defined(NamedTuple):
    recipe: str
    ingredients: Sequence[Mapping[str, Any]]  # fields of `Ingredient`


class Lunch(NamedTuple):
    card: str
    day: str
    place: str
    heading: str
    note: str = ""  # why it was picked; empty when the team chose it
    asks: str = ""  # an earlier card that nobody rated


class Drink(NamedTuple):
    card: str
    day: str
    recipe: str
    mix: Mapping[str, float]  # every ingredient, at the recipe's own size
    scale: float  # how many times that size the card shows
    heading: str
    note: str


class Replaced(NamedTuple):
    card: str
    why: str


class Owed(NamedTuple):
    """A card is to be posted. This also counts its first send, which saves a write."""

    card: str
    at: int
    topic: str = ""


class Tried(NamedTuple):
    """1 before a card is sent again, and -1 after a send that surely did not arrive."""

    card: str
    sends: int


class Posted(NamedTuple):
    card: str
    message: str


class Vote(NamedTuple):
    card: str
    rater: str
    source: str  # the button, reply or reaction that gave it
    value: Value | None  # None withdraws what that source gave
    at: int


class Seen(NamedTuple):
    """Carries the key of an event that changed nothing, so that a redelivery is known."""


Record = (
    Configured | Place | Merged | Defined
    | Lunch | Drink | Replaced | Owed | Tried | Posted | Vote | Seen
)  # fmt: skip
_TYPES = {kind.__name__.lower(): kind for kind in get_args(Record)}


def encode(record: Record, key: str = "") -> dict[str, Any]:
    document = {"type": type(record).__name__.lower(), **record._asdict()}
    return document | {"key": key} if key else document


def decode(document: Mapping[str, Any]) -> Record:
    kind = _TYPES[document["type"]]
    record: Record = kind._make(map(document.__getitem__, kind._fields))
    return record
