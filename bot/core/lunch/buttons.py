"""The buttons of a lunch's card, and of a vote."""

from dataclasses import dataclass

from bot.core.saying.buttons import Action, OnCard
from bot.core.saying.screens import Screen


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


class StartVote(Action):
    verb = "poll"


class ImIn(OnCard):
    verb = "in"


class More(OnCard):
    verb = "more"


class HadItLately(OnCard):
    verb = "lately"


class NotAFan(OnCard):
    verb = "dislike"


@dataclass(frozen=True)
class WhereTo(Screen):
    verb = "where"
    page: int = 0


@dataclass(frozen=True)
class GoTo(Action):
    verb = "goto"
    place: str


class TooFar(OnCard):
    verb = "far"


class TooDear(OnCard):
    verb = "dear"
