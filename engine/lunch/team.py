"""The default lunch model: tempered Thompson sampling on a model of the whole team.

Each pick maximises, over places and with z a fresh standard normal for each,

    mean + sd × (optimism + TEMPERATURE × z) − FORESIGHT × boredom

An exact draw, mean + sd × z, spends lunches on doubt at random; this one goes first where the
doubt is most worth settling. A few picks are exact, so that every plausible place keeps a chance.
"""

from collections.abc import Iterable
from datetime import date
from typing import ClassVar

import numpy as np
from scipy.special import ndtr, ndtri

from engine.arrays import Floats
from engine.lunch.belief import Belief, beliefs, level_course
from engine.lunch.history import MEMORY, History
from engine.lunch.picker import Tags, highest
from engine.lunch.quality import Outlook, outlook
from engine.lunch.reasons import Reason, reason
from engine.lunch.visit import Opinion, Visit

TEMPERATURE, EXACT_SHARE = 0.15, 0.04
OPTIMISM, EARLY_OPTIMISM, EARLY_VISITS = 0.55, 1.1, 80
CURIOSITY = 0.1  # more optimism for an untried place, for each lunch since the last first visit
FORESIGHT = 2.0  # a visit is dulled by earlier ones, and dulls later ones about as much
# Boredom counts times P(the team tires) to this power. It takes repeats to disprove boredom, so
# a team that allows them is taken at its word until its ratings say otherwise.
BURDEN_IF_REPEATS, BURDEN_IF_NOT = 12.0, 0.4


class LunchModel:
    """Learns from thumbs and scores together, and allows for raters, luck, boredom and change."""

    memory: ClassVar[int | None] = MEMORY

    def __init__(self, places: Iterable[str], tags: Tags | None = None) -> None:
        self.places = tuple(dict.fromkeys(places))
        self._history = History(self.places)
        self._latest: tuple[date, Outlook] | None = None

    def observe(self, visit: Visit) -> None:
        self._history.append(visit)
        self._latest = None

    def hear(self, opinion: Opinion) -> None:
        pass

    def pick(
        self,
        day: date,
        rng: np.random.Generator,
        among: Iterable[str] | None = None,
        eaters: Iterable[str] | None = None,
    ) -> str:
        today = self._outlook(day)
        allowed = set(self.places if among is None else among)
        z = rng.standard_normal(len(self.places))
        if rng.random() >= EXACT_SHARE:
            z = self._optimism() + TEMPERATURE * z
        repeats = any(visit.place in allowed for visit in self._history.visits()[-1:])
        tires = today.p_tires ** (BURDEN_IF_REPEATS if repeats else BURDEN_IF_NOT)
        draws = today.mean + today.sd * z - FORESIGHT * tires * today.boredom
        return highest(self.places, draws, allowed)

    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]:
        mean, own_sd, sd = self._marginals(day)
        return beliefs(
            self.places,
            mean=mean[:, 0],
            quantile=lambda levels: mean + sd * ndtri(levels),
            cdf=lambda points: np.asarray(ndtr((points - mean) / own_sd), float),
        )

    def course(self, place: str, days: Iterable[date]) -> list[Belief]:
        return level_course(self.summary(date.min), place, days)

    def explain(self, place: str, day: date) -> Reason:
        today = self._outlook(day)
        rated = any(visit.ratings for visit in self._history.visits() if visit.place == place)
        appeal = today.mean - today.boredom
        rest = (
            today.p_tires > 0.9 and appeal[today.mean.argmax()] < appeal[self.places.index(place)]
        )
        return reason(place, self.summary(day), rated=rated, favourite_resting=bool(rest))

    def parameters(self, place: str) -> dict[str, float]:
        return {}

    def density(self, day: date, points: Floats) -> Floats:
        mean, _, sd = self._marginals(day)
        density: Floats = np.exp(-(((points - mean) / sd) ** 2) / 2) / (sd * (2 * np.pi) ** 0.5)
        return density

    def _outlook(self, day: date) -> Outlook:
        if self._latest is None or self._latest[0] != day:
            known = self._history.digest()
            today = outlook(known.meals, known.hypotheses, len(self.places), day.toordinal())
            self._latest = day, today
        return self._latest[1]

    def _marginals(self, day: date) -> tuple[Floats, Floats, Floats]:
        """Columns of mean and sd: without, then with, the doubt that moves all places alike."""
        today, panel = self._outlook(day), self._history.digest().panel
        own = today.sd**2 + panel.taste_doubt.take(np.arange(len(self.places)), mode="clip")
        return today.mean[:, None], np.sqrt(own)[:, None], np.sqrt(own + panel.scale_doubt)[:, None]

    def _optimism(self) -> Floats:
        """Most when the team is new, and for an untried place after a long time without one."""
        visited = self._history.digest().meals.place
        visits = len(visited)
        first = np.full(len(self._history.rows), visits)
        np.minimum.at(first, visited, np.arange(visits))
        untried = first == visits
        wait = visits - 1 - first.max(where=~untried, initial=-1)
        everywhere = OPTIMISM + EARLY_OPTIMISM * np.exp(-visits / EARLY_VISITS)
        optimism: Floats = everywhere + CURIOSITY * wait * untried[: len(self.places)]
        return optimism
