"""What every lunch model can do, and the last step that they share."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import ClassVar, Protocol

import numpy as np

from engine.arrays import Floats
from engine.lunch.belief import Belief
from engine.lunch.reasons import Reason
from engine.lunch.visit import Opinion, Preference, Visit

Tags = Mapping[str, Iterable[str]]  # by place


class Picker(Protocol):
    """A lunch model. What it believes depends on what it has been told, and nothing else."""

    memory: ClassVar[int | None]  # how many of the latest visits it reads; None for all
    places: tuple[str, ...]

    def __init__(self, places: Iterable[str], tags: Tags | None = None) -> None: ...

    def observe(self, visit: Visit) -> None:
        """Take visits oldest first. One to a place outside `places` never puts it on offer."""

    def hear(self, opinion: Opinion | Preference) -> None:
        """Take opinions and votes in any order. A person's latest of each counts."""

    def pick(
        self,
        day: date,
        rng: np.random.Generator,
        among: Iterable[str] | None = None,
        eaters: Iterable[str] | None = None,
    ) -> str:
        """The place with the highest posterior draw; ValueError if there is none to choose.

        `eaters` are the raters who are in: everyone if None or empty. A stranger is average.
        """

    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]:
        """Every place's quality, passing boredom aside, best first."""

    def course(self, place: str, days: Iterable[date]) -> list[Belief]:
        """A place's quality on each of those days, in hindsight, with `p_best` left at 0."""

    def explain(self, place: str, day: date) -> Reason:
        """Why this place is worth going to."""

    def parameters(self, place: str) -> dict[str, float]:
        """The posterior's parameters by symbol, if it has a closed form."""

    def density(self, day: date, points: Floats) -> Floats:
        """The posterior density of each place's mean at 0-100 points, shaped (place, point)."""


def highest(places: Sequence[str], draws: Floats, among: Iterable[str] | None) -> str:
    """The allowed place with the highest draw."""
    allowed = set(places if among is None else among)
    for k in np.argsort(-draws):
        if places[k] in allowed:
            return places[int(k)]
    raise ValueError("there is no place to pick from")
