"""Ratings in columns, and what each one says about how a meal felt.

A score is the feeling itself. A thumb says only which side of the bar it fell, and a 0 or a 100
only that it fell off the scale, so someone who always gives the same one of these says nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import erfcx

from engine.arrays import Floats, Ints
from engine.lunch.visit import Opinions, Visit
from engine.rating import THUMB_BAR

CERTAIN = 3.0  # a bound met by more sd than this keeps a little weight, to hold its offset there


@dataclass(frozen=True, slots=True)
class Replies:
    """The ratings of some meals. All the opinions of a place make one remembered meal."""

    raters: dict[str, int]
    place: Ints  # by meal
    day: Floats  # by meal
    eaten: NDArray[np.bool_]  # by meal: a visit, rather than a memory
    meal: Ints  # by rating, as are the rest
    rater: Ints
    thumb: NDArray[np.bool_]
    mark: Floats  # the score, or the bar that a thumb was measured against
    side: Floats  # +1 for "above the mark", −1 for "below it", 0 for "exactly"

    def linearise(self, expected: Floats, noise: Floats) -> tuple[Floats, Floats]:
        """Each rating as a Gaussian value and weight; for a bound, by a Newton step on ln Φ(z).

        With λ = φ(z)/Φ(z): value = expected ± noise/(λ + z), weight = λ(λ + z)/noise².
        """
        felt, weight = self.mark.copy(), 1 / noise**2
        rows = self.side.nonzero()[0]
        centre, step = expected[rows], (self.side * noise)[rows]
        z = np.minimum((centre - felt[rows]) / step, CERTAIN)
        mills = (2 / np.pi) ** 0.5 / erfcx(-(0.5**0.5) * z)
        felt[rows] = centre + step / (mills + z)
        weight[rows] *= mills * (mills + z)
        return felt, weight


def tabulate(visits: Sequence[Visit], opinions: Opinions, places: Mapping[str, int]) -> Replies:
    """The visits in order, then the remembered meals, each on its opinions' mean day."""
    remembered = sorted(opinions)
    meals = [visit.ratings for visit in visits] + [tuple(opinions.of(p)) for p in remembered]
    days = [visit.day.toordinal() for visit in visits] + [
        sum(opinion.day.toordinal() for opinion in opinions[place].values()) / len(opinions[place])
        for place in remembered
    ]
    ratings = [rating for meal in meals for rating in meal]
    names = [rating.rater for rating in ratings]
    raters = {name: r for r, name in enumerate(sorted(set(names)))}
    score = np.array([np.nan if rating.score is None else rating.score for rating in ratings])
    up, thumb = np.array([rating.thumb for rating in ratings], bool), np.isnan(score)
    return Replies(
        raters,
        place=np.array([places[p] for p in [v.place for v in visits] + remembered], np.intp),
        day=np.array(days, float),
        eaten=np.arange(len(meals)) < len(visits),
        meal=np.arange(len(meals)).repeat([len(meal) for meal in meals]),
        rater=np.array([raters[name] for name in names], np.intp),
        thumb=thumb,
        mark=np.where(thumb, THUMB_BAR, score),
        side=1.0 * (up | (score == 100)) - ((thumb & ~up) | (score == 0)),
    )


def pool(group: Ints, value: Floats, weight: Floats, groups: int) -> tuple[Floats, Floats]:
    """Each group's weighted mean and total weight."""
    total = np.bincount(group, weight, groups) + 1e-12
    return np.bincount(group, weight * value, groups) / total, total.astype(float, copy=False)
