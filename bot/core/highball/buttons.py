"""The buttons of a drink's card."""

from dataclasses import dataclass

from bot.core.saying.buttons import OnCard


class AnotherMix(OnCard):
    verb = "skip"


@dataclass(frozen=True)
class WishFor(OnCard):
    verb = "wish"
    ingredient: int  # its place on the card
    direction: int
