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
        covariance = prior.covariance(self._terms, self._terms) + prior.luck(meals)
        self._prior_precision = inv(covariance, check_finite=False, assume_a="pos")
        self._design = Design(prior, meals, replies, len(self.raters) + 1)  # and a stranger
        self._fit(replies, scale * calibration.noise(history), calibration.credence(history))
        self._visits, self._known = len(history.visits), dict[object, Gaussian]()

    def _fit(self, replies: Replies, noise: Floats, credence: Floats) -> None:
        """`_mode` is each meal's distance from its prior mean, and `_root` a Cholesky factor."""
        usual = self.prior.mean(self._terms)[replies.meal]
        felt, self._mode = replies.mark + replies.side * noise, np.zeros(len(self._terms.day))
        for _step in range(MOST_STEPS):
            value, weight = linearise(replies, felt, noise)
            self._people = People(self._design, value - usual, credence * weight)
            precision, shift = self._people.evidence()
            precision += self._prior_precision
            self._root = cholesky(precision.T, lower=True, overwrite_a=True, check_finite=False)
            before, self._mode = (
                self._mode,
                cho_solve((self._root, True), shift, check_finite=False),
            )
            if not replies.side.any() or np.abs(self._mode - before).max() < TOLERANCE:
                return
            felt = usual + self._mode[replies.meal] + self._people.in_replies(self._mode)

    def appeal(self, asked: Asked, eaters: frozenset[str], boredom: float = 0) -> Gaussian:
        """The mean of what they would feel, luck aside. With no eaters, it is everyone's."""
        joint, n = self._joint(asked, eaters), len(asked)
        joint = _allowing_for_no_boredom(joint, 1 - self.tires)
        dulled = boredom * self._ask(asked, self._visits).features[:, BOREDOM]
        of_meals = joint.covariance[:n] + dulled @ joint.covariance[BOREDOM]
        mean = joint.mean[:n] + dulled @ joint.mean[BOREDOM]
        return Gaussian(mean, of_meals[:, :n] + of_meals[:, BOREDOM] @ dulled.T)

    def dullness(self, asked: Asked) -> Floats:
        """The points that boredom would take, if the team tires."""
        return -self._ask(asked, self._visits).features[:, BOREDOM] @ self.weights.mean[BOREDOM]

    @cached_property
    def weights(self) -> Gaussian:
        """Of the level, the tags and boredom, if the team tires."""
        return self._joint((), frozenset())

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
        if (asked, eaters) in self._known:
            return self._known[asked, eaters]
        prior, terms, n = self.prior, self._ask(asked, visits=0), len(asked)
        features = prior.person_features(terms.place, is_rating=True, is_thumb=False)
        people = self._people.effect(self._shares(eaters), features, terms.place)
        variance = prior.weight_sd**2
        with_weights = terms.features * variance
        own = prior.covariance(terms, terms) + people.covariance
        own = np.block([[own, with_weights], [with_weights.T, np.diag(variance)]])
        cross = np.vstack(
            [prior.covariance(terms, self._terms), (self._terms.features * variance).T]
        )

        # Given the meals, it is `slope @ meals` with the covariance `own`.
        slope = cross @ self._prior_precision
        own -= slope @ cross.T
        slope[:n] += people.slope
        doubt = solve_triangular(self._root, slope.T, lower=True, check_finite=False)
        mean = np.append(prior.mean(terms) + people.mean, prior.weight_mean) + slope @ self._mode
        return self._known.setdefault((asked, eaters), Gaussian(mean, own + doubt.T @ doubt))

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


def _allowing_for_no_boredom(joint: Gaussian, chance: float) -> Gaussian:
    """The mean and covariance of `joint`, mixed by that chance with itself given no boredom."""
    cross = joint.covariance[BOREDOM]
    gain = np.linalg.solve(joint[BOREDOM].covariance, cross).T
    shift = gain @ joint.mean[BOREDOM]
    spread = np.outer(chance * (1 - chance) * shift, shift) - chance * gain @ cross
    return Gaussian(joint.mean - chance * shift, joint.covariance + spread)


def linearise(replies: Replies, felt: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Each reply as a Gaussian value and weight; for a bound, by a Newton step on ln Φ(z).

    With λ = φ(z)/Φ(z): value = felt ± noise/(λ + z), and weight = λ(λ + z)/noise².
    """
    z = replies.side * (felt - replies.mark) / noise
    ratio = np.sqrt(2 / np.pi) / erfcx(-z / np.sqrt(2))
    value = np.where(replies.side, felt + replies.side * noise / (ratio + z), replies.mark)
    return value, np.where(replies.side, ratio * (ratio + z), 1) / noise**2
