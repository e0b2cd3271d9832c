"""The article's two samplers against closed forms."""

from datetime import date

import numpy as np
import pytest
from scipy import integrate, stats

from engine.lunch import ScoresModel, ThumbsModel, Visit
from engine.lunch.normal_gamma import NormalGamma
from engine.rating import Rating

DAY = date(2027, 1, 4)
POINTS = np.linspace(0, 100, 201)


def thumbs(**tallies):
    model = ThumbsModel(tallies)
    for place, (ups, downs) in tallies.items():
        votes = [Rating("a", thumb=True)] * ups + [Rating("a", thumb=False)] * downs
        model.observe(Visit(place, DAY, tuple(votes)))
    return model


def scores(**marks):
    model = ScoresModel(marks)
    for place, given in marks.items():
        model.observe(Visit(place, DAY, tuple(Rating("a", score=score) for score in given)))
    return model


def marginal(model, place):
    m, beta, a, b = model.parameters(place).values()
    return stats.t(2 * a, 60 + 15 * m, 15 * np.sqrt(b / (a * beta)))


def test_thumbs_give_the_beta_posterior():
    model, truth = thumbs(soba=(7, 2)), stats.beta(8, 3, scale=100)
    [row] = model.summary(DAY)
    assert model.parameters("soba") == {"α": 8, "β": 3}
    assert (row.mean, row.low, row.high) == pytest.approx((truth.mean(), *truth.interval(0.9)))
    assert model.density(DAY, POINTS)[0] == pytest.approx(truth.pdf(POINTS))


def test_a_score_of_sixty_is_a_thumb_up():
    model = ThumbsModel(["soba"])
    model.observe(Visit("soba", DAY, tuple(Rating("a", score=s) for s in (59, 60, 100))))
    assert model.parameters("soba") == {"α": 3, "β": 2}


def test_a_thumb_is_a_score_of_eighty_or_thirty_five():
    model = ScoresModel(["soba"])
    model.observe(Visit("soba", DAY, (Rating("a", thumb=True), Rating("b", thumb=False))))
    assert model.parameters("soba") == scores(soba=[80, 35]).parameters("soba")


@pytest.mark.parametrize("seed", range(5))
def test_scores_one_at_a_time_match_the_batch_formula(seed):
    given = np.random.default_rng(seed).uniform(0, 100, 1 + 7 * seed)
    x, n = (given - 60) / 15, len(given)
    b = 1 + n * x.var() / 2 + n * x.mean() ** 2 / (2 * (n + 1))
    expected = {"m": x.sum() / (n + 1), "β": n + 1, "a": 1 + n / 2, "b": b}
    assert scores(soba=given).parameters("soba") == pytest.approx(expected)


def test_the_mean_of_scores_follows_students_t():
    model = scores(soba=[70, 85, 64, 77])
    [row], truth = model.summary(DAY), marginal(model, "soba")
    assert (row.mean, row.low, row.high) == pytest.approx((truth.mean(), *truth.interval(0.9)))
    assert model.density(DAY, POINTS)[0] == pytest.approx(truth.pdf(POINTS))


@pytest.mark.parametrize("x", [-3.0, 0.4, 5.0])
def test_the_predictive_density_integrates_out_the_precision(x):
    m, beta, a, b = posterior = NormalGamma().given([0.3, 2.0, -1.1])

    def joint(precision):
        sd = np.sqrt((1 + 1 / beta) / precision)
        return stats.norm.pdf(x, m, sd) * stats.gamma.pdf(precision, a, scale=1 / b)

    assert posterior.predictive(np.array(x)) == pytest.approx(integrate.quad(joint, 0, np.inf)[0])


@pytest.mark.parametrize("tally", [(0, 0), (1, 0), (2, 9), (6000, 4000)])
def test_the_chance_of_beating_an_unrated_place_is_the_posterior_mean(tally):
    rows = {row.place: row for row in thumbs(rated=tally, new=(0, 0)).summary(DAY)}
    assert rows["rated"].p_best == pytest.approx(rows["rated"].mean / 100, abs=0.002)


@pytest.mark.parametrize(
    "model",
    [
        thumbs(a=(5, 3), b=(0, 0), c=(600, 400), d=(1, 4)),
        scores(a=[70, 80, 55], b=[], c=[66, 70] * 200, d=[30]),
    ],
)
def test_each_place_is_picked_as_often_as_it_is_best(model):
    rng = np.random.default_rng(0)
    picks = [model.pick(DAY, rng) for _ in range(6000)]
    for row in model.summary(DAY):
        assert picks.count(row.place) / len(picks) == pytest.approx(row.p_best, abs=0.02)
