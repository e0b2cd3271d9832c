"""The buttons of a lunch's card, and of a vote."""

from dataclasses import dataclass

from bot.core.saying.buttons import OnCard


class AnotherPick(OnCard):
    verb = "another"


class ClosedToday(OnCard):
    verb = "shut"


class AteElsewhere(OnCard):
    verb = "elsewhere"


@dataclass(frozen=True)
class AteAt(OnCard):
    verb = "ate"
    place: str


class NobodyWent(OnCard):
    verb = "nobody"


@dataclass(frozen=True)
class VoteFor(OnCard):
    verb = "vote"
    place: str


class Go(OnCard):
    verb = "go"
