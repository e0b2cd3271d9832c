"""What a chart shows, as numbers. `bot.charts` turns these into PNG files."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np

from engine import Mixer
from engine.arrays import Floats

Z90 = 1.645  # standard deviations either side of a 90% interval


@dataclass(frozen=True)
class MixPicture:
    """A drink model's posterior over the n mixes of a recipe with d ingredients that vary."""

    title: str
    axes: tuple[str, ...]  # (d,) such as "cola (ml)"
    candidates: Floats  # (n, d) a regular grid, less any mixes that overflow the glass
    mean: Floats  # (n,)
    sd: Floats  # (n,)
    acquisition: Floats | None  # (n,) for the experiments' plots alone
    importance: Floats  # (d,) shares that sum to 1
    best: int  # a row of candidates
    suggested: int
    tasted: Floats  # (t, d) in order of tasting, perhaps off the grid
    points: Floats  # (t,) each tasting's mean rating

    @classmethod
    def of(cls, model: Mixer, title: str, axes: tuple[str, ...]) -> Self:
        """Along an ingredient that was never varied, any slope would be the prior's alone."""
        best = model.candidates[model.best()]
        mean, _ = model.predict(np.where(model.varied(), model.candidates, best))
        _, sd = model.predict()
        return cls(
            title=title,
            axes=axes,
            candidates=model.candidates,
            mean=mean,
            sd=sd,
            acquisition=None,
            importance=model.importance(),
            best=model.best(),
            suggested=model.suggest(),
            tasted=np.array([tasting.mix for tasting in model.tastings], float),
            points=np.array([tasting.points for tasting in model.tastings]),
        )


@dataclass(frozen=True)
class PlacesPicture:
    """The posterior of each place's mean, one numbered row a place."""

    in_thumbs: bool  # the axis is a share of thumbs up, and no score
    points: Floats  # (p,) along the axis
    numbers: tuple[int, ...]  # (n,) as in the text beside the chart
    names: tuple[str, ...]  # (n,)
    density: Floats  # (n, p)
    intervals: Floats  # (n, 3) low, mean, high
    p_best: Floats  # (n,)


@dataclass(frozen=True)
class CoursePicture:
    """One place over time: what is believed of it, and how each rated visit went."""

    name: str
    in_thumbs: bool
    days: tuple[date, ...]  # (d,)
    intervals: Floats  # (d, 3) low, mean, high
    visits: tuple[tuple[date, float], ...]


Picture = PlacesPicture | CoursePicture | MixPicture
