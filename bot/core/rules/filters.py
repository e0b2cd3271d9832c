"""What keeps a place from being picked on a given day. None of it ever gives way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import reduce
from typing import NamedTuple, Self

from bot.core.places.closures import is_closed
from bot.core.reading.tags import meaning, meanings
from bot.core.saying.language import _
from bot.core.saying.wording import commas
from bot.core.state.attendance import who_is_in
from bot.core.state.chat import Chat
from bot.core.state.due import is_holiday
from bot.core.state.records import Place, Ruled, Unruled, Why
from bot.core.state.setup import rules_after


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
        has = meanings(place.tags) if self.need or self.avoid else ()
        if missing := tuple(tag for tag in self.need if meaning(tag) not in has):
            return Obstacle("untagged", missing)
        if present := tuple(tag for tag in self.avoid if meaning(tag) in has):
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
class Day:
    day: date
    holiday: bool
    eaters: frozenset[str]
    shared: Filter  # the chat's rules
    needed: frozenset[str]  # the meanings that those who are in need, and avoid
    avoided: frozenset[str]

    @classmethod
    def of(cls, chat: Chat, day: date, wishes: Sequence[Ruled | Unruled] = ()) -> Self:
        """`wishes` are rules of the chat's that are not on record yet."""
        holiday, eaters, rules = (
            is_holiday(chat.settings, day),
            who_is_in(chat, day),
            chat.setup.rules,
        )

        def today(rules: Iterable[Ruled]) -> Filter:
            return Filter.of(rule for rule in rules if rule.when.covers(day, holiday=holiday))

        shared = today(reduce(rules_after, wishes, rules.get("", [])))
        personal = today(rule for person in eaters for rule in rules.get(person, ()))
        needed, avoided = (frozenset(map(meaning, tags)) for tags in personal)
        return cls(day, holiday, frozenset(eaters), shared, needed, avoided)

    def obstacle(self, place: Place) -> Obstacle | None:
        """A personal rule is never named, as it would give its owner away."""
        if not place.listed:
            return Obstacle("removed")
        if is_closed(place, self.day, holiday=self.holiday):
            return Obstacle("closed")
        if breach := self.shared.breach(place):
            return breach
        has = meanings(place.tags) if self.needed or self.avoided else frozenset()
        return Obstacle("personal") if self.needed - has or self.avoided & has else None
