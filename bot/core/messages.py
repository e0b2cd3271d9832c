"""What the core says. All text is literal: adapters escape it and add the styling."""

from dataclasses import dataclass

from bot.core.pictures import Picture

NO_DOWNLOAD = "I could not fetch that file, so nothing was added. Please send it again."


class Refusal(Exception):
    """A request that can't be met, in words for the person who made it."""


@dataclass(frozen=True)
class Button:
    label: str
    data: str  # a verb and its arguments, separated by "|"; at most 64 bytes


Buttons = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Message:
    text: str = ""
    title: str = ""
    link: str = ""
    buttons: Buttons = ()
    file: File | None = None
    picture: Picture | None = None  # drawn into `file` on its way out
    aside: bool = False  # concerns only the person who asked
