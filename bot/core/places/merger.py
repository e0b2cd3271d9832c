"""Merges a sheet's visits and ratings into a chat, so that nothing counts twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Meal
from bot.core.places import editing
from bot.core.places.additions import by_plain_key
from bot.core.reading import names
from bot.core.state.card import AnyCard, same, value_key
from bot.core.state.records import (
    Amended,
    Ate,
    Confirmed,
    Opined,
    Picked,
    Poured,
    Rated,
    Recalled,
    Replaced,
    Value,
)

T = TypeVar("T")
Given = list[tuple[str, Value]]  # raters, who are empty if unknown, with their ratings
IMPORTED = "sheet-"  # how the id of a rater from a sheet begins


class Merger:
    """What the chat has already from some other change is stated again, as that may be undone."""

    def __init__(self, turn: Turn, *, restates: bool) -> None:
        self.turn, self.chat, self._restates = turn, turn.chat, restates
        self.new_places: list[str] = []
        self.new_ratings = 0
        self._opinions: defaultdict[str, dict[str, Opined]] = defaultdict(dict)  # by place, rater
        self._by_day: defaultdict[tuple[str, date], list[Opined]] = defaultdict(list)
        for opinion in self.chat.opinions():
            self._opinions[opinion.place][opinion.rater] = opinion
            self._by_day[opinion.place, opinion.day].append(opinion)
        self._free = _free_ids({rater for held in self._opinions.values() for rater in held})

    def list_places(self, meals: Sequence[Meal]) -> dict[str, str]:
        """Each spelling's place. One that was removed after a visit stays so."""
        chat, ids, listed = self.chat, dict[str, str](), len(self.chat.listed)
        known, taken = by_plain_key(chat), chat.place_ids
        visited = {card.place for card in chat.visits()}
        for name in dict.fromkeys(meal.item for meal in meals if meal.kind != "highball"):
            place = known.get(names.key(name))
            if place is None:
                self.turn.record(place := editing.blank(name, taken))
                self.new_places.append(name)
            elif not place.listed and place.id not in visited:
                self.turn.record(Amended(place.id, listed=True))
                self.new_places.append(place.name)
            elif place.listed and self._restates:
                self.turn.record(Amended(place.id, listed=True))
            editing.check_room(listed + len(self.new_places))
            known[names.key(name)], ids[name] = chat.places[place.id], place.id
            taken.add(place.id)
        return ids

    def add_opinions(self, day: date, place: str, given: Given) -> None:
        """A person's latest stands. A nameless opinion matches any of its day and value."""
        held, same_day = self._opinions[place], self._by_day[place, day]
        unclaimed = _by_value((opinion.rater, opinion.value) for opinion in same_day)
        for rater, value in given:
            if not rater:
                twins = unclaimed[value_key(value)]
                rater = twins.pop() if twins else next(self._free)
            old, new = held.get(rater), Opined(place, day, rater, value)
            if old is None or old.day < day:
                held[rater] = new
                self.turn.record(new)
                self.new_ratings += 1
                continue
            changes_nothing = old.day > day or same(old.value, value)
            if changes_nothing and self._must_restate(old.change):
                self.turn.record(new)

    def add_undated_opinions(self, today: date, place: str, given: Given) -> None:
        """One that a sheet has brought before keeps the day that it was given then."""
        held = self._opinions[place]
        brought = [opinion for opinion in held.values() if opinion.rater.startswith(IMPORTED)]
        unclaimed = _by_value((opinion, opinion.value) for opinion in brought)
        latest = {rater: value for rater, value in given if rater}
        for rater, value in [*latest.items(), *(rating for rating in given if not rating[0])]:
            twins = unclaimed[value_key(value)]
            old = held.get(rater) if rater else twins.pop() if twins else None
            if old is None or not same(old.value, value):
                new = Opined(place, today, rater or next(self._free), value)
                held[new.rater] = new
                self.turn.record(new)
                self.new_ratings += 1
            elif self._must_restate(old.change):
                self.turn.record(Opined(place, old.day, old.rater, value))

    def add_lunch(self, day: date, place: str, given: Given) -> None:
        turn, chat = self.turn, self.chat

        def deal() -> AnyCard:
            if (pick := chat.lunch_on(day)) and isinstance(pick.of, Picked) and not pick.ratings:
                turn.record(Replaced(pick.id, "elsewhere"))
            id = turn.new_id(chat.cards)
            turn.record(Ate(id, day, place, told_later=True, imported=True))
            return chat.cards[id]

        visits = [c for c in chat.lunches_on(day) if c.place == place and chat.is_visit(c)]
        self._rate(list(visits), deal, given)

    def add_drink(self, glass: Poured, given: Given) -> None:
        def deal() -> AnyCard:
            id = self.turn.new_id(self.chat.cards)
            self.turn.record(replace(glass, card=id))
            return self.chat.cards[id]

        glasses: list[AnyCard] = [
            card
            for card in self.chat.drinks_on(glass.day)
            if card.ratings
            and card.of.recipe == glass.recipe
            and {name: float(f"{x:g}") for name, x in card.of.mix.items()} == glass.mix
        ]
        self._rate(glasses, deal, given)

    def _rate(self, cards: list[AnyCard], deal: Callable[[], AnyCard], given: Given) -> None:
        """A person who is there twice had it twice. A nameless rating matches any of its value."""
        if self._restates:
            self.turn.record(
                *(Confirmed(c.id, imported=True) for c in cards if c.stands and c.of.change)
            )
        cards = cards or [deal()]
        had = [card.standing() for card in cards]
        unclaimed = _by_value(
            ((n, r.rater), r.value) for n, rs in enumerate(had) for r in rs.values()
        )
        free, times, claimed = _free_ids(set(had[0])), Counter[str](), set[tuple[int, str]]()
        for rater, value in sorted(given, key=lambda rating: not rating[0]):
            if rater:
                n = times[rater]
                times[rater] += 1
                claimed.add((n, rater))
            else:
                twins = unclaimed[value_key(value)]
                while twins and twins[-1] in claimed:
                    twins.pop()
                n, rater = twins.pop() if twins else (0, next(free))
            if n == len(cards):
                cards.append(deal())
                had.append({})
            self._recall(Recalled(cards[n].id, rater, value), had[n].get(rater))

    def _must_restate(self, source: str) -> bool:
        """Only what another sheet brought. What a person gave is theirs to take back."""
        change = self.chat.changes.get(source)
        return self._restates and change is not None and change.deed == "past"

    def _recall(self, new: Recalled, old: Rated | None) -> None:
        """A sheet corrects an earlier sheet, but never what a person gave in the chat."""
        if old and same(old.value, new.value):
            if self._must_restate(old.source):
                self.turn.record(new)
        elif old is None or new.rater.startswith(IMPORTED):
            self.turn.record(new)
            self.new_ratings += 1


def _by_value(
    ratings: Iterable[tuple[T, Value | None]],
) -> defaultdict[tuple[bool, Value | None], list[T]]:
    found = defaultdict(list)
    for owner, value in ratings:
        found[value_key(value)].append(owner)
    return found


def _free_ids(taken: set[str]) -> Iterator[str]:
    return (id for n in count(1) if (id := f"{IMPORTED}{n}") not in taken)
