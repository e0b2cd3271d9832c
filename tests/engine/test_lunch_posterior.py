"""The default model against a dense solution: one Gaussian process over every reply."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pytest
from scipy import stats

from engine import LunchModel, Opinion, Preference, Rating, Visit
from engine.lunch import calibration, posterior, team
from engine.lunch import prior as p
from engine.lunch.tags import tagging

TAGS = {"a": "x", "b": "xy", "c": "y", "d": "", "e": "x"}
TAGGING = tagging([frozenset(tags) for tags in TAGS.values()])
PLACES, RATERS, START = list(TAGS), "uvw", date(2027, 1, 4)
SCALE, NOISE, TODAY = 0.8, 9.0, 40


class Felt(NamedTuple):
    """What one person feels about one meal."""

    place: int
    day: int
    rater: str
    meal: object = None  # none for one that is only asked about
    bored: float = 1  # how many times boredom counts
    thumb: bool = False
    ballot: object = None


@pytest.fixture(autouse=True)
def fixed_calibration(monkeypatch):
    monkeypatch.setattr(calibration, "scale", lambda _: SCALE)
    monkeypatch.setattr(calibration, "noise", lambda h: np.full(len(h.replies.meal), NOISE / SCALE))
    monkeypatch.setattr(calibration, "credence", lambda _: 1)
    monkeypatch.setattr(calibration, "changed_places", lambda _: [2])
    monkeypatch.setattr(posterior, "TOLERANCE", 1e-7)


def history(seed):
    """A model, its visits, and each reply with its rating."""
    rng, model, visits, replies = np.random.default_rng(seed), LunchModel(PLACES, TAGS), [], []

    def rating(rater):
        felt = rng.normal(62, 14)
        return (
            Rating(rater, thumb=bool(felt > 60))
            if rng.random() < 0.5
            else Rating(rater, score=felt)
        )

    for day in sorted(rng.choice(TODAY, 15, replace=False).tolist()):
        k, ratings = int(rng.integers(4)), [rating(r) for r in RATERS if rng.random() < 0.6]
        model.observe(Visit(PLACES[k], START + timedelta(day), tuple(ratings)))
        visits.append((k, day))
        replies += [(Felt(k, day, r.rater, day, thumb=r.score is None), r) for r in ratings]
    for rater in RATERS:
        model.hear(Opinion("b", START, said := rating(rater)))
        replies.append((Felt(1, 0, rater, "memory", 0, said.score is None), said))
        chosen = str(rng.choice(["a", "e"]))
        model.hear(Preference(rater, START + timedelta(20), chosen, ("a", "e")))
        for k in (0, 4):
            vote = Rating(rater, thumb=PLACES[k] == chosen)
            replies.append((Felt(k, 20, rater, f"vote {k}", ballot="the"), vote))
    return model, visits, replies


def freshness(x, visits):
    has, earlier = TAGGING.has, [(k, x.day - day) for k, day in visits if day < x.day]
    kinship = [1 if k == x.place else has[k] * has[x.place] @ TAGGING.relevance for k in range(5)]
    of_place = [sum(np.exp(-t / f) for k, t in earlier if k == x.place) for f in p.FADING]
    of_kind = [max([0, *(kinship[k] * np.exp(-t / f) for k, t in earlier)]) for f in p.FADING]
    return x.bored * np.array(of_place + of_kind)


def covariance(x, y):
    """Boredom aside."""
    shared = TAGGING.has[x.place] * TAGGING.has[y.place] @ TAGGING.relevance
    unsaid, same_place = 1 - shared, x.place == y.place
    drift = same_place * np.exp(-abs(x.day - y.day) / (p.QUICK_DRIFT if x.place == 2 else p.DRIFT))
    meal = p.TAG**2 * shared + (p.PLACE**2 + p.TAG**2 * unsaid) * drift
    meal += p.LUCK**2 * (x.meal is not None and x.meal == y.meal)
    person = p.LIKING**2 * shared + same_place * (p.TASTE**2 + p.LIKING**2 * unsaid / 2)
    person += p.PERSON**2 * (not x.ballot and not y.ballot)
    unscaled = p.LEVEL**2 + p.BALLOT_BAR**2 * bool(x.ballot and y.ballot)
    unscaled += p.BAR**2 * (x.thumb and y.thumb and x.rater == y.rater)
    return unscaled + SCALE**2 * (meal + (x.rater == y.rater) * person)


def dense(visits, replies, eaters, bored):
    """The mean and covariance of the eaters' mean feeling for each place, and P(tires)."""
    asked = [Felt(k, TODAY, rater, bored=bored) for k in range(5) for rater in eaters]
    everything, n = [felt for felt, _ in replies] + asked, len(replies)
    fresh = SCALE * np.array([freshness(x, visits) for x in everything])
    never = np.array([[covariance(x, y) for y in everything] for x in everything])
    priors = [
        (p.USUAL_SCORE - fresh @ p.BOREDOM_MEAN, never + fresh * p.BOREDOM_SD**2 @ fresh.T),
        (np.full(len(everything), p.USUAL_SCORE), never),
    ]
    side = np.array([0 if r.thumb is None else 2 * r.thumb - 1 for _, r in replies])
    mark = np.array([60 if r.score is None else r.score for _, r in replies])

    (mean, kernel), felt = priors[0], mark
    for _ in range(40):  # Newton's method
        z = side * (felt - mark) / NOISE
        ratio = stats.norm.pdf(z) / stats.norm.cdf(z)
        value = np.where(side, felt + side * NOISE / (ratio + z), mark)
        noise = np.diag(NOISE**2 / np.where(side, ratio * (ratio + z), 1))
        felt = mean[:n] + kernel[:n, :n] @ np.linalg.solve(kernel[:n, :n] + noise, value - mean[:n])

    average, means, squares, chances = (
        np.kron(np.eye(5), np.ones(len(eaters)) / len(eaters)),
        [],
        [],
        [],
    )
    for (mean, kernel), chance in zip(priors, (1 - p.NEVER_TIRES, p.NEVER_TIRES), strict=True):
        gain = np.linalg.solve(kernel[:n, :n] + noise, kernel[:n, n:]).T
        means.append(average @ (mean[n:] + gain @ (value - mean[:n])))
        within = average @ (kernel[n:, n:] - gain @ kernel[:n, n:]) @ average.T
        squares.append(within + np.outer(means[-1], means[-1]))
        chances.append(
            chance * stats.multivariate_normal(mean[:n], kernel[:n, :n] + noise).pdf(value)
        )
    mean = np.average(means, axis=0, weights=chances)
    square = np.average(squares, axis=0, weights=chances)
    return mean, square - np.outer(mean, mean), chances[0] / sum(chances)


@pytest.mark.parametrize("eaters", ["uvw", "v"])
@pytest.mark.parametrize("seed", range(3))
def test_the_summary_is_that_of_the_dense_posterior(seed, eaters):
    model, visits, replies = history(seed)
    mean, joint, tires = dense(visits, replies, eaters, bored=0)
    rows = sorted(model.summary(START + timedelta(TODAY), eaters), key=lambda row: row.place)
    assert [row.mean for row in rows] == pytest.approx(mean)
    assert [row.low for row in rows] == pytest.approx(
        stats.norm(mean, joint.diagonal() ** 0.5).ppf(0.05)
    )
    draws = np.random.default_rng(0).multivariate_normal(mean, joint, 100_000)
    chances = np.bincount(draws.argmax(axis=1), minlength=5) / len(draws)
    assert [row.p_best for row in rows] == pytest.approx(chances, abs=0.02)
    assert model.boredom().chance == pytest.approx(tires)


@pytest.mark.parametrize("seed", range(3))
def test_a_pick_maximises_one_joint_draw_with_boredom(seed):
    model, visits, replies = history(seed)
    mean, joint, _ = dense(visits, replies, "uw", bored=team.FORESIGHT)
    for dice in range(60):
        deviation = np.linalg.cholesky(joint) @ np.random.default_rng(dice).standard_normal(5)
        picked = model.pick(START + timedelta(TODAY), np.random.default_rng(dice), eaters="uw")
        assert picked == PLACES[np.maximum(mean + team.WIDTH * deviation, mean).argmax()]
    assert team.WIDTH >= 0.5
