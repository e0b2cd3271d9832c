"""A Gaussian process whose mean, signal and noise are unknown, and are weighed by likelihood.

    f = guess + signal × g,    g ~ GP(0, k),    scores ~ N(f(sites), noise² Λ⁻¹)

With Λ = LLᵀ and LᵀKL = Q diag(λ) Qᵀ, the basis T = LQ makes every covariance diagonal:

    Tᵀ (signal² K + noise² Λ⁻¹) T = diag(signal² λ + noise²)

So one eigendecomposition prices every guess at every signal and noise, with no optimiser.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.mix.evidence import Evidence
from engine.mix.space import Floats, Ints, Singles, Space

Guesses = Callable[[Floats, Ints | slice], Singles]  # (mixes, which guesses) -> their heights

DRAWS = 64
LENGTH = 0.28
SIGNAL, NOISE = 9.0, 8.0  # points; the medians of log-normal priors
LEVEL, SLOPE = 1.2, 0.6  # in signals
_SIGNALS = np.repeat([5.0, 9.0, 16.0], 7)
_NOISES = np.tile([3.0, 4.5, 6.3, 8.5, 11.5, 16.0, 24.0], 3)
_LOG_PRIOR = -0.5 * ((np.log(_SIGNALS / SIGNAL) / 0.45) ** 2 + (np.log(_NOISES / NOISE) / 0.4) ** 2)
_BLOCK = 512  # mixes predicted at once, which bounds memory


@dataclass(frozen=True)
class Posterior:
    """DRAWS equally likely GPs. GP i has mean guess(x) + k(x, sites) · weights[i]."""

    space: Space
    guesses: Guesses
    drawn: Ints  # (DRAWS,)
    sites: Floats  # (m, d)
    weights: Singles  # (DRAWS, m)
    signal_variance: float
    explained: Singles  # (m, m): the GPs' mean variance falls by |explained · k(sites, x)|²

    def means(self, amounts: Floats, which: Ints | slice = slice(None)) -> Singles:
        """(draws, mixes) posterior means."""
        fitted = self.weights @ _kernel(self.space, self.sites, amounts)
        means: Singles = (self.guesses(amounts, self.drawn) + fitted)[which]
        return means

    def predict(self, amounts: Floats) -> tuple[Floats, Floats]:
        """The mixture's mean and sd: variance within the GPs plus variance between them."""
        mean, variance = np.empty((2, len(amounts)))
        for start in range(0, len(amounts), _BLOCK):
            block = slice(start, start + _BLOCK)
            cross = _kernel(self.space, self.sites, amounts[block])
            means = self.guesses(amounts[block], self.drawn) + self.weights @ cross
            mean[block] = means.mean(axis=0)
            variance[block] = means.var(axis=0) - np.square(self.explained @ cross).sum(axis=0)
        trend = _trend(self.space, amounts)
        variance += self.signal_variance * (1 + (trend**2).sum(axis=1))
        return mean, np.sqrt(variance.clip(0.01))


def prior(space: Space, guesses: Guesses, count: int) -> Posterior:
    """Before any tasting, spread evenly over `count` guesses."""
    drawn = np.linspace(0, count - 1, 8 * DRAWS).astype(np.intp)
    nothing = np.zeros((len(drawn), 0), np.float32)
    sites = np.zeros((0, len(space.low)))
    return Posterior(space, guesses, drawn, sites, nothing, SIGNAL**2, nothing[:0])


def condition(space: Space, guesses: Guesses, evidence: Evidence) -> Posterior:
    """Weigh every (guess, signal, noise) by its likelihood, and resample DRAWS of them."""
    sites = evidence.sites
    # A mix well outside the recipe is another drink, with a variance of its own.
    foreign = (2 * space.outside(sites).clip(max=10)) ** 4
    covariance = _kernel(space, sites, sites) + np.diag(foreign)
    root = np.linalg.cholesky(evidence.precision)
    eigenvalues, rotation = np.linalg.eigh(root.T @ covariance @ root)
    basis = (root @ rotation).astype(np.float32)

    variance = np.outer(_SIGNALS**2, eigenvalues.clip(0)) + _NOISES[:, None] ** 2
    errors = (evidence.scores.astype(np.float32) - guesses(sites, slice(None))) @ basis
    among_repeats = evidence.scatter / _NOISES**2 + evidence.repeats * np.log(_NOISES**2)
    log_scale = _LOG_PRIOR - 0.5 * (np.log(variance).sum(axis=1) + among_repeats)
    log_weight = (-0.5 / variance).astype(np.float32) @ np.square(errors).T
    log_weight += (log_scale - log_scale.max())[:, None]
    scale, drawn = _resample(log_weight)

    gain = _SIGNALS[scale, None] ** 2 / variance[scale]
    weights = (gain * errors[drawn]).astype(np.float32) @ basis.T
    explained = np.sqrt((gain * _SIGNALS[scale, None] ** 2).mean(axis=0))[:, None] * basis.T
    signal_variance = float(np.mean(_SIGNALS[scale] ** 2))
    return Posterior(
        space, guesses, drawn, sites, weights, signal_variance, explained.astype(np.float32)
    )


def _resample(log_weight: Singles) -> tuple[Ints, Ints]:
    """Systematic resampling of (row, column) pairs, so the same data give the same answer."""
    total = np.exp((log_weight - log_weight.max()).clip(-50)).cumsum(dtype=float)
    flat = np.searchsorted(total, (np.arange(DRAWS) + 0.5) / DRAWS * total[-1])
    return flat // log_weight.shape[1], flat % log_weight.shape[1]


def _kernel(space: Space, a: Floats, b: Floats) -> Singles:
    """k = (1 + r + r²/3) exp(−r) + trend(a) · trend(b): Matérn 5/2, a level and a slope."""
    scale = np.sqrt(5) / (LENGTH * space.reach)
    x, y = (((space.unit(m).clip(-3, 4) - 0.5) * scale).astype(np.float32) for m in (a, b))
    r2 = ((x * x).sum(axis=1)[:, None] + (y * y).sum(axis=1) - 2 * x @ y.T).clip(0, 2500)
    r = np.sqrt(r2)
    k: Singles = (1 + r + r2 / 3) * np.exp(-r) + _trend(space, a) @ _trend(space, b).T
    return k


def _trend(space: Space, amounts: Floats) -> Singles:
    tilt = SLOPE * (2 * space.unit(amounts).clip(0, 1) - 1) * space.varies
    return np.hstack([np.full((len(amounts), 1), LEVEL), tilt], dtype=np.float32)
