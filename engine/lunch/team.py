"""The default lunch model."""

from typing import ClassVar

from engine.lunch.scores import CENTRE, UNIT, ScoresModel
from engine.lunch.visit import Visit


class LunchModel(ScoresModel):
    """Counts a meal once, at the mean of its ratings."""

    memory: ClassVar[int | None] = 500

    def observe(self, visit: Visit) -> None:
        if visit.ratings:
            mean = sum(rating.points for rating in visit.ratings) / len(visit.ratings)
            self.learn(visit.place, [(mean - CENTRE) / UNIT])

    def parameters(self, place: str) -> dict[str, float]:
        return {}
