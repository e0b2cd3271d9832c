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
        lengths = np.atleast_1d(gp.kernel_.k1.k2.length_scale)
        noise, n = gp.kernel_.k2.noise_level * points.var(), len(self.tastings)

        def at(mixes: Floats) -> tuple[Floats, Floats]:
            mean, predictive_sd = gp.predict(self._space.unit(mixes), return_std=True)
            return mean, np.sqrt(np.maximum(predictive_sd**2 - noise, 1e-12))

        mean, sd = at(self.candidates)
        return Surface(
            mean=mean,
            sd=sd,
            acquisition=mean + np.sqrt(np.log(n) / n) * (sd**2 + noise),
            at=at,
            parameters=self._name(lengths)
            | {
                "noise sd": float(np.sqrt(noise)),
                "log-likelihood": float(gp.log_marginal_likelihood_value_),
            },
        )

    def _without_a_fit(self) -> Surface:
        """Scores that never differ cannot be standardised, so go far from what was tasted."""
        tasted = [self._space.unit(tasting.mix) for tasting in self.tastings[-WINDOW:]]
        level = self.tastings[-1].points if tasted else VAGUE_MEAN

        def at(mixes: Floats) -> tuple[Floats, Floats]:
            x, gap = self._space.unit(mixes), np.full(len(mixes), np.inf)
            for mix in tasted:
                gap = np.minimum(gap, ((x - mix) ** 2).sum(axis=1))
            sd = VAGUE_SD * np.sqrt(1 - 0.9 * np.exp(-gap))
            return level - 1e-9 * sd, sd  # the tie for best goes to a mix that was tasted

        mean, sd = at(self.candidates)
        return Surface(mean, sd, mean + sd, at)


class ArdModel(RbfModel):
    """A length scale for each ingredient: the shorter, the more it matters."""

    def _first_lengths(self) -> Floats:
        return np.ones(self.candidates.shape[1])

    def _name(self, lengths: Floats) -> dict[str, float]:
        return {f"length {k}": float(length) for k, length in enumerate(lengths)}
