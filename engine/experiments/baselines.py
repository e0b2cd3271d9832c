"""Pickers that exist only to be compared with."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from engine.lunch import ScoresModel, Visit
from engine.lunch.picker import highest


class RandomChoice:
    def __init__(self, places: Iterable[str]) -> None:
        self.places = tuple(places)

    def observe(self, visit: Visit) -> None:
        """Learns nothing."""

    def pick(self, day: date, rng: np.random.Generator, among: Iterable[str] | None = None) -> str:
        return highest(self.places, rng.random(len(self.places)), among)


class RawScoresModel(ScoresModel):
    """The article's prior on 0-100 scores: any place once tried looks better than all the rest."""

    def observe(self, visit: Visit) -> None:
        self.learn(visit.place, [rating.points for rating in visit.ratings])
