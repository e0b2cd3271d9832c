"""What the drink models share: tastings go in, and every answer is read off one surface."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isfinite

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from engine.arrays import Floats
from engine.mix.reasons import MixReason
from engine.mix.space import Space
from engine.rating import Rating

WORTH_A_TASTING = 1.0  # points of expected improvement


@dataclass(frozen=True, slots=True)
class Tasting:
    """The amounts poured, and what people thought. Without ratings it teaches nothing."""

    mix: tuple[float, ...]
    ratings: tuple[Rating, ...]

    @property
    def points(self) -> float:
        """The mean rating, if there is one."""
        return sum(rating.points for rating in self.ratings) / len(self.ratings)


@dataclass(frozen=True)
class Surface:
    """A posterior over n candidates of d ingredients, in points."""

    mean: Floats  # (n,)
    sd: Floats  # (n,) of the mix's true score, without a tasting's noise
    acquisition: Floats  # (n,)
    level_sd: float = 0.0  # further doubt that moves all mixes together
    parameters: dict[str, float] = field(default_factory=dict)


class Mixer(ABC):
    """Chooses among the rows of `candidates`, an (n, d) array of amounts; `start` comes first."""

    def __init__(self, candidates: ArrayLike, start: int) -> None:
        self.candidates: Floats = np.array(candidates, float)
        if self.candidates.ndim != 2 or not self.candidates.size:
            raise ValueError("candidates must be a table with a row for each mix")
        if not np.isfinite(self.candidates).all():
            raise ValueError("every amount must be finite")
        if not 0 <= start < len(self.candidates):
            raise ValueError(f"start must be a row of candidates, not {start}")
        self.start = int(start)
        self.tastings: list[Tasting] = []
        self._borrowed: list[list[Tasting]] = []
        self._cached: Surface | None = None
        self._space = Space.around(self.candidates)

    def observe(self, tasting: Tasting) -> None:
        if self._teaches(tasting):
            self.tastings.append(tasting)
            self._cached = None

    def borrow(self, tastings: Iterable[Tasting]) -> None:
        """Offer one other recipe's tastings, in this recipe's axes and units."""
        if rated := list(filter(self._teaches, tastings)):
            self._borrowed.append(rated)
            self._cached = None

    def suggest(self, among: Iterable[int] | None = None) -> int:
        """The row to taste next, out of all rows or of those in `among`."""
        rows = np.arange(len(self.candidates)) if among is None else np.fromiter(among, np.intp)
        if not rows.size or rows.min() < 0 or rows.max() >= len(self.candidates):
            raise ValueError("among must hold at least one row number, and only row numbers")
        if self._opens_with_the_house_mix() and self.start in rows:
            return self.start
        return int(rows[np.argmax(self._surface.acquisition[rows])])

    def best(self) -> int:
        """The row with the highest posterior mean."""
        return self.start if self._opens_with_the_house_mix() else int(self._surface.mean.argmax())

    def predict(self) -> tuple[Floats, Floats]:
        """The mean and sd of every candidate's true score, on the 0-100 scale."""
        return self._surface.mean.clip(0, 100), np.hypot(self._surface.sd, self._surface.level_sd)

    def acquisition(self) -> Floats:
        return self._surface.acquisition.copy()

    def importance(self) -> Floats:
        """How much each ingredient matters: the sd of its main effect, as shares that sum to 1."""
        deviation, varies = self._surface.mean - self._surface.mean.mean(), self._space.varies
        effects = 1e-3 * (varies | ~varies.any())
        for k, level in enumerate(np.rint(self._space.unit(self.candidates).T * 20).astype(int)):
            by_level = np.bincount(level, deviation) / np.bincount(level).clip(1)
            effects[k] += by_level[level].std() if varies[k] and self.tastings else 0
        shares: Floats = effects / effects.sum()
        return shares

    def parameters(self) -> dict[str, float]:
        return dict(self._surface.parameters)

    def settled(self) -> bool:
        """Whether no other mix is expected to improve on the best by a point.

        EI = sd (z Φ(z) + φ(z)), where z = (mean − best mean) / sd.
        """
        if len(self.tastings) < min(3 * self._space.varies.sum() + 2, len(self.candidates)):
            return False
        mean, sd, best = self._surface.mean, self._surface.sd + 1e-9, self.best()
        z = (mean - mean[best]) / sd
        improvement = sd * (z * ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
        return bool(np.delete(improvement, best).max(initial=0) < WORTH_A_TASTING)

    def explain(self, row: int) -> MixReason:
        """Why this row is worth a glass."""
        if not self.tastings:
            if not self._opens_with_the_house_mix():
                return MixReason.BORROWED
            return MixReason.HOUSE if row == self.start else MixReason.FIRST
        best, mix = self.best(), tuple(self.candidates[row].tolist())
        if any(tuple(tasting.mix) == mix for tasting in self.tastings):
            if row != best:
                return MixReason.COMPARE
            if self.settled():
                return MixReason.SETTLED
            return MixReason.CONFIRM
        if row == best:
            return MixReason.PROMISING
        if np.abs(np.subtract(*self._space.unit(self.candidates[[row, best]]))).max() <= 1 / 3:
            return MixReason.NEARBY
        return MixReason.EXPLORING

    @abstractmethod
    def _fit(self) -> Surface: ...

    @property
    def _surface(self) -> Surface:
        if self._cached is None:
            self._cached = self._fit()
        return self._cached

    def _opens_with_the_house_mix(self) -> bool:
        return not self.tastings

    def _teaches(self, tasting: Tasting) -> bool:
        d = self.candidates.shape[1]
        if len(tasting.mix) != d or not isfinite(sum(tasting.mix)):
            raise ValueError(f"a mix here is {d} finite amounts, not {tasting.mix}")
        return bool(tasting.ratings)
