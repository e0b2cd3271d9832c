"""What a team's ratings say of its places: people first (`raters`), then places (`quality`)."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.lunch.quality import Quality, QualityModel, Readings, unrated
from engine.lunch.raters import OFFSET_SD, Panel
from engine.lunch.replies import tabulate
from engine.lunch.tags import Tagging
from engine.lunch.visit import Opinions, Visit


class Appeal(NamedTuple):
    """The mean score that some people would give each place, boredom aside."""

    mean: Floats
    sd: Floats
    shared_variance: float  # further doubt, which moves all places alike and so decides nothing

    @property
    def full_sd(self) -> Floats:
        return np.sqrt(self.sd**2 + self.shared_variance)


class Posterior:
    def __init__(
        self, visits: Sequence[Visit], opinions: Opinions, rows: Mapping[str, int], tags: Tagging
    ) -> None:
        self.replies = replies = tabulate(visits, opinions, rows)
        self.tags, self.panel = tags, Panel(replies, tags)
        meals = self.panel.meals
        self._readings = Readings(
            replies.place, replies.day, replies.eaten, meals.value, meals.precision
        )
        self._latest: tuple[date, Quality] | None = None

    def quality(self, place: Ints, day: Floats) -> Quality:
        relevance, noise = self.panel.tastes.relevance, self.panel.variances.noise
        model = QualityModel(self._readings, self.tags.has, relevance, noise, unrated(place, day))
        return model.quality(model.hypotheses())

    def on(self, day: date) -> Quality:
        """Every place on that day, or on that of the latest visit if it is later."""
        if self._latest is None or self._latest[0] != day:
            places = len(self.tags.has)
            today = self.replies.day[self.replies.eaten].max(initial=day.toordinal())
            self._latest = day, self.quality(np.arange(places), np.full(places, today))
        return self._latest[1]

    def appeal(self, quality: Quality, place: Ints, eaters: Iterable[str] | None) -> Appeal:
        """The team's quality plus the eaters' mean taste. A stranger has a taste, but unknown."""
        raters, panel = self.replies.raters, self.panel
        names = set(eaters or ()) or set(raters)
        known = sorted(raters[name] for name in names if name in raters)
        count, strangers = max(len(names), 1), len(names) - len(known)
        taste = panel.tastes.total[:, known].sum(axis=1) + panel.harshness()[known].sum()
        doubt = panel.tastes.doubt[:, known].sum(axis=1) + strangers * panel.variances.taste
        return Appeal(
            mean=quality.mean + taste[place] / count,
            sd=np.sqrt(quality.variance + doubt[place] / count**2),
            shared_variance=panel.scale_doubt() + strangers * (OFFSET_SD / count) ** 2,
        )
