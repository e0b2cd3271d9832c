"""A card: one meal, glass or board, the messages that show it, and its ratings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from typing import Generic, TypeVar

from bot.core.state.records import Ate, Board, Drink, Lunch, Rated, Replaced, Value, Wish
from engine import Rating

Subject = TypeVar("Subject", bound=Lunch | Drink | Board, covariant=True)
Voice = tuple[str, str]  # a rater, and the button, reply or reaction that they used
REREAD = 5  # lunch cards, and as many drink cards, that are read back after an outage


@dataclass(eq=False, slots=True)
class Card(Generic[Subject]):
    of: Subject
    place: str = ""  # a lunch's, after any merges
    replaced: Replaced | None = None
    withdrawn: bool = False  # the change that dealt it was undone
    shown_elsewhere: bool = False  # in the chat that its data was moved from
    overlooked: bool = False  # a later pick found it unrated, so it asks again
    messages: list[str] = field(default_factory=list)
    posted_at: int = 0  # first, or by the schedule
    tries: int = 0  # sends that may have arrived since it was last owed
    strays: int = 0  # copies that may be in the chat under an id that we never learned
    votes: list[Rated] = field(default_factory=list)  # in the order in which they were sent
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
    def is_visit(self) -> bool:
        """A lunch that was rated, or that stands and that the chat knows of."""
        shown = self.messages or self.strays or self.shown_elsewhere
        known = shown or (isinstance(self.of, Ate) and self.of.imported)
        return bool(self.ratings or (self.stands and known)) and not self.uneaten

    @property
    def uneaten(self) -> bool:
        return bool(self.replaced and self.replaced.uneaten)

    @property
    def ratings(self) -> tuple[Rating, ...]:
        if self._ratings is None:
            self._ratings = tuple(rating(who, value) for who, (value, _) in self.latest().items())
        return self._ratings

    @property
    def tasted(self) -> bool:
        return bool(self.ratings or (self.votes and self.wishes()))

    def latest(self) -> dict[str, tuple[Value, int]]:
        """Each person's last rating that still stands, and when it came."""
        standing = self.voices().values()
        return {vote.rater: (vote.value, vote.at) for vote in standing if vote.value is not None}

    def wishes(self) -> list[tuple[str, Wish]]:
        """Each person's last word on each ingredient."""
        votes = self.voices().values()
        last = {(vote.rater, wish.ingredient): wish for vote in votes for wish in vote.wishes}
        return [(rater, wish) for (rater, _), wish in last.items()]

    def voices(self) -> dict[Voice, Rated]:
        """What each voice gives now, the latest last."""
        voices: dict[Voice, Rated] = {}
        for vote in self.votes:
            voices.pop((vote.rater, vote.source), None)
            if vote.value is not None or vote.wishes:
                voices[vote.rater, vote.source] = vote
        return voices

    def heard(self) -> dict[Voice, Rated]:
        """What each voice last said. An undone reply is still there, and must not count again."""
        return {**self.voices(), **(self._undone or {})}

    def trace(self, person: str) -> str:
        """Someone's replies outlast their `forget me`, and must be known without their id."""
        return blake2b(f"{self.id} {person}".encode(), digest_size=4).hexdigest()

    def count(self, vote: Rated) -> None:
        if vote.sent and vote.source.startswith("react "):
            self._drop_undated(vote)
        self.votes.insert(self._position(vote), vote)
        if self._undone:
            self._undone.pop((vote.rater, vote.source), None)
        self._ratings = None

    def uncount(self, vote: Rated) -> None:
        self.votes = [other for other in self.votes if other is not vote]
        self._undone = {(vote.rater, vote.source): vote, **(self._undone or {})}
        self._ratings = None

    def drop(self, unwanted: Callable[[Rated], bool]) -> None:
        self.votes = [vote for vote in self.votes if not unwanted(vote)]
        if self._undone:
            self._undone = {voice: v for voice, v in self._undone.items() if not unwanted(v)}
        self._ratings = None

    def _position(self, vote: Rated) -> int:
        """A vote goes before any that is known to have been sent after it."""
        position = len(self.votes)
        if not vote.sent:
            return position
        for n in reversed(range(position)):
            other = self.votes[n]
            if other.sent and other.sent > vote.sent:
                position = n
            elif other.sent or _one_voice(other, vote):
                break
        return position

    def _drop_undated(self, vote: Rated) -> None:
        """A reaction's own event takes the place of the copy that was read back without a time."""
        last = next((other for other in reversed(self.votes) if _one_voice(other, vote)), None)
        if last and last.sent is None and last.value is vote.value:
            self.votes = [other for other in self.votes if other is not last]


AnyCard = Card[Lunch | Drink | Board]


def _one_voice(a: Rated, b: Rated) -> bool:
    return a.rater == b.rater and a.source == b.source


@lru_cache(maxsize=4096, typed=True)  # people repeat themselves, so most ratings can be shared
def rating(rater: str, value: Value) -> Rating:
    return Rating(rater, thumb=value) if isinstance(value, bool) else Rating(rater, score=value)
