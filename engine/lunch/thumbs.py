"""The article's Beta-Bernoulli Thompson sampler."""

from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np
from scipy.special import betainc, betaincinv, betaln, xlog1py, xlogy

from engine.arrays import Floats
from engine.lunch.article import ArticleModel
from engine.lunch.belief import Belief, beliefs
from engine.lunch.picker import Tags
from engine.lunch.reasons import Reason, reason
from engine.lunch.visit import Visit
from engine.rating import Rating


class ThumbsModel(ArticleModel):
    """A place's chance of a thumb up is Beta(α, β) = Beta(1 + ups, 1 + downs), in per cent."""

    def __init__(self, places: Iterable[str], tags: Tags | None = None) -> None:
        super().__init__(places)
        self._row = {place: k for k, place in enumerate(self.places)}
        self._counts = np.ones((2, len(self.places)))

    def observe(self, visit: Visit) -> None:
        if (k := self._row.get(visit.place)) is not None:
            self._counts[:, k] += _ups_and_downs(visit.ratings)

    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]:
        alpha, beta = self._posterior()[:, :, None]
        return beliefs(
            self.places,
            mean=(100 * alpha / (alpha + beta))[:, 0],
            quantile=lambda levels: 100 * np.asarray(betaincinv(alpha, beta, levels), float),
            cdf=lambda points: np.asarray(betainc(alpha, beta, points / 100), float),
        )

    def explain(self, place: str, day: date) -> Reason:
        return reason(place, self.summary(day), rated=sum(self.parameters(place).values()) > 2)

    def parameters(self, place: str) -> dict[str, float]:
        return dict(zip("αβ", self._posterior()[:, self._row[place]].tolist(), strict=True))

    def density(self, day: date, points: Floats) -> Floats:
        (alpha, beta), p = self._posterior()[:, :, None], points / 100
        log: Floats = xlogy(alpha - 1, p) + xlog1py(beta - 1, -p) - betaln(alpha, beta)
        return np.exp(log) / 100

    def _draw(self, rng: np.random.Generator) -> Floats:
        alpha, beta = self._posterior()
        return np.asarray(rng.beta(alpha, beta))

    def _posterior(self) -> Floats:
        """Rows of α and β, with each opinion as one more rating."""
        counts = self._counts.copy()
        for place in self._opinions.keys() & self._row.keys():
            counts[:, self._row[place]] += _ups_and_downs(self._opinions.of(place))
        return counts


def _ups_and_downs(ratings: Sequence[Rating]) -> tuple[int, int]:
    ups = sum(rating.liked for rating in ratings)
    return ups, len(ratings) - ups
