"""A sitting ends with a recipe, and owns up to what stands in its way."""

from collections import Counter

import numpy as np
import pytest

from engine import MixModel, Rating, RbfModel, Remark, Tasting
from tests.benchmarks.mix_talk import simulated
from tests.benchmarks.mix_tastes import default_grid, panel
from tests.engine.test_mix_default import GRID, HOUSE, after, row, scored, taste


@pytest.mark.parametrize("talker", ["silent", "usual", "unrated"])
def test_a_sitting_ends_on_a_tasted_mix_and_pours_none_three_times(talker):
    grid, shortfalls = default_grid(), []
    for _, seed, taster in panel(grid, 8, first_seed=1000):
        drinks, sitting, poured = MixModel(GRID, HOUSE), simulated(grid, taster, seed, talker), []
        while not drinks.settled():
            assert 0 <= drinks.progress() < 1
            poured.append(drinks.suggest())
            drinks.observe(sitting(poured[-1], len(poured)).tasting(grid))
        assert max(Counter(poured).values()) <= 2
        assert drinks.best() in poured
        shortfalls.append(taster.regret(drinks.best()))
    assert np.mean(shortfalls) < 6


@pytest.mark.parametrize("model", [MixModel, RbfModel])
def test_once_every_mix_has_been_poured_twice_there_is_a_verdict(model):
    drinks = model([[0.1], [0.2], [0.1 + 0.2]], 0)
    for score in (20, 80, 80, 20, 50, 50):
        drinks.observe(scored(drinks.candidates[drinks.suggest()].round(4), score))
    assert sorted(tasting.mix[0] for tasting in drinks.tastings) == [0.1, 0.1, 0.2, 0.2, 0.3, 0.3]
    assert drinks.settled()


def test_a_best_mix_that_still_rises_at_the_end_of_a_range_is_cramped():
    assert after(taste((52, 6))).cramped() == {0: 1}
    assert after(taste((18, 6))).cramped() == {0: -1}
    assert after(taste((35, 6))).cramped() == {}


def said(cola, **directions):
    return Tasting((cola, 3), (), tuple(Remark(who, 0, way) for who, way in directions.items()))


@pytest.mark.parametrize(
    ("tastings", "divided"),
    [
        ([said(35, a=1, b=-1)], True),
        ([said(40, a=1), said(30, b=-1)], True),
        ([said(30, a=1), said(40, b=-1)], False),
        ([said(35, a=1), said(35, a=-1)], False),
        ([said(35, a=1, b=-1), said(40, a=-1, b=-1)], False),
    ],
)
def test_remarks_pull_opposite_ways_only_if_no_amount_would_please_both(tastings, divided):
    assert after(tastings).divided() == divided


@pytest.mark.parametrize("slope", [-2, 2])
def test_scores_pull_opposite_ways(slope):
    rng = np.random.default_rng(0)

    def both(cola):
        ours, theirs = rng.normal([60 + 2 * (cola - 35), 60 + slope * (cola - 35)], 4)
        return Tasting((cola, 3), (Rating("a", score=ours), Rating("b", score=theirs)))

    assert after(map(both, (25, 45, 35, 30, 40, 45))).divided() == (slope < 0)


def test_a_mix_that_drew_only_a_remark_is_not_called_untasted():
    assert after([said(35, a=1)]).explain(row(35, 3)).startswith("A repeat")
