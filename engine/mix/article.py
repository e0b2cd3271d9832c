"""The article's GP-UCB, with one length scale or with one for each ingredient (ARD).

The kernel is variance × RBF + noise, on inputs in the unit cube and standardised scores, fitted by
maximum likelihood from all parameters at 1. After n tastings the next mix maximises

    mean + √(ln n / n) × variance        (predictive, in points², noise included)
"""

import warnings

import numpy as np

from engine.arrays import Floats
from engine.mix.mixer import Mixer, Surface

WINDOW = 200  # the latest tastings that are fitted, since an exact fit costs n³
VAGUE_MEAN, VAGUE_SD = 60.0, 20.0


class RbfModel(Mixer):
    """One length scale for all ingredients."""

    def _fit(self) -> Surface:
        tastings = self.tastings[-WINDOW:]
        points = np.array([tasting.points for tasting in tastings])
        if not tastings or np.ptp(points) < 1e-9:
            return self._without_a_fit()
        return self._regress(self._space.unit([tasting.mix for tasting in tastings]), points)

    def _first_lengths(self) -> Floats:
        return np.ones(1)

    def _name(self, lengths: Floats) -> dict[str, float]:
        return {"length": float(lengths[0])}

    def _regress(self, x: Floats, points: Floats) -> Surface:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.gaussian_process import GaussianProcessRegressor
        from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

        kernel = ConstantKernel() * RBF(self._first_lengths()) + WhiteKernel()
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            gp = GaussianProcessRegressor(kernel, normalize_y=True).fit(x, points)
        mean, predictive_sd = gp.predict(self._space.unit(self.candidates), return_std=True)
        lengths = np.atleast_1d(gp.kernel_.k1.k2.length_scale)
        noise, n = gp.kernel_.k2.noise_level * points.var(), len(self.tastings)
        return Surface(
            mean=mean,
            sd=np.sqrt(np.maximum(predictive_sd**2 - noise, 1e-12)),
            acquisition=mean + np.sqrt(np.log(n) / n) * predictive_sd**2,
            parameters=self._name(lengths)
            | {
                "noise sd": float(np.sqrt(noise)),
                "log-likelihood": float(gp.log_marginal_likelihood_value_),
            },
        )

    def _without_a_fit(self) -> Surface:
        """Scores that never differ cannot be standardised, so go far from what was tasted."""
        x, tastings = self._space.unit(self.candidates), self.tastings[-WINDOW:]
        gap = np.full(len(x), np.inf)
        for tasting in tastings:
            gap = np.minimum(gap, ((x - self._space.unit(tasting.mix)) ** 2).sum(axis=1))
        mean = np.full(len(x), tastings[0].points if tastings else VAGUE_MEAN)
        sd = VAGUE_SD * np.sqrt(1 - 0.9 * np.exp(-gap))
        return Surface(mean - 1e-9 * sd, sd, mean + sd)


class ArdModel(RbfModel):
    """A length scale for each ingredient: the shorter, the more it matters."""

    def _first_lengths(self) -> Floats:
        return np.ones(self.candidates.shape[1])

    def _name(self, lengths: Floats) -> dict[str, float]:
        return {f"length {k}": float(length) for k, length in enumerate(lengths)}
