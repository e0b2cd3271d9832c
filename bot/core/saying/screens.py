"""The screens, and the buttons that several features put on them.

A screen is a message that changes in place, for one person. A button that is a `Screen` opens one
and changes nothing, so it is the only kind that a link may carry.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.core.saying.buttons import Action, PickNow
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Buttons


class Screen(Action):
    pass


class Menu(Screen):
    verb = "menu"


class MyLunch(Screen):
    verb = "me"


class MyDiet(Screen):
    verb = "diet"


@dataclass(frozen=True)
class MyPlaces(Screen):
    verb = "mine"
    page: int = 0


class MyFavourites(Screen):
    verb = "best"


@dataclass(frozen=True)
class TeamSettings(Screen):
    verb = "team"
    part: str | None = None  # the one setting that it shows
    page: int = 0


@dataclass(frozen=True)
class TeamPlaces(Screen):
    verb = "places"
    page: int = 0


Tab = Literal["tags", "has", "free"]


@dataclass(frozen=True)
class OnePlace(Screen):
    verb = "place"
    place: str
    tab: Tab = "tags"


@dataclass(frozen=True)
class SetTo(Action):
    """Changes a setting of the team's."""

    verb = "set"
    part: str
    value: str


@dataclass(frozen=True)
class Mark(Action):
    """Someone says whether they can eat at a place."""

    verb = "mark"
    place: str
    suits: bool | None  # None takes the mark away
    page: int | None = None  # of their places, if it is pressed there


@dataclass(frozen=True)
class Remind(Action):
    verb = "remind"
    on: bool


def my_lunch() -> Button:
    return Button(_("My lunch"), MyLunch())


def team_settings() -> Button:
    return Button(_("Team settings"), TeamSettings())


def pick_now() -> Button:
    return Button(_("Pick now"), PickNow())


def diet_and_allergies() -> Button:
    return Button(_("Diet and allergies"), MyDiet())


def check_the_places() -> Button:
    return Button(_("Check the places"), MyPlaces())


def rate_from_memory() -> Button:
    return Button(_("Rate the ones you know"), MyPlaces())


def back(to: Screen) -> Button:
    return Button("‹ " + _("Back"), to)


def ticked(label: str, action: Action, on: bool) -> Button:
    """A button that shows its state. Its action names the state that it asks for."""
    return Button(f"✓ {label}" if on else label, action)


def in_rows(buttons: Sequence[Button], width: int) -> Buttons:
    return tuple(tuple(buttons[i : i + width]) for i in range(0, len(buttons), width))


def choices(part: str, labels: dict[str, str], chosen: str, width: int) -> Buttons:
    """For one of the team's settings. The labels are by value."""
    buttons = [ticked(label, SetTo(part, v), v == chosen) for v, label in labels.items()]
    return in_rows(buttons, width)
