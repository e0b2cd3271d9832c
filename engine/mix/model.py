"""The default drink model: GP-UCB on a mixture of Gaussian processes, one around each hill."""

from collections.abc import Sequence

import numpy as np

from engine.mix import gp
from engine.mix.evidence import pool
from engine.mix.hills import COUNT, Hills, draw_hills
from engine.mix.mixer import Belief, Mixer
from engine.mix.space import Floats, Ints, Singles

OPTIMISM = 1.1  # the next mix maximises mean + OPTIMISM × sd
MOST_SITES, MOST_BORROWED_SITES = 128, 32
THUMB_LEVEL_SD = 10.0  # thumbs say which side of the bar a mix is on, but not how far
RELATED, RHO, OWN = 0.5, (0.4, 1.0), 1.0


class MixModel(Mixer):
    """Starts at the house mix, and learns from thumbs, scores and the chat's other recipes."""

    def _fit(self) -> Belief:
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
        return Belief(mean, sd, mean + OPTIMISM * sd, THUMB_LEVEL_SD * thumb_share)


def _borrowing(hills: Hills, others: Sequence[gp.Posterior]) -> gp.Guesses:
    """The autoregressive multi-task GP: f = ρ × another recipe's f + (1 − ρ) × hill + signal × g.

    Each guess has its own recipe, posterior draw and ρ, and half have ρ = 0, so the likelihood that
    weighs the guesses also learns which recipes are related, and how closely.
    """
    rng = np.random.default_rng(1)
    recipe, draw = rng.integers(len(others), size=COUNT), rng.integers(gp.DRAWS, size=COUNT)
    rho = (rng.uniform(*RHO, COUNT) * (rng.random(COUNT) < RELATED)).astype(np.float32)

    def guesses(amounts: Floats, which: Ints | slice) -> Singles:
        own = hills.at(amounts, which)
        theirs = np.stack([other.means(amounts) for other in others])[recipe[which], draw[which]]
        blend: Singles = own + rho[which, None] * (theirs - own)
        return blend

    return guesses
