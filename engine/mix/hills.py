"""Prior guesses at a taste: each is a hill around somebody's ideal mix.

    hill(x) = top − depth × (1 − exp(−½ q^0.8)),    q = Σ ((feature − ideal) / width)²

The features are each ingredient's amount and its share of the glass. A third of the hills are
round, a third hang on one amount, and a third on one share, as a taste for strength does.
"""

from dataclasses import dataclass

import numpy as np

from engine.mix.space import Floats, Ints, Singles, Space

COUNT = 2048
TOP, DEPTH, WIDTH, KEEN_WIDTH, HOUSE, SPREAD, ALONG, POWER = 85, 50, 0.3, 0.4, 0.4, 0.33, 2.7, 0.8


@dataclass(frozen=True)
class Hills:
    space: Space
    terms: Singles  # (COUNT, 4d + 1): q as a polynomial in the features
    depth: Singles  # (COUNT, 1)

    def at(self, amounts: Floats, which: Ints | slice) -> Singles:
        """(hills, mixes) heights in points."""
        features = _features(self.space, amounts)
        powers = np.hstack([features**2, features, np.ones((len(amounts), 1))]).astype(np.float32)
        q = (self.terms[which] @ powers.T).clip(1e-6, 200)
        heights: Singles = TOP + self.depth[which] * (np.exp(-0.5 * np.exp(POWER * np.log(q))) - 1)
        return heights


def draw_hills(space: Space, candidates: Floats, start: int) -> Hills:
    """The same hills every time, with ideals that lean toward the house mix."""
    rng, d = np.random.default_rng(0), len(space.low)
    centre = 0.5 + HOUSE * (space.unit(candidates[start]) - 0.5)
    ideal = (centre + SPREAD * rng.standard_normal((COUNT, d))).clip(0, space.varies)
    ideal = _features(space, space.low + ideal * space.span)

    width = WIDTH * space.reach * rng.lognormal(0, 0.4, (COUNT, d))
    keen = np.flatnonzero(np.arange(COUNT) % 3)
    width[keen] *= ALONG
    sharpness = np.hstack([width**-2, np.zeros((COUNT, d))])
    spread = _features(space, candidates[:: 1 + len(candidates) // 499]).std(axis=0)
    if (varying := np.flatnonzero(spread > 1e-3)).size:
        feature = rng.choice(varying, len(keen))
        keen_width = KEEN_WIDTH * spread[feature] * rng.lognormal(0, 0.4, len(keen))
        sharpness[keen, feature] += keen_width**-2

    constant = (sharpness * ideal**2).sum(axis=1, keepdims=True)
    terms = np.hstack([sharpness, -2 * sharpness * ideal, constant])
    depth = DEPTH * rng.lognormal(0, 0.35, (COUNT, 1))
    return Hills(space, terms.astype(np.float32), depth.astype(np.float32))


def _features(space: Space, amounts: Floats) -> Floats:
    def shares(a: Floats) -> Floats:
        parts = np.abs(a) + 1e-9 * space.span
        result: Floats = parts / parts.sum(axis=-1, keepdims=True)
        return result

    middle = space.low + space.span * space.varies / 2
    return np.hstack([space.unit(amounts).clip(-3, 4), shares(amounts) - shares(middle)])
