"""The article's Beta-Bernoulli Thompson sampler."""

from collections.abc import Iterable
from datetime import date
from typing import ClassVar

import numpy as np
from scipy.special import betainc, betaincinv, betaln, xlog1py, xlogy

from engine.arrays import Floats
from engine.lunch.belief import Belief, beliefs
from engine.lunch.picker import highest
from engine.lunch.reasons import Reason, reason
from engine.lunch.visit import Visit


class ThumbsModel:
    """A place's chance of a thumb up is Beta(α, β) = Beta(1 + ups, 1 + downs), in per cent."""

    memory: ClassVar[int | None] = None

    def __init__(self, places: Iterable[str]) -> None:
        self.places = tuple(dict.fromkeys(places))
        self._row = {place: k for k, place in enumerate(self.places)}
        self._alpha = np.ones(len(self.places))
        self._beta = np.ones(len(self.places))

    def observe(self, visit: Visit) -> None:
        if (k := self._row.get(visit.place)) is not None:
            ups = sum(rating.liked for rating in visit.ratings)
            self._alpha[k] += ups
            self._beta[k] += len(visit.ratings) - ups

    def pick(self, day: date, rng: np.random.Generator, among: Iterable[str] | None = None) -> str:
        return highest(self.places, rng.beta(self._alpha, self._beta), among)

    def summary(self, day: date) -> list[Belief]:
        alpha, beta = self._alpha[:, None], self._beta[:, None]
        return beliefs(
            self.places,
            mean=100 * self._alpha / (self._alpha + self._beta),
            quantile=lambda levels: 100 * np.asarray(betaincinv(alpha, beta, levels), float),
            cdf=lambda points: np.asarray(betainc(alpha, beta, points / 100), float),
        )

    def explain(self, place: str, day: date) -> Reason:
        return reason(place, self.summary(day), rated=sum(self.parameters(place).values()) > 2)

    def parameters(self, place: str) -> dict[str, float]:
        k = self._row[place]
        return {"α": float(self._alpha[k]), "β": float(self._beta[k])}

    def density(self, day: date, points: Floats) -> Floats:
        alpha, beta, p = self._alpha[:, None], self._beta[:, None], points / 100
        log: Floats = xlogy(alpha - 1, p) + xlog1py(beta - 1, -p) - betaln(alpha, beta)
        return np.exp(log) / 100
