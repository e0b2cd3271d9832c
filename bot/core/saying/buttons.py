"""What a button does, and the data that carries it: a verb and its fields, between bars.

Buttons stay in a chat for years, so a verb and its fields never change. Telegram allows 64 bytes.
Each feature declares its own; those here are drawn by several.
"""

from dataclasses import astuple, dataclass, fields
from typing import ClassVar, Self

import msgspec


@dataclass(frozen=True)
class Action:
    verb: ClassVar[str]

    @property
    def data(self) -> str:
        return "|".join([self.verb, *map(_cell, astuple(self))])

    @classmethod
    def read(cls, data: str) -> Self | None:
        """None for data that no such button carries."""
        verb, *cells = data.split("|")
        if verb != cls.verb:
            return None
        try:
            given = zip(fields(cls), cells, strict=True)
            return msgspec.convert({f.name: cell or None for f, cell in given}, cls, strict=False)
        except ValueError:
            return None


def _cell(value: object) -> str:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class OnCard(Action):
    card: str


class ThumbUp(OnCard):
    verb = "up"


class ThumbDown(OnCard):
    verb = "down"


class PickNow(Action):
    verb = "pick"


@dataclass(frozen=True)
class FindNearby(Action):
    verb = "nearby"
    minutes: int = 10
    server: str | None = None  # a digest of the one that its message names, if that names any


@dataclass(frozen=True)
class TurnTo(OnCard):
    verb = "page"
    page: int


@dataclass(frozen=True)
class Undo(Action):
    verb = "undo"
    change: str


@dataclass(frozen=True)
class Choose(Action):
    verb = "choose"
    question: str
    option: int | None  # None cancels
