"""What all three drink models promise, on any recipe and any history."""

from itertools import product

import numpy as np
import pytest

from engine import Rating
from engine.mix import ArdModel, MixModel, RbfModel, Tasting

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize("model", [MixModel, RbfModel, ArdModel]),
]
GRID = np.array(list(product(range(25, 46, 5), range(0, 16, 3))), float)
HOUSE = 13


def scored(mix, score):
    return Tasting(tuple(mix), (Rating("taster", score=score),))


def assert_sound(drinks):
    n, d = drinks.candidates.shape
    mean, sd = drinks.predict()
    assert mean.shape == sd.shape == drinks.acquisition().shape == (n,)
    assert ((mean >= 0) & (mean <= 100) & (sd > 0)).all()
    assert np.isfinite([sd, drinks.acquisition()]).all()
    assert drinks.importance().shape == (d,)
    assert drinks.importance().min() >= 0
    varies = np.ptp(drinks.candidates, axis=0) > 0
    varied = [len({tasting.mix[k] for tasting in drinks.tastings}) > 1 for k in range(d)]
    assert (drinks.importance() > 0).tolist() == np.logical_and(varies, varied).tolist()
    assert drinks.importance().sum() == pytest.approx(float(drinks.importance().any()))
    assert drinks.explain(drinks.suggest()).endswith(".")
    assert 0 <= drinks.progress() <= 1
    if drinks.tastings:
        assert mean[drinks.best()] == mean.max()
        poured = [list(tasting.mix) for tasting in drinks.tastings]
        may_pour = [poured.count(mix) < 2 for mix in drinks.candidates.tolist()]
        assert drinks.suggest() == np.lexsort((-drinks.acquisition(), np.logical_not(may_pour)))[0]


@pytest.mark.parametrize("seed", range(20))
def test_any_recipe_and_history_gives_sound_answers(model, seed):
    rng = np.random.default_rng(seed)
    d, size = 1 + seed % 5, 10.0 ** rng.integers(-2, 4)
    axes = [size * (rng.integers(3) + np.arange(rng.integers(1, 5))) for _ in range(d)]
    candidates = np.array(list(product(*axes)))
    drinks = model(candidates, rng.integers(len(candidates)))

    def tasting():
        mix = rng.choice(candidates) * rng.choice([1, 1, 1, 1.1, 0, 1e6], d)
        ratings = [
            Rating(rater, thumb=bool(rng.integers(2)))
            if rng.integers(2)
            else Rating(rater, score=float(rng.choice([0, 100, rng.integers(100)])))
            for rater in "abc"[: rng.integers(4)]
        ]
        return Tasting(tuple(mix), tuple(ratings))

    for _ in range(rng.integers(3)):
        drinks.borrow([tasting() for _ in range(rng.integers(6))])
    for _ in range(rng.integers(12)):
        drinks.observe(tasting())
    assert_sound(drinks)


def test_it_starts_at_the_house_mix(model):
    drinks = model(GRID, HOUSE)
    assert drinks.suggest() == drinks.best() == HOUSE
    assert "house mix" in drinks.explain(HOUSE)
    assert not drinks.settled()


@pytest.mark.parametrize("scores", [[70], [70, 70], [0, 0, 0], [100, 100], [40, 90]])
def test_a_few_or_equal_scores_are_enough(model, scores):
    drinks = model(GRID, HOUSE)
    for score in scores:
        drinks.observe(scored(GRID[drinks.suggest()], score))
        assert_sound(drinks)


def test_a_poor_first_glass_is_not_poured_again(model):
    drinks = model(GRID, HOUSE)
    drinks.observe(scored(GRID[HOUSE], 30))
    assert drinks.suggest() != HOUSE


def test_an_unrated_glass_teaches_nothing(model):
    drinks = model(GRID, HOUSE)
    drinks.observe(Tasting((45, 0), ()))
    assert drinks.suggest() == HOUSE


def test_a_mix_can_be_skipped(model):
    drinks = model(GRID, HOUSE)
    for score in (50, 80, 60):
        skipped = drinks.suggest()
        other = drinks.suggest(among=set(range(len(GRID))) - {skipped})
        assert other != skipped
        assert drinks.acquisition()[other] == np.delete(drinks.acquisition(), skipped).max()
        drinks.observe(scored(GRID[other], score))


def test_a_constant_ingredient_does_not_matter(model):
    drinks = model(np.column_stack([GRID, np.full(len(GRID), 100)]), HOUSE)
    for row, score in (0, 30), (13, 60), (29, 80):
        drinks.observe(scored(drinks.candidates[row], score))
    assert (drinks.importance() > 0).tolist() == [True, True, False]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda model: model(GRID, len(GRID)),
        lambda model: model([], 0),
        lambda model: model([[np.nan]], 0),
        lambda model: model(GRID, 0).observe(scored((35,), 50)),
        lambda model: model(GRID, 0).observe(scored((35, np.inf), 50)),
        lambda model: model(GRID, 0).suggest(among=[]),
        lambda model: model(GRID, 0).suggest(among=[-1]),
    ],
)
def test_bad_input_is_refused(model, mistake):
    with pytest.raises(ValueError):
        mistake(model)
