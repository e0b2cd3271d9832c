"""The default lunch model: Thompson sampling (`choice`) on a model of the team (`posterior`)."""

from collections import deque
from collections.abc import Iterable
from datetime import date
from typing import ClassVar, NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from engine.arrays import Floats
from engine.lunch.belief import Belief, beliefs
from engine.lunch.boredom import Boredom
from engine.lunch.choice import draw, penalty, width
from engine.lunch.picker import Tags, highest
from engine.lunch.posterior import Appeal, Posterior
from engine.lunch.reasons import Reason, reason
from engine.lunch.tags import tagging
from engine.lunch.visit import Opinion, Opinions, Visit

SURELY_TIRES = 0.9  # the chance above which boredom is given as a reason


class TagEffect(NamedTuple):
    points: float  # what the tag adds to a place, for the whole team
    relevance: float  # how much tastes follow it: about 1 for a cuisine, and 0 for not at all


class Taste(NamedTuple):
    """The points by which one person differs from the team."""

    offset: float  # on every place
    tags: dict[str, float]
    places: dict[str, float]  # with their tags counted in


class LunchModel:
    """Learns from thumbs, scores and opinions, and allows for tastes, luck, boredom and change."""

    memory: ClassVar[int | None] = 500

    def __init__(self, places: Iterable[str], tags: Tags | None = None) -> None:
        self.places = tuple(dict.fromkeys(places))
        self._tags = {place: frozenset(own) for place, own in (tags or {}).items()}
        self._visits = deque[Visit](maxlen=self.memory)
        self._opinions = Opinions()
        self._fitted: Posterior | None = None

    def observe(self, visit: Visit) -> None:
        self._visits.append(visit)
        self._fitted = None

    def hear(self, opinion: Opinion) -> None:
        self._opinions.add(opinion)
        self._fitted = None

    def pick(
        self,
        day: date,
        rng: np.random.Generator,
        among: Iterable[str] | None = None,
        eaters: Iterable[str] | None = None,
    ) -> str:
        if not self.places:
            raise ValueError("there is no place to pick from")
        appeal, today = self._appeal(day, eaters), self._posterior.on(day)
        unrated = 1 - len(self._rated().intersection(self.places)) / len(self.places)
        draws = draw(appeal.mean, appeal.sd, width(unrated, len(self._visits)), rng)
        boredom = penalty(today.loss, today.boredom.chance)[: len(self.places)]
        return highest(self.places, draws - boredom, among)

    def summary(self, day: date, eaters: Iterable[str] | None = None) -> list[Belief]:
        if not self.places:
            return []
        appeal = self._appeal(day, eaters)
        mean = appeal.mean[:, None]
        return beliefs(
            self.places,
            mean=appeal.mean,
            quantile=lambda levels: mean + appeal.full_sd[:, None] * ndtri(levels),
            cdf=lambda points: np.asarray(ndtr((points - mean) / appeal.sd[:, None]), float),
        )

    def course(self, place: str, days: Iterable[date]) -> list[Belief]:
        when = np.array([day.toordinal() for day in days], float)
        if not len(when):
            return []
        where = np.full(len(when), self.places.index(place))
        appeal = self._posterior.appeal(self._posterior.quality(where, when), where, None)
        marks = appeal.mean[:, None] + appeal.full_sd[:, None] * ndtri([0.5, 0.05, 0.95])
        points = marks.clip(0, 100).tolist()
        return [Belief(place, mean, low, high, p_best=0.0) for mean, low, high in points]

    def explain(self, place: str, day: date) -> Reason:
        rows, today = self.summary(day), self._posterior.on(day)
        fresh = dict(zip(self.places, today.mean - sum(today.loss), strict=False))
        resting = today.boredom.chance > SURELY_TIRES and fresh[rows[0].place] < fresh[place]
        return reason(place, rows, rated=place in self._rated(), favourite_resting=bool(resting))

    def parameters(self, place: str) -> dict[str, float]:
        return {}

    def density(self, day: date, points: Floats) -> Floats:
        appeal = self._appeal(day, None)
        mean, sd = appeal.mean[:, None], appeal.full_sd[:, None]
        density: Floats = np.exp(-(((points - mean) / sd) ** 2) / 2) / (sd * (2 * np.pi) ** 0.5)
        return density

    def boredom(self) -> Boredom:
        """Whether the team tires of places and their kinds, how much, and for how long."""
        return self._posterior.on(date.min).boredom

    def tag_effects(self) -> dict[str, TagEffect]:
        """What each tag in use means to the team."""
        posterior = self._posterior
        points, relevance = posterior.on(date.min).tag_effects, posterior.panel.tastes.relevance
        effects = map(TagEffect, points.tolist(), relevance.tolist())
        return dict(zip(posterior.tags.names, effects, strict=True))

    def taste(self, rater: str) -> Taste:
        """KeyError for someone who has rated nothing that the model remembers."""
        posterior = self._posterior
        person, tastes = posterior.replies.raters[rater], posterior.panel.tastes
        return Taste(
            offset=float(posterior.panel.harshness()[person]),
            tags=dict(zip(posterior.tags.names, tastes.liking[:, person].tolist(), strict=True)),
            places=dict(zip(self.places, tastes.total[:, person].tolist(), strict=False)),
        )

    @property
    def _posterior(self) -> Posterior:
        """Places off the list follow those on it, as they still tell of raters and tags."""
        if self._fitted is None:
            others = {visit.place for visit in self._visits} | self._opinions.keys()
            places = dict.fromkeys([*self.places, *sorted(others)])
            tags = tagging([self._tags.get(place, frozenset()) for place in places or [""]])
            rows = {place: k for k, place in enumerate(places)}
            self._fitted = Posterior(list(self._visits), self._opinions, rows, tags)
        return self._fitted

    def _rated(self) -> set[str]:
        return {visit.place for visit in self._visits if visit.ratings} | self._opinions.keys()

    def _appeal(self, day: date, eaters: Iterable[str] | None) -> Appeal:
        today, listed = self._posterior.on(day), np.arange(len(self.places))
        on_offer = today._replace(mean=today.mean[listed], variance=today.variance[listed])
        return self._posterior.appeal(on_offer, listed, eaters)
