"""Whether a team's opinions say anything of its places.

Each opinion is foretold twice: from all else that is known of its place, and from the opinions at
large, as if places made no difference. With L the likelihood of all the opinions either way,

    odds that they do = prior odds × L(by place) / L(at large)

An opinion's variance is divided by the resulting chance.
"""

import numpy as np
from scipy.special import expit, log_ndtr, logit

from engine.arrays import Floats
from engine.lunch.replies import Replies

PRIOR_CHANCE, LEAST_CHANCE = 0.7, 0.01


def p_informative(
    replies: Replies, meal: Floats, doubt: Floats, bias: Floats, noise: Floats
) -> float:
    """By rating: its meal's mean and variance without it, and its rater's bias and variance."""
    rows = ~replies.eaten[replies.meal]
    if not rows.any():
        return 1.0
    meal, variance = meal[rows], (doubt + noise)[rows]
    mark, side = (replies.mark - bias)[rows], replies.side[rows]

    def log_likelihood(mean: Floats | float, variance: Floats) -> float:
        z = (mean - mark) / np.sqrt(variance)
        return float(np.where(side, log_ndtr(side * z), -(z**2 + np.log(variance)) / 2).sum())

    by_place = log_likelihood(meal, variance)
    at_large = log_likelihood(float(meal.mean()), variance + meal.var())
    return max(float(expit(logit(PRIOR_CHANCE) + by_place - at_large)), LEAST_CHANCE)
