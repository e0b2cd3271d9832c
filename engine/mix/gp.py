"""A Gaussian process whose mean, signal and noise are unknown, and are weighed by likelihood.

    f = guess + signal × g,    g ~ GP(0, k),    scores ~ N(f(sites), noise² Λ⁻¹)

With Λ = LLᵀ and LᵀKL = Q diag(λ) Qᵀ, the basis T = LQ makes every covariance diagonal:

    Tᵀ (signal² K + noise² Λ⁻¹) T = diag(signal² λ + noise²)

So one eigendecomposition prices every guess at every signal and noise, with no optimiser.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, Singles
from engine.mix.evidence import Evidence
from engine.mix.space import Space

Guesses = Callable[[Floats, Ints | slice], Singles]  # (mixes, which guesses) -> their heights

DRAWS = 48
LENGTH = 0.28
SIGNAL, NOISE = 9.0, 8.0  # points; the medians of log-normal priors
LEVEL, SLOPE = 1.2, 0.6  # in signals
_SIGNALS = np.repeat([5.0, 9.0, 16.0], 7)
_NOISES = np.tile([3.0, 4.5, 6.3, 8.5, 11.5, 16.0, 24.0], 3)
_LOG_PRIOR = -0.5 * ((np.log(_SIGNALS / SIGNAL) / 0.45) ** 2 + (np.log(_NOISES / NOISE) / 0.4) ** 2)
_BLOCK = 100_000  # numbers worked on at once, which bounds memory and fits the cache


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

    def mean(self, amounts: Floats) -> Singles:
        fitted = self.weights.mean(axis=0) @ _kernel(self.space, self.sites, amounts)
        mean: Singles = self.guesses(amounts, self.drawn).mean(axis=0) + fitted
        return mean

    def predict(self, amounts: Floats) -> tuple[Floats, Floats]:
        """The mixture's mean and sd: variance within the GPs plus variance between them."""
        mean, variance = np.empty((2, len(amounts)))
        size = _BLOCK // (len(self.sites) + len(self.drawn))
        for start in range(0, len(amounts), size):
            block = slice(start, start + size)
            cross = _kernel(self.space, self.sites, amounts[block])
            means = self.guesses(amounts[block], self.drawn) + self.weights @ cross
            mean[block] = means.mean(axis=0)
            variance[block] = means.var(axis=0) - np.square(self.explained @ cross).sum(axis=0)
        tilt = np.square(_centred(self.space, amounts)).sum(axis=0)
        variance += self.signal_variance * (1 + LEVEL**2 + SLOPE**2 * tilt)
        return mean, np.sqrt(variance.clip(0.01))


def prior(space: Space, guesses: Guesses) -> Posterior:
    """Before any tasting, when every guess is as likely as the next."""
    drawn = np.arange(4 * DRAWS)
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
    log_weight += (log_scale - log_scale.max()).astype(np.float32)[:, None]
    scale, drawn = _resample(log_weight)

    gain = _SIGNALS[scale, None] ** 2 / variance[scale]
    weights = (gain * errors[drawn]).astype(np.float32) @ basis.T
    explained = np.sqrt((gain * _SIGNALS[scale, None] ** 2).mean(axis=0))[:, None] * basis.T
    signal_variance = float(np.mean(_SIGNALS[scale] ** 2))
    return Posterior(
        space, guesses, drawn, sites, weights, signal_variance, explained.astype(np.float32)
    )


def _resample(log_weight: Singles) -> tuple[Ints, Ints]:
    """Systematic resampling of (scale, guess) pairs, so the same data give the same answer."""
    log_weight -= log_weight.max()
    weight = np.exp(log_weight.clip(-50, 0, out=log_weight), out=log_weight)
    by_guess = weight.sum(axis=0).cumsum(dtype=float)
    drawn = np.searchsorted(by_guess, (np.arange(DRAWS) + 0.5) / DRAWS * by_guess[-1])
    by_scale = weight[:, drawn].cumsum(axis=0)
    golden = (0.5 + 0.618034 * np.arange(DRAWS)) % 1
    return (by_scale < golden * by_scale[-1]).sum(axis=0), drawn


def _kernel(space: Space, a: Floats, b: Floats) -> Singles:
    """k = (1 + r + r²/3) exp(−r) + LEVEL² + SLOPE² z·z′: Matérn 5/2, a level and a slope."""
    x, y = _centred(space, a), _centred(space, b)
    scale = 5 / (2 * LENGTH * space.reach) ** 2
    r2 = (-2 * scale * x.T) @ y
    r2 += scale * (x * x).sum(axis=0)[:, None]
    r2 += scale * (y * y).sum(axis=0)
    r = np.sqrt(r2.clip(0, 2500, out=r2))
    k = r2 / 3 + r + 1
    k *= np.exp(-r, out=r)
    k += (SLOPE**2 * x.clip(-1, 1).T) @ y.clip(-1, 1)
    k += LEVEL**2
    return k.astype(np.float32, copy=False)


def _centred(space: Space, amounts: Floats) -> Singles:
    """(d, mixes) z, which is ±1 at the ends of each range."""
    middle = space.low + space.span * space.varies / 2
    z = (np.ascontiguousarray(amounts.T) - middle[:, None]) * (2 / space.span[:, None])
    return z.clip(-7, 7).astype(np.float32)
