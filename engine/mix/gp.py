"""A Gaussian process around a guess, with the guess and the scales weighed by their likelihood.

    f = MIDDLE + relief × (guess − MIDDLE) + level + signal × g
    g ~ GP(0, k),    level ~ N(0, LEVEL_SD²),    scores ~ N(f(sites), noise² Λ⁻¹)

With Λ = LLᵀ and LᵀKL = Q diag(λ) Qᵀ, the basis T = LQ makes every covariance diagonal:

    Tᵀ (signal² K + noise² Λ⁻¹) T = diag(v),    v = signal² λ + noise²

So one eigendecomposition prices every guess at every scale, with no optimiser. The level is
integrated out as an explicit basis function (Rasmussen and Williams 2006, section 2.7).
"""

from dataclasses import dataclass

import numpy as np
from scipy.constants import golden_ratio

from engine.arrays import Floats, Ints, Singles
from engine.mix.evidence import Evidence
from engine.mix.hills import Guesses
from engine.mix.scales import SCALES, Scales
from engine.mix.space import Space

DRAWS = 48
MIDDLE, LEVEL_SD = 62.0, 11.0  # points
LENGTH = 0.28  # in ranges, for two ingredients
SLOPE = 0.6  # in signals, from the middle of a range to its end
_BLOCK = 100_000  # numbers worked on at once, which bounds memory and fits the cache


@dataclass(frozen=True)
class Posterior:
    """DRAWS equally likely GPs, each with its own guess and scales."""

    space: Space
    guesses: Guesses
    drawn: Ints  # (draws,) each GP's guess
    scales: Scales  # (draws,)
    sites: Floats  # (m, d)
    levels: Floats  # (draws,) each level's mean
    weights: Floats  # (draws, m) α = signal² T diag(1/v) Tᵀ (scores − prior mean − level)
    explained: Floats  # (m, m) E, where EᵀE is the mean of signal⁴ T diag(1/v) Tᵀ
    level_variance: float
    level_weights: Floats  # (m,) β, the mean of signal² T diag(1/v) Tᵀ 1

    def mean(self, mixes: Floats) -> Floats:
        """The mixture's mean alone, which is cheaper than `predict`."""
        fitted = self.weights.mean(axis=0) @ _kernel(self.space, self.sites, mixes)
        rise = self.scales.relief @ (self.guesses(mixes, self.drawn) - MIDDLE) / DRAWS
        mean: Floats = MIDDLE + self.levels.mean() + rise + fitted
        return mean

    def predict(self, mixes: Floats) -> tuple[Floats, Floats]:
        """The mixture's mean and sd: variance between the GPs plus variance within them."""
        mean, variance = np.empty((2, len(mixes)))
        size = _BLOCK // (len(self.sites) + DRAWS)
        for start in range(0, len(mixes), size):
            block = slice(start, start + size)
            cross = _kernel(self.space, self.sites, mixes[block]).astype(float)
            means = self._trends(mixes[block]) + self.weights @ cross
            mean[block] = means.mean(axis=0)
            variance[block] = means.var(axis=0) + self._variance_within(mixes[block], cross)
        return mean, np.sqrt(variance.clip(0.01))

    def _trends(self, mixes: Floats) -> Floats:
        """(draws, n) MIDDLE + relief × (guess − MIDDLE) + level."""
        rise = self.guesses(mixes, self.drawn) - MIDDLE
        return self.scales.relief[:, None] * rise + (MIDDLE + self.levels[:, None])

    def _variance_within(self, mixes: Floats, cross: Floats) -> Floats:
        """signal² k(x, x) − |E k(sites, x)|² + (1 − β · k(sites, x))² var(level)."""
        tilt = np.square(self.space.centred(mixes).clip(-1, 1)).sum(axis=0)
        before = np.mean(self.scales.signal**2) * (1 + SLOPE**2 * tilt)
        learned = np.square(self.explained @ cross).sum(axis=0)
        of_level = np.square(1 - self.level_weights @ cross) * self.level_variance
        variance: Floats = before - learned + of_level
        return variance


@dataclass(frozen=True)
class _Rotated:
    """The regression in the basis T, where the sites are independent."""

    basis: Floats  # (m, m) T
    variance: Floats  # (scales, m) v
    scores: Floats  # (m,) y = Tᵀ (scores − MIDDLE)
    rises: Floats  # (guesses, m) h = Tᵀ (guess − MIDDLE)
    ones: Floats  # (m,) u = Tᵀ 1

    @property
    def level_precision(self) -> Floats:
        """(scales,) p = 1 / LEVEL_SD² + Σ u² / v."""
        precision: Floats = LEVEL_SD**-2 + (self.ones**2 / self.variance).sum(axis=1)
        return precision


def condition(
    space: Space, guesses: Guesses, evidence: Evidence, log_prior: Floats | float = 0.0
) -> Posterior:
    """Weigh every guess at every scale, and keep DRAWS of them. `log_prior` is for each guess."""
    rotated = _rotate(space, guesses, evidence)
    by_scale = SCALES.log_prior_given(evidence.thumb_share) + _log_likelihood_of_repeats(evidence)
    scale, drawn = _resample(_log_likelihood(rotated) + by_scale[:, None] + log_prior)

    scales, variance = SCALES[scale], rotated.variance[scale]
    errors = rotated.scores - scales.relief[:, None] * rotated.rises[drawn]
    level_variance = 1 / rotated.level_precision[scale]
    levels = level_variance * ((errors / variance) @ rotated.ones)
    signal_variance = scales.signal[:, None] ** 2
    gain = signal_variance / variance
    return Posterior(
        space=space,
        guesses=guesses,
        drawn=drawn,
        scales=scales,
        sites=evidence.sites,
        levels=levels,
        weights=(gain * (errors - np.outer(levels, rotated.ones))) @ rotated.basis.T,
        explained=(rotated.basis * np.sqrt((gain * signal_variance).mean(axis=0))).T,
        level_variance=float(level_variance.mean()),
        level_weights=rotated.basis @ (gain.mean(axis=0) * rotated.ones),
    )


def _rotate(space: Space, guesses: Guesses, evidence: Evidence) -> _Rotated:
    sites = evidence.sites
    # A mix well outside the recipe is another drink, with a variance of its own.
    foreign = (2 * space.outside(sites).clip(max=10)) ** 4
    covariance = _kernel(space, sites, sites) + np.diag(foreign)
    root = np.linalg.cholesky(evidence.precision)
    eigenvalues, rotation = np.linalg.eigh(root.T @ covariance @ root)
    basis = root @ rotation
    return _Rotated(
        basis=basis,
        variance=np.outer(SCALES.signal**2, eigenvalues.clip(0)) + SCALES.noise[:, None] ** 2,
        scores=(evidence.scores - MIDDLE) @ basis,
        rises=(guesses(sites, slice(None)) - MIDDLE) @ basis,
        ones=basis.sum(axis=0),
    )


def _log_likelihood(rotated: _Rotated) -> Floats:
    """(scales, guesses) −½ (Σ e²/v − (Σ u e/v)² / p + Σ ln v + ln p), where e = y − relief × h.

    The sums over e are expanded into matrix products, so e is never formed for every pair.
    """
    y, h, u, v = rotated.scores, rotated.rises, rotated.ones, rotated.variance
    relief, p = SCALES.relief[:, None], rotated.level_precision[:, None]
    powers = np.vstack([h.T**2, h.T, np.ones(len(h))])  # (2m + 1, guesses)
    constant = (y * y / v + np.log(v)).sum(axis=1, keepdims=True) + np.log(p)
    half_misfit = np.hstack([relief**2 / v, -2 * relief * y / v, constant]) / 2 @ powers
    linear = np.hstack([-relief * u / v, (u * y / v).sum(axis=1, keepdims=True)])
    shift = linear / np.sqrt(2 * p) @ powers[len(y) :]
    log_likelihood: Floats = shift**2 - half_misfit
    return log_likelihood


def _log_likelihood_of_repeats(evidence: Evidence) -> Floats:
    """(scales,) −½ (scatter / noise² + repeats × ln noise²)."""
    variance = SCALES.noise**2
    deviance: Floats = evidence.scatter / variance + evidence.repeats * np.log(variance)
    return -0.5 * deviance


def _resample(log_weight: Floats) -> tuple[Ints, Ints]:
    """DRAWS (scale, guess) pairs at even quantiles, so that the same data give the same answer."""
    weight = np.exp((log_weight - log_weight.max()).clip(-50).astype(np.float32))
    by_guess = weight.sum(axis=0).cumsum(dtype=float)
    drawn = np.searchsorted(by_guess, (np.arange(DRAWS) + 0.5) / DRAWS * by_guess[-1])
    by_scale = weight[:, drawn].cumsum(axis=0)
    return (by_scale < evenly(DRAWS) * by_scale[-1]).sum(axis=0), drawn


def evenly(count: int) -> Floats:
    """Numbers between 0 and 1, of which any run is evenly spread: multiples of the golden ratio."""
    spread: Floats = (0.5 + golden_ratio * np.arange(count)) % 1
    return spread


def _kernel(space: Space, a: Floats, b: Floats) -> Singles:
    """k = (1 + r + r²/3) exp(−r) + SLOPE² z·z′: Matérn 5/2 and a slope; r = √5 gap / length."""
    x, y = space.centred(a), space.centred(b)
    gap2 = (x * x).sum(axis=0)[:, None] - 2 * x.T @ y + (y * y).sum(axis=0)
    length = 2 * LENGTH * space.reach  # a range is 2 long in z
    r = np.sqrt((5 / length**2 * gap2).clip(0, 50**2))  # exp(−50) is as good as 0
    k: Singles = (1 + r + r * r / 3) * np.exp(-r) + (SLOPE**2 * x.clip(-1, 1).T) @ y.clip(-1, 1)
    return k
