"""The default model's Thompson step: one optimistic draw a place, less boredom.

    draw = mean + width × sd × |z| − 2 × boredom with the place − boredom with its kind

z is standard normal. The posterior is sharpened (Chapelle and Li, 2011), and a draw never falls
below its mean (after May and others, 2012): exact draws explore more than a year can repay.
"""

import numpy as np

from engine.arrays import Floats
from engine.lunch.boredom import Loss

WIDTH, EARLY_VISITS = 0.5, 100
FORESIGHT = 2.0  # a visit is dulled by earlier ones, and dulls later ones about as much
# Only repeats can disprove boredom, so it counts by P(the team tires) to this power.
SHRINKAGE_EXPONENT = 3


def width(unrated: float, visits: int) -> float:
    """From 1 for a new team that knows none of its places, down to WIDTH."""
    return WIDTH + (1 - WIDTH) * unrated * float(np.exp(-visits / EARLY_VISITS))


def penalty(loss: Loss, p_tires: float) -> Floats:
    return p_tires**SHRINKAGE_EXPONENT * (FORESIGHT * loss.place + loss.kind)


def draw(mean: Floats, sd: Floats, width: float, rng: np.random.Generator) -> Floats:
    return mean + width * sd * np.abs(rng.standard_normal(len(mean)))
