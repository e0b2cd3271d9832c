"""Where each glass's score and remark come from: simulated talkers, and real coffee judges.

A sitting is a function from the row poured and the glass's number to what the taster said.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine import Rating, Remark, Tasting
from tests.benchmarks import coffee
from tests.benchmarks.remarks import remark
from tests.benchmarks.tasters import Grid, _unit


class Glass(NamedTuple):
    row: int
    score: float | None
    remark: tuple[int, int] | None = None  # an ingredient and a direction
    rater: str = "taster"

    def tasting(self, grid):
        ratings = () if self.score is None else (Rating(self.rater, score=self.score),)
        remarks = (Remark(self.rater, *self.remark),) if self.remark else ()
        return Tasting(tuple(grid.ml[self.row].tolist()), ratings, remarks)


def contrary(grid, taster, row, rng):
    said = remark(grid, taster, row, rng)
    return said and (said[0], -said[1])


def babbling(grid, taster, row, rng):
    """A random remark on every glass, even the best."""
    return int(rng.integers(grid.ml.shape[1])), int(rng.choice([-1, 1]))


def fixated(grid, taster, row, rng):
    """The same remark on most glasses, whatever is in them."""
    always = babbling(grid, taster, row, np.random.default_rng(int(taster.noise_sd * 1e6)))
    return always if rng.random() < 0.7 else None


TALKERS = {
    "silent": lambda *_: None,
    "usual": remark,
    "random": partial(remark, wrong=1),
    "rare": partial(remark, speaks=0.2),
    "chatty": partial(remark, speaks=1, wrong=0.3),
    "contrary": contrary,
    "babbling": babbling,
    "fixated": fixated,
    "unrated": remark,  # and gives no score with a remark
}


def simulated(grid, taster, seed, talker="silent"):
    rng = np.random.default_rng([seed, 7])

    def taste(row, t):
        said = TALKERS[talker](grid, taster, row, rng)
        return Glass(row, None if said and talker == "unrated" else taster.rate(row, t), said)

    return taste


def coffee_grid(panel):
    return Grid("coffee", panel.brews, _unit(panel.brews), np.zeros(27), coffee.HOUSE)


def judged(panel, seed, talker="usual"):
    rng = np.random.default_rng(seed)

    def taste(row, t):
        judge, score, wants = panel.taste(row, rng)
        heard = wants and talker != "silent"
        return Glass(row, score, (coffee.STRENGTH, wants) if heard else None, judge)

    return taste
