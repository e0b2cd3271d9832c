"""From what people said to how good each meal was, allowing for who happened to answer.

    felt = meal + offset(voice) + taste(place, voice) + noise(voice)

Offsets average zero, as do a place's tastes, so a meal is what the whole team would have scored.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.lunch.replies import Replies

USUAL_SCORE, USUAL_NOISE, LEAST_NOISE = 63.0, 9.0, 1.5
OFFSET_VARIANCE = (8.0**2, 2 * 8.0**2)  # of scores, and of thumbs, whose bar varies as well
OUTLYING_OFFSET = 30.0
MEAL_VARIANCE, PLACE_VARIANCE, TASTE_VARIANCE = 1.0, 1.6, 1.1  # in units of the noise variance
TEAM_NOISE_WEIGHT, OWN_NOISE_WEIGHT, TASTE_WEIGHT = 3, 20, 10  # what each prior is worth, in scores
SWEEPS = 4


@dataclass(frozen=True, slots=True)
class Panel:
    """How a team rates. The last place in each table stands for any that it has not visited."""

    usual: Floats  # (place,): a rough quality
    bias: Floats  # (place, voice): offset + taste
    noise: Floats  # (place, voice): a standard deviation, with the doubt about that taste
    team_noise: float
    taste_doubt: Floats  # (place,): variance of the team's mean from tastes not yet heard
    scale_doubt: float  # variance of where the team's thumbs lie on the 0-100 scale


class Leanings(NamedTuple):
    """The gaps between what voices felt and the meals that they rated, taken apart."""

    offset: Floats  # (voice,)
    taste: Floats  # (place, voice)
    common: Floats  # (place, 1): what all voices share, which belongs to the place
    known: Floats  # (place, voice): the share of a taste's variance that ratings have removed
    leverage: Floats  # (place, voice): the degrees of freedom that each taste uses


def read(replies: Replies, panel: Panel) -> tuple[Floats, Floats]:
    """Each meal as one Gaussian reading: a value and a precision."""
    place = np.minimum(replies.place, len(panel.usual) - 1)
    cell = place[replies.meal], replies.voice
    bias, noise = panel.bias[cell], panel.noise[cell]
    meal = usual = panel.usual[place]
    for _ in range(2):
        felt, weight = replies.linearise(meal[replies.meal] + bias, noise)
        value, precision = _pool(replies.meal, felt - bias, weight, len(place))
        meal = value + (usual - value) / (1 + precision * (MEAL_VARIANCE * panel.team_noise**2))
    return value, precision


def fit_panel(replies: Replies, raters: int) -> Panel:
    """Estimate meals, raters and noise levels in turn, each given the others."""
    shape = places, voices = int(replies.place.max(initial=0)) + 2, 2 * raters
    cell = replies.place[replies.meal] * voices + replies.voice
    scored = np.bincount(np.delete(cell, replies.bounds), minlength=places * voices).nonzero()[0]
    heard = np.bincount(replies.voice, minlength=voices) > 0
    people = max(int((heard[::2] | heard[1::2]).sum()), 1)

    offset = _first_offsets(replies, heard)
    team, tastes = USUAL_NOISE**2, TASTE_VARIANCE * USUAL_NOISE**2  # variances
    bias, noise = np.tile(offset, (places, 1)), np.full(shape, (team + tastes) ** 0.5)
    meal = np.full(len(replies.place), USUAL_SCORE)
    for _ in range(SWEEPS):
        own = bias.take(cell)
        felt, weight = replies.linearise(meal[replies.meal] + own, noise.take(cell))
        value, precision = _pool(replies.meal, felt - own, weight, len(meal))
        usual, meal, doubt = _shrink(value, precision, replies.place, places, team)

        gap = felt - meal[replies.meal]
        mean_gap, evidence = (a.reshape(shape) for a in _pool(cell, gap, weight, bias.size))
        pull = _pull(offset, heard)
        offset, taste, common, known, leverage = _leanings(mean_gap, evidence, tastes, pull)

        miss = gap - (offset + taste + common).take(cell)
        free = (1 - weight * doubt[replies.meal]) * (1 - weight * (leverage / evidence).take(cell))
        team, variance = _noise(replies, miss, free, voices)
        unknown = tastes * (1 - known) * (1 - 1 / people)
        noise = np.sqrt(variance + unknown)
        tastes = ((taste.take(scored) ** 2).sum() + TASTE_WEIGHT * TASTE_VARIANCE * team) / (
            leverage.take(scored).sum() + TASTE_WEIGHT
        )

        shift = offset @ pull / pull.sum()
        offset = offset - shift * heard
        bias, usual, meal = offset + taste, usual + shift, meal + shift
    return Panel(
        usual,
        bias,
        noise,
        team_noise=team**0.5,
        taste_doubt=unknown @ heard / max(int(heard.sum()), 1) ** 2,
        scale_doubt=pull[1::2] @ heard[1::2] / pull.sum() ** 2,
    )


def _pool(group: Ints, value: Floats, weight: Floats, groups: int) -> tuple[Floats, Floats]:
    """Each group's weighted mean and total weight."""
    total = np.bincount(group, weight, groups) + 1e-12
    return np.bincount(group, weight * value, groups) / total, total.astype(float, copy=False)


def _first_offsets(replies: Replies, heard: NDArray[np.bool_]) -> Floats:
    """Each scorer's distance from the median voice, which no lone outlier can move."""
    mean, _ = _pool(replies.voice, replies.mark, np.ones(len(replies.mark)), len(heard))
    mean[1::2] = USUAL_SCORE
    offset: Floats = heard * (mean - np.median(np.append(mean[heard], USUAL_SCORE)))
    offset[1::2] = 0
    return offset


def _pull(offset: Floats, heard: NDArray[np.bool_]) -> Floats:
    """Each offset's prior precision. It lets go of an outlier, rather than move the whole team."""
    variance = np.tile(OFFSET_VARIANCE, len(offset) // 2) * (1 + (offset / OUTLYING_OFFSET) ** 6)
    pull: Floats = heard / variance + 1e-12
    return pull


def _shrink(
    value: Floats, precision: Floats, place: Ints, places: int, noise: float
) -> tuple[Floats, Floats, Floats]:
    """Places drawn toward the team's level, meals toward their place, and the meals' variance."""
    meal_variance, place_variance = MEAL_VARIANCE * noise, PLACE_VARIANCE * noise
    kept = precision / (precision + 1 / meal_variance)
    mean, evidence = _pool(place, value, kept / meal_variance, places)
    share = evidence / (evidence + 1 / place_variance)
    level = (share @ mean + USUAL_SCORE) / (share.sum() + 1)
    usual = level + share * (mean - level)
    doubt = (1 - kept) * (meal_variance + (1 - kept) * place_variance * (1 - share[place]))
    return usual, usual[place] + kept * (value - usual[place]), doubt


def _leanings(gap: Floats, evidence: Floats, tastes: float, pull: Floats) -> Leanings:
    """However often someone rates a place, it is one opinion: its weight stays under 1/tastes."""
    say = 1 / (1 / evidence + tastes)
    offset = (say * gap).sum(axis=0) / (say.sum(axis=0) + pull)
    share = say / say.sum(axis=1, keepdims=True)
    common = (share * (gap - offset)).sum(axis=1, keepdims=True)
    known = tastes * say
    return Leanings(offset, known * (gap - offset - common), common, known, known * (1 - share))


def _noise(replies: Replies, miss: Floats, free: Floats, voices: int) -> tuple[float, Floats]:
    """σ² = Σ miss² / Σ (1 − leverage) over exact scores: the team's, and each voice's near it."""
    exact = np.ones(len(miss))
    exact[replies.bounds] = 0
    squares = np.bincount(replies.voice, exact * miss**2, voices)
    freedom = np.maximum(np.bincount(replies.voice, exact * free, voices) - 0.5, 0)
    team = (squares.sum() + TEAM_NOISE_WEIGHT * USUAL_NOISE**2) / (
        freedom.sum() + TEAM_NOISE_WEIGHT
    )
    team = max(float(team), LEAST_NOISE**2)
    return team, (squares + OWN_NOISE_WEIGHT * team) / (freedom + OWN_NOISE_WEIGHT)
