"""The latest visits as Gaussian readings, with the slow fits cached.

Raters and noise levels are fitted to the settled visits; the few fresh ones since are read by
that fit. Where the line falls depends on the latest `MEMORY` visits alone, so a history rebuilt
from those gives the same answers as one that has seen everything.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.lunch.quality import Hypotheses, Meals, fit_scales
from engine.lunch.raters import Panel, fit_panel, read
from engine.lunch.replies import Replies, tabulate
from engine.lunch.visit import Visit

SETTLED, FRESH = 460, 40
MEMORY = SETTLED + FRESH


@dataclass(frozen=True, slots=True)
class Digest:
    """What the visits come to, before any question is asked about a day."""

    panel: Panel
    hypotheses: Hypotheses
    meals: Meals


class History:
    """Appending is cheap; the work waits for `digest`."""

    def __init__(self, places: Sequence[str]) -> None:
        self.rows = {place: k for k, place in enumerate(places)}
        self._visits: list[Visit] = []
        self._raters: dict[str, int] = {}
        self._last_heard: dict[str, int] = {}
        self._settled = self._digested = 0
        self._digest: Digest | None = None

    def append(self, visit: Visit) -> None:
        self._visits.append(visit)
        self.rows.setdefault(visit.place, len(self.rows))
        count, newcomer = len(self._visits), False
        long_ago, last_heard = count - (SETTLED - FRESH), self._last_heard
        for rating in visit.ratings:
            if last_heard.get(rating.rater, -MEMORY) < long_ago:
                self._raters.setdefault(rating.rater, len(self._raters))
                newcomer = True
            last_heard[rating.rater] = count
        if newcomer or self._opens_a_period():
            self._settled, self._digest = count, None
        elif count - self._settled > FRESH:
            self._settled, self._digest = count - FRESH, None

    def visits(self) -> list[Visit]:
        """Those that the digest covers, oldest first."""
        return self._visits[max(self._settled - SETTLED, 0) :]

    def digest(self) -> Digest:
        if self._digest is None:
            settled = self._visits[max(self._settled - SETTLED, 0) : self._settled]
            replies = tabulate(settled, self.rows, self._raters)
            panel = fit_panel(replies, max(len(self._raters), 1))
            meals = _meals(settled, replies, panel)
            self._digest = Digest(panel, fit_scales(meals, panel.team_noise), meals)
            self._digested = self._settled
        if fresh := self._visits[self._digested :]:
            more = _meals(fresh, tabulate(fresh, self.rows, self._raters), self._digest.panel)
            joined = map(np.concatenate, zip(self._digest.meals, more, strict=True))
            self._digest = replace(self._digest, meals=Meals._make(joined))
            self._digested = len(self._visits)
        return self._digest

    def _opens_a_period(self) -> bool:
        """Periods double from 1 day to 32 as the history grows and each visit matters less."""
        period = min(1 << (len(self._visits) // 8).bit_length(), 32)
        return len({visit.day.toordinal() // period for visit in self._visits[-2:]}) > 1


def _meals(visits: Sequence[Visit], replies: Replies, panel: Panel) -> Meals:
    days = np.array([visit.day.toordinal() for visit in visits], float)
    return Meals(replies.place, days, *read(replies, panel))
