"""Other recipes as guesses at this one: an autoregressive multi-task GP.

    guess = ρ × another recipe's posterior mean + (1 − ρ) × hill

Each guess has its own recipe and ρ, and many have ρ = 0. So the likelihood that weighs the guesses
also learns which recipes are related, and how closely.
"""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints, Singles
from engine.mix import gp
from engine.mix.evidence import pool
from engine.mix.hills import COUNT, Guesses, Hills
from engine.mix.tasting import Tasting

MOST_SITES = 32
# The prior chance that another recipe is a guide to this one is RELATED + d × RELATED_EACH. The
# more ingredients, the blinder a search of one's own, and the less a false lead costs.
RELATED, RELATED_EACH = 0.2, 0.1
LEAST_RHO = 0.5


def blend(hills: Hills, recipes: Sequence[Sequence[Tasting]]) -> Guesses:
    """The hills, some of them moved toward a fit to one of these recipes' rated tastings."""
    space, rng = hills.space, np.random.default_rng(1)
    fits = [gp.condition(space, hills.at, pool(rated, space.span, MOST_SITES)) for rated in recipes]
    recipe = rng.integers(len(fits), size=COUNT)
    related = gp.evenly(COUNT) < RELATED + RELATED_EACH * space.varies.sum()
    rho = (related * rng.uniform(LEAST_RHO, 1, COUNT)).astype(np.float32)

    def guesses(mixes: Floats, which: Ints | slice) -> Singles:
        own = hills.at(mixes, which)
        theirs = np.array([fit.mean(mixes) for fit in fits], np.float32)[recipe[which]]
        heights: Singles = own + rho[which, None] * (theirs - own)
        return heights

    return guesses
