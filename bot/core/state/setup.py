"""What a team has set up: its settings, places and recipes."""

import dataclasses
import datetime as dt
from collections.abc import Container, Iterable
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.core.state.details import Position
from bot.core.state.people import Mark, Person
from bot.core.state.recipe import BUILT_IN, DEFAULT_RECIPE, Recipe
from bot.core.state.records import (
    Amended,
    Configured,
    Defined,
    Filed,
    Going,
    Located,
    LunchModelName,
    Marked,
    Meant,
    Merged,
    MixModelName,
    Place,
    Preferred,
    Ranged,
    Rested,
    Ruled,
    SetupRecord,
    Sized,
    Unruled,
    Wish,
)
from bot.core.state.when import EVERY_DAY, Weekdays

T = TypeVar("T")

NOT_PAUSED, FOREVER = dt.date.min, dt.date.max
MOST_FORMER_NAMES = 10


class Settings(Struct, frozen=True):
    language: str = "en"
    time: dt.time = dt.time(12)
    days: Weekdays = (0, 1, 2, 3, 4)
    zone: str = "UTC"
    zone_is_guessed: bool = False  # so there are no scheduled posts yet
    holidays: str = ""  # a country, or a country and a region: "DE-BY"
    paused_from: dt.date = dt.date.min
    paused_until: dt.date = NOT_PAUSED  # the first date with a post again
    topic: str = ""  # where scheduled posts go
    variety: int = 1
    at_most_half: bool = False  # of the places that fit are rested, whatever the variety
    lunch_model: LunchModelName = "team"
    mix_model: MixModelName = "team"
    recipe: str = DEFAULT_RECIPE

    def after(self, record: Configured) -> Self:
        """A zone or a variety that someone has chosen is taken as it is."""
        chosen = {"zone_is_guessed": record.zone, "at_most_half": record.variety}
        ended = {field: False for field, value in chosen.items() if value is not None}
        return replace(self, **ended | _given(record, self.__struct_fields__))


class Setup:
    def __init__(self) -> None:
        self.settings = Settings()
        self.office: Position | None = None
        self.places: dict[str, Place] = {}
        self.removed: set[str] = set()  # by someone; a place whose adding was undone is not
        self.map_ids: set[str] = set()  # of all its places, even those that have since been merged
        self.former_names: dict[str, tuple[str, ...]] = {}  # by place
        self.rules: dict[str, list[Ruled]] = {}  # by person; the chat's are under ""
        self.people: dict[str, Person] = {}
        self.resting: dict[str, dt.date] = {}  # until when, by place
        self.recipes = dict(BUILT_IN)
        self.meanings: dict[tuple[str, str], Wish] = {}  # by recipe and taste

    @classmethod
    def of(cls, records: Iterable[SetupRecord], undone: Container[str]) -> Self:
        """The setup as if the undone changes had never been made."""
        setup = cls()
        for record in records:
            if record.change not in undone:
                setup.apply(record)
            elif isinstance(record, Place):  # cards and other people's ratings may name it
                setup.apply(Place(record.id, record.name, listed=False))
        return setup

    @property
    def listed(self) -> list[Place]:
        return [place for place in self.places.values() if place.listed]

    def person(self, id: str) -> Person:
        return self.people.get(id) or Person()

    def apply(self, record: SetupRecord) -> None:
        match record:
            case Configured():
                self.settings = self.settings.after(record)
            case Place():
                self._put(replace(record, change=""))
            case Amended():
                self._put(amend(self.places[record.place], record))
                if record.listed is False:
                    self.removed.add(record.place)
            case Located():
                self.office = record.office
            case Merged():
                gone = self.places.pop(record.place)
                self._put(_merge(gone, self.places[record.into]))
                self._remember_names(gone, record.into)
                for person in self.people.values():
                    person.follow_merge(record.place, record.into)
            case Ruled() | Unruled():
                self.rules[record.rater] = rules_after(self.rules.get(record.rater, []), record)
            case Marked():
                self._mark(record)
            case Going() | Preferred():
                self.people.setdefault(record.rater, Person()).apply(record)
            case Rested():
                self.resting[record.place] = record.until
            case Defined():
                old = self.recipes.get(record.recipe) or Recipe(record.recipe, ())
                self.recipes[old.name] = dataclasses.replace(
                    old, ingredients=record.ingredients, notes=record.notes
                )
            case Ranged() if record.recipe in self.recipes:
                self.recipes[record.recipe] = self.recipes[record.recipe].ranged(record.ingredients)
            case Filed() | Sized() if record.recipe in self.recipes:
                old = self.recipes[record.recipe]
                fields = _given(record, ("title", "listed", "glass"))
                self.recipes[old.name] = dataclasses.replace(old, **fields)
            case Meant():
                self.meanings[record.recipe, record.taste] = record.more

    def _put(self, place: Place) -> None:
        if (old := self.places.get(place.id)) and old.name != place.name:
            self._remember_names(old, place.id)
        self.places[place.id] = place
        if place.listed:
            self.removed.discard(place.id)
        if place.details.map_id:
            self.map_ids.add(place.details.map_id)

    def _remember_names(self, old: Place, heir: str) -> None:
        names = (*self.former_names.get(heir, ()), *self.former_names.get(old.id, ()), old.name)
        self.former_names[heir] = _less(names, ())[-MOST_FORMER_NAMES:]

    def _mark(self, record: Marked) -> None:
        marks = self.people.setdefault(record.rater, Person()).marks
        marks.pop(record.place, None)
        if record.suits is not None and (place := self.places.get(record.place)):
            marks[place.id] = Mark.of(record.suits, place, self.rules.get(record.rater, ()))


def _merge(gone: Place, kept: Place) -> Place:
    return replace(
        kept,
        listed=True,
        link=kept.link or gone.link,
        tags=_less(kept.tags + gone.tags, ()),
        closed=tuple(sorted({*kept.closed, *gone.closed})),
        shut=_less(kept.shut + gone.shut, ()),
        note=kept.note or gone.note,
        details=kept.details.over(gone.details),
        open_days=tuple(sorted({*kept.open_days, *gone.open_days})),
    )


def amend(place: Place, record: Amended) -> Place:
    tags = () if record.no_tags else place.tags
    weekly, shut = ((), ()) if record.no_closures else (place.closed, place.shut)
    return replace(
        place,
        tags=_less(tags + record.tagged, record.untagged),
        shut=_less(shut + record.shut_for, record.reopened),
        closed=_less(weekly if record.closed is None else record.closed, record.open_on),
        details=record.details.over(place.details).without(*record.cleared),
        open_days=_open_days(place, record),
        **_given(record, ("name", "link", "note", "listed")),
    )


def _open_days(place: Place, record: Amended) -> Weekdays:
    """They correct the hours that the place had, and so end with them."""
    if record.no_closures:
        return EVERY_DAY
    has_new_hours = record.details.hours not in (None, place.details.hours)
    return tuple(sorted({*(() if has_new_hours else place.open_days), *record.open_on}))


def rules_after(rules: list[Ruled], record: Ruled | Unruled) -> list[Ruled]:
    """A new rule clears away those that have run out, and any that says just the same."""
    if isinstance(record, Unruled) and record.tags:
        fewer = (
            replace(r, tags=_less(r.tags, record.tags)) if r.kind == record.kind else r
            for r in rules
        )
        return [rule for rule in fewer if rule.tags or rule.kind != record.kind]
    if isinstance(record, Unruled):
        return [r for r in rules if r.kind != record.kind or record.when not in (None, r.when)]
    new = replace(record, change="")
    current = (rule for rule in rules if rule.when.last >= new.made)
    return [*(rule for rule in current if replace(rule, made=new.made) != new), new]


def _less(items: tuple[T, ...], unwanted: tuple[T, ...]) -> tuple[T, ...]:
    """In order, and once each."""
    return tuple(item for item in dict.fromkeys(items) if item not in unwanted)


def _given(record: Struct, fields: Container[str]) -> dict[str, Any]:
    """Those of the fields to which a record gives a value."""
    return {name: x for name, x in asdict(record).items() if x is not None and name in fields}
