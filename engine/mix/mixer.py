"""What the drink models share: tastings go in, and every answer is read off one surface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import isfinite

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Flags, Floats, Ints
from engine.mix.disagreement import are_divided
from engine.mix.reasons import MixReason
from engine.mix.space import Space
from engine.mix.tasting import Tasting

MOST_POURS = 2  # of one mix, while any other is left
HOPE = 1.5  # sds above its mean that a mix may still turn out to be
WORTH_TASTING = 8.0  # points by which some mix must then beat the best, for two ingredients
RISING = 2.0  # points over the last step of a range
FLAT_CHANCE = 0.75  # how sure to be before calling a taste flat
FLAT_RANGE = 20.0  # points between the best and the worst mean of a flat taste, at most
FEWEST_FOR_FLAT = 8  # rated tastings


@dataclass(frozen=True)
class Surface:
    """A posterior over n candidates of d ingredients, in points."""

    mean: Floats  # (n,)
    sd: Floats  # (n,) of the mix's true score, without a tasting's noise
    acquisition: Floats  # (n,)
    at: Callable[[Floats], tuple[Floats, Floats]]  # the mean and sd of any other mixes
    level_sd: float = 0.0  # further doubt that moves all mixes together
    flat_chance: float = 0.0
    trust: float = 0.0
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
        self.tastings: list[Tasting] = []  # the rated ones
        self._history: list[Tasting] = []  # those, and any with only remarks
        self._borrowed: list[list[Tasting]] = []
        self._fitted: Surface | None = None
        self._progress: float | None = None
        self._space = Space.around(self.candidates)

    def observe(self, tasting: Tasting) -> None:
        """Learn from a glass. One with neither ratings nor remarks teaches nothing."""
        self._check(tasting)
        if tasting.ratings:
            self.tastings.append(tasting)
        if tasting.ratings or tasting.remarks:
            self._history.append(tasting)
            self._forget_the_fit()

    def borrow(self, tastings: Iterable[Tasting]) -> None:
        """Offer one other recipe's tastings, in this recipe's axes and units, for their ratings."""
        offered = list(tastings)
        for tasting in offered:
            self._check(tasting)
        if rated := [tasting for tasting in offered if tasting.ratings]:
            self._borrowed.append(rated)
            self._forget_the_fit()

    def suggest(self, among: Iterable[int] | None = None) -> int:
        """The row to taste next, out of all rows or of those in `among`."""
        rows = np.arange(len(self.candidates)) if among is None else np.fromiter(among, np.intp)
        if not rows.size or rows.min() < 0 or rows.max() >= len(self.candidates):
            raise ValueError("among must hold at least one row number, and only row numbers")
        if self._opens_with_the_house_mix() and self.start in rows:
            return self.start
        for preferred in (self._pours() < MOST_POURS, *self._requested()):
            rows = rows[preferred[rows]] if preferred[rows].any() else rows
        return int(rows[np.argmax(self._surface.acquisition[rows])])

    def best(self) -> int:
        """The row with the highest posterior mean."""
        return self.start if self._opens_with_the_house_mix() else int(self._surface.mean.argmax())

    def predict(self, mixes: ArrayLike | None = None) -> tuple[Floats, Floats]:
        """The mean and sd of each mix's true score, from 0 to 100; by default, each candidate's."""
        surface = self._surface
        mean, sd = (surface.mean, surface.sd) if mixes is None else surface.at(self._table(mixes))
        return mean.clip(0, 100), np.hypot(sd, surface.level_sd)

    def acquisition(self) -> Floats:
        return self._surface.acquisition.copy()

    def importance(self) -> Floats:
        """How much each ingredient matters: the sd of its main effect, as shares that sum to 1.

        An ingredient that the rated tastings never varied has no share.
        """
        effects = np.zeros(self.candidates.shape[1])
        for k in np.flatnonzero(self.varied()):
            level = np.searchsorted(self._space.levels[k], self.candidates[:, k])
            main_effect = np.bincount(level, self._surface.mean) / np.bincount(level)
            effects[k] = main_effect[level].std() + 1e-3  # equal shares of a level surface
        return effects / effects.sum() if effects.any() else effects

    def varied(self) -> Flags:
        """(d,) whether both the recipe and the rated tastings vary each ingredient."""
        if not self.tastings:
            return np.zeros_like(self._space.varies)
        poured = self._space.unit([tasting.mix for tasting in self.tastings])
        varied: Flags = self._space.varies & (np.ptp(poured, axis=0) > 1e-9)
        return varied

    def flat(self) -> bool:
        """Whether the tastings support "these all taste about the same"."""
        if len(self.tastings) < max(self._enough_tastings(), FEWEST_FOR_FLAT):
            return False
        if not self._space.varies.any() or (self.varied() != self._space.varies).any():
            return False
        surface = self._surface
        is_level = surface.flat_chance >= FLAT_CHANCE and np.ptp(surface.mean) <= FLAT_RANGE
        return bool(is_level) and not self.divided()  # opposed tastes cancel out

    def trust(self) -> float:
        """The share of this chat's remarks that can be taken at their word; 0 if none is used."""
        return self._surface.trust

    def parameters(self) -> dict[str, float]:
        return dict(self._surface.parameters)

    def settled(self) -> bool:
        """Whether more glasses are unlikely to gain much, so that `best` is the mix to keep."""
        return self.progress() == 1

    def progress(self) -> float:
        """Roughly how far along a sitting is, from 0 to 1. No verdict names an untasted mix."""
        if self._progress is None:
            self._progress = self._measure_progress()
        return self._progress

    def divided(self) -> bool:
        """Whether the tasters pull opposite ways, in their remarks or their scores."""
        return are_divided(self._history)

    def cramped(self) -> dict[int, int]:
        """Each ingredient whose range ends at the best mix, with the way that it still rises."""
        best, found = self.candidates[self.best()], dict[int, int]()
        for k in np.flatnonzero(self.varied()).tolist() if self.progress() > 0.5 else ():
            for direction in (-1, 1):
                end, inner = self._space.levels[k][::-direction][:2]
                one_step_in = np.where(np.arange(len(best)) == k, inner, best)
                if best[k] == end and np.diff(self.predict([one_step_in, best])[0]) > RISING:
                    found[k] = direction
        return found

    def explain(self, row: int) -> MixReason:
        """Why this row is worth a glass."""
        best, is_a_repeat = self.best(), self._pours()[row] > 0
        if not (self.tastings or is_a_repeat):
            return MixReason.HOUSE if row == self.start else MixReason.FIRST
        if is_a_repeat and row == best:
            return MixReason.SETTLED if self.settled() else MixReason.CONFIRM
        if is_a_repeat:
            return MixReason.COMPARE
        if row == best:
            return MixReason.PROMISING
        if np.abs(np.subtract(*self._space.unit(self.candidates[[row, best]]))).max() <= 1 / 3:
            return MixReason.NEARBY
        return MixReason.EXPLORING

    @abstractmethod
    def _fit(self) -> Surface: ...

    @property
    def _surface(self) -> Surface:
        if self._fitted is None:
            self._fitted = self._fit()
        return self._fitted

    def _forget_the_fit(self) -> None:
        self._fitted = self._progress = None

    def _measure_progress(self) -> float:
        if not self.tastings:
            return 0.0
        surface, best, pours = self._surface, self.best(), self._pours()
        most = 1.0 if pours[best] else 0.9
        tasted = len(self._history) / self._enough_tastings()
        if (tasted >= 2 and self.flat()) or pours.min() >= MOST_POURS:
            return most
        to_gain = (surface.mean + HOPE * surface.sd).max() - surface.mean[best]
        # More ingredients hide a better mix more easily, above all if nobody says what is wrong.
        is_guided = any(tasting.remarks for tasting in self._history)
        worth_tasting = WORTH_TASTING / self._space.reach ** (0.5 if is_guided else 1.5)
        return float(min(worth_tasting / to_gain, tasted, most))

    def _opens_with_the_house_mix(self) -> bool:
        return not self.tastings

    def _pours(self) -> Ints:
        """(n,) how many of the glasses that drew any reply were of each candidate."""
        if not self._history:
            return np.zeros(len(self.candidates), np.intp)
        keys = self._space.keys(self.candidates)
        poured = np.sort(self._space.keys([tasting.mix for tasting in self._history]))
        return np.searchsorted(poured, keys, "right") - np.searchsorted(poured, keys)

    def _requested(self) -> list[Flags]:
        """For each change that the next mix is to make, the candidates that make it."""
        return []

    def _enough_tastings(self) -> int:
        """3d + 2, before which it is too early for a verdict."""
        return min(3 * int(self._space.varies.sum()) + 2, len(self.candidates))

    def _table(self, mixes: ArrayLike) -> Floats:
        table, d = np.array(mixes, float, ndmin=2), self.candidates.shape[1]
        if table.ndim != 2 or table.shape[1] != d or not np.isfinite(table).all():
            raise ValueError(f"mixes must be a table with {d} finite amounts in each row")
        return table

    def _check(self, tasting: Tasting) -> None:
        d = self.candidates.shape[1]
        if len(tasting.mix) != d or not isfinite(sum(tasting.mix)):
            raise ValueError(f"a mix here is {d} finite amounts, not {tasting.mix}")
        if any(remark.ingredient >= d for remark in tasting.remarks):
            raise ValueError(f"a remark's ingredient is a column from 0 to {d - 1}")
