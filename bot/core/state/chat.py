"""A chat's state: what its records add up to."""

import sys
from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import takewhile
from operator import attrgetter

from msgspec.structs import replace

from bot.core.state import due, records
from bot.core.state.card import AnyCard, Card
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

DAY = 86_400  # seconds
_day, _rater = attrgetter("day"), attrgetter("rater")


@dataclass(slots=True)
class Showing:
    """One time that a card was owed to the chat."""

    card: AnyCard
    owed: Owed
    rank: int | None = None  # of its message, once that is known


class Chat:
    def __init__(self, id: str) -> None:
        self.id = id
        self.presence = due.Presence()
        self.cards: dict[str, AnyCard] = {}
        self.lunches: list[Card[Lunch]] = []  # by day
        self.drinks: list[Card[Drink]] = []  # by day
        self.boards: list[Card[Board]] = []
        self.pages: dict[str, int] = {}  # by tour
        self.added: dict[str, int] = {}  # when, by place
        self.departed: set[str] = set()  # people who have left the chat
        self.posted: dict[str, AnyCard] = {}  # by message
        self.owed: dict[str, Showing] = {}  # by card
        self.showings: deque[Showing] = deque(maxlen=200)
        self.last_vote: Rated | None = None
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

    def setup_without(self, change: str) -> Setup:
        return Setup.of(self._journal, {*self.undone, change})

    def cards_touched(self, change: str) -> list[AnyCard]:
        """Those that a change dealt, replaced or rated."""
        return list(dict.fromkeys(self._cards_touched.get(change, ())))

    def place_changes(self, stamp: int) -> int:
        """How many people have made on that UTC day."""
        return self._place_changes[stamp // DAY]

    def rated_by(self, person: str) -> list[AnyCard]:
        return [card for card in self.cards.values() if person in map(_rater, card.votes)]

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
        return [card for card in past if card.is_visit]

    def boards_on(self, day: date) -> list[Card[Board]]:
        latest = takewhile(lambda board: board.day >= day, reversed(self.boards))
        return [board for board in latest if board.day == day]

    def votes(self, ballot: str) -> Counter[str]:
        """By place: each person's latest."""
        cast = (vote for vote in self._votes.get(ballot, ()) if vote.change not in self.undone)
        return Counter({vote.rater: vote.place for vote in cast}.values())

    def opinions(self) -> list[Opined]:
        """Each person's latest of each place, oldest first. An uneaten pick's ratings count too."""
        given = [
            (self.changes[o.change].at, o) for o in self._opinions if o.change not in self.undone
        ]
        for card in self.lunches:
            if card.replaced and card.uneaten:
                for rater, (value, at) in card.latest().items():
                    given.append((at, Opined(card.place, card.day, rater, value)))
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
        self.size += 1
        match record:
            case Rated():
                self._count(record)
            case records.Recalled():
                self._recall(record)
            case Owed() | records.Posted() | records.Tried():
                self._deliver(self.cards[record.card], record)
            case Opined():
                self._opinions.append(record)
            case Voted():
                self._votes[record.card].append(record)
            case records.Paged():
                self.pages[record.card] = record.page
            case records.Departed():
                (self.departed.add if record.gone else self.departed.discard)(record.rater)
            case Lunch() | Drink() | Board():
                self._deal(record)
            case records.Replaced():
                card = self.cards[record.card]
                card.replaced = record
                self.owed.pop(card.id, None)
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
                if vote := next((d for d in reversed(deeds) if isinstance(d, Rated)), None):
                    self.cards[vote.card].uncount(vote)
                    _discard(deeds, vote)
            case records.Forgot():
                self._forget(record.person)
                self.presence.apply(record)
            case records.Relocated():
                self._leave_messages()
            case records.Seen():
                pass
            case records.Undoable():
                self._arrange(record)
            case _:
                self.presence.apply(record)

    def _count(self, record: Rated) -> None:
        """Votes are most of a chat, so they share their strings."""
        card, rater = self.cards[record.card], sys.intern(record.rater)
        source = "button" if record.source == "button" else record.source
        vote = Rated(
            card.of.card, rater, source, record.value, record.at, record.sent, record.wishes
        )
        if vote.value is not None or vote.wishes or (rater, source) in card.voices():
            self.deeds[rater].append(vote)
        card.count(vote)
        self.last_vote = vote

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

    def _deliver(self, card: AnyCard, record: Owed | records.Posted | records.Tried) -> None:
        match record:
            case Owed():
                if record.scheduled or not card.posted_at:
                    card.posted_at = record.at
                card.tries = 1
                card.strays += 1
                self.owed[card.id] = Showing(card, record)
                self.showings.append(self.owed[card.id])
            case records.Tried():
                card.tries += record.sends
                card.strays = max(card.strays + record.sends, 0)
            case records.Posted():
                self.posted[record.message] = card
                card.messages.append(record.message)
                card.strays = max(card.strays - 1, 0)
                if showing := self.owed.pop(card.id, None):
                    showing.rank = record.rank

    def _leave_messages(self) -> None:
        for card in self.cards.values():
            card.shown_elsewhere |= bool(card.messages or card.strays)
            card.messages.clear()
            card.strays = 0
        self.posted.clear()
        self.owed.clear()
        self.showings.clear()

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
                card.drop(lambda vote: vote.source == change.id)
            if card.of.change == change.id:
                card.withdrawn = True
                self.owed.pop(card.id, None)
            elif isinstance(card.of, Drink) and card.replaced and card.replaced.change == change.id:
                card.replaced = None
        for day in {card.day for card in touched if isinstance(card.of, Lunch)}:
            self._reinstate(day)

    def _reinstate(self, day: date) -> None:
        """A replaced lunch comes back only when no later one stands in its place."""
        for card in reversed(self.lunches_on(day)):
            if card.replaced and card.replaced.change in self.undone:
                card.replaced = None
            if card.stands and not (isinstance(card.of, records.Ate) and card.of.imported):
                return

    def _forget(self, person: str) -> None:
        if person:
            self.deeds.pop(person, None)
            for card in self.rated_by(person):
                card.drop(lambda vote: vote.rater == person)
            self._opinions = [opinion for opinion in self._opinions if opinion.rater != person]
            for votes in self._votes.values():
                votes[:] = [vote for vote in votes if vote.rater != person]
            self._journal = [r for r in self._journal if getattr(r, "rater", "") != person]
            self.departed.discard(person)
            self._setup = self.last_vote = None


def _on(day: date, cards: Sequence[AnyCard]) -> slice:
    return slice(bisect_left(cards, day, key=_day), bisect_right(cards, day, key=_day))


def _discard(deeds: list[Changed | Rated], deed: Changed | Rated) -> None:
    for n in reversed(range(len(deeds))):
        if deeds[n] is deed:
            del deeds[n]
            return
