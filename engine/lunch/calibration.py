"""How to read a team's replies. Simple statistics decide it, before the model is fitted."""

import numpy as np
from scipy.special import expit, logit

from engine.arrays import Floats, Ints
from engine.lunch.prior import PERSON, USUAL_SCORE
from engine.lunch.replies import EATEN, REMEMBERED, History, Replies
from engine.rating import THUMB_BAR

# Standard deviations, in points, for a team that uses the scale as most do.
SCORE_NOISE, THUMB_NOISE = 8.0, 11.0
AT_ONE_PLACE, BETWEEN_PLACES = 10.5, 17.0  # of one person's scores
USUAL_WEIGHT = 10  # what those two are worth, in scores
BEYOND_CHANCE = 4.0  # standard errors
INFORMATIVE = 0.8  # the prior chance that a team's opinions mean anything
USUAL_AGREEMENT = 0.3  # if they do: their correlation with the other ratings of their places


def without_absurd_scores(history: History) -> History:
    """Those of someone who gives every meal much the same one, far from anyone else's."""
    replies = history.replies
    rows = np.flatnonzero(~replies.thumb & (history.meals.source[replies.meal] == EATEN))
    rater, score = replies.rater[rows], replies.mark[rows]
    mean, count = _by_group(rater, score)
    variance, _ = _by_group(rater, (score - mean) ** 2)
    typical = np.median([*mean[np.unique(rater, return_index=True)[1]], USUAL_SCORE])
    error = np.sqrt(PERSON**2 + (BETWEEN_PLACES - PERSON) ** 2 / count)
    is_far = np.abs(mean - typical) > BEYOND_CHANCE * error
    is_constant = (variance < PERSON**2) & (count > 1)
    kept = np.delete(np.arange(len(replies.meal)), rows[is_far & is_constant])
    replies = Replies._make(column[kept] for column in replies)
    left, rater = np.unique(replies.rater, return_inverse=True)
    names = list(history.raters)
    raters = {names[old]: new for new, old in enumerate(left)}
    return history._replace(replies=replies._replace(rater=rater), raters=raters)


def scale(history: History) -> float:
    """How much a person's scores vary, at one place and between places, where 1 is usual."""
    scores = Replies._make(column[~history.replies.thumb] for column in history.replies)
    pair = history.meals.place[scores.meal] * len(history.raters) + scores.rater
    at_the_place, repeats = _by_group(pair, scores.mark)
    overall, count = _by_group(scores.rater, scores.mark)
    within = ((scores.mark - at_the_place) / AT_ONE_PLACE) ** 2
    between = ((at_the_place - overall) / BETWEEN_PLACES) ** 2 / repeats
    squares, freedom = (within + between).sum(), (1 - 1 / count).sum()
    return float(np.sqrt((squares + USUAL_WEIGHT) / (freedom + USUAL_WEIGHT)))


def noise(history: History) -> Floats:
    """Each reply's standard deviation, at a scale of 1. Memory is as rough as a thumb."""
    replies, source = history.replies, history.meals.source[history.replies.meal]
    return np.where(replies.thumb | (source != EATEN), THUMB_NOISE, SCORE_NOISE)


def credence(history: History) -> Floats:
    """The power to which each reply's likelihood is raised."""
    is_an_opinion = history.meals.source[history.replies.meal] == REMEMBERED
    return np.where(is_an_opinion, _chance_that_opinions_inform(history), 1.0)


def changed_places(history: History) -> Ints:
    """Those whose visits, split at some day, were rated very differently before and after."""
    meals, replies = history.meals, history.replies
    points = np.where(replies.thumb, THUMB_BAR + 2 * THUMB_NOISE * replies.side, replies.mark)
    by_meal, _ = _by_group(replies.meal, points - _by_group(replies.rater, points)[0])
    rated, first = np.unique(replies.meal, return_index=True)
    is_a_visit = meals.source[rated] == EATEN
    place, value = meals.place[rated][is_a_visit], by_meal[first][is_a_visit]
    usual, visits = _by_group(place, value)
    gap = value - usual
    variance = (gap @ gap + USUAL_WEIGHT * SCORE_NOISE**2) / ((1 - 1 / visits).sum() + USUAL_WEIGHT)
    so_far = np.tril(np.equal.outer(place, place))
    before = so_far.sum(axis=1)
    z_squared = (so_far @ gap) ** 2 / (variance * (before * (1 - before / visits)).clip(1))
    return np.unique(place[z_squared > BEYOND_CHANCE**2])


def _chance_that_opinions_inform(history: History) -> float:
    """The correlation r that is found is N(USUAL_AGREEMENT, 1/n) if they do, or else N(0, 1/n)."""
    meals, replies = history.meals, history.replies
    source, place = meals.source[replies.meal], meals.place[replies.meal]
    liked = np.where(replies.thumb, replies.side > 0, replies.mark >= THUMB_BAR).astype(float)
    leaning = (liked - _by_group(replies.rater, liked)[0]) * ~meals.is_imagined[replies.meal]
    mean, count = _by_group(place, leaning)
    own, others = (each[source == REMEMBERED] for each in (leaning, mean - leaning / count))
    n = np.count_nonzero(own * others) / 2  # each pair of opinions is seen from both sides
    r = own @ others / max(np.linalg.norm(own) * np.linalg.norm(others), 1e-9)
    log_odds = logit(INFORMATIVE) + n * USUAL_AGREEMENT * (r - USUAL_AGREEMENT / 2)
    return max(float(expit(log_odds)), 0.01)


def _by_group(group: Ints, values: Floats) -> tuple[Floats, Floats]:
    """For each value, its group's mean and size."""
    count = np.bincount(group)[group].astype(float)
    return np.bincount(group, values)[group] / count, count
