"""The default drink model listens to remarks, and says only what the tastings support."""

import numpy as np
import pytest

from engine import MixModel, Rating, RbfModel, Remark, Tasting
from tests.engine.test_mix_default import GRID, HOUSE, after, scored, taste, thumbed


def remarked(tasting, ingredient, direction):
    return Tasting(tasting.mix, tasting.ratings, (Remark("taster", ingredient, direction),))


@pytest.mark.parametrize("ratings", [(), (Rating("taster", score=65),)])
@pytest.mark.parametrize("ingredient", [0, 1])
@pytest.mark.parametrize("direction", [-1, 1])
def test_the_next_mix_follows_a_fresh_remark(ratings, ingredient, direction):
    drinks = after([remarked(Tasting((35, 3), ratings), ingredient, direction)])
    assert np.sign(GRID[drinks.suggest()] - GRID[HOUSE])[ingredient] == direction
    assert len(drinks.tastings) == len(ratings)


def test_remarks_that_agree_with_the_scores_earn_trust():
    tastings = [t for t in taste((35, 6)) if t.mix[0] != 35 and 3 <= t.mix[1] <= 9]
    sound = after([remarked(t, 0, 1 if t.mix[0] < 35 else -1) for t in tastings])
    fixated = after([remarked(t, 1, 1) for t in taste((35, 6))])
    assert sound.trust() > 0.6 > 0.3 > fixated.trust()


def test_the_articles_model_ignores_remarks():
    drinks = RbfModel(GRID, HOUSE)
    drinks.observe(remarked(Tasting((35, 3), ()), 0, 1))
    assert (drinks.suggest(), drinks.trust()) == (HOUSE, 0)


@pytest.mark.parametrize(("ingredient", "direction"), [(-1, 1), (2, 1), (0, 0), (0.5, 1)])
def test_a_bad_remark_is_refused(ingredient, direction):
    with pytest.raises(ValueError):
        after([remarked(scored((35, 3), 50), ingredient, direction)])


@pytest.mark.parametrize("model", [MixModel, RbfModel])
def test_it_predicts_any_mix_and_credits_only_what_was_varied(model):
    drinks = model(GRID, HOUSE)
    for cola, score in (25, 30), (35, 60), (45, 80):
        drinks.observe(scored((cola, 3), score))
    assert np.array(drinks.predict(GRID)) == pytest.approx(np.array(drinks.predict()))
    assert np.diff(drinks.predict([(26, 3), (33.3, 3), (44, 3)])[0]).min() > 0
    assert drinks.importance().tolist() == [1, 0]


@pytest.mark.parametrize("noise", [2, 15])
def test_a_flat_taste_is_recognised_given_enough_tastings(noise):
    rng = np.random.default_rng(0)
    tastings = [scored(mix, rng.normal(60, noise)) for mix in rng.permutation(GRID)]
    assert after(tastings).flat()
    assert not after(tastings[:5]).flat()


def test_a_hill_and_a_run_of_thumbs_up_are_not_flat():
    assert not after(taste((40, 6))).flat()
    assert not after([thumbed(mix, True) for mix in GRID]).flat()
