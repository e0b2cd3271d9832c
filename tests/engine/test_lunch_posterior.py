"""The default model's fast algebra, against dense formulas."""

import numpy as np
import pytest
from scipy import stats

from engine.lunch import choice, quality, tastes
from engine.lunch.boredom import GRID
from engine.lunch.raters import USUAL_NOISE, USUAL_SCORE
from engine.lunch.tags import tagging

TAGS = tagging([frozenset(tags) for tags in ("x", "xy", "y", "", "x")])


@pytest.mark.parametrize("seed", range(3))
def test_the_places_match_a_mixture_of_dense_gaussian_processes(seed):
    rng, n = np.random.default_rng(seed), 25
    place, days = rng.integers(4, size=n), rng.choice(np.arange(0.0, 120, 2), n, replace=False)
    eaten, value, precision = rng.random(n) < 0.8, rng.normal(65, 12, n), rng.uniform(0.01, 0.05, n)
    readings = quality.Readings(place, days, eaten, value, precision)
    asked = quality.unrated(np.arange(5), np.array([121.0, 55, 121, 7, 121]))
    model = quality.QualityModel(readings, TAGS.has, TAGS.relevance, USUAL_NOISE**2, asked)
    given = model.hypotheses()
    got = model.quality(given)

    place, days = np.append(place, asked.place), np.append(days, asked.day)
    has, same, since = TAGS.has[place], place[:, None] == place, days[:, None] - days
    earlier = (since > 0) & np.append(eaten, asked.eaten)
    losses = [np.zeros(len(days))]
    for of_place, of_kind, recovery in np.array([GRID.place, GRID.kind, GRID.recovery]).T[1:]:
        fresh = earlier * np.exp(-since / recovery)
        kind = ((fresh[:, :, None] * has).max(axis=1) * has) @ TAGS.relevance
        losses.append(quality.SPREAD * (of_place * (same * fresh).sum(axis=1) + of_kind * kind))
    gaps = value - USUAL_SCORE + np.array(losses)[:, :n] * eaten
    shared = quality.LEVEL_SD**2 + quality.EFFECT_SD**2 * (has * TAGS.relevance) @ has.T
    chances, means, variances = [], [], []
    for spread, luck, life, prior in zip(*given, strict=True):
        kernel = shared + same * spread**2 * np.exp(-np.abs(since) / life)
        covariance = kernel[:n, :n] + np.diag(luck**2 + 1 / precision)
        gain = np.linalg.solve(covariance, kernel[:n, n:])
        evidence = stats.multivariate_normal(cov=covariance).logpdf(gaps)
        chances.append(np.exp(prior + GRID.log_prior + evidence))
        means.append(USUAL_SCORE + gaps @ gain)
        variances.append([np.diag(kernel[n:, n:] - kernel[n:, :n] @ gain)])
    chance, means = np.array(chances) / np.sum(chances), np.array(means)
    mean = np.tensordot(chance, means, 2)
    assert got.mean == pytest.approx(mean)
    assert got.variance == pytest.approx(np.tensordot(chance, variances + (means - mean) ** 2, 2))
    assert got.boredom.chance == pytest.approx(1 - chance[:, 0].sum())
    assert sum(got.loss) == pytest.approx(chance.sum(axis=0) @ np.array(losses)[:, n:], abs=1e-6)


def test_tastes_match_a_dense_gaussian_process_when_everyone_rates_alike():
    rng, variance = np.random.default_rng(0), 80.0
    gap, evidence = rng.normal(0, 12, (5, 4)), np.tile(rng.uniform(0.005, 0.05, (5, 1)), 4)
    gap -= gap.mean(axis=1, keepdims=True)
    got = tastes.fit_tastes(gap, evidence, variance, TAGS, tastes.no_tastes(TAGS, 4, variance))

    has = TAGS.has - TAGS.has.mean(axis=0)
    prior = variance * tastes.LIKING * TAGS.relevance
    covariance = has * prior @ has.T + np.diag(variance + 1 / evidence[:, 0])
    assert got.liking == pytest.approx((has * prior).T @ np.linalg.solve(covariance, gap))
    assert got.total.sum(axis=1) == pytest.approx(np.zeros(5), abs=1e-9)


@pytest.mark.parametrize(("unrated", "visits"), [(1, 0), (0.4, 30), (0, 0), (1, 500)])
def test_a_draw_is_the_upper_half_of_a_posterior_at_least_half_as_wide(unrated, visits):
    width, ones = choice.width(unrated, visits), np.ones(2000)
    draws = choice.draw(60 * ones, 8 * ones, width, np.random.default_rng(0))
    assert 0.5 <= width <= 1
    assert stats.kstest(draws, stats.halfnorm(60, 8 * width).cdf).pvalue > 0.01
