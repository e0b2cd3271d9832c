"""Integrates people out of the model. Given the meals, each is a small regression of their own.

Shapes: r people, k places, m meals, f features of a person, q meals that are asked about.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from engine.arrays import Floats, Ints
from engine.lunch.prior import Prior
from engine.lunch.replies import Meals, Replies

AT_A_TIME = 200  # people whose effect is worked out together, which bounds memory


class Design:
    """Which person, place and meal each reply belongs to, as matrices that add replies up."""

    def __init__(self, prior: Prior, meals: Meals, replies: Replies, people: int) -> None:
        self.prior, self.place, self.replies = prior, meals.place, replies
        place, is_rating = meals.place[replies.meal], ~meals.is_imagined[replies.meal]
        self.features = prior.person_features(place, is_rating, replies.thumb)
        self.shape = r, k, m, f = people, len(prior.tags.has), len(meals.day), len(prior.person_sd)
        self.pair = replies.rater * k + place  # of a person and a place
        self.by_pair = _adder(self.pair[:, None], r * k)
        self.by_person_and_meal = _adder((replies.rater * m + replies.meal)[:, None], r * m)
        self.by_feature = _adder(replies.rater[:, None] * f + np.arange(f), r * f, self.features)
        self.same_place = np.equal.outer(meals.place, meals.place)


class Effect(NamedTuple):
    """The mean of some people's terms is `mean + slope @ meals`, give or take `covariance`."""

    mean: Floats  # (q,)
    slope: Floats  # (q, m)
    covariance: Floats  # (q, q)


class People:
    """Their posterior given the meals, for replies that are Gaussian with these weights."""

    def __init__(self, design: Design, value: Floats, weight: Floats) -> None:
        self._design, (r, k, m, f) = design, design.shape
        # First the tastes, each of which takes a share of all that its replies have in common.
        columns = np.column_stack([design.features, value])
        evidence = np.bincount(design.pair, weight, r * k).reshape(r, k)
        self._taste_variance = 1 / (evidence + 1 / design.prior.taste_variance)
        self._common = design.by_pair @ (weight[:, None] * columns)
        self._common *= self._taste_variance.reshape(-1, 1)
        rest = weight[:, None] * (columns - self._common[design.pair])
        self._weight = (design.by_person_and_meal @ weight).reshape(r, m)

        # Then the features, in coordinates in which their posterior variance is 1.
        gram = (design.by_feature @ rest).reshape(r, f, f + 1)
        precision = gram[:, :, :f] + np.diag(design.prior.person_sd**-2)
        self._root = np.linalg.inv(np.linalg.cholesky(precision))
        by_meal = (design.by_person_and_meal @ rest).reshape(r, m, f + 1)
        self._slope = self._root @ by_meal[:, :, :f].mT  # (r, f, m)
        self._intercept = (self._root @ gram[:, :, f:])[:, :, 0]
        self._by_meal = by_meal[:, :, f].sum(axis=0)

    def evidence(self) -> tuple[Floats, Floats]:
        """What is left for the meals: a precision matrix, and precision × mean."""
        design, weight = self._design, self._weight
        slope = self._slope.reshape(self._intercept.size, len(design.place))
        through_tastes = weight * np.sqrt(self._taste_variance)[:, design.place]
        precision = through_tastes.T @ through_tastes
        precision *= design.same_place
        precision += slope.T @ slope
        precision *= -1
        precision[np.diag_indices_from(precision)] += weight.sum(axis=0)
        return precision, self._by_meal - self._intercept.ravel() @ slope

    def features(self, meals: Floats) -> Floats:
        """Each person's offset, bar and likings: (r, f)."""
        whitened = self._intercept - self._slope @ meals
        return np.asarray(np.einsum("rfg,rf->rg", self._root, whitened))

    def in_replies(self, meals: Floats) -> Floats:
        """What each reply owes to its person."""
        design, (r, k, _, f) = self._design, self._design.shape
        own, common = self.features(meals)[design.replies.rater], self._common[design.pair]
        pairs = (np.arange(r)[:, None] * k + design.place).ravel()
        of_meals = np.bincount(pairs, (self._weight * meals).ravel(), r * k)
        of_meals = of_meals * self._taste_variance.ravel()
        rest = ((design.features - common[:, :f]) * own).sum(axis=1)
        return np.asarray(rest + common[:, f] - of_meals[design.pair])

    def effect(self, shares: Floats, features: Floats, place: Ints) -> Effect:
        """The weighted sum of people's terms, for meals with these features at these places."""
        design, (_, k, m, f) = self._design, self._design.shape
        n, variance = len(place), self._taste_variance
        slope = np.equal.outer(place, design.place) * -(
            shares @ (self._weight * variance[:, design.place])
        )
        covariance = np.equal.outer(place, place) * (shares**2 @ variance)[place]
        mean, are_in = np.zeros(n), np.flatnonzero(shares)
        for some in np.array_split(are_in, 1 + len(are_in) // AT_A_TIME):
            share = shares[some, None, None]
            common = share * self._common[some[:, None] * k + place]  # (r, q, f + 1)
            loading = np.hstack((share * features - common[:, :, :f]) @ self._root[some].mT)
            mean += loading @ self._intercept[some].ravel() + common[:, :, f].sum(axis=0)
            slope -= loading @ self._slope[some].reshape(len(some) * f, m)
            covariance += loading @ loading.T
        return Effect(mean, slope, covariance)


def _adder(targets: Ints, size: int, weights: Floats | None = None) -> csc_array:
    """The matrix that adds row i of its operand to each row in `targets[i]`."""
    rows, each = targets.shape
    data = np.ones(targets.size) if weights is None else weights.ravel()
    return csc_array((data, targets.ravel(), each * np.arange(rows + 1)), (size, rows))
