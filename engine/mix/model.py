"""The default drink model: GP-UCB on a mixture of Gaussian processes, one around each hill."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from engine.arrays import Floats
from engine.mix import gp, remarks
from engine.mix.borrowing import blend
from engine.mix.evidence import pool
from engine.mix.hills import Guesses, draw_hills
from engine.mix.mixer import Mixer, Surface
from engine.mix.tasting import Tasting

MOST_SITES = 128
ANOTHER_DRINK = 2.0  # ranges outside the recipe, past which a rating is left out
OPTIMISM = 0.85  # sds, for two ingredients
CALM = 0.75  # the share of the optimism that wholly trusted remarks replace
PULL = 7.0  # points for a mix on the side that a wholly trusted remark asks for
FADE, PULLING = 0.5, 4  # the pull fades by this much a glass, over this many glasses
REQUEST = 3.0  # times the pull, when the last glass has a remark and no rating to weigh it against
ROUNDING = 1e-5  # amounts within this share of each other are the same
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
        trust = float(remarked.trust[posterior.drawn].mean()) if remarked else 0.0
        mean, sd = posterior.predict(self.candidates)
        noise = float(posterior.scales.noise.mean())
        return Surface(
            mean=mean,
            sd=sd,
            acquisition=self._upper_bound(mean, sd, trust),
            at=posterior.predict,
            level_sd=max(LEAST_DOUBT * noise, THUMB_DOUBT * evidence.thumb_share),
            # Mixes that all get a thumb up may still taste far from the same.
            flat_chance=posterior.scales.flat_share if evidence.thumb_share < 0.5 else 0.0,
            trust=trust if remarked else remarks.PRIOR_TRUST,
        )

    def _of_this_drink(self) -> list[Tasting]:
        mixes = np.reshape([tasting.mix for tasting in self.tastings], (-1, len(self._space.low)))
        return list(compress(self.tastings, self._space.outside(mixes) < ANOTHER_DRINK))

    def _guesses(self) -> Guesses:
        hills = draw_hills(self._space, self.candidates, self.start)
        return blend(hills, self._borrowed) if self._borrowed else hills.at

    def _upper_bound(self, mean: Floats, sd: Floats, trust: float) -> Floats:
        """mean + OPTIMISM × (2/d)^¼ × (1 − CALM × trust²) × sd + trust² × pull.

        With more ingredients there is more unknown than a few glasses could repay exploring.
        Trust is squared so that doubtful remarks hardly change the search.
        """
        optimism = OPTIMISM * self._space.reach**-0.5 * (1 - CALM * trust**2)
        bound: Floats = mean + optimism * sd + trust**2 * _pull(self.candidates, self._history)
        return bound

    def _opens_with_the_house_mix(self) -> bool:
        return not self._history


def _pull(candidates: Floats, history: Sequence[Tasting]) -> Floats:
    """(n,) Σ PULL × FADE^age, over the changes recently asked for that each candidate makes.

    Remarks weigh only the hills. This carries them to the part of a taste that no hill explains.
    """
    pull = np.zeros(len(candidates))
    for age, tasting in enumerate(reversed(history[-PULLING:])):
        points = PULL * FADE**age * (1 if age or tasting.ratings else REQUEST)
        for k, direction in tasting.asks_for.items():
            moved = direction * (candidates[:, k] - tasting.mix[k])
            pull += points * (moved > ROUNDING * abs(tasting.mix[k]))
    return pull
