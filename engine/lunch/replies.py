"""Ratings in columns, and what each one says about how a meal felt.

A score is the feeling itself. A thumb says only which side of 58 it fell, and a 0 or a 100 only
that it fell off the scale, so someone who gives the same one of these to every meal says nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import erfcx

from engine.arrays import Floats, Ints
from engine.lunch.visit import Visit

THUMB_BAR = 58.0
_UP, _DOWN = -1.0, -2.0
_CERTAIN = 3.0  # a bound met by more sd than this keeps a little weight, to hold its offset there


@dataclass(frozen=True, slots=True)
class Replies:
    """The ratings of some visits. A rater has two voices, one for scores and one for thumbs."""

    place: Ints  # by visit
    meal: Ints  # by rating: which of the visits
    voice: Ints  # by rating: 2 × rater for a score, 2 × rater + 1 for a thumb
    mark: Floats  # by rating: the score, or the bar that a thumb was measured against
    bounds: Ints  # the ratings that say only "above the mark" or "below it"
    side: Floats  # for those, +1 or −1

    def linearise(self, expected: Floats, noise: Floats) -> tuple[Floats, Floats]:
        """Each rating as a Gaussian value and weight; for a bound, by a Newton step on ln Φ(z).

        With λ = φ(z)/Φ(z): value = expected ± noise/(λ + z), weight = λ(λ + z)/noise².
        """
        felt, weight = self.mark.copy(), 1 / noise**2
        rows = self.bounds
        centre, step = expected[rows], self.side * noise[rows]
        z = np.minimum((centre - felt[rows]) / step, _CERTAIN)
        mills = (2 / np.pi) ** 0.5 / erfcx(-(0.5**0.5) * z)
        felt[rows] = centre + step / (mills + z)
        weight[rows] *= mills * (mills + z)
        return felt, weight


def tabulate(
    visits: Sequence[Visit], places: Mapping[str, int], raters: Mapping[str, int]
) -> Replies:
    ratings = [rating for visit in visits for rating in visit.ratings]
    said = np.array([(_UP if r.thumb else _DOWN) if r.score is None else r.score for r in ratings])
    thumb = said < 0
    bounds = ((said <= 0) | (said == 100)).nonzero()[0]
    return Replies(
        place=np.array([places[visit.place] for visit in visits], np.intp),
        meal=np.arange(len(visits)).repeat([len(visit.ratings) for visit in visits]),
        voice=2 * np.array([raters[r.rater] for r in ratings], np.intp) + thumb,
        mark=np.where(thumb, THUMB_BAR, said),
        bounds=bounds,
        side=np.where((said == _UP) | (said == 100), 1.0, -1.0)[bounds],
    )
