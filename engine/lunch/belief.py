"""A posterior boiled down to one row a place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from engine.arrays import Floats

Curves = Callable[[Floats], Floats]  # (n,) arguments -> (place, n) values

_LEVELS = np.array([0.05, 0.95, 1e-4, 0.005, 0.25, 0.5, 0.75, 0.995, 1 - 1e-4])
_CELLS = 96
_NUMBERS = 300_000  # that are drawn, to find the chances of a joint posterior


@dataclass(frozen=True, slots=True)
class Belief:
    """A place's mean and 90% interval on the 0-100 scale, and its chance of being the best."""

    place: str
    mean: float
    low: float
    high: float
    p_best: float


def beliefs(places: Sequence[str], mean: Floats, quantile: Curves, cdf: Curves) -> list[Belief]:
    """Summarise independent posteriors, highest mean first."""
    if not places:
        return []
    marks = quantile(_LEVELS)
    points = np.clip([mean, marks[:, 0], marks[:, 1]], 0, 100)
    return _rows(places, points, _chance_of_best(marks, cdf))


def joint_beliefs(places: Sequence[str], mean: Floats, root: Floats) -> list[Belief]:
    """Summarise mean + root @ z. The draws never change, and places that tie share a chance."""
    sd = np.linalg.norm(root, axis=1)
    deviations = root @ _normals(len(places))
    draws = mean[:, None] + np.hstack([deviations, -deviations])
    wins = np.bincount(draws.argmax(axis=0), minlength=len(places)) / draws.shape[1]
    _, tie = np.unique(np.round([mean, sd], 6), axis=1, return_inverse=True)
    chance = (np.bincount(tie, wins) / np.bincount(tie))[tie]
    return _rows(places, normal_marks(mean, sd), chance)


def normal_beliefs(places: Sequence[str], mean: Floats, sd: Floats) -> list[Belief]:
    """Highest mean first, with `p_best` left at 0, which spares the draws."""
    return _rows(places, normal_marks(mean, sd), chance=np.zeros(len(places)))


def normal_marks(mean: Floats, sd: Floats) -> Floats:
    """(3, place): the mean and the ends of the 90% interval, within the scale."""
    marks: Floats = (mean + sd * ndtri([[0.5], [0.05], [0.95]])).clip(0, 100)
    return marks


def _rows(places: Sequence[str], marks: Floats, chance: Floats) -> list[Belief]:
    rows = map(Belief, places, *marks.tolist(), chance.tolist())
    return sorted(rows, key=lambda row: -row.mean)


@lru_cache(maxsize=2)
def _normals(places: int) -> Floats:
    return np.random.default_rng(0).standard_normal((places, min(_NUMBERS // places, 4_000)))


def level_course(rows: Iterable[Belief], place: str, days: Iterable[date]) -> list[Belief]:
    """For a model in which places never change, hindsight is the same on every day."""
    belief = replace({row.place: row for row in rows}[place], p_best=0.0)
    return [belief for _ in days]


def _chance_of_best(marks: Floats, cdf: Curves) -> Floats:
    """P(k is best) = ∫ (d ln Fₖ / d ln G) dG, where G = ∏ Fₖ is the law of the maximum.

    The cells follow the places' quantiles, so narrow peaks and heavy tails both get their share.
    """
    knots = np.unique(marks[marks >= marks.min(axis=1).max()])
    edges = np.interp(np.linspace(0, len(knots) - 1, _CELLS + 1), np.arange(len(knots)), knots)
    log_f = np.log(np.maximum(cdf(edges), 1e-300))
    log_g = log_f.sum(axis=0)
    chance: Floats = np.maximum(np.diff(log_f), 0) @ (
        np.diff(np.exp(log_g)) / np.maximum(np.diff(log_g), 1e-300)
    )
    return chance / float(chance.sum())
