"""What a reader returns in place of a value. `bot.core.asking` puts these into words."""

from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Options(Generic[T]):
    """The text may mean any of these, the likeliest first."""

    values: tuple[T, ...]
    text: str = ""  # the part that is in doubt


@dataclass(frozen=True)
class Unread:
    """Part of the text fits nowhere, or gives a value that can't be used."""

    text: str
    why: Enum | None = None  # one of its reader's own reasons
