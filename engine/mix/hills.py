"""Prior guesses at a taste: each is a hill around somebody's ideal mix.

    hill(x) = TOP − depth × (1 − exp(−½ q^¾)),    q = Σ ((feature − ideal) / width)²

The features are each ingredient's amount and its share of the glass. A third of the hills are
round. The rest are ridges that hang on one feature, as a taste for strength hangs on one share.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Singles
from engine.mix.space import Space

Guesses = Callable[[Floats, Ints | slice], Singles]  # (mixes, which guesses) -> their heights

COUNT = 1536
TOP, DEPTH = 85.0, 54.0  # points
TOWARD_HOUSE, IDEAL_SD = 0.4, 0.32  # ideals centre this far from the middle to the house mix
ROUND_WIDTH, RIDGE_LENGTH = 0.3, 0.8  # in ranges, for two ingredients
RIDGE_WIDTH = 0.4  # in sds of the feature
FAR = 200.0  # a q at which a hill has levelled out


@dataclass(frozen=True)
class Hills:
    space: Space
    terms: Singles  # (COUNT, 4d + 1): q as a polynomial in the features
    depth: Singles  # (COUNT,)

    def at(self, amounts: Floats, which: Ints | slice) -> Singles:
        """(hills, mixes) heights in points."""
        features = _features(self.space, amounts.T).astype(np.float32)
        powers = np.vstack([features**2, features, np.ones_like(features[:1])])
        # This is a third of a suggestion's time, so it works in place and takes q^¾ by two roots.
        q = powers.T @ self.terms[which].T
        q.clip(0, FAR, out=q)
        q *= np.sqrt(q)
        shape = np.exp(-0.5 * np.sqrt(q, out=q), out=q)
        shape *= (depth := self.depth[which])
        shape += TOP - depth
        heights: Singles = shape.T
        return heights


class _Luck(NamedTuple):
    """What makes each hill differ from the next."""

    offset: Floats  # (d, COUNT) of its ideal, in IDEAL_SD
    width: Floats  # (d, COUNT) a factor
    ridge_width: Floats  # (COUNT,) a factor
    depth: Floats  # (COUNT,) a factor
    ridge_feature: Floats  # (COUNT,) from 0 to 1


def draw_hills(space: Space, candidates: Floats, start: int) -> Hills:
    """The same hills every time for the same recipe."""
    luck = _luck(len(space.low))
    ideal = _ideals(space, candidates[start], luck)
    sharpness = _sharpness(space, candidates, luck)
    # q = Σ sharpness × (feature² − 2 ideal × feature + ideal²)
    terms = np.vstack([sharpness, -2 * sharpness * ideal, (sharpness * ideal**2).sum(axis=0)])
    depth = DEPTH * luck.depth
    return Hills(space, terms.T.astype(np.float32), depth.astype(np.float32))


def _ideals(space: Space, house: Floats, luck: _Luck) -> Floats:
    """(2d, COUNT) the features of each hill's ideal mix."""
    centre = 0.5 + TOWARD_HOUSE * (space.unit(house) - 0.5)
    place = (centre[:, None] + IDEAL_SD * luck.offset).clip(0, space.varies[:, None])
    return _features(space, space.low[:, None] + place * space.span[:, None])


def _sharpness(space: Space, candidates: Floats, luck: _Luck) -> Floats:
    """(2d, COUNT) 1 / width² along each feature."""
    d, is_ridge = len(space.low), np.arange(COUNT) % 3 > 0
    sharpness = np.zeros((2 * d, COUNT))
    along = np.where(is_ridge, RIDGE_LENGTH, ROUND_WIDTH) * space.reach * luck.width
    sharpness[:d] = 1 / along**2
    spread = _features(space, candidates.T).std(axis=1)
    if (varying := np.flatnonzero(spread > 1e-3)).size:
        feature = varying[(luck.ridge_feature * len(varying)).astype(np.intp)]
        across = RIDGE_WIDTH * spread[feature] * luck.ridge_width
        sharpness[feature, np.arange(COUNT)] += is_ridge / across**2
    return sharpness


@cache
def _luck(d: int) -> _Luck:
    rng = np.random.default_rng(0)
    return _Luck(
        offset=rng.standard_normal((d, COUNT)),
        width=rng.lognormal(0, 0.4, (d, COUNT)),
        ridge_width=rng.lognormal(0, 0.4, COUNT),
        depth=rng.lognormal(0, 0.35, COUNT),
        ridge_feature=rng.random(COUNT),
    )


def _features(space: Space, amounts: Floats) -> Floats:
    """(d, mixes) amounts to (2d, mixes) features. Shares are centred, for single precision."""
    low, span = space.low[:, None], space.span[:, None]
    amounts = np.ascontiguousarray(amounts)
    parts, middle = np.abs(amounts) + 1e-9 * span, np.abs(low) + span * space.varies[:, None] / 2
    shares = parts / parts.sum(axis=0) - middle / (middle.sum() or 1)
    return np.vstack([((amounts - low) / span).clip(-3, 4), shares])
