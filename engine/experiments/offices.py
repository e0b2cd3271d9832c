"""Simulated teams that eat lunch for a year, for comparing pickers on equal terms.

A picker sees what the bot sees: a few thumbs and scores after each visit. Its regret
is the points (0-100 scale) per lunch that it loses to a picker that knows every taste.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from engine.arrays import Floats
from engine.lunch import Visit
from engine.rating import Rating

WORKDAYS = tuple(date(2027, 1, 4) + timedelta(weeks=t // 5, days=t % 5) for t in range(250))


class Chooser(Protocol):
    """The part of a lunch model that an office needs."""

    def observe(self, visit: Visit) -> None: ...
    def pick(self, day: date, rng: np.random.Generator, among: Iterable[str] | None) -> str: ...


class Year(NamedTuple):
    """Where a team went each day, and the mean score that it would have given."""

    chosen: list[int]
    enjoyment: Floats


@dataclass(frozen=True)
class Office:
    quality: Floats  # (day, place): the team's mean score when not bored
    taste: Floats  # (rater, place): each rater's distance from that mean
    thumb_above: Floats  # (rater,): gives a thumb up above this; NaN gives scores
    reply_rate: float
    boredom: float  # points lost on the heels of a visit
    recovery_days: float
    days: tuple[date, ...] = WORKDAYS

    @property
    def places(self) -> list[str]:
        return [f"place {k}" for k in range(self.quality.shape[1])]

    @cached_property
    def best_year(self) -> Year:
        """A visit also dulls later ones, so the best rule weighs boredom up to twice."""

        def all_knowing(extra: float) -> Year:
            return self._live(lambda t, a: int(np.argmax(a - extra * (self.quality[t] - a))))

        return max(map(all_knowing, (0.0, 0.5, 1.0)), key=lambda year: float(year.enjoyment.sum()))

    def play(self, chooser: Chooser, seed: int, variety: int = 0) -> Year:
        """Follow a picker that may not repeat the last `variety` places."""
        places, eaten = self.places, list[str]()
        dice, luck = np.random.default_rng(seed).spawn(2)

        def choose(t: int, appeal: Floats) -> int:
            recent = eaten[max(t - variety, 0) :]
            among = [place for place in places if place not in recent] or places
            eaten.append(chooser.pick(self.days[t], dice, among))
            k = places.index(eaten[t])
            chooser.observe(Visit(places[k], self.days[t], self._ratings(k, appeal[k], luck)))
            return k

        return self._live(choose)

    def regret(self, year: Year) -> float:
        return float(np.mean(self.best_year.enjoyment - year.enjoyment))

    def _live(self, choose: Callable[[int, Floats], int]) -> Year:
        sated = np.zeros(self.quality.shape[1])
        year = Year([], np.zeros(len(self.days)))
        for t, day in enumerate(self.days):
            sated *= np.exp(-(day - self.days[max(t - 1, 0)]).days / self.recovery_days)
            appeal = self.quality[t] - self.boredom * sated
            k = choose(t, appeal)
            year.chosen.append(k)
            year.enjoyment[t] = appeal[k]
            sated[k] += 1
        return year

    def _ratings(self, k: int, appeal: float, rng: np.random.Generator) -> tuple[Rating, ...]:
        raters = len(self.thumb_above)
        kitchen_today = rng.normal(0, 7)
        felt = np.clip(appeal + kitchen_today + self.taste[:, k] + rng.normal(0, 8, raters), 0, 100)
        return tuple(
            Rating(f"rater {r}", score=float(felt[r].round()))
            if np.isnan(bar)
            else Rating(f"rater {r}", thumb=bool(felt[r] > bar))
            for r, bar in enumerate(self.thumb_above)
            if rng.random() < self.reply_rate
        )


def make_office(seed: int, *, steady: bool = False) -> Office:
    """A team that tires of repeats while kitchens change, or a steady one where neither happens."""
    rng = np.random.default_rng(seed)
    places, raters = rng.integers(8, 31), rng.integers(4, 13)
    level, spread = rng.uniform(55, 72), rng.uniform(8, 14)
    quality = np.tile(rng.normal(level, spread, places), (len(WORKDAYS), 1))
    if not steady:
        for t, k in np.argwhere(rng.random(quality.shape) < 1 / 400):
            quality[t:, k] = rng.normal(level, spread)
    taste = rng.normal(0, 8, (raters, 1)) + rng.normal(0, 10, (raters, places))
    return Office(
        quality=quality + taste.mean(axis=0),
        taste=taste - taste.mean(axis=0),
        thumb_above=np.where(rng.random(raters) < 0.6, rng.normal(58, 8, raters), np.nan),
        reply_rate=rng.uniform(0.25, 0.7),
        boredom=0.0 if steady else rng.uniform(8, 20),
        recovery_days=rng.uniform(3, 8),
    )
