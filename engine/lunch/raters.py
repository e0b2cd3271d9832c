"""From what people said to how good each meal was, allowing for who happened to answer.

    felt = meal + offset(voice) + taste(place, person) + noise(person)

A person has two voices, one for scores and one for thumbs. Offsets and tastes average zero, so a
meal is what the whole team would have scored. Each term is fitted in turn, given the others.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.lunch.informative import p_informative
from engine.lunch.replies import Replies, pool
from engine.lunch.tags import Tagging
from engine.lunch.tastes import Tastes, fit_tastes, no_tastes

USUAL_SCORE, USUAL_NOISE, LEAST_NOISE = 63.0, 9.0, 1.5
OFFSET_SD, OUTLYING_OFFSET = 8.0, 30.0
BAR_SD, TEAM_BAR_SD = 8.0, 10.0  # a person's bar about the team's, and the team's about the usual
# In units of the noise variance: a meal about its place, a place about the level, a taste for a
# place, and what memory adds to the noise of an opinion.
MEAL_VARIANCE, PLACE_VARIANCE, TASTE_VARIANCE, MEMORY_VARIANCE = 1.0, 1.6, 1.1, 1.0
TEAM_NOISE_WEIGHT, OWN_NOISE_WEIGHT, TASTE_WEIGHT = 3, 20, 10  # what each prior is worth, in scores
SWEEPS = 4


class Variances(NamedTuple):
    noise: float  # the team's
    own_noise: Floats  # (person,)
    taste: float  # τ²


class Meals(NamedTuple):
    """Each meal as a Gaussian reading, and as a rough posterior that borrows from its place."""

    value: Floats
    precision: Floats  # none without ratings
    mean: Floats
    doubt: Floats


class Panel:
    """How a team rates, and so what its ratings say of each meal."""

    def __init__(self, replies: Replies, tags: Tagging) -> None:
        self.replies, self.people = replies, max(len(replies.raters), 1)
        self._tags = tags
        self._cell = replies.place[replies.meal] * self.people + replies.rater  # (place, person)
        self._voice = replies.thumb * self.people + replies.rater  # (scores or thumbs, person)
        self._observed = np.bincount(self._voice, minlength=2 * self.people) > 0
        self._prior = np.repeat([OFFSET_SD**2, OFFSET_SD**2 + BAR_SD**2], self.people)

        noise = USUAL_NOISE**2
        self.variances = Variances(noise, np.full(self.people, noise), TASTE_VARIANCE * noise)
        self.tastes = no_tastes(tags, self.people, self.variances.taste)
        self._offset = self._first_offsets()
        self._p_informative = 1.0
        mean = self._sweep(np.full(len(replies.place), USUAL_SCORE))
        self._p_informative = self._fit_p_informative(mean)
        for _ in range(SWEEPS - 1):
            mean = self._sweep(mean)
        self.meals = self._fit_meals(*self._linearise(mean))

    def harshness(self) -> Floats:
        """Each person's offset on the scale of scores. Half of a thumb's offset is its bar."""
        weight = (self._pull() * OFFSET_SD**2).reshape(2, -1)
        offset = (weight * self._offset.reshape(2, -1)).sum(axis=0) / weight.sum(axis=0).clip(1)
        centred: Floats = offset - offset.mean()
        return centred

    def scale_doubt(self) -> float:
        """The variance of where the team's thumbs lie on the 0-100 scale.

        Each person's bar is in doubt, and so is the team's usual one, which no crowd averages out.
        """
        pull = self._pull()
        _, thumbs = (pull * self._observed).reshape(2, -1)
        share = float(thumbs.sum() / pull.sum())
        return share / float(pull.sum()) + (share * TEAM_BAR_SD) ** 2

    def _sweep(self, mean: Floats) -> Floats:
        """Refit meals, offsets, tastes and variances; return the meals' means."""
        felt, weight = self._linearise(mean)
        meals = self._fit_meals(felt, weight)
        gap = felt - meals.mean[self.replies.meal]
        pull = self._pull()
        self._offset = self._fit_offsets(gap, weight, pull)
        gap -= self._offset[self._voice]
        self.tastes = self._fit_tastes(gap, weight)
        gap -= (self.tastes.total + self.tastes.common).take(self._cell)
        self.variances = self._fit_variances(gap, weight, meals)

        shift: float = self._offset @ pull / pull.sum()
        self._offset -= shift * self._observed
        return meals.mean + shift

    def _bias(self) -> Floats:
        return self._offset[self._voice] + self.tastes.total.take(self._cell)

    def _noise(self) -> Floats:
        """Each rating's variance: a taste still in doubt adds to it, as does a doubtful memory."""
        replies = self.replies
        variance = self.variances.own_noise[replies.rater]
        variance += self.tastes.doubt.take(self._cell) * (1 - 1 / self.people)
        remembered = (variance + MEMORY_VARIANCE * self.variances.noise) / self._p_informative
        return np.where(replies.eaten[replies.meal], variance, remembered)

    def _linearise(self, mean: Floats) -> tuple[Floats, Floats]:
        expected = mean[self.replies.meal] + self._bias()
        return self.replies.linearise(expected, np.sqrt(self._noise()))

    def _fit_p_informative(self, mean: Floats) -> float:
        """Each rating is left out of its meal. Its taste was fitted to it, so counts as noise."""
        felt, weight = self._linearise(mean)
        meals, meal, bias = self._fit_meals(felt, weight), self.replies.meal, self._bias()
        doubt = 1 / (1 / meals.doubt[meal] - weight)
        without = meals.mean[meal] + doubt * weight * (meals.mean[meal] + bias - felt)
        noise = self._noise() + self.tastes.total.take(self._cell) ** 2
        return p_informative(self.replies, without, doubt, self._offset[self._voice], noise)

    def _fit_meals(self, felt: Floats, weight: Floats) -> Meals:
        """Places are drawn toward the team's level, and meals toward their place."""
        place, noise = self.replies.place, self.variances.noise
        value, precision = pool(self.replies.meal, felt - self._bias(), weight, len(place))
        of_meal, of_place = MEAL_VARIANCE * noise, PLACE_VARIANCE * noise
        kept = precision / (precision + 1 / of_meal)
        average, evidence = pool(place, value, kept / of_meal, len(self._tags.has))
        share = evidence / (evidence + 1 / of_place)
        level = (share @ average + USUAL_SCORE) / (share.sum() + 1)
        usual = (level + share * (average - level))[place]
        doubt = (1 - kept) * (of_meal + (1 - kept) * of_place * (1 - share[place]))
        return Meals(value, precision, usual + kept * (value - usual), doubt)

    def _first_offsets(self) -> Floats:
        """Each scorer's distance from the median voice, which no lone outlier can move."""
        marks = np.where(self.replies.thumb, USUAL_SCORE, self.replies.mark)
        mean, _ = pool(self._voice, marks, np.ones(len(marks)), len(self._observed))
        median = np.median(np.append(mean[self._observed], USUAL_SCORE))
        offset: Floats = (mean - median) * self._observed * np.repeat([1, 0], self.people)
        return offset

    def _pull(self) -> Floats:
        """Each offset's prior precision. It lets go of an outlier, rather than move the team."""
        variance = self._prior * (1 + (self._offset / OUTLYING_OFFSET) ** 6)
        pull: Floats = self._observed / variance + 1e-12
        return pull

    def _fit_offsets(self, gap: Floats, weight: Floats, pull: Floats) -> Floats:
        """With own tastes integrated out, the ratings of one place share one say."""
        evidence = np.bincount(self._cell, weight)[self._cell]
        say = weight / (1 + self.variances.taste * evidence)
        liked = (self.tastes.total - self.tastes.own).take(self._cell)
        mean, total = pool(self._voice, gap - liked, say, len(pull))
        return mean * total / (total + pull)

    def _fit_tastes(self, gap: Floats, weight: Floats) -> Tastes:
        cells = pool(self._cell, gap, weight, self.tastes.own.size)
        mean, evidence = (column.reshape(-1, self.people) for column in cells)
        return fit_tastes(mean, evidence, self.variances.taste, self._tags, self.tastes)

    def _fit_variances(self, miss: Floats, weight: Floats, meals: Meals) -> Variances:
        """σ² = Σ miss² / Σ (1 − leverage) over exact scores, and τ² = Σ own² / Σ leverage."""
        replies, tastes = self.replies, self.tastes
        rows = ((replies.side == 0) & replies.eaten[replies.meal]).nonzero()[0]
        cell, rater, weight = self._cell[rows], replies.rater[rows], weight[rows]
        of_cell = weight / np.bincount(cell, weight)[cell]
        leverage = of_cell * tastes.leverage.take(cell)
        free = (1 - weight * meals.doubt[replies.meal[rows]]) * (1 - leverage)

        squares = np.bincount(rater, miss[rows] ** 2, self.people)
        freedom = np.maximum(np.bincount(rater, free, self.people) - 0.5, 0)  # less an offset
        noise = (squares.sum() + TEAM_NOISE_WEIGHT * USUAL_NOISE**2) / (
            freedom.sum() + TEAM_NOISE_WEIGHT
        )
        noise = max(float(noise), LEAST_NOISE**2)
        own_squares = of_cell @ tastes.own.take(cell) ** 2 + TASTE_WEIGHT * TASTE_VARIANCE * noise
        return Variances(
            noise,
            own_noise=(squares + OWN_NOISE_WEIGHT * noise) / (freedom + OWN_NOISE_WEIGHT),
            taste=float(own_squares / (leverage.sum() + TASTE_WEIGHT)),
        )
