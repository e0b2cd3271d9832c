"""The buttons of a drink's card, and of a recipe."""

from dataclasses import dataclass

from bot.core.saying.buttons import Action, OnCard


class AnotherMix(OnCard):
    verb = "skip"


@dataclass(frozen=True)
class WishFor(OnCard):
    verb = "wish"
    ingredient: int  # its place on the card
    direction: int


@dataclass(frozen=True)
class Widen(OnCard):
    verb = "widen"
    ingredient: int
    direction: int


@dataclass(frozen=True)
class Tune(Action):
    verb = "tune"
    recipe: str  # a digest of its name
    ingredient: str  # likewise
    tuned: int  # 1 to tune it, 0 to hold it
