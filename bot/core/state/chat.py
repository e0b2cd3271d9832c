"""A chat's state: what its records add up to."""

import sys
from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from itertools import takewhile
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from bot.core.state import due, records
from bot.core.state.card import AnyCard, Card
from bot.core.state.deliveries import Deliveries
from bot.core.state.people import Roster
from bot.core.state.personal import belongs_to
from bot.core.state.recipe import DEFAULT_RECIPE, Recipe
from bot.core.state.records import (
    Board,
    Changed,
    Drink,
    Lunch,
    Merged,
    Opined,
    Owed,
    Place,
    Rated,
    Record,
    Voted,
)
from bot.core.state.setup import Settings, Setup

R = TypeVar("R", bound=records.Fact)

DAY = 86_400  # seconds
_day, _rater = attrgetter("day"), attrgetter("rater")


class Chat:
    def __init__(self, id: str) -> None:
        self.id = id
        self.presence = due.Presence()
        self.cards: dict[str, AnyCard] = {}
        self.lunches: list[Card[Lunch]] = []  # by day
        self.drinks: list[Card[Drink]] = []  # by day
        self.boards: list[Card[Board]] = []
        self.pages: dict[str, int] = {}  # by tour, and 1 for a card that is unfolded
        self.added: dict[str, int] = {}  # when, by place
        self.struck: dict[str, tuple[str, ...]] = {}  # places, by ballot
        self.flags: dict[str, records.Flagged] = {}  # by pick
        self.roster = Roster()
        self.deliveries = Deliveries()
        self.last_rated: Rated | None = None
        self.salt = ""
        self.changes: dict[str, Changed] = {}
        self.undone: set[str] = set()  # changes
        self.deeds: defaultdict[str, list[Changed | Rated]] = defaultdict(list)  # by person
        self.size = 0  # in records
        self._journal: list[records.SetupRecord] = []
        self._setup: Setup | None = Setup()  # None from an undo until it is next needed
        self._opinions: list[Opined] = []
        self._votes: defaultdict[str, list[Voted]] = defaultdict(list)  # by ballot
        self._merges: list[tuple[Merged, int]] = []  # each with the number of cards before it
        self._cards_touched: defaultdict[str, list[AnyCard]] = defaultdict(list)  # by change
        self._place_changes: Counter[int] = Counter()  # by day

    @property
    def setup(self) -> Setup:
        if self._setup is None:
            self._setup = Setup.of(self._journal, self.undone)
        return self._setup

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def places(self) -> dict[str, Place]:
        return self.setup.places

    @property
    def listed(self) -> list[Place]:
        return self.setup.listed

    @property
    def place_ids(self) -> set[str]:
        """Those of merged places too, which an undo may bring back."""
        return {*self.places, *(merge.place for merge, _ in self._merges)}

    @property
    def recipes(self) -> dict[str, Recipe]:
        return self.setup.recipes

    @property
    def recipe(self) -> Recipe:
        """The first that is listed, if the chosen one has been removed or undone."""
        chosen = self.recipes.get(self.settings.recipe)
        listed = (recipe for recipe in [chosen, *self.recipes.values()] if recipe and recipe.listed)
        return next(listed, self.recipes[DEFAULT_RECIPE])

    @property
    def members(self) -> set[str]:
        """Those who are on record, and have not been seen to leave."""
        active = {person for person, deeds in self.deeds.items() if person and deeds}
        return (active | self.roster.met) - self.roster.departed

    def setup_without(self, change: str) -> Setup:
        return Setup.of(self._journal, {*self.undone, change})

    def arranged_by(self, change: str) -> list[records.SetupRecord]:
        return [record for record in self._journal if record.change == change]

    def cards_touched(self, change: str) -> list[AnyCard]:
        """Those that a change dealt, confirmed, replaced or rated."""
        return list(dict.fromkeys(self._cards_touched.get(change, ())))

    def place_changes(self, stamp: int) -> int:
        """How many people have made on that UTC day."""
        return self._place_changes[stamp // DAY]

    def rated_by(self, person: str) -> list[AnyCard]:
        return [card for card in self.cards.values() if person in map(_rater, card.given)]

    def next_post(self, now: datetime) -> datetime | None:
        return due.next_post(self.settings, self.presence, now)

    def recent(self, n: int) -> list[AnyCard]:
        """The last n lunch cards and the last n drink cards."""
        return [*self.lunches[-n:], *self.drinks[-n:]]

    def lunches_on(self, day: date) -> list[Card[Lunch]]:
        return self.lunches[_on(day, self.lunches)]

    def drinks_on(self, day: date) -> list[Card[Drink]]:
        return self.drinks[_on(day, self.drinks)]

    def lunch_on(self, day: date) -> Card[Lunch] | None:
        return next((card for card in reversed(self.lunches_on(day)) if card.stands), None)

    def visits(self, until: date = date.max) -> list[Card[Lunch]]:
        """There are none after today, unless the clock once ran ahead."""
        past = self.lunches[: bisect_right(self.lunches, until, key=_day)]
        return [card for card in past if self.is_visit(card)]

    def is_visit(self, card: AnyCard) -> bool:
        """A lunch that was rated, or that stands and that the chat knows of."""
        if card.ratings:
            return not card.uneaten
        known = self.deliveries.of(card.id).may_have_arrived or card.confirmations
        return card.stands and bool(known or _is_imported(card))

    def card_in(self, message: str) -> AnyCard | None:
        return self.cards.get(self.deliveries.posted.get(message, ""))

    def boards_on(self, day: date) -> list[Card[Board]]:
        latest = takewhile(lambda board: board.day >= day, reversed(self.boards))
        return [board for board in latest if board.day == day]

    def choices(self, ballot: str) -> dict[str, str]:
        """Each person's latest."""
        cast = (vote for vote in self._votes.get(ballot, ()) if vote.change not in self.undone)
        return {vote.rater: vote.place for vote in cast}

    def votes(self, ballot: str) -> Counter[str]:
        return Counter(self.choices(ballot).values())

    def opinions(self) -> list[Opined]:
        """Each person's latest of each place, oldest first. An uneaten pick's ratings count too."""
        given = [
            (self.changes[o.change].at, o) for o in self._opinions if o.change not in self.undone
        ]
        for card in self.lunches:
            if card.replaced and card.uneaten:
                for rated in card.standing().values():
                    assert rated.value is not None
                    given.append((rated.at, Opined(card.place, card.day, rated.rater, rated.value)))
        latest: dict[tuple[str, str], Opined] = {}
        for _, opinion in sorted(given, key=lambda pair: (pair[1].day, pair[0])):
            if opinion.place not in self.places:
                opinion = replace(opinion, place=self.merged_into(opinion.place))
            latest.pop((opinion.place, opinion.rater), None)
            latest[opinion.place, opinion.rater] = opinion
        return list(latest.values())

    def merged_into(self, place: str) -> str:
        """The place that an id stands for now."""
        for merge, _ in self._merges:
            if (
                place == merge.place
                and place not in self.places
                and merge.change not in self.undone
            ):
                place = merge.into
        return place

    def apply(self, record: Record) -> None:
        """The commonest records come first, as a replay is made of little else."""
        self.size += 1
        if isinstance(record, Rated):
            self._count(record)
            return
        match record:
            case Owed() | records.Posted() | records.Tried() | records.Abandoned():
                self.deliveries.apply(record)
            case records.CameDue():
                self.presence.apply(record)
            case Lunch() | Drink() | Board():
                self._deal(record)
            case records.Recalled():
                self._recall(record)
            case Opined():
                self._opinions.append(record)
            case Voted():
                self._votes[record.card].append(record)
            case records.Paged():
                self.pages[record.card] = record.page
            case records.Struck():
                self.struck[record.card] = record.places
            case records.Salted():
                self.salt = self.salt or record.salt
            case records.Confirmed():
                card = self.cards[record.card]
                card.confirmations += (record,)
                self._cards_touched[record.change].append(card)
            case records.Departed() | records.Notified():
                self.roster.apply(record)
            case records.Flagged():
                self.flags[record.card] = record
            case records.Replaced():
                card = self.cards[record.card]
                card.replaced = record
                self.deliveries.cancel(card.id)
                if record.change:
                    self._cards_touched[record.change].append(card)
            case Changed():
                self.changes[record.id] = record
                self.deeds[record.person].append(record)
            case records.Undone():
                self._undo(self.changes[record.change], record.keeps_ratings)
            case records.Unrated():
                deeds = self.deeds[record.rater]
                # There is none if a kill came halfway through erasing this person.
                if rated := next((d for d in reversed(deeds) if isinstance(d, Rated)), None):
                    self.cards[rated.card].uncount(rated)
                    _discard(deeds, rated)
            case records.Forgot():
                self._forget(record.person)
                self.presence.apply(record)
            case records.Relocated():
                self._relocate(record)
            case records.Seen():
                pass
            case records.Undoable():
                self._arrange(record)
            case _:
                self.presence.apply(record)

    def _count(self, record: Rated) -> None:
        """Ratings are most of a chat, so they share their strings."""
        card, rater = self.cards[record.card], sys.intern(record.rater)
        source = "button" if record.source == "button" else record.source
        rated = Rated(
            card.of.card, rater, source, record.value, record.at, record.sent, record.wishes
        )
        if rated.value is not None or rated.wishes or (rater, source) in card.voices():
            self.deeds[rater].append(rated)
        card.count(rated)
        self.last_rated = rated

    def _recall(self, record: records.Recalled) -> None:
        card, change = self.cards[record.card], self.changes[record.change]
        given = record.value, change.at, None, record.wishes
        card.count(Rated(card.id, sys.intern(record.rater), change.id, *given))
        self._cards_touched[change.id].append(card)

    def _deal(self, subject: Lunch | Drink | Board) -> None:
        card: AnyCard
        if isinstance(subject, Lunch):
            card = lunch = Card(subject, subject.place)
            insort(self.lunches, lunch, key=_day)
            if isinstance(subject, records.Picked) and subject.asks:
                self.cards[subject.asks].overlooked = True
        elif isinstance(subject, Board):
            card = board = Card(subject)
            self.boards.append(board)
        else:
            card = drink = Card(subject)
            insort(self.drinks, drink, key=_day)
        self.cards[card.id] = card
        if subject.change:
            self._cards_touched[subject.change].append(card)

    def _relocate(self, move: records.Relocated) -> None:
        self.deliveries.relocate()
        if move.left != move.joined:
            self.roster.relocate(self.members, move.left, move.joined)

    def _arrange(self, record: records.SetupRecord) -> None:
        self._journal.append(record)
        if self._setup:
            self._setup.apply(record)
        if isinstance(record, Merged):
            self._merges.append((record, len(self.cards)))
            self._follow_merges()
        elif isinstance(record, Place | records.Amended):
            self.presence.prompted &= not record.listed
            if record.change:
                if isinstance(record, Place):
                    self.added[record.id] = self.changes[record.change].at
                self._place_changes[self.changes[record.change].at // DAY] += 1

    def _follow_merges(self) -> None:
        """Each lunch goes with the merges that came after it."""
        merges = [
            (merge, cards) for merge, cards in self._merges if merge.change not in self.undone
        ]
        for n, card in enumerate(self.cards.values()):
            if isinstance(card.of, Lunch):
                card.place = card.of.place
                for merge, cards_before in merges:
                    if n < cards_before and card.place == merge.place:
                        card.place = merge.into

    def _undo(self, change: Changed, keeps_ratings: bool) -> None:
        self.undone.add(change.id)
        _discard(self.deeds[change.person], change)
        self._setup = None
        if change.deed == "merge":
            self._follow_merges()
        touched = self.cards_touched(change.id)
        for card in touched:
            if not keeps_ratings:
                card.drop(lambda rated: rated.source == change.id)
            card.confirmations = tuple(c for c in card.confirmations if c.change != change.id)
            if card.of.change in self.undone and not card.confirmations:
                card.withdrawn = True
                self.deliveries.cancel(card.id)
            elif isinstance(card.of, Drink) and card.replaced and card.replaced.change == change.id:
                card.replaced = None
        for day in {card.day for card in touched if isinstance(card.of, Lunch)}:
            self._reinstate(day)

    def _reinstate(self, day: date) -> None:
        """A replaced lunch comes back only when no later one stands in its place."""
        lunches = self.lunches_on(day)
        upheld = {card.of.change for card in lunches if card.stands}
        for card in reversed(lunches):
            change = card.replaced.change if card.replaced else ""
            if change in self.undone and change not in upheld:
                card.replaced = None
            if card.stands and not _is_imported(card):
                return

    def _forget(self, person: str) -> None:
        if not person:
            return

        def others(kept: list[R]) -> list[R]:
            return [record for record in kept if not belongs_to(record, person)]

        self.deeds.pop(person, None)
        for card in self.cards.values():
            card.drop(lambda rated: rated.rater == person)
        for id, change in self.changes.items():
            if change.person == person:
                self.changes[id] = replace(change, person="")
        for votes in self._votes.values():
            votes[:] = others(votes)
        self._opinions, self._journal = others(self._opinions), others(self._journal)
        self.roster.forget(person)
        self._setup = self.last_rated = None


def _is_imported(card: AnyCard) -> bool:
    return isinstance(card.of, records.Ate) and card.of.imported


def _on(day: date, cards: Sequence[AnyCard]) -> slice:
    return slice(bisect_left(cards, day, key=_day), bisect_right(cards, day, key=_day))


def _discard(deeds: list[Changed | Rated], deed: Changed | Rated) -> None:
    for n in reversed(range(len(deeds))):
        if deeds[n] is deed:
            del deeds[n]
            return
