"""What a lunch model learns from: visits, and opinions from memory."""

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


class Opinions(dict[str, dict[str, Opinion]]):
    """Each person's latest opinion, by place and rater; within a day, the last one heard."""

    def add(self, opinion: Opinion) -> None:
        held = self.setdefault(opinion.place, {})
        if opinion.day >= held.get(opinion.rating.rater, opinion).day:
            held[opinion.rating.rater] = opinion

    def of(self, place: str) -> list[Rating]:
        return [opinion.rating for opinion in self.get(place, {}).values()]
