"""A card: one meal, glass or board, and its ratings."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from typing import Generic, TypeVar

from msgspec import Struct, field

from bot.core.state.records import Ate, Board, Confirmed, Drink, Lunch, Rated, Replaced, Value, Wish
from engine import Rating

Subject = TypeVar("Subject", bound=Lunch | Drink | Board, covariant=True)
Voice = tuple[str, str]  # a rater, and the button, reply or reaction that they used
REREAD = 5  # lunch cards, and as many drink cards, that are read back after an outage


class Card(Struct, Generic[Subject], eq=False):
    of: Subject
    place: str = ""  # a lunch's, after any merges
    replaced: Replaced | None = None
    withdrawn: bool = False  # the change that dealt it was undone, and nobody confirms it
    confirmations: tuple[Confirmed, ...] = ()  # those that still stand
    overlooked: bool = False  # a later pick found it unrated, so it asks again
    given: list[Rated] = field(default_factory=list)  # in the order in which they were sent
    _undone: dict[Voice, Rated] | None = None
    _ratings: tuple[Rating, ...] | None = ()

    @property
    def id(self) -> str:
        return self.of.card

    @property
    def day(self) -> date:
        return self.of.day

    @property
    def stands(self) -> bool:
        return not self.replaced and not self.withdrawn

    @property
    def reported(self) -> bool:
        """It tells where the team ate, and so proposes nothing."""
        return isinstance(self.of, Ate) or any(not each.imported for each in self.confirmations)

    @property
    def eaten(self) -> bool:
        """A thumb before lunch may only mean "I'm in"; a score means that someone has eaten."""
        return self.reported or any(rating.score is not None for rating in self.ratings)

    @property
    def uneaten(self) -> bool:
        return bool(self.replaced and self.replaced.uneaten)

    @property
    def ratings(self) -> tuple[Rating, ...]:
        if self._ratings is None:
            self._ratings = tuple(rating(r.rater, r.value) for r in self.standing().values())
        return self._ratings

    @property
    def tasted(self) -> bool:
        return bool(self.ratings or (self.given and self.wishes()))

    def standing(self) -> dict[str, Rated]:
        """Each person's last rating that still stands."""
        return {rated.rater: rated for rated in self.voices().values() if rated.value is not None}

    def wishes(self) -> list[tuple[str, Wish]]:
        """Each person's last word on each ingredient."""
        standing = self.voices().values()
        last = {(rated.rater, wish.ingredient): wish for rated in standing for wish in rated.wishes}
        return [(rater, wish) for (rater, _), wish in last.items()]

    def voices(self) -> dict[Voice, Rated]:
        """What each voice gives now, the latest last."""
        voices: dict[Voice, Rated] = {}
        for rated in self.given:
            voices.pop(voice := (rated.rater, rated.source), None)
            if rated.value is not None or rated.wishes:
                voices[voice] = rated
        return voices

    def last_said(self) -> dict[Voice, Rated]:
        """What each voice last said. An undone reply is still there, and must not count again."""
        return {**self.voices(), **(self._undone or {})}

    def trace(self, person: str) -> str:
        """Someone's replies outlast their `forget me`, and must be known without their id."""
        return blake2b(f"{self.id} {person}".encode(), digest_size=4).hexdigest()

    def count(self, rated: Rated) -> None:
        if not rated.sent:
            self.given.append(rated)
        else:
            if rated.source.startswith("react "):
                self._drop_undated(rated)
            self.given.insert(self._position(rated), rated)
        if self._undone:
            self._undone.pop((rated.rater, rated.source), None)
        self._ratings = None

    def uncount(self, rated: Rated) -> None:
        self.given = [other for other in self.given if other is not rated]
        self._undone = {(rated.rater, rated.source): rated, **(self._undone or {})}
        self._ratings = None

    def drop(self, unwanted: Callable[[Rated], bool]) -> None:
        if any(map(unwanted, self.given)):
            self.given = [rated for rated in self.given if not unwanted(rated)]
            self._ratings = None
        if self._undone:
            self._undone = {voice: v for voice, v in self._undone.items() if not unwanted(v)}

    def _position(self, rated: Rated) -> int:
        """A rating goes before any that is known to have been sent after it."""
        position = len(self.given)
        assert rated.sent
        for n in reversed(range(position)):
            other = self.given[n]
            if other.sent and other.sent > rated.sent:
                position = n
            elif other.sent or _one_voice(other, rated):
                break
        return position

    def _drop_undated(self, rated: Rated) -> None:
        """A reaction's own event takes the place of the copy that was read back without a time."""
        last = next((other for other in reversed(self.given) if _one_voice(other, rated)), None)
        if last and last.sent is None and last.value is rated.value:
            self.given = [other for other in self.given if other is not last]


AnyCard = Card[Lunch | Drink | Board]


def _one_voice(a: Rated, b: Rated) -> bool:
    return a.rater == b.rater and a.source == b.source


@lru_cache(maxsize=4096, typed=True)  # people repeat themselves, so most ratings can be shared
def rating(rater: str, value: Value) -> Rating:
    return Rating(rater, thumb=value) if isinstance(value, bool) else Rating(rater, score=value)


def value_key(value: Value | None) -> tuple[bool, Value | None]:
    """A thumb down is no score of 0."""
    return isinstance(value, bool), value


def same(a: Value | None, b: Value | None) -> bool:
    return value_key(a) == value_key(b)
