"""Prior guesses at a taste: each is a hill around somebody's ideal mix.

    hill(x) = TOP − depth × (1 − exp(−½ q^¾)),    q = Σ ((feature − ideal) / width)²

The features are each ingredient's amount and its share of the glass. A third of the hills are
round. The rest are ridges that hang on one feature, as a taste for strength hangs on one share.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.arrays import Floats, Ints, Singles
from engine.mix.space import Space

COUNT = 1536
TOP, DEPTH = 85.0, 54.0  # points
TOWARD_HOUSE, IDEAL_SD = 0.4, 0.32  # ideals centre this far from the middle to the house mix
ROUND_WIDTH, RIDGE_LENGTH = 0.3, 0.8  # in ranges, for two ingredients
RIDGE_WIDTH = 0.4  # in sds of the feature


@dataclass(frozen=True)
class Hills:
    space: Space
    terms: Singles  # (COUNT, 4d + 1): q as a polynomial in the features
    depth: Singles  # (COUNT, 1)

    def at(self, amounts: Floats, which: Ints | slice) -> Singles:
        """(hills, mixes) heights in points; in place, since this is the model's hottest loop."""
        features = _features(self.space, amounts.T).astype(np.float32)
        q: Singles = self.terms[which] @ np.vstack([features**2, features, features[:1] ** 0])
        np.clip(q, 0, 200, out=q)
        q *= np.sqrt(q)
        np.sqrt(q, out=q)
        q *= -0.5
        heights = np.exp(q, out=q)
        heights *= self.depth[which]
        heights += TOP - self.depth[which]
        return heights


def draw_hills(space: Space, candidates: Floats, start: int) -> Hills:
    """The same hills every time for the same recipe."""
    d = len(space.low)
    offset, width, ridge_width, depth, lot = _luck(d)
    centre = 0.5 + TOWARD_HOUSE * (space.unit(candidates[start]) - 0.5)
    place = (centre[:, None] + IDEAL_SD * offset).clip(0, space.varies[:, None])
    ideal = _features(space, space.low[:, None] + place * space.span[:, None])

    is_ridge = np.arange(COUNT) % 3 > 0
    sharpness = np.zeros((2 * d, COUNT))
    sharpness[:d] = 1 / (np.where(is_ridge, RIDGE_LENGTH, ROUND_WIDTH) * space.reach * width) ** 2
    spread = _features(space, candidates.T.copy()).std(axis=1)
    if (varying := np.flatnonzero(spread > 1e-3)).size:
        feature = varying[(lot * len(varying)).astype(np.intp)]
        across = RIDGE_WIDTH * spread[feature] * ridge_width
        sharpness[feature, np.arange(COUNT)] += is_ridge / across**2

    terms = np.vstack([sharpness, -2 * sharpness * ideal, (sharpness * ideal**2).sum(axis=0)])
    return Hills(space, terms.T.astype(np.float32), (DEPTH * depth[:, None]).astype(np.float32))


@cache
def _luck(d: int) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """What makes each hill differ: its place, widths, ridge width, depth and ridge feature."""
    rng = np.random.default_rng(0)
    return (
        rng.standard_normal((d, COUNT)),
        rng.lognormal(0, 0.4, (d, COUNT)),
        rng.lognormal(0, 0.4, COUNT),
        rng.lognormal(0, 0.35, COUNT),
        rng.random(COUNT),
    )


def _features(space: Space, amounts: Floats) -> Floats:
    """(d, mixes) amounts to (2d, mixes) features. Shares are centred, for single precision."""
    low, span = space.low[:, None], space.span[:, None]
    amounts = np.ascontiguousarray(amounts)
    parts, middle = np.abs(amounts) + 1e-9 * span, np.abs(low) + span * space.varies[:, None] / 2
    shares = parts / parts.sum(axis=0) - middle / (middle.sum() or 1)
    return np.vstack([((amounts - low) / span).clip(-3, 4), shares])
