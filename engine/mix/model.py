"""The default drink model: GP-UCB on a mixture of Gaussian processes, one around each hill."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints, Singles
from engine.mix import gp
from engine.mix.evidence import pool
from engine.mix.hills import COUNT, Hills, draw_hills
from engine.mix.mixer import Mixer, Surface

MOST_SITES, MOST_BORROWED_SITES = 128, 32
LEVEL_SD = 1.0  # what no number of ratings removes, such as scores cut off at 100
THUMB_LEVEL_SD = 10.0  # thumbs say which side of the bar a mix is on, but not how far
# The prior chance that another recipe is a guide to this one is RELATED + d × RELATED_EACH. The
# more ingredients, the blinder a search of one's own, and the less a false lead costs.
RELATED, RELATED_EACH = 0.2, 0.1
LEAST_RHO = 0.5


class MixModel(Mixer):
    """Starts at the house mix, and learns from thumbs, scores and the chat's other recipes."""

    def _fit(self) -> Surface:
        space = self._space
        hills = draw_hills(space, self.candidates, self.start)
        others = [
            gp.condition(space, hills.at, pool(tastings, space.span, MOST_BORROWED_SITES))
            for tastings in self._borrowed
        ]
        guesses = _borrowing(hills, others) if others else hills.at
        if self.tastings:
            evidence = pool(self.tastings, space.span, MOST_SITES)
            posterior, thumb_share = gp.condition(space, guesses, evidence), evidence.thumb_share
        else:
            posterior, thumb_share = gp.prior(space, guesses), 0.0
        mean, sd = posterior.predict(self.candidates)
        # With more ingredients there is more unknown than a few glasses could repay exploring.
        optimism = space.reach**-0.5
        level_sd = max(LEVEL_SD, THUMB_LEVEL_SD * thumb_share)
        return Surface(mean, sd, mean + optimism * sd, posterior.predict, level_sd)


def _borrowing(hills: Hills, others: Sequence[gp.Posterior]) -> gp.Guesses:
    """An autoregressive multi-task GP: f = ρ × another recipe's mean + (1 − ρ) × hill + signal × g.

    Each guess has its own recipe and ρ, and many have ρ = 0. So the likelihood that weighs the
    guesses also learns which recipes are related, and how closely.
    """
    rng = np.random.default_rng(1)
    recipe = rng.integers(len(others), size=COUNT)
    related = (0.618034 * np.arange(COUNT)) % 1 < RELATED + RELATED_EACH * hills.space.varies.sum()
    rho = (related * rng.uniform(LEAST_RHO, 1, COUNT)).astype(np.float32)

    def guesses(amounts: Floats, which: Ints | slice) -> Singles:
        own = hills.at(amounts, which)
        theirs = np.stack([other.mean(amounts) for other in others])[recipe[which]]
        blend: Singles = own + rho[which, None] * (theirs - own)
        return blend

    return guesses
