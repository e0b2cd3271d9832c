"""From noisy meals to how good each place is today, and how tired of it the team is.

    meal = level + x(place, day) − boredom × Σ exp(−days since each visit / recovery) + luck

x wanders about zero with standard deviation `spread`, and its correlation over a gap is
ρ = exp(−gap/life). Sorted by place and day, it is a Markov chain with a tridiagonal precision Q,
so each hypothesis about (spread, luck, life) costs one banded solve. Boredom and recovery lie on
a grid, the level is integrated out, and every hypothesis is weighted by its likelihood.

Shapes: h hypotheses, n rows of the chain, c columns, j points of the boredom grid, k places.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dptsv

from engine.arrays import Floats, Ints
from engine.lunch.raters import USUAL_NOISE, USUAL_SCORE

LEVEL_SD = 10.0
SPREAD, LUCK = 11.0, 7.0  # prior medians, in points
SPREAD_SD, LUCK_SD = 0.35, 0.5  # of their logarithms
STEPS = np.array(list(product([-2.4, -1.2, 0, 1.2, 2.4], [-2, -0.7, 0.7, 2])))  # in those sd
SCALING = 0.7  # a team that uses less of the scale has less noise, spread and luck alike
LIVES = np.array([[100.0, 0.1], [600.0, 0.45], [10_000.0, 0.45]])  # days, prior chance

RECOVERIES = np.array([[2.5, 0.25], [5.0, 0.45], [10.0, 0.22], [20.0, 0.08]])  # days, prior chance
BOREDOMS = np.array([0.15, 0.3, 0.5, 0.75, 1.0, 1.3, 1.65, 2.1, 2.7])  # in spreads
BOREDOM_CHANCE = np.array([0.04, 0.05, 0.09, 0.17, 0.22, 0.2, 0.13, 0.07, 0.03])
NEVER_BORED = 0.4
LOG_BOREDOM_PRIOR = np.log(
    np.append(NEVER_BORED, (1 - NEVER_BORED) * np.outer(RECOVERIES[:, 1], BOREDOM_CHANCE))
)

APART = 1e7  # days put between places, so that one chain holds them all, unlinked


class Meals(NamedTuple):
    """One Gaussian reading a visit; a visit without ratings has no precision."""

    place: Ints
    day: Floats
    value: Floats
    precision: Floats


@dataclass(frozen=True, slots=True)
class Hypotheses:
    """What a team's kitchens might be like."""

    spread: Floats  # (h, 1)
    luck: Floats  # (h, 1)
    life: Floats  # (h, 1)
    log_prior: Floats  # (h,)
    unbore: Floats  # (c, j): weights on the columns that add the boredom back to a meal


@dataclass(frozen=True, slots=True)
class Outlook:
    """The posterior on one day."""

    mean: Floats  # (k,)
    sd: Floats  # (k,)
    boredom: Floats  # (k,): points that a meal there would lose today, if this team tires
    p_tires: float
    chance: Floats  # (h,)


def _unbore(spread: float) -> Floats:
    """The boredom grid; its first point is a team that never tires."""
    weights = np.kron(np.eye(len(RECOVERIES)), spread * BOREDOMS)
    grid = np.zeros((len(RECOVERIES) + 2, weights.shape[1] + 1))
    grid[1], grid[2:, 1:] = 1, weights
    return grid


def fit_scales(meals: Meals, noise: float) -> Hypotheses:
    """Learn how much places and single meals differ, leaving open how fast places change."""
    centre = np.array([SPREAD, LUCK]) * (noise / USUAL_NOISE) ** SCALING
    grid = centre * np.exp(STEPS * [SPREAD_SD, LUCK_SD])
    log_prior = -0.5 * (STEPS**2).sum(axis=1)
    trial = Hypotheses(grid[:, :1], grid[:, 1:], LIVES[1:2, :1], log_prior, _unbore(centre[0]))
    spread, luck = np.exp(outlook(meals, trial, places=0, today=0).chance @ np.log(grid))
    same = np.ones((len(LIVES), 1))
    return Hypotheses(spread * same, luck * same, LIVES[:, :1], np.log(LIVES[:, 1]), trial.unbore)


def outlook(meals: Meals, given: Hypotheses, places: int, today: float) -> Outlook:
    """The posterior of places 0 to `places` − 1, each added to the chain as an unrated meal."""
    today = meals.day.max(initial=today)
    asked = np.arange(places + 1) * APART + today  # one spare, as LAPACK takes no empty chain
    time, blank = np.concatenate([meals.place * APART + meals.day, asked]), np.zeros(len(asked))
    order = time.argsort(kind="stable")
    time, now = time[order], (order >= len(meals.day)).nonzero()[0][:-1]
    precision = np.concatenate([meals.precision, blank])[order]
    columns = np.ones((2 + len(RECOVERIES), len(time)))  # (c, n): level, meal, satedness
    columns[1] = np.concatenate([meals.value - USUAL_SCORE, blank])[order]
    columns[2:] = _sated(time)

    smooth, pivot, gram, log_det = _solve(time, precision, columns, given)
    level_precision = gram[:, :1, :1] + 1 / LEVEL_SD**2  # (h, 1, 1)
    level = gram[:, :1] @ given.unbore / level_precision  # (h, 1, j)
    misfit = (gram @ given.unbore * given.unbore).sum(axis=1) - (level**2 * level_precision)[:, 0]
    log_chance = given.log_prior[:, None] + LOG_BOREDOM_PRIOR
    log_chance -= (misfit + log_det[:, None] + np.log(level_precision[:, 0])) / 2
    chance = np.exp(log_chance - log_chance.max())  # (h, j)
    chance /= chance.sum()

    current = smooth[:, :, now].transpose(0, 2, 1)  # (h, k, c)
    unexplained = 1 - current[:, :, :1]
    means = current @ given.unbore + unexplained * level  # (h, k, j)
    variance = 1 / pivot[:, now, None] + unexplained**2 / level_precision
    mean = np.einsum("hkj,hj->k", means, chance)
    tired = chance.sum(axis=0)[1:]
    return Outlook(
        mean=USUAL_SCORE + mean,
        sd=np.sqrt(np.einsum("hkj,hj->k", variance + (means - mean[:, None]) ** 2, chance)),
        boredom=given.unbore[2:, 1:] @ tired @ columns[2:, now] / (tired.sum() + 1e-300),
        p_tires=float(tired.sum()),
        chance=chance.sum(axis=1),
    )


def _sated(time: Floats) -> Floats:
    """Σ exp(−days since each earlier visit / recovery), for each recovery and row."""
    scaled = time / RECOVERIES[:, :1]
    sated: Floats = np.expm1(np.logaddexp.accumulate(scaled, axis=1) - scaled)
    return sated


def _solve(
    time: Floats, precision: Floats, columns: Floats, given: Hypotheses
) -> tuple[Floats, Floats, Floats, Floats]:
    """With weights W, columns Z and the meals' covariance C = Q⁻¹ + W⁻¹, for each hypothesis:

    the smoothed columns (Q + W)⁻¹WZ; the pivots of Q + W, of which a place's last is its
    posterior precision; ZᵀC⁻¹Z; and ln |C| up to a constant.
    """
    gap = np.full(len(time), APART)
    gap[1:] = time[1:] - time[:-1] + 0.25  # two meals on one day are still hours apart
    rho = np.exp(-gap / given.life)
    surprise = 1 / (given.spread**2 * (1 - rho**2))  # precision of a row given the one before
    dilution = 1 + given.luck**2 * precision
    weight = precision / dilution
    link = (rho * surprise).ravel()[1:]
    diagonal = (surprise + weight).ravel()
    diagonal[:-1] += link**2 / surprise.ravel()[1:]

    weighted = columns[:, None] * weight  # (c, h, n)
    pivot, _, solved, _ = dptsv(diagonal, -link, weighted.reshape(len(columns), -1).T)
    pivot = pivot.reshape(weight.shape)
    smooth = solved.T.reshape(weighted.shape).transpose(1, 0, 2)  # (h, c, n)
    gram = (columns - smooth) @ weighted.transpose(1, 2, 0)
    return smooth, pivot, gram, np.log(pivot * dilution / surprise).sum(axis=1)
