"""How a team might tire of a place, and of places like it.

    boredom = place × Σ exp(−days since each visit / recovery)
            + kind × exp(−days since a visit to a place that shares a tag / recovery)

The last term is summed over the place's tags, by relevance and up to a weight of 1.
(place, kind, recovery) lies on a grid, whose first point is a team that never tires.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints

# Each value with its prior chance; strengths are in standard deviations between places.
RECOVERIES = {2.5: 0.25, 5.0: 0.5, 10.0: 0.2, 20.0: 0.05}
OF_PLACE = {0.25: 0.1, 0.5: 0.17, 0.8: 0.23, 1.15: 0.23, 1.5: 0.15, 2.0: 0.09, 2.7: 0.03}
OF_KIND = {0.0: 0.3, 0.5: 0.35, 1.0: 0.25, 1.6: 0.1}
NEVER_TIRES = 0.3


class Boredom(NamedTuple):
    """What a team's ratings say of how it tires. The last three suppose that it does."""

    chance: float  # that it tires at all
    place: float  # points lost on the heels of a visit to the same place
    kind: float  # and of one to a place with the same tags
    recovery: float  # days for either to fall to 1/e


class Loss(NamedTuple):
    """The points that each term is expected to take from a meal."""

    place: Floats
    kind: Floats


class Grid(NamedTuple):
    place: Floats  # (point,)
    kind: Floats  # (point,)
    recovery: Floats  # (point,)
    log_prior: Floats  # (point,)
    weights: Floats  # (column, point): on the columns of `satedness`

    def loss(self, chance: Floats, unit: float, sated: Floats) -> Loss:
        terms = unit * (self.weights @ chance)[:, None] * sated
        return Loss(*(term.sum(axis=0) for term in np.split(terms, 2)))

    def summarise(self, chance: Floats, unit: float) -> Boredom:
        tired = chance[1:] + 1e-300
        place, kind, recovery = (
            float(np.average(values[1:], weights=tired))
            for values in (self.place, self.kind, self.recovery)
        )
        return Boredom(float(1 - chance[0]), unit * place, unit * kind, recovery)


def _grid() -> Grid:
    points = list(product(OF_PLACE, OF_KIND, RECOVERIES))
    chances = [(1 - NEVER_TIRES) * OF_PLACE[p] * OF_KIND[k] * RECOVERIES[r] for p, k, r in points]
    place, kind, recovery = np.array([(0, 0, 0), *points]).T
    chosen = recovery == _RECOVERIES
    weights = np.vstack([place * chosen, kind * chosen])
    return Grid(place, kind, recovery, np.log([NEVER_TIRES, *chances]), weights)


_RECOVERIES = np.array(list(RECOVERIES))[:, None]
GRID = _grid()


def satedness(place: Ints, day: Floats, eaten: NDArray[np.bool_], kinds: Floats) -> Floats:
    """Both terms at each recovery, for each row, from the rows eaten before it: (column, row)."""
    order = day.argsort(kind="stable")
    place, day, eaten = place[order], day[order], eaten[order]
    by_day = np.vstack([_of_place(place, day, eaten), _of_kind(kinds[place], day, eaten)])
    sated: Floats = by_day[:, order.argsort()]
    return sated


def _of_place(place: Ints, day: Floats, eaten: NDArray[np.bool_]) -> Floats:
    """A running sum in logarithms, with the places laid end to end and ages apart."""
    order = place.argsort(kind="stable")
    scaled = (place * 1e7 + day)[order] / _RECOVERIES
    total = np.logaddexp.accumulate(np.where(eaten[order], scaled, -np.inf), axis=1)
    sated = np.zeros(scaled.shape)
    sated[:, order[1:]] = np.exp(np.maximum(total[:, :-1] - scaled[:, 1:], -50))
    return sated


def _of_kind(kinds: Floats, day: Floats, eaten: NDArray[np.bool_]) -> Floats:
    """Rows run by day, and `kinds` weighs the tags of each."""
    last = np.full(kinds.shape, -np.inf)  # (row, tag)
    last[1:] = np.maximum.accumulate(np.where((kinds.T > 0) & eaten, day, -np.inf).T)[:-1]
    row, tag = kinds.nonzero()
    fresh = kinds[row, tag] * np.exp(np.maximum((last[row, tag] - day[row]) / _RECOVERIES, -50))
    return np.array([np.bincount(row, each, len(day)) for each in fresh], float)
