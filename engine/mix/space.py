"""A recipe's candidates as a measure of near and far."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Flags, Floats, Ints, Singles

ROUNDING = 1e-4  # amounts within this share of their range are the same


@dataclass(frozen=True)
class Space:
    low: Floats  # (d,)
    span: Floats  # (d,) the range, or the amount itself for an ingredient that never varies
    varies: Flags  # (d,)
    levels: tuple[Floats, ...]  # each ingredient's amounts among the candidates, ascending

    @classmethod
    def around(cls, candidates: Floats) -> Self:
        columns = candidates.T.copy()
        low, span = columns.min(axis=1), np.ptp(columns, axis=1)
        levels = tuple(np.unique(column) for column in columns)
        return cls(low, np.where(span > 0, span, np.maximum(np.abs(low), 1)), span > 0, levels)

    @property
    def reach(self) -> float:
        """Distances in the unit cube grow with √d, and so does every width."""
        return float(np.sqrt(max(self.varies.sum(), 1) / 2))

    def unit(self, amounts: ArrayLike) -> Floats:
        """Scale amounts so that the candidates fill the unit cube."""
        scaled: Floats = (np.asarray(amounts, float) - self.low) / self.span
        return scaled

    def keys(self, amounts: ArrayLike) -> Ints:
        """A number for each mix, which tells the candidates apart; −1 for one off the grid."""
        keys, is_on_the_grid = np.zeros(1, np.intp), True
        for column, levels, span in zip(np.transpose(amounts), self.levels, self.span, strict=True):
            level = np.searchsorted(levels, column - ROUNDING * span).clip(max=len(levels) - 1)
            is_on_the_grid &= np.abs(levels[level] - column) <= ROUNDING * span
            keys = keys * len(levels) + level
        return np.where(is_on_the_grid, keys, -1)

    def centred(self, amounts: Floats) -> Singles:
        """(d, n) z, which is ±1 at the ends of each range. Past three ranges out, all is far."""
        middle = self.low + self.span * self.varies / 2
        z = (np.ascontiguousarray(amounts.T) - middle[:, None]) * (2 / self.span[:, None])
        return z.clip(-7, 7).astype(np.float32)

    def outside(self, amounts: Floats) -> Floats:
        """How far each mix lies beyond the candidates, in ranges."""
        x = self.unit(amounts)
        distance: Floats = np.abs(x - x.clip(0, self.varies)).max(axis=1)
        return distance
