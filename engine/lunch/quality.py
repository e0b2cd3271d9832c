"""From noisy meals to how good each place is on a day, and how tired of it the team is.

    meal = level + Σ its tags' effects + x(place, day) − boredom + luck

x is in `chain`, and boredom in `boredom`. The level and the effects are Gaussian, and integrated
out. Each hypothesis about x and luck, with each point of the boredom grid, is weighted by its
likelihood, and the mixture is reported by its mean and variance.

Shapes: h hypotheses, j points of the boredom grid, e effects, c columns, n rows, q rows asked for.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.lunch.boredom import GRID, Boredom, Loss, satedness
from engine.lunch.chain import Smoothed, smooth
from engine.lunch.raters import USUAL_NOISE, USUAL_SCORE

LEVEL_SD = 10.0
SPREAD, LUCK, EFFECT_SD = 11.0, 7.0, 8.0  # in points, for a team with the usual noise
SCALING = 0.7  # a team that uses less of the scale has less of all three, by this power
SPREAD_SD, LUCK_SD = 0.35, 0.5  # of their logarithms
STEPS = np.array(list(product([-1.5, 0, 1.5], repeat=2)))  # the values tried, in those sd
LIVES = {100.0: 0.1, 600.0: 0.45, 10_000.0: 0.45}  # days, and prior chance


class Readings(NamedTuple):
    """One Gaussian reading a meal."""

    place: Ints
    day: Floats
    eaten: NDArray[np.bool_]  # a remembered meal neither bores nor suffers from boredom
    value: Floats
    precision: Floats


class Hypotheses(NamedTuple):
    spread: Floats  # (h, 1)
    luck: Floats  # (h, 1)
    life: Floats  # (h, 1)
    log_prior: Floats  # (h,)


class Quality(NamedTuple):
    """The posterior at the places and days asked for, for the whole team."""

    mean: Floats  # (q,)
    variance: Floats  # (q,)
    loss: Loss
    boredom: Boredom
    tag_effects: Floats  # (tag,)


class _Fit(NamedTuple):
    chain: Smoothed
    effects: Floats  # (h, e, j): posterior means
    covariance: Floats  # (h, e, e): of the effects
    chance: Floats  # (h, j)


class QualityModel:
    """The posterior of the places at some (place, day) pairs, which join it as unrated rows."""

    def __init__(
        self, readings: Readings, has: Floats, relevance: Floats, noise: float, asked: Readings
    ) -> None:
        """`has` and `relevance` describe the tags, and `noise` is the variance of a score."""
        rows = Readings._make(map(np.concatenate, zip(readings, asked, strict=True)))
        order = np.lexsort((rows.day, rows.place))
        self._asked = order.argsort()[len(readings.day) :]
        self._rows = Readings._make(column[order] for column in rows)
        self._scale = (noise / USUAL_NOISE**2) ** (SCALING / 2)
        self._prior = np.append(LEVEL_SD**2, relevance * (EFFECT_SD * self._scale) ** 2)

        kinds = has * relevance / np.maximum(has @ relevance, 1)[:, None]
        self._sated = satedness(rows.place, rows.day, rows.eaten, kinds)[:, order]
        self._design = np.vstack([np.ones(len(order)), has[self._rows.place].T])  # (e, n)
        # Under point j of the grid, a meal adjusted for boredom is adjustment[:, j] @ meals.
        meals = np.vstack([self._rows.value - USUAL_SCORE, self._sated * self._rows.eaten])
        self._adjustment = np.vstack(
            [np.ones(len(GRID.place)), SPREAD * self._scale * GRID.weights]
        )
        self._columns = np.vstack([self._design, meals])  # (c, n)

    def hypotheses(self) -> Hypotheses:
        """Learn how much places and single meals differ, leaving open how fast places change."""
        lives, chances = np.array(list(LIVES))[:, None], list(LIVES.values())
        tried = self._scale * np.array([SPREAD, LUCK]) * np.exp(STEPS * [SPREAD_SD, LUCK_SD])
        spreads, lucks = np.hsplit(tried, 2)
        trial = Hypotheses(spreads, lucks, lives[[len(lives) // 2]], -(STEPS**2).sum(axis=1) / 2)
        spread, luck = np.exp(self._fit(trial).chance.sum(axis=1) @ np.log(tried))
        same = np.ones_like(lives)
        return Hypotheses(spread * same, luck * same, lives, np.log(chances))

    def quality(self, given: Hypotheses) -> Quality:
        """With A the design and S the smoother: mean = S y + (A − S A) effects."""
        fit, e = self._fit(given), len(self._prior)
        smoothed = fit.chain.columns[:, :, self._asked].transpose(0, 2, 1)  # (h, q, c)
        rest = self._design[:, self._asked].T - smoothed[:, :, :e]  # (h, q, e)
        means = smoothed[:, :, e:] @ self._adjustment + rest @ fit.effects  # (h, q, j)
        within = fit.chain.variance[:, self._asked] + (rest @ fit.covariance * rest).sum(axis=2)
        mean = np.einsum("hqj,hj->q", means, fit.chance)
        between = np.einsum("hqj,hj->q", (means - mean[:, None]) ** 2, fit.chance)
        chance, unit = fit.chance.sum(axis=0), SPREAD * self._scale
        return Quality(
            mean=USUAL_SCORE + mean,
            variance=fit.chance.sum(axis=1) @ within + between,
            loss=GRID.loss(chance, unit, self._sated[:, self._asked]),
            boredom=GRID.summarise(chance, unit),
            tag_effects=np.einsum("hej,hj->e", fit.effects, fit.chance)[1:],
        )

    def _fit(self, given: Hypotheses) -> _Fit:
        """Generalised least squares, with P = AᵀC⁻¹A + 1/prior and effects = P⁻¹AᵀC⁻¹y:

        −2 ln likelihood = yᵀC⁻¹y − effectsᵀ P effects + ln |C| + ln |P| + a constant.
        """
        rows, e = self._rows, len(self._prior)
        blur = 1 + rows.precision * given.luck**2
        weight = rows.precision / blur
        chain = smooth(rows.place, rows.day, self._columns, weight, given.spread, given.life)
        precision = chain.gram[:, :e, :e] + np.diag(1 / self._prior)
        covariance = np.linalg.inv(precision)
        cross = chain.gram[:, :e, e:]
        residual = chain.gram[:, e:, e:] - cross.transpose(0, 2, 1) @ covariance @ cross
        misfit = (residual @ self._adjustment * self._adjustment).sum(axis=1)
        log_det = chain.log_det + np.log(blur).sum(axis=1) + np.linalg.slogdet(precision).logabsdet
        log_chance = (given.log_prior - log_det / 2)[:, None] + GRID.log_prior - misfit / 2
        chance = np.exp(log_chance - log_chance.max())
        return _Fit(chain, covariance @ cross @ self._adjustment, covariance, chance / chance.sum())


def unrated(place: Ints, day: Floats) -> Readings:
    """Rows to ask about."""
    return Readings(place, day, np.zeros(len(day), bool), np.zeros(len(day)), np.zeros(len(day)))
