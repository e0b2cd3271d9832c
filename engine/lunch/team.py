"""The default lunch model: Thompson sampling on the joint `posterior` of the model in `prior`."""

from collections import deque
from collections.abc import Iterable
from datetime import date
from typing import ClassVar, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.lunch.belief import Belief, joint_beliefs, normal_beliefs, normal_marks
from engine.lunch.picker import Tags, highest
from engine.lunch.posterior import Gaussian, Posterior
from engine.lunch.prior import BOREDOM, FADING, LIKING
from engine.lunch.reasons import Reason, reason
from engine.lunch.replies import tabulate
from engine.lunch.tags import tagging
from engine.lunch.visit import Ballots, Opinion, Opinions, Preference, Visit

WIDTH = 0.5  # of a draw: exact ones explore more than a year of lunches can repay
FORESIGHT = 1.55  # times that boredom counts, as a visit also dulls later ones
TIE = 1e-6  # of a draw below its mean, which is enough to part equal places
SURELY = 0.9  # the chance above which boredom is given as a reason


class Boredom(NamedTuple):
    """What a team's ratings say of how it tires. The last three suppose that it does."""

    chance: float  # that it tires at all
    place: float  # points lost on the heels of a visit to the same place
    kind: float  # and of one to a place with the same tags
    recovery: float  # days for those to fall to about 1/e


class TagEffect(NamedTuple):
    points: float  # what the tag adds to a place, for the whole team
    relevance: float  # how much tastes follow it: about 1 for a cuisine, and 0 for not at all


class Taste(NamedTuple):
    """The points by which one person differs from the team."""

    offset: float  # on every place
    tags: dict[str, float]
    places: dict[str, float]  # with their tags counted in


class LunchModel:
    """Learns from ratings, opinions and votes, and allows for tastes, luck, boredom and change."""

    memory: ClassVar[int | None] = 500

    def __init__(self, places: Iterable[str], tags: Tags | None = None) -> None:
        self.places = tuple(dict.fromkeys(places))
        self._tags = {place: frozenset(own) for place, own in (tags or {}).items()}
        self._visits = deque[Visit](maxlen=self.memory)
        self._opinions, self._ballots = Opinions(), Ballots()
        self._fitted: Posterior | None = None

    def observe(self, visit: Visit) -> None:
        self._visits.append(visit)
        self._fitted = None

    def hear(self, opinion: Opinion | Preference) -> None:
        if isinstance(opinion, Preference):
            self._ballots.add(opinion)
        else:
            self._opinions.add(opinion)
        self._fitted = None

    def pick(
        self,
        day: date,
        rng: np.random.Generator,
        among: Iterable[str] | None = None,
        eaters: Iterable[str] | None = None,
    ) -> str:
        """One joint draw, sharpened (Chapelle and Li, 2011) and floored (May and others, 2012)."""
        if not self.places:
            raise ValueError("there is no place to pick from")
        appeal = self._appeal(day, eaters, FORESIGHT)
        deviation = appeal.root @ rng.standard_normal(len(self.places))
        floored = np.maximum(WIDTH * deviation, TIE * deviation)
        return highest(self.places, appeal.mean + floored, among)

    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]:
        if not self.places:
            return []
        appeal = self._appeal(day, eaters)
        return joint_beliefs(self.places, appeal.mean, appeal.root)

    def course(self, place: str, days: Iterable[date]) -> list[Belief]:
        asked = tuple((self.places.index(place), day.toordinal()) for day in days)
        appeal = self._posterior.appeal(asked, frozenset())
        marks = normal_marks(appeal.mean, appeal.sd).T.tolist()
        return [Belief(place, mean, low, high, p_best=0.0) for mean, low, high in marks]

    def explain(self, place: str, day: date) -> Reason:
        appeal = self._appeal(day, None)
        rows = normal_beliefs(self.places, appeal.mean, appeal.sd)
        dulled = self._posterior.dullness(self._everywhere(day))
        lost = dict(zip(self.places, dulled.tolist(), strict=True))
        fresh = {row.place: row.mean - lost[row.place] for row in rows}
        resting = fresh[rows[0].place] < fresh[place] and self.boredom().chance > SURELY
        rated = place in self._opinions or any(v.ratings for v in self._visits if v.place == place)
        return reason(place, rows, rated=rated, favourite_resting=resting)

    def parameters(self, place: str) -> dict[str, float]:
        return {}

    def density(self, day: date, points: Floats) -> Floats:
        appeal = self._appeal(day, None)
        mean, sd = appeal.mean[:, None], appeal.sd[:, None]
        density: Floats = np.exp(-(((points - mean) / sd) ** 2) / 2) / (sd * (2 * np.pi) ** 0.5)
        return density

    def boredom(self) -> Boredom:
        """Whether the team tires of places and their kinds, how much, and for how long."""
        by_term = self._posterior.weights.mean[BOREDOM].reshape(2, -1)  # (place or kind, speed)
        place, kind = by_term.sum(axis=1).clip(0).tolist()
        recovery = np.average(FADING, weights=by_term.sum(axis=0).clip(1e-9))
        return Boredom(self._posterior.tires, place, kind, float(recovery))

    def tag_effects(self) -> dict[str, TagEffect]:
        """What each tag in use means to the team."""
        posterior = self._posterior
        likings, names = posterior.likings, posterior.prior.tags.names
        points = posterior.weights.mean[1 : BOREDOM.start] + likings.mean(axis=0)
        relevance = likings.var(axis=0) / (LIKING * posterior.prior.scale) ** 2
        return dict(zip(names, map(TagEffect, points.tolist(), relevance.tolist()), strict=True))

    def taste(self, rater: str) -> Taste:
        """KeyError for someone who has rated nothing that the model remembers."""
        posterior = self._posterior
        likings = posterior.likings[posterior.raters[rater]] - posterior.likings.mean(axis=0)
        gaps = self._appeal(date.min, [rater]).mean - self._appeal(date.min, None).mean
        offset = float(gaps.mean())
        return Taste(
            offset,
            tags=dict(zip(posterior.prior.tags.names, likings.tolist(), strict=True)),
            places=dict(zip(self.places, (gaps - offset).tolist(), strict=True)),
        )

    @property
    def _posterior(self) -> Posterior:
        """Places off the list follow those on it, as they still tell of raters and tags."""
        if self._fitted is None:
            offered = (place for _day, places in self._ballots for place in places)
            others = {*(visit.place for visit in self._visits), *self._opinions, *offered}
            rows = {p: k for k, p in enumerate(dict.fromkeys([*self.places, *sorted(others)]))}
            tags = tagging([self._tags.get(place, frozenset()) for place in rows or [""]])
            history = tabulate(list(self._visits), self._opinions, self._ballots, rows)
            self._fitted = Posterior(history, tags)
        return self._fitted

    def _everywhere(self, day: date) -> tuple[tuple[int, int], ...]:
        """Each place on that day, or on that of the latest visit if it is later."""
        latest = max(day, self._visits[-1].day) if self._visits else day
        return tuple((k, latest.toordinal()) for k in range(len(self.places)))

    def _appeal(self, day: date, eaters: Iterable[str] | None, boredom: float = 0) -> Gaussian:
        return self._posterior.appeal(self._everywhere(day), frozenset(eaters or ()), boredom)
