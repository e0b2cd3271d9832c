"""The article's Normal-Gamma Thompson sampler."""

from collections.abc import Iterable
from datetime import date

import numpy as np
from scipy.special import stdtr, stdtrit

from engine.arrays import Floats
from engine.lunch.article import ArticleModel
from engine.lunch.belief import Belief, beliefs
from engine.lunch.normal_gamma import NormalGamma, student_density
from engine.lunch.picker import Tags
from engine.lunch.reasons import Reason, reason
from engine.lunch.visit import Visit
from engine.rating import Rating

# On raw 0-100 scores the article's prior locks onto the first place tried.
CENTRE, UNIT = 60.0, 15.0


class ScoresModel(ArticleModel):
    """A place's scores, as (points − 60)/15, are normal with unknown mean and variance."""

    def __init__(self, places: Iterable[str], tags: Tags | None = None) -> None:
        super().__init__(places)
        self.posteriors = dict.fromkeys(self.places, NormalGamma())

    def observe(self, visit: Visit) -> None:
        self.learn(visit.place, _scaled(visit.ratings))

    def learn(self, place: str, values: list[float]) -> None:
        """Take values that are already on the prior's scale."""
        if place in self.posteriors:
            self.posteriors[place] = self.posteriors[place].given(values)

    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]:
        freedom, centre, scale = self._marginals()
        return beliefs(
            self.places,
            mean=centre[:, 0],
            quantile=lambda levels: centre + scale * stdtrit(freedom, levels),
            cdf=lambda points: stdtr(freedom, (points - centre) / scale),
        )

    def explain(self, place: str, day: date) -> Reason:
        return reason(place, self.summary(day), rated=self._posterior(place).beta > 1)

    def parameters(self, place: str) -> dict[str, float]:
        return dict(zip("mβab", self._posterior(place), strict=True))

    def density(self, day: date, points: Floats) -> Floats:
        return student_density(points, *self._marginals())

    def _draw(self, rng: np.random.Generator) -> Floats:
        m, beta, a, b = self._columns()
        precision = rng.standard_gamma(a) / b
        draws = m + rng.standard_normal(m.shape) / np.sqrt(beta * precision)
        return np.ravel(draws)

    def _posterior(self, place: str) -> NormalGamma:
        """With each opinion as one more rating."""
        if place not in self._opinions:
            return self.posteriors[place]
        return self.posteriors[place].given(_scaled(self._opinions.of(place)))

    def _columns(self) -> Floats:
        return np.array(list(map(self._posterior, self.places))).reshape(-1, 4).T[:, :, None]

    def _marginals(self) -> tuple[Floats, Floats, Floats]:
        """The mean alone is Student's t: 2a degrees of freedom, centre m, scale √(b/(aβ))."""
        m, beta, a, b = self._columns()
        return 2 * a, CENTRE + UNIT * m, UNIT * np.sqrt(b / (a * beta))


def _scaled(ratings: Iterable[Rating]) -> list[float]:
    return [(rating.points - CENTRE) / UNIT for rating in ratings]
