"""Teams that tell the bot what they know: their opinions, the cuisines, and who is in.

People like and tire of whole cuisines, and work in the office on some days only. Regret is the
points a lunch that those who are in lose to a picker that knows every taste.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.experiments.offices import WORKDAYS
from engine.lunch import Opinion, Picker, Visit
from engine.rating import Rating


@dataclass(frozen=True)
class Team:
    quality: Floats  # (day, place)
    taste: Floats  # (rater, place): each person's distance from that, their harshness included
    cuisine: NDArray[np.int64]  # (place,)
    tags: dict[str, tuple[str, ...]]  # as typed: some cuisines are missing, some tags mean nothing
    present: NDArray[np.bool_]  # (day, rater)
    opinions: list[Opinion]  # thumbs from memory, given before the first lunch
    thumb_above: Floats  # (rater,): NaN gives scores
    reply_rate: float
    place_boredom: float
    cuisine_boredom: float
    fades_in: float  # days; boredom falls in a straight line, and visits do not add up

    @property
    def places(self) -> list[str]:
        return list(self.tags)

    def regret(self, picker: Picker, seed: int, days: int = 250) -> float:
        places = self.places
        dice, rng = np.random.default_rng([seed, 7]), np.random.default_rng([seed, 9])
        for opinion in self.opinions:
            picker.hear(opinion)

        def choose(t: int, appeal: Floats, _: Floats) -> int:
            eaters = np.flatnonzero(self.present[t])
            k = places.index(picker.pick(WORKDAYS[t], dice, eaters=[f"rater {r}" for r in eaters]))
            felt = appeal[eaters, k] + rng.normal(0, 7) + rng.normal(0, 8, len(eaters))
            ratings = tuple(
                _rating(r, x, self.thumb_above[r])
                for r, x in zip(eaters, felt.clip(0, 100), strict=True)
                if rng.random() < self.reply_rate
            )
            picker.observe(Visit(places[k], WORKDAYS[t], ratings))
            return k

        def all_knowing(extra: float) -> float:
            return self._enjoyment(
                lambda t, appeal, bored: int(
                    (appeal[self.present[t]] - extra * bored).sum(0).argmax()
                ),
                days,
            )

        return max(map(all_knowing, (0.0, 0.5, 1.0))) - self._enjoyment(choose, days)

    def _enjoyment(self, choose: Callable[[int, Floats, Floats], int], days: int) -> float:
        been, eaten = np.full((2, len(self.cuisine)), -np.inf)
        total = 0.0
        for t, day in enumerate(WORKDAYS[:days]):
            fresh = (1 - (day.toordinal() - np.array([been, eaten])) / self.fades_in).clip(0)
            bored = self.place_boredom * fresh[0] + self.cuisine_boredom * fresh[1]
            appeal = self.quality[t] + self.taste - bored
            k = choose(t, appeal, bored)
            total += appeal[self.present[t], k].mean()
            been[k] = eaten[self.cuisine == self.cuisine[k]] = day.toordinal()
        return total / days


def _rating(rater: int, felt: float, bar: float) -> Rating:
    if np.isnan(bar):
        return Rating(f"rater {rater}", score=float(round(felt)))
    return Rating(f"rater {rater}", thumb=bool(felt > bar))


def make_team(seed: int) -> Team:
    rng = np.random.default_rng([seed, 2027])
    places, raters, cuisines = rng.integers(12, 36), rng.integers(5, 13), rng.integers(5, 10)
    cuisine, level = rng.integers(cuisines, size=places), rng.uniform(50, 75)
    liking = rng.normal(0, 6, cuisines) + rng.normal(0, 10, (raters, cuisines))
    liking += rng.normal(0, 8, (raters, 1))
    spread = rng.uniform(6, 12)
    quality = np.tile(rng.normal(level, spread, places), (len(WORKDAYS), 1))
    for t, k in np.argwhere(rng.random(quality.shape) < 1 / 600):
        quality[t:, k] = rng.normal(level, spread)
    taste = liking[:, cuisine] + rng.normal(0, 7, (raters, places))

    office_days = rng.random((5, raters)) < rng.uniform(0.4, 0.9)
    present = office_days[[day.weekday() for day in WORKDAYS]]
    present &= rng.random(present.shape) > 0.1
    present[present.sum(axis=1) < 2, :2] = True

    bar = rng.normal(level - rng.uniform(0, 12), 8, raters)
    knows = (rng.random((raters, 1)) < 0.6) & (rng.random((raters, places)) < rng.random(places))
    remembered = quality[0] + rng.normal(0, 5, places) + taste + rng.normal(0, 10, taste.shape)
    opinions = [
        Opinion(f"place {k}", WORKDAYS[0], _rating(r, remembered[r, k], bar[r]))
        for k, r in np.argwhere(knows.T)
    ]
    tags = {
        f"place {k}": (f"cuisine {c}",) * (rng.random() < 0.85) + ("near",) * (rng.random() < 0.4)
        for k, c in enumerate(cuisine)
    }
    return Team(
        quality, taste, cuisine, tags, present, opinions,
        thumb_above=np.where(rng.random(raters) < 0.6, bar, np.nan),
        reply_rate=rng.uniform(0.35, 0.8),
        place_boredom=rng.uniform(2, 14),
        cuisine_boredom=rng.uniform(0, 12),
        fades_in=rng.uniform(4, 14),
    )  # fmt: skip


def with_meaningless_tags(team: Team, rng: np.random.Generator) -> Team:
    """The same number of places under each tag, but the wrong ones."""
    shuffled = rng.permutation(team.places)
    return replace(team, tags={p: team.tags[q] for p, q in zip(team.places, shuffled, strict=True)})


def with_noise_for_opinions(team: Team, rng: np.random.Generator) -> Team:
    tossed = [
        replace(opinion, rating=Rating(opinion.rating.rater, thumb=rng.random() < 0.5))
        for opinion in team.opinions
    ]
    return replace(team, opinions=tossed)
