"""What a button does, and the data that carries it: a verb and its fields, between bars.

Buttons stay in a chat for years, so a verb and its fields never change. Telegram allows 64 bytes.
"""

from dataclasses import astuple, dataclass
from typing import ClassVar, get_args

import msgspec


@dataclass(frozen=True)
class OnCard:
    card: str


class ThumbUp(OnCard):
    verb: ClassVar = "up"


class ThumbDown(OnCard):
    verb: ClassVar = "down"


@dataclass(frozen=True)
class Clarify(OnCard):
    """An answer to "Is that your score?"."""

    verb: ClassVar = "is"
    score: float | None  # None if it was no rating
    asked: str  # a digest of the person who may answer
    source: str  # their reply


@dataclass(frozen=True)
class ClarifyThumb(OnCard):
    verb: ClassVar = "was"
    up: bool
    asked: str
    source: str


class AnotherPick(OnCard):
    verb: ClassVar = "another"


class ClosedToday(OnCard):
    verb: ClassVar = "shut"


class AteElsewhere(OnCard):
    verb: ClassVar = "elsewhere"


@dataclass(frozen=True)
class AteAt(OnCard):
    verb: ClassVar = "ate"
    place: str


class NobodyWent(OnCard):
    verb: ClassVar = "nobody"


@dataclass(frozen=True)
class VoteFor(OnCard):
    verb: ClassVar = "vote"
    place: str


class Go(OnCard):
    verb: ClassVar = "go"


@dataclass(frozen=True)
class Attend(OnCard):
    verb: ClassVar = "attend"
    present: bool


@dataclass(frozen=True)
class Opine(OnCard):
    verb: ClassVar = "opine"
    place: str
    up: bool


@dataclass(frozen=True)
class TurnTo(OnCard):
    verb: ClassVar = "page"
    page: int


@dataclass(frozen=True)
class StartTour:
    verb: ClassVar = "tour"


@dataclass(frozen=True)
class WishFor(OnCard):
    verb: ClassVar = "wish"
    ingredient: int  # its place on the card
    direction: int


class AnotherMix(OnCard):
    verb: ClassVar = "skip"


@dataclass(frozen=True)
class Undo:
    verb: ClassVar = "undo"
    change: str


@dataclass(frozen=True)
class Choose:
    verb: ClassVar = "choose"
    question: str
    option: int | None  # None cancels


Action = (
    ThumbUp | ThumbDown | Clarify | ClarifyThumb | AnotherPick | ClosedToday | AteElsewhere
    | AteAt | NobodyWent | VoteFor | Go | Attend | Opine | TurnTo | StartTour
    | AnotherMix | WishFor | Undo | Choose
)  # fmt: skip
_BY_VERB = {kind.verb: kind for kind in get_args(Action)}


def write(action: Action) -> str:
    def cell(value: object) -> str:
        return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)

    return "|".join([action.verb, *map(cell, astuple(action))])


def read(data: str) -> Action | None:
    """None for data that no button of ours carries."""
    verb, *cells = data.split("|")
    try:
        kind = _BY_VERB[verb]
        fields = dict(zip(kind.__match_args__, (cell or None for cell in cells), strict=True))
        action: Action = msgspec.convert(fields, kind, strict=False)
    except (KeyError, ValueError):
        return None
    return action
