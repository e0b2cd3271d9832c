"""Whether the people at a tasting pull opposite ways."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.special import stdtr

from engine.mix.tasting import Tasting

LATEST, MOST_COMPARED = 20, 8  # tastings, and the people who scored the most of them
FALSE_ALARM = 0.02  # the chance that unrelated scores are taken for opposed ones


def are_divided(tastings: Sequence[Tasting]) -> bool:
    return _remarks_clash(tastings[-LATEST:]) or _scores_clash(tastings[-LATEST:])


def _remarks_clash(tastings: Sequence[Tasting]) -> bool:
    """By their last words on it, one wants less than an amount, and another more than that."""
    last = {
        (remark.rater, remark.ingredient): (remark, tasting.mix[remark.ingredient])
        for tasting in tastings
        for remark in tasting.remarks
    }
    most: dict[int, float] = {}
    for remark, amount in last.values():
        if remark.direction > 0:
            most[remark.ingredient] = max(amount, most.get(remark.ingredient, amount))
    less = ((remark.ingredient, amount) for remark, amount in last.values() if remark.direction < 0)
    return any(amount <= most.get(ingredient, -np.inf) for ingredient, amount in less)


def _scores_clash(tastings: Sequence[Tasting]) -> bool:
    """Some two people's scores for the same glasses are negatively correlated, beyond chance."""
    scores: dict[str, dict[int, float]] = defaultdict(dict)
    for glass, tasting in enumerate(tastings):
        for rating in tasting.ratings:
            scores[rating.rater][glass] = rating.points
    pairs = list(combinations(sorted(scores.values(), key=len)[-MOST_COMPARED:], 2))
    return any(_p_value(*pair) < FALSE_ALARM / len(pairs) for pair in pairs)


def _p_value(ours: dict[int, float], theirs: dict[int, float]) -> float:
    both = np.array([(ours[glass], theirs[glass]) for glass in ours.keys() & theirs.keys()])
    if len(both) < 4 or not both.std(axis=0).all():
        return 1.0
    r, freedom = np.corrcoef(both.T)[0, 1], len(both) - 2
    return float(stdtr(freedom, r * np.sqrt(freedom / max(1 - r * r, 1e-9))))
