"""A chat's state: what its records add up to."""

import sys
from bisect import insort
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Any, Generic, TypeVar

from bot.core import records
from bot.core.ratings import Value
from bot.core.recipes import BUILT_IN, DEFAULT_RECIPE, Ingredient, Recipe
from bot.core.records import Drink, Lunch, Owed, Place, Record, Vote
from bot.core.timetable import Timetable
from engine import Rating

Subject = TypeVar("Subject", bound=Lunch | Drink, covariant=True)


@dataclass
class Settings(Timetable):
    active: bool = False  # the bot is in the chat
    invited: bool = False
    topic: str = ""  # where scheduled posts go
    asked: bool = False  # a scheduled post has asked for places
    forgot_on: str = ""  # the date of the last `forget me`
    variety: int = 1
    needs: Sequence[str] = ()
    lunch_model: str = "team"
    mix_model: str = "team"
    recipe: str = DEFAULT_RECIPE


@dataclass(eq=False, slots=True)
class Card(Generic[Subject]):
    id: str
    day: date
    of: Subject
    replaced: str = ""
    messages: list[str] = field(default_factory=list)
    tries: int = 0  # sends that may have arrived since it was last owed
    strays: int = 0  # copies that may be in the chat under an id that we never learned
    votes: dict[tuple[str, str], Value] = field(default_factory=dict)  # by rater and source
    _ratings: tuple[Rating, ...] | None = None

    @property
    def ratings(self) -> tuple[Rating, ...]:
        """Each person's last vote that still stands."""
        if self._ratings is None:
            last = {rater: value for (rater, _), value in self.votes.items()}
            self._ratings = tuple(map(_rating, last, last.values()))
        return self._ratings

    def count(self, rater: str, source: str, value: Value | None) -> None:
        voice = sys.intern(rater), source
        self.votes.pop(voice, None)
        if value is not None:
            self.votes[voice] = value
        self._ratings = None


@lru_cache(maxsize=4096, typed=True)  # people repeat themselves, so most ratings can be shared
def _rating(rater: str, value: Value) -> Rating:
    return Rating(rater, thumb=value) if isinstance(value, bool) else Rating(rater, score=value)


AnyCard = Card[Lunch | Drink]


class Chat:
    def __init__(self, id: str) -> None:
        self.id = id
        self.settings = Settings()
        self.places: dict[str, Place] = {}
        self.recipes = dict(BUILT_IN)
        self.cards: dict[str, AnyCard] = {}
        self.lunches: list[Card[Lunch]] = []  # by day
        self.drinks: list[Card[Drink]] = []
        self.posted: dict[str, AnyCard] = {}  # by message
        self.owed: dict[str, Owed] = {}  # by card
        self.latest: AnyCard | None = None  # the card shown last
        self.last_vote: Vote | None = None
        self.keys: deque[str] = deque(maxlen=1_000)  # of the latest events
        self.size = 0  # in records

    @property
    def listed(self) -> list[Place]:
        return [place for place in self.places.values() if place.listed]

    @property
    def recipe(self) -> Recipe:
        return self.recipes[self.settings.recipe]

    def recent(self, n: int) -> list[AnyCard]:
        """The last n lunch cards and the last n drink cards."""
        return [*self.lunches[-n:], *self.drinks[-n:]]

    def visits(self) -> list[Card[Lunch]]:
        """Every rated lunch, and every other that reached the chat and was not replaced."""
        return [c for c in self.lunches if c.votes or (not c.replaced and (c.messages or c.strays))]

    def replay(self, documents: Iterable[Mapping[str, Any]]) -> None:
        """Apply a stored log. Most of it is votes, which skip becoming records."""
        cards, keys, vote = self.cards, self.keys, None
        for document in documents:
            if document["type"] == "vote":
                vote = document
                cards[vote["card"]].count(vote["rater"], vote["source"], vote["value"])
                self.size += 1
            else:
                self.apply(records.decode(document))
            if "key" in document:
                keys.append(document["key"])
        if vote:
            self.last_vote = Vote._make(vote[field] for field in Vote._fields)

    def forget(self, rater: str) -> list[str]:
        """Drop a person's votes. Returns the cards that had any."""
        rated: dict[str, None] = {}
        for card in self.cards.values():
            for source in [source for who, source in card.votes if who == rater]:
                card.count(rater, source, None)
                rated[card.id] = None
        self.last_vote = None
        return list(rated)

    def apply(self, record: Record) -> None:
        self.size += 1
        match record:
            case Vote():
                self.cards[record.card].count(record.rater, record.source, record.value)
                self.last_vote = record
            case Owed():
                self.latest = self.cards[record.card]
                self.latest.tries = 1
                self.latest.strays += 1
                self.owed[record.card] = record
            case records.Tried():
                card = self.cards[record.card]
                card.tries += record.sends
                card.strays = max(card.strays + record.sends, 0)
            case records.Posted():
                card = self.posted[record.message] = self.cards[record.card]
                card.messages.append(record.message)
                card.strays = max(card.strays - 1, 0)
                self.owed.pop(card.id, None)
            case Lunch():
                lunch = Card(record.card, date.fromisoformat(record.day), record)
                self.cards[lunch.id] = lunch
                insort(self.lunches, lunch, key=lambda card: card.day)
            case Drink():
                drink = Card(record.card, date.fromisoformat(record.day), record)
                self.cards[drink.id] = drink
                self.drinks.append(drink)
            case records.Replaced():
                self.cards[record.card].replaced = record.why
                self.owed.pop(record.card, None)
            case records.Configured():
                vars(self.settings).update(record.changes)
            case Place():
                self.places[record.id] = record
            case records.Merged():
                del self.places[record.place]
                for lunch in self.lunches:
                    if lunch.of.place == record.place:
                        lunch.of = lunch.of._replace(place=record.into)
            case records.Defined():
                ingredients = tuple(Ingredient(**fields) for fields in record.ingredients)
                self.recipes[record.recipe] = Recipe(record.recipe, ingredients)
