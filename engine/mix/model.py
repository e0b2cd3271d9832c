"""The default drink model: GP-UCB on a mixture of Gaussian processes, one around each hill."""

from itertools import compress

import numpy as np

from engine.arrays import Flags
from engine.mix import gp, remarks
from engine.mix.borrowing import blend
from engine.mix.evidence import pool
from engine.mix.hills import Guesses, draw_hills
from engine.mix.mixer import Mixer, Surface
from engine.mix.space import ROUNDING
from engine.mix.tasting import Tasting

MOST_SITES = 128
ANOTHER_DRINK = 2.0  # ranges outside the recipe, past which a rating is left out
OPTIMISM = 1.1  # sds, for two ingredients; with more, there is more unknown than could be explored
LEAST_DOUBT = 0.13  # in noise sds: what no number of ratings removes, such as scores cut off at 100
THUMB_DOUBT = 7.0  # points: thumbs say which side of the bar a mix is on, but not how far


class MixModel(Mixer):
    """Starts at the house mix, and learns from thumbs, scores, remarks and other recipes."""

    def _fit(self) -> Surface:
        guesses = self._guesses()
        evidence = pool(self._of_this_drink(), self._space.span, MOST_SITES)
        remarked = remarks.likelihood(self._space, guesses, self._history)
        log_prior = remarked.log_likelihood if remarked else 0.0
        posterior = gp.condition(self._space, guesses, evidence, log_prior)
        trust = remarked.trust[posterior.drawn].mean() if remarked else remarks.PRIOR_TRUST
        mean, sd = posterior.predict(self.candidates)
        noise = float(posterior.scales.noise.mean())
        return Surface(
            mean=mean,
            sd=sd,
            acquisition=mean + OPTIMISM * self._space.reach**-0.5 * sd,
            at=posterior.predict,
            level_sd=max(LEAST_DOUBT * noise, THUMB_DOUBT * evidence.thumb_share),
            # Mixes that all get a thumb up may still taste far from the same.
            flat_chance=posterior.scales.flat_share if evidence.thumb_share < 0.5 else 0.0,
            trust=float(trust),
        )

    def _of_this_drink(self) -> list[Tasting]:
        mixes = np.reshape([tasting.mix for tasting in self.tastings], (-1, len(self._space.low)))
        return list(compress(self.tastings, self._space.outside(mixes) < ANOTHER_DRINK))

    def _guesses(self) -> Guesses:
        hills = draw_hills(self._space, self.candidates, self.start)
        return blend(hills, self._borrowed) if self._borrowed else hills.at

    def _requested(self) -> list[Flags]:
        """A remark with no rating is a request. At the end of a range, the next mix stays there."""
        if not self._history or self._history[-1].ratings:
            return []
        last = self._history[-1]
        moved = (self.candidates - last.mix) / self._space.span
        gains = [direction * moved[:, k] for k, direction in last.asks_for.items()]
        return [gain > least for least in (-ROUNDING, ROUNDING) for gain in gains]

    def _opens_with_the_house_mix(self) -> bool:
        return not self._history
