"""What the core says. All text is literal: adapters escape it and add the styling."""

from dataclasses import dataclass, field

from bot.core.saying.buttons import Action
from bot.core.saying.language import spoken
from bot.core.saying.pictures import Picture


class Refusal(Exception):
    """A request that can't be met, in words for the person who made it."""

    def __init__(self, text: str, ways_out: "Buttons" = ()) -> None:
        super().__init__(text)
        self.ways_out = ways_out


@dataclass(frozen=True)
class Button:
    label: str
    action: Action

    @property
    def data(self) -> str:
        return self.action.data


Buttons = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Section:
    """Some buttons of a screen, under a few words that say what they are for."""

    label: str
    buttons: Buttons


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
    sections: tuple[Section, ...] = ()  # between its text and its buttons
    file: File | None = None
    picture: Picture | None = None  # drawn into `file` on its way out
    aside: bool = False  # concerns only the person who asked
    by: str = ""  # who made the change that it shows; their name is added on its way out
    going: tuple[str, ...] = ()  # people whose names are added likewise
    names_team: bool = False  # the chat's name is added to its title, for a member far from it
    language: str = field(default_factory=spoken)
