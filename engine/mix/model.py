"""The default drink model."""

import numpy as np

from engine.mix.mixer import Belief, Floats, Mixer


class MixModel(Mixer):
    """GP-UCB around a dome-shaped prior."""

    def _fit(self) -> Belief:
        x = self._unit(self.candidates)
        d = x.shape[1]
        pooled: dict[tuple[float, ...], list[float]] = {}
        for tasting in self.tastings:
            pooled.setdefault(tuple(tasting.mix), []).extend(r.points for r in tasting.ratings)
        sites = self._unit(np.reshape(list(pooled), (-1, d)))

        def dome(a: Floats) -> Floats:
            height: Floats = 60 - 22 * np.mean((2 * a.clip(0, 1) - 1) ** 2, axis=1)
            return height

        def kernel(a: Floats, b: Floats) -> Floats:
            r = np.sqrt(10 / d * ((a[:, None] - b) ** 2).sum(axis=2)) / 0.28
            k: Floats = 100 + 400 * (1 + r + r * r / 3) * np.exp(-r)
            return k

        cross = kernel(x, sites)
        noise = np.diag([49 / len(points) for points in pooled.values()])
        gain = cross @ np.linalg.inv(kernel(sites, sites) + noise)
        mean = dome(x) + gain @ ([np.mean(points) for points in pooled.values()] - dome(sites))
        sd = np.sqrt(500 - (gain * cross).sum(axis=1))
        return Belief(mean, sd, mean + 1.2 * sd, np.ones(d))
