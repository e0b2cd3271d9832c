"""Teams unlike those that the lunch model was tuned on, each made from an ordinary one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from engine.experiments.offices import WORKDAYS, Office
from engine.rating import Rating


@dataclass(frozen=True)
class Polite(Office):
    """Everyone scores between 70 and 90. Regret stays in the points that they felt."""

    def _ratings(self, k, appeal, rng):
        honest = super()._ratings(k, appeal, rng)
        return tuple(Rating(r.rater, score=round(70 + r.points / 5)) for r in honest)


@dataclass(frozen=True)
class Heckled(Office):
    """One more rater gives 0 to half of the meals, and skips the rest."""

    def _ratings(self, k, appeal, rng):
        honest = super()._ratings(k, appeal, rng)
        return (*honest, Rating("heckler", score=0)) if rng.random() < 0.5 else honest


def scores_only(office, rng):
    return replace(office, thumb_above=np.full(len(office.taste), np.nan))


def thumbs_only(office, rng):
    return replace(office, thumb_above=rng.normal(58, 8, len(office.taste)))


def one_rater(office, rng):
    alone = replace(office, taste=np.zeros_like(office.taste[:1]), reply_rate=0.9)
    return scores_only(alone, rng)


def forty_raters(office, rng):
    taste = rng.normal(0, 8, (40, 1)) + rng.normal(0, 10, (40, len(office.places)))
    bars = np.where(rng.random(40) < 0.6, rng.normal(58, 8, 40), np.nan)
    return replace(office, taste=taste - taste.mean(axis=0), thumb_above=bars)


def four_places(office, rng):
    return replace(office, quality=office.quality[:, :4], taste=office.taste[:, :4])


def wandering(office, rng):
    steps = rng.normal(0, 1, office.quality.shape)
    return replace(office, quality=office.quality[0] + steps.cumsum(axis=0))


def on_days(office, offsets):
    return replace(office, days=tuple(WORKDAYS[0] + timedelta(int(n)) for n in offsets))


def weekly(office, rng):
    slow = replace(office, recovery_days=3 * office.recovery_days)
    return on_days(slow, 7 * np.arange(104))


def long_gaps(office, rng):
    lunch = np.arange(250)
    return on_days(office, lunch + 90 * (lunch // 50))


def three_years(office, rng):
    quality = np.vstack([office.quality, office.quality[::-1], office.quality])
    lunch = np.arange(len(quality))
    return on_days(replace(office, quality=quality), lunch + 2 * (lunch // 5))


VARIANTS: dict[str, Callable[[Office, np.random.Generator], Office]] = {
    "One rater": one_rater,
    "Forty raters": forty_raters,
    "Thumbs only": thumbs_only,
    "Scores only": scores_only,
    "Everyone scores 70-90": lambda office, rng: Polite(**vars(scores_only(office, rng))),
    "A rater who answers 0 to half the meals": lambda office, rng: Heckled(**vars(office)),
    "One in ten replies": lambda office, rng: replace(office, reply_rate=0.1),
    "Four places": four_places,
    "Quality wanders daily": wandering,
    "Lunch seven days a week": lambda office, rng: on_days(office, range(250)),
    "Weekly for two years": weekly,
    "90 days off after every 50": long_gaps,
    "Three years": three_years,
}
