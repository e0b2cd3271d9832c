"""The default drink model's behaviour, and its maths against direct calculations."""

import tracemalloc
from itertools import product

import numpy as np
import pytest

from engine import Rating
from engine.mix import MixModel, Tasting, gp
from engine.mix.evidence import OFFSET_SD, pool
from engine.mix.scales import Scales
from engine.mix.space import Space
from tests.benchmarks import mix_peers, mixes
from tests.benchmarks.mix_talk import simulated
from tests.benchmarks.mix_tastes import default_grid, panel

GRID, HOUSE = default_grid().ml, default_grid().house


def scored(mix, score, rater="taster"):
    return Tasting(tuple(mix), (Rating(rater, score=float(score)),))


def thumbed(mix, up, rater="taster"):
    return Tasting(tuple(mix), (Rating(rater, thumb=bool(up)),))


def row(*mix):
    return GRID.tolist().index(list(mix))


def after(tastings, *recipes, candidates=GRID):
    drinks = MixModel(candidates, HOUSE)
    for recipe in recipes:
        drinks.borrow(recipe)
    for tasting in tastings:
        drinks.observe(tasting)
    return drinks


def taste(ideal, mixes=GRID):
    """A mix's score falls away from the ideal one."""
    return [scored(m, 30 + 60 * np.exp(-np.sum(((m - ideal) / (9, 7)) ** 2))) for m in mixes]


def test_it_learns_from_thumbs_alone():
    drinks = after([thumbed(mix, mix[0] >= 40) for mix in GRID[::2]])
    mean, _ = drinks.predict()
    assert GRID[drinks.best(), 0] >= 40
    assert mean[row(45, 6)] > 60 > mean[row(25, 6)]


def test_thumbs_up_do_not_drag_down_a_high_score():
    drinks = after([scored((40, 3), 95)] * 3 + [thumbed((40, 3), True)] * 20)
    assert drinks.predict()[0][row(40, 3)] > 90


def test_a_thumb_down_lowers_a_high_score():
    scores = [scored((40, 3), 90)]
    before, then = (after(t).predict()[0] for t in (scores, [*scores, thumbed((40, 3), False)]))
    assert then[row(40, 3)] < before[row(40, 3)] - 3


def test_a_harsh_rater_does_not_sink_the_mix_that_only_they_tried():
    both = [scored((35, 3), 80, "kind"), scored((35, 3), 50, "harsh")] * 4
    alone = [scored((25, 12), 80, "kind"), scored((45, 0), 70, "harsh")] * 2
    mean, _ = after(both + alone).predict()
    assert mean[row(45, 0)] > mean[row(25, 12)] + 4
    assert mean[row(35, 3)] == pytest.approx(65, abs=3)


def test_it_learns_how_noisy_the_ratings_are():
    steady, erratic = (
        after([scored((35, 3), 60 + swing * (-1) ** k) for k in range(12)]).predict()[1][HOUSE]
        for swing in (2, 20)
    )
    assert erratic > 3 * steady


def test_it_learns_from_mixes_off_the_grid():
    drinks = after(taste((40, 9), GRID + np.array([1.7, 1.1])))
    assert drinks.best() == row(40, 9)


def test_tastings_just_outside_a_narrowed_range_still_count():
    weak, strong = (
        after([scored((50, 3), score), scored((20, 3), 120 - score)]) for score in (90, 30)
    )
    assert GRID[weak.best(), 0] > 35 > GRID[strong.best(), 0]


@pytest.mark.parametrize("mix", [(0, 3), (35, 500), (1e12, 0)])
@pytest.mark.parametrize("score", [0, 100])
def test_a_mix_far_outside_the_range_does_not_distort(mix, score):
    usual = taste((40, 6), GRID[::3])
    before, then = after(usual), after([*usual, scored(mix, score)])
    assert np.abs(then.predict()[0] - before.predict()[0]).max() < 3


def test_it_finds_the_ingredient_that_matters_among_five():
    candidates = np.array(list(product(range(10, 50, 10), repeat=5)), float)
    drinks = after([], candidates=candidates)
    for _ in range(20):
        mix = candidates[drinks.suggest()]
        drinks.observe(scored(mix, 90 - 2.5 * abs(mix[3] - 30)))
    assert candidates[drinks.best(), 3] == 30
    assert drinks.importance().argmax() == 3


def test_it_explains_each_kind_of_suggestion():
    drinks = after([scored((35, 3), 90), scored((25, 15), 30)])
    assert drinks.best() == HOUSE
    assert drinks.explain(HOUSE).startswith("A repeat: it looks the best")
    assert drinks.explain(row(25, 15)).startswith("A repeat: another rating")
    assert drinks.explain(row(40, 3)).startswith("Close to the best")
    assert drinks.explain(row(45, 15)).startswith("Exploring")


def test_it_settles_once_little_is_left_to_gain():
    assert not after(taste((40, 6), GRID[:3])).settled()
    assert not after([scored((25, 0), 50)] * 30).settled()
    drinks = after(taste((40, 6)))
    assert drinks.settled()
    assert "no other mix promises" in drinks.explain(drinks.suggest())


def test_a_related_recipe_points_the_way():
    first = taste((45, 12), GRID[[HOUSE]])
    assert after([], taste((45, 12))).suggest() == HOUSE
    drinks = after(first, taste((45, 12)))
    assert np.abs(GRID[drinks.suggest()] - (45, 12)).max() <= 3
    assert drinks.predict()[0][row(45, 12)] > after(first).predict()[0][row(45, 12)] + 10


def test_it_learns_which_recipe_is_related():
    own = taste((45, 12), GRID[[row(35, 3), row(25, 0), row(40, 9), row(30, 3)]])
    recipes = taste((25, 0)), taste((45, 12))
    assert after(own, *recipes).best() == after(own, *recipes[::-1]).best() == row(45, 12)


def test_an_unrelated_recipe_is_soon_set_aside():
    own = taste((45, 12), GRID[::4])
    borrowing, alone = after(own, taste((25, 0))).predict()[0], after(own).predict()[0]
    assert np.abs(borrowing - alone).mean() < 2


def test_the_order_of_tastings_and_the_units_do_not_matter():
    tastings = taste((40, 6), GRID[::4])
    litres = [Tasting(tuple(np.divide(t.mix, 1000)), t.ratings) for t in reversed(tastings)]
    expected = after(tastings).predict()[0]
    assert after(litres, candidates=GRID / 1000).predict()[0] == pytest.approx(expected, abs=0.5)


def test_a_long_history_on_a_large_grid_is_accurate_in_little_memory():
    rng = np.random.default_rng(0)
    candidates = np.array(list(product(range(7), repeat=5)), float)
    truth = 90 - 1.2 * ((candidates - 4) ** 2).sum(axis=1).clip(max=60)
    rows = rng.integers(len(candidates), size=3000)
    tastings = [scored(candidates[k], np.clip(rng.normal(truth[k], 6), 0, 100)) for k in rows]
    tracemalloc.start()
    best = after(tastings, candidates=candidates).best()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert truth[best] >= 87
    assert peak < 20e6


def test_pooling_equals_a_regression_on_every_rating():
    rng = np.random.default_rng(0)
    site, rater, points = np.arange(24) % 4, rng.integers(3, size=24), rng.uniform(0, 100, 24)
    tastings = [scored([s], p, str(r)) for s, r, p in zip(site, rater, points, strict=True)]
    evidence = pool(tastings, np.ones(1), 10)

    design = np.eye(4)[site]
    inverse = np.linalg.inv(np.eye(24) + OFFSET_SD**2 * ((rater[:, None] == rater) - 1 / 3))
    precision = design.T @ inverse @ design
    scores = np.linalg.solve(precision, design.T @ inverse @ points)
    residual = points - design @ scores
    assert evidence.precision == pytest.approx(precision)
    assert evidence.scores == pytest.approx(scores)
    assert evidence.scatter == pytest.approx(residual @ inverse @ residual)


def test_one_guess_at_one_scale_is_scikit_learns_gp(monkeypatch):
    from sklearn.gaussian_process import GaussianProcessRegressor
    from sklearn.gaussian_process.kernels import DotProduct, Matern

    signal, noise, space = 9.0, 8.5, Space.around(GRID)
    monkeypatch.setattr(gp, "SCALES", Scales(*np.array([[0.5], [signal], [noise], [0]])))
    tastings = taste((40, 6), GRID[::4])
    posterior = gp.condition(
        space, lambda mixes, which: np.zeros((1, len(mixes)))[which], pool(tastings, space.span, 99)
    )

    level = gp.LEVEL_SD / signal
    kernel = Matern(2 * gp.LENGTH, nu=2.5) + gp.SLOPE**2 * DotProduct(level / gp.SLOPE)
    z = 2 * space.unit(GRID) - 1
    theirs = GaussianProcessRegressor(signal**2 * kernel, alpha=noise**2, optimizer=None)
    theirs.fit(z[::4], [tasting.points - gp.MIDDLE / 2 for tasting in tastings])
    expected = np.array(theirs.predict(z, return_std=True))
    expected[0] += gp.MIDDLE / 2
    assert np.array(posterior.predict(GRID)) == pytest.approx(expected, abs=0.01)


def test_it_loses_half_as_much_as_the_articles_method():
    grid, ours, theirs = mixes.ARTICLE, 0, 0
    for _, seed, taster in panel(grid, 6, first_seed=1000):
        ours += sum(map(taster.regret, mixes.serve(grid, taster)[1]))
        sitting = simulated(grid, taster, seed)
        theirs += sum(
            map(taster.regret, mix_peers.play(mix_peers.article, grid, sitting, seed)[:-1])
        )
    assert 2 * ours < theirs
