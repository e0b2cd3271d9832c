"""What keeps a place from being picked on a given day. None of it ever gives way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import reduce
from typing import NamedTuple, Self

from bot.core.places.closures import is_closed
from bot.core.places.hours import is_shut_at_lunch
from bot.core.rules.caps import Caps
from bot.core.rules.diets import Fit, fit
from bot.core.saying.language import _
from bot.core.saying.wording import commas
from bot.core.state.attendance import who_is_in
from bot.core.state.chat import Chat
from bot.core.state.due import is_holiday
from bot.core.state.people import Person
from bot.core.state.records import Place, Ruled, Unruled, Why
from bot.core.state.setup import Settings, rules_after


class Obstacle(NamedTuple):
    why: Why
    tags: tuple[str, ...] = ()


class Filter(NamedTuple):
    need: tuple[str, ...]
    avoid: tuple[str, ...]

    @classmethod
    def of(cls, rules: Iterable[Ruled]) -> Self:
        tags: dict[str, dict[str, None]] = {"need": {}, "avoid": {}}
        for rule in rules:
            tags.get(rule.kind, {}).update(dict.fromkeys(rule.tags))
        return cls(tuple(tags["need"]), tuple(tags["avoid"]))

    def breach(self, place: Place) -> Obstacle | None:
        """As the chat's rules: what is needed must be tagged."""
        if missing := tuple(t for t in self.need if fit("need", t, place.tags) is not Fit.SUITS):
            return Obstacle("untagged", missing)
        if present := tuple(t for t in self.avoid if fit("avoid", t, place.tags) is Fit.CONFLICT):
            return Obstacle("avoided", present)
        return None

    def name(self) -> str:
        need, avoid = commas(self.need), commas(self.avoid)
        if need and avoid:
            return _("Only places tagged {need}, and not {avoid}", need=need, avoid=avoid)
        if need:
            return _("Only places tagged {need}", need=need)
        return avoid and _("No places tagged {avoid}", avoid=avoid)


@dataclass(frozen=True)
class Diet:
    """One person's rules and marks."""

    rules: tuple[tuple[str, str], ...]  # each kind and tag
    person: Person

    @classmethod
    def of(cls, chat: Chat, person: str, day: date) -> Self:
        rules = _on(chat, day, chat.setup.rules.get(person, ()))
        return cls(tuple((r.kind, tag) for r in rules for tag in r.tags), chat.setup.person(person))

    def __bool__(self) -> bool:
        return bool(self.rules or self.person.marks)

    def fit(self, place: Place) -> Fit:
        mark = self.person.marks.get(place.id)
        if mark and not mark.suits:
            return Fit.CONFLICT
        open_rules = (rule for rule in self.rules if not self._is_cleared(place, *rule))
        worst = min((fit(kind, tag, place.tags) for kind, tag in open_rules), default=Fit.SUITS)
        return Fit.CONFLICT if self.person.checked_only and worst < Fit.SUITS else worst

    def _is_cleared(self, place: Place, kind: str, tag: str) -> bool:
        """A mark answers for the rules that they had, until the place gains a conflicting tag."""
        if (mark := self.person.marks.get(place.id)) is None or (kind, tag) not in mark.rules:
            return False
        since = tuple(each for each in place.tags if each not in mark.tags)
        conflicts = fit(kind, tag, since) is Fit.CONFLICT and fit(kind, tag, ()) is not Fit.CONFLICT
        return not conflicts


@dataclass(frozen=True)
class Day:
    day: date
    holiday: bool
    eaters: frozenset[str]
    shared: Filter  # the chat's rules
    caps: Caps
    settings: Settings
    diets: dict[str, Diet]  # of those eaters who have one

    @classmethod
    def of(cls, chat: Chat, day: date, wishes: Sequence[Ruled | Unruled] = ()) -> Self:
        """`wishes` are rules of the chat's that are not on record yet."""
        eaters = who_is_in(chat, day)
        rules = _on(chat, day, reduce(rules_after, wishes, chat.setup.rules.get("", [])))
        shared, caps = Filter.of(rules), Caps.of(rules, chat.setup.office)
        diets = {person: diet for person in sorted(eaters) if (diet := Diet.of(chat, person, day))}
        return cls(
            day,
            is_holiday(chat.settings, day),
            frozenset(eaters),
            shared,
            caps,
            chat.settings,
            diets,
        )

    def obstacle(self, place: Place) -> Obstacle | None:
        """A personal rule is never named, as it would give its owner away."""
        if shared := self.shared_obstacle(place):
            return shared
        return Obstacle("personal") if Fit.CONFLICT in self.fits(place).values() else None

    def shared_obstacle(self, place: Place) -> Obstacle | None:
        if not place.listed:
            return Obstacle("removed")
        if is_closed(place, self.day, holiday=self.holiday):
            return Obstacle("closed")
        if is_shut_at_lunch(place, self.settings, self.day):
            return Obstacle("hours")
        if why := self.caps.breach(place):
            return Obstacle(why)
        return self.shared.breach(place)

    def fits(self, place: Place) -> dict[str, Fit]:
        return {person: diet.fit(place) for person, diet in self.diets.items()}


def _on(chat: Chat, day: date, rules: Iterable[Ruled]) -> list[Ruled]:
    holiday = is_holiday(chat.settings, day)
    return [rule for rule in rules if rule.when.covers(day, holiday=holiday)]
