"""What a chat keeps about a person, besides their rules and ratings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.core.state.records import Departed, Going, Notified, Place, Preferred, Ruled


class Mark(NamedTuple):
    """Whether someone can eat at a place, and what was known when they said so."""

    suits: bool
    tags: tuple[str, ...]  # the place's
    rules: frozenset[tuple[str, str]]  # each kind and tag of their own

    @classmethod
    def of(cls, suits: bool, place: Place, rules: Iterable[Ruled]) -> "Mark":
        return cls(suits, place.tags, frozenset((r.kind, tag) for r in rules for tag in r.tags))


@dataclass
class Person:
    """Their choices, which can be undone."""

    marks: dict[str, Mark] = field(default_factory=dict)  # by place
    going: dict[date, int] = field(default_factory=dict)  # when they said so
    checked_only: bool = False
    reminders: bool = True

    def apply(self, record: Going | Preferred) -> None:
        match record:
            case Going(going=True):
                self.going[record.day] = record.at
            case Going():
                self.going.pop(record.day, None)
            case Preferred(checked_only=bool(chosen)):
                self.checked_only = chosen
            case Preferred(reminders=bool(chosen)):
                self.reminders = chosen

    def follow_merge(self, gone: str, kept: str) -> None:
        """The place that remains was not the one that they checked, so only a refusal carries."""
        if (mark := self.marks.pop(gone, None)) and not mark.suits:
            self.marks[kept] = mark


@dataclass
class Roster:
    """Who has come and gone, and what each has been told in private."""

    met: set[str] = field(default_factory=set)  # they have shown that they are members
    departed: set[str] = field(default_factory=set)
    notified: set[Notified] = field(default_factory=set)
    _left_behind: dict[str, set[str]] = field(default_factory=dict)  # by platform

    def apply(self, record: Departed | Notified) -> None:
        if isinstance(record, Notified):
            self.notified.add(record)
        elif record.gone:
            self.departed.add(record.rater)
        else:
            self.departed.discard(record.rater)
            self.met.add(record.rater)

    def relocate(self, members: set[str], left: str, joined: str) -> None:
        """An id means a person on one platform only, so the people stay behind until a return."""
        self._left_behind[left] = members
        self.departed = (self.departed | members) - self._left_behind.pop(joined, set())

    def forget(self, person: str) -> None:
        for people in (self.met, self.departed, *self._left_behind.values()):
            people.discard(person)
        self.notified = {each for each in self.notified if each.rater != person}
