"""The joint posterior of the model in `prior`.

It is exact for scores. For thumbs it is the Laplace approximation: Newton's method finds the mode
of the log posterior, which is concave, and the curvature there gives the covariance. Each step
integrates out the `people`, which leaves one Gaussian over the meals.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import cho_solve, cholesky, inv, solve_triangular
from scipy.special import erfcx, expit, logit

from engine.arrays import Floats
from engine.lunch import calibration
from engine.lunch.people import Design, People
from engine.lunch.prior import BOREDOM, NEVER_TIRES, Prior, Terms
from engine.lunch.replies import History, Replies
from engine.lunch.tags import Tagging

TOLERANCE, MOST_STEPS = 1.0, 20  # Newton's method stops once no meal moves by that many points

Asked = tuple[tuple[int, int], ...]  # each a place and a day


@dataclass(frozen=True)
class Gaussian:
    mean: Floats
    covariance: Floats

    @property
    def sd(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))

    @property
    def root(self) -> Floats:
        """mean + root @ z is a draw, for a standard normal z."""
        return np.asarray(np.linalg.cholesky(self.covariance), float)

    def __getitem__(self, part: slice) -> "Gaussian":
        return Gaussian(self.mean[part], self.covariance[part, part])

    def log_density_at_0(self) -> float:
        """Less a constant."""
        misfit = self.mean @ np.linalg.solve(self.covariance, self.mean)
        return float(-(misfit + np.linalg.slogdet(self.covariance).logabsdet) / 2)


class Posterior:
    def __init__(self, history: History, tags: Tagging) -> None:
        history = calibration.without_absurd_scores(history)
        meals, replies, self.raters = history.meals, history.replies, history.raters
        scale, changed = calibration.scale(history), calibration.changed_places(history)
        self.prior = prior = Prior(history, tags, scale, changed)
        self._terms = prior.terms(meals.place, meals.day, meals.after)
        self._prior_precision = inv(
            prior.covariance(self._terms, self._terms) + prior.luck(meals), assume_a="pos"
        )
        self._design = Design(prior, meals, replies, len(self.raters) + 1)  # and a stranger
        self._fit(replies, scale * calibration.noise(history), calibration.credence(history))
        self._visits = len(history.visits)
        self._latest: tuple[object, Gaussian] | None = None

    def _fit(self, replies: Replies, noise: Floats, credence: Floats) -> None:
        """`_mode` is each meal's distance from its prior mean, and `_root` a Cholesky factor."""
        usual = self.prior.mean(self._terms)[replies.meal]
        felt, self._mode = replies.mark + replies.side * noise, np.zeros(len(self._terms.day))
        for _step in range(MOST_STEPS):
            value, weight = linearise(replies, felt, noise)
            before, self._mode = self._mode, self._solve(value - usual, credence * weight)
            if not replies.side.any() or np.abs(self._mode - before).max() < TOLERANCE:
                return
            felt = usual + self._mode[replies.meal] + self._people.in_replies(self._mode)

    def _solve(self, value: Floats, weight: Floats) -> Floats:
        self._people = People(self._design, value, weight)
        precision, shift = self._people.evidence()
        precision += self._prior_precision
        self._root = cholesky(precision.T, lower=True, overwrite_a=True, check_finite=False)
        return np.asarray(cho_solve((self._root, True), shift, check_finite=False))

    def appeal(self, asked: Asked, eaters: frozenset[str], boredom: float = 0) -> Gaussian:
        """The mean of what they would feel, luck aside. With no eaters, it is everyone's."""
        joint, n = self._joint(asked, eaters), len(asked)
        dulled = boredom * self._ask(asked, self._visits).features[:, BOREDOM]
        weights, tires = joint[BOREDOM], self.tires
        # Each appeal is what it would be at no boredom, plus `slope @ weights`.
        gain = np.linalg.solve(weights.covariance, joint.covariance[BOREDOM, :n]).T
        slope = gain + dulled
        # The weights are all 0 unless the team tires.
        mixed = tires * (weights.covariance + (1 - tires) * np.outer(weights.mean, weights.mean))
        covariance = slope @ mixed @ slope.T
        covariance -= gain @ weights.covariance @ gain.T
        covariance += joint.covariance[:n, :n]
        return Gaussian(joint.mean[:n] + (tires * slope - gain) @ weights.mean, covariance)

    def dullness(self, asked: Asked) -> Floats:
        """The points that boredom would take, if the team tires."""
        return -self._ask(asked, self._visits).features[:, BOREDOM] @ self.weights.mean[BOREDOM]

    @cached_property
    def weights(self) -> Gaussian:
        """Of the level, the tags and boredom, if the team tires."""
        return self._work_out(self._ask((), visits=0), frozenset())

    @cached_property
    def tires(self) -> float:
        """The chance that it does, by the Savage-Dickey ratio of densities at no boredom."""
        before = Gaussian(self.prior.weight_mean, np.diag(self.prior.weight_sd**2))
        evidence = self.weights[BOREDOM].log_density_at_0() - before[BOREDOM].log_density_at_0()
        return float(expit(-logit(NEVER_TIRES) - evidence))

    @cached_property
    def likings(self) -> Floats:
        """(rater, tag), with a row of zeros if nobody has rated."""
        likings = self._people.features(self._mode)[: max(len(self.raters), 1), 2:]
        return np.pad(likings, ((0, 0), (0, len(self.prior.tags.names) - likings.shape[1])))

    def _joint(self, asked: Asked, eaters: frozenset[str]) -> Gaussian:
        """Of each appeal, boredom aside, and then of the weights."""
        if self._latest is None or self._latest[0] != (asked, eaters):
            self._latest = None  # first, as it may be large
            self._latest = (asked, eaters), self._work_out(self._ask(asked, visits=0), eaters)
        return self._latest[1]

    def _work_out(self, terms: Terms, eaters: frozenset[str]) -> Gaussian:
        prior, n, variance = self.prior, len(terms.place), self.prior.weight_sd**2
        # Given the meals, the shared terms are `slope @ meals`, with the covariance `own`.
        with_weights = terms.features * variance
        own = np.block(
            [[prior.covariance(terms, terms), with_weights], [with_weights.T, np.diag(variance)]]
        )
        cross = np.vstack(
            [prior.covariance(terms, self._terms), (self._terms.features * variance).T]
        )
        slope = cross @ self._prior_precision
        own -= slope @ cross.T
        del cross

        features = prior.person_features(terms.place, is_rating=True, is_thumb=False)
        people = self._people.effect(self._shares(eaters), features, terms.place)
        slope[:n] += people.slope
        own[:n, :n] += people.covariance
        mean = np.append(prior.mean(terms) + people.mean, prior.weight_mean) + slope @ self._mode
        del people

        doubt = solve_triangular(self._root, slope.T, lower=True, overwrite_b=True)
        own += doubt.T @ doubt
        return Gaussian(mean, own)

    def _ask(self, asked: Asked, visits: int) -> Terms:
        place, day = np.array(asked, np.intp).reshape(-1, 2).T
        return self.prior.terms(place, day.astype(float), np.full(len(place), visits))

    def _shares(self, eaters: frozenset[str]) -> Floats:
        """A stranger is the average rater, plus a deviation of their own."""
        names = eaters or self.raters.keys() or {""}
        is_in = np.array([rater in names for rater in self.raters], float)
        strangers = len(names) - is_in.sum()
        shares: Floats = np.append(is_in + strangers / max(len(is_in), 1), np.sqrt(strangers))
        return shares / len(names)


def linearise(replies: Replies, felt: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Each reply as a Gaussian value and weight; for a bound, by a Newton step on ln Φ(z).

    With λ = φ(z)/Φ(z): value = felt ± noise/(λ + z), and weight = λ(λ + z)/noise².
    """
    z = replies.side * (felt - replies.mark) / noise
    ratio = np.sqrt(2 / np.pi) / erfcx(-z / np.sqrt(2))
    value = np.where(replies.side, felt + replies.side * noise / (ratio + z), replies.mark)
    return value, np.where(replies.side, ratio * (ratio + z), 1) / noise**2
