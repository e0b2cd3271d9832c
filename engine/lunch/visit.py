"""What a lunch model learns from: visits, opinions from memory, and votes."""

from dataclasses import dataclass
from datetime import date

from engine.rating import Rating


@dataclass(frozen=True, slots=True)
class Visit:
    """A meal at a place. With no ratings it is still a visit: silence is not a bad review."""

    place: str
    day: date
    ratings: tuple[Rating, ...] = ()


@dataclass(frozen=True, slots=True)
class Opinion:
    """What someone remembers of a place. It is no visit, so nobody tires of the place for it."""

    place: str
    day: date
    rating: Rating


@dataclass(frozen=True, slots=True)
class Preference:
    """A vote: `chosen` rather than each place in `over`."""

    rater: str
    day: date
    chosen: str
    over: tuple[str, ...]

    def __post_init__(self) -> None:
        if isinstance(self.over, str):
            raise ValueError(f"`over` is several places; for one, pass over=({self.over!r},)")


class Opinions(dict[str, dict[str, Opinion]]):
    """Each person's latest opinion, by place and rater; within a day, the last one heard."""

    def add(self, opinion: Opinion) -> None:
        held = self.setdefault(opinion.place, {})
        if opinion.day >= held.get(opinion.rating.rater, opinion).day:
            held[opinion.rating.rater] = opinion

    def of(self, place: str) -> list[Rating]:
        return [opinion.rating for opinion in self.get(place, {}).values()]


class Ballots(dict[tuple[date, tuple[str, ...]], dict[str, str]]):
    """Each person's latest choice, by the day and the places on offer."""

    def add(self, vote: Preference) -> None:
        offered = tuple(sorted({vote.chosen, *vote.over}))
        if len(offered) > 1:
            self.setdefault((vote.day, offered), {})[vote.rater] = vote.chosen
