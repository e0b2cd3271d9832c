"""What the article's two samplers share: exact draws, and places that never change."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import date
from typing import ClassVar

import numpy as np

from engine.arrays import Floats
from engine.lunch.belief import Belief, level_course
from engine.lunch.picker import highest
from engine.lunch.visit import Opinion, Opinions, Preference


class ArticleModel(ABC):
    memory: ClassVar[int | None] = None

    def __init__(self, places: Iterable[str]) -> None:
        self.places = tuple(dict.fromkeys(places))
        self._opinions = Opinions()

    def hear(self, opinion: Opinion | Preference) -> None:
        if isinstance(opinion, Opinion):
            self._opinions.add(opinion)

    def pick(
        self,
        day: date,
        rng: np.random.Generator,
        among: Iterable[str] | None = None,
        eaters: Iterable[str] | None = None,
    ) -> str:
        return highest(self.places, self._draw(rng), among)

    def course(self, place: str, days: Iterable[date]) -> list[Belief]:
        return level_course(self.summary(date.min), place, days)

    @abstractmethod
    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]: ...

    @abstractmethod
    def _draw(self, rng: np.random.Generator) -> Floats:
        """One value from each place's posterior."""
