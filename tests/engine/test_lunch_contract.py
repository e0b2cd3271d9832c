"""What holds for every lunch model, on arbitrary seeded histories."""

from collections import Counter
from dataclasses import astuple
from datetime import date, timedelta

import numpy as np
import pytest

from engine.lunch import LunchModel, Opinion, Preference, ScoresModel, ThumbsModel, Visit
from engine.rating import Rating

DAY = date(2027, 1, 4)
PLACES = list("abcde")

pytestmark = [
    pytest.mark.parametrize("picker", [LunchModel, ThumbsModel, ScoresModel]),
    pytest.mark.filterwarnings("error"),
]


def arbitrary(seed, length, gaps=(0, 1, 1, 1, 3, 400)):
    """Extreme scores, silent visits, shared days, long gaps, passing raters, a removed place."""
    rng, day, visits = np.random.default_rng(seed), DAY, []
    for t in range(length):
        day += timedelta(int(rng.choice(gaps)))
        ratings = tuple(
            Rating(f"rater {r}", thumb=bool(rng.integers(2)))
            if rng.random() < 0.5
            else Rating(f"rater {r}", score=float(rng.choice([0, 100, rng.uniform(0, 100)])))
            for r in t // 90 + rng.permutation(5)[: rng.integers(5)]
        )
        visits.append(Visit(str(rng.choice([*PLACES[:4], "removed"])), day, ratings))
    return visits


def taught(picker, visits, places=PLACES):
    model = picker(places)
    for visit in visits:
        model.observe(visit)
    return model


def figures(model, day):
    return np.array([row[1:] for row in sorted(map(astuple, model.summary(day)))])


@pytest.mark.parametrize("seed", range(25))
def test_any_history_gives_a_sound_summary_and_pick(picker, seed):
    visits = arbitrary(seed, seed**2 // 4)
    model, rng = taught(picker, visits), np.random.default_rng(seed)
    for day in DAY, DAY + timedelta(40_000):
        rows = model.summary(day)
        assert sorted(row.place for row in rows) == PLACES
        assert [row.mean for row in rows] == sorted((row.mean for row in rows), reverse=True)
        assert all(0 <= row.low <= row.mean <= row.high <= 100 and row.p_best >= 0 for row in rows)
        assert sum(row.p_best for row in rows) == pytest.approx(1)
        assert model.pick(day, rng) in PLACES
        assert model.pick(day, rng, among=iter(["removed", "b"])) == "b"
        assert all(model.explain(place, day).endswith(".") for place in PLACES)


def test_asking_along_the_way_changes_no_answer(picker):
    visits, asked, rng = arbitrary(1, 150, gaps=[0, 1]), picker(PLACES), np.random.default_rng(0)
    for t, visit in enumerate(visits, 1):
        asked.observe(visit)
        asked.pick(visit.day, rng)
        if t % 7 == 0:
            rebuilt = taught(picker, visits[:t])
            assert figures(asked, visit.day) == pytest.approx(figures(rebuilt, visit.day))


@pytest.mark.parametrize("gaps", [[0], [1], [0, 1, 3]])
@pytest.mark.parametrize("length", [501, 533, 790])
def test_the_last_memory_visits_are_enough(picker, length, gaps):
    visits = arbitrary(length, length, gaps)
    whole, day = taught(picker, visits), visits[-1].day
    recent = taught(picker, visits[-(picker.memory or length) :])
    assert figures(recent, day) == pytest.approx(figures(whole, day), abs=1e-4)


def test_five_unrated_places_tie_evenly(picker):
    model, rng = picker(PLACES), np.random.default_rng(0)
    assert [row.p_best for row in model.summary(DAY)] == pytest.approx([0.2] * 5)
    counts = Counter(model.pick(DAY, rng) for _ in range(2000))
    assert all(340 < counts[place] < 460 for place in PLACES)


def test_silence_is_not_a_bad_review(picker):
    silent = taught(picker, [Visit("a", DAY + timedelta(t), ()) for t in range(20)])
    day = DAY + timedelta(20)
    assert figures(silent, day) == pytest.approx(figures(picker(PLACES), day))


@pytest.mark.parametrize(
    ("rating", "rank"),
    [(Rating("r", thumb=True), 0), (Rating("r", thumb=False), -1)]
    + [(Rating("r", score=s), 0 if s > 60 else -1) for s in (0, 30, 85, 100)],
)
def test_one_rating_moves_its_place(picker, rating, rank):
    assert taught(picker, [Visit("c", DAY, (rating,))]).summary(DAY)[rank].place == "c"


def test_densities_follow_the_order_of_places_and_agree_with_the_summary(picker):
    visits = [
        Visit(place, DAY + timedelta(t), (Rating("r", score=45 + 5 * k + 15 * (t % 3)),))
        for t in range(30)
        for k, place in enumerate("cab")
    ]
    model, points = taught(picker, visits, "abc"), np.linspace(0, 100, 4001)
    below = model.density(visits[-1].day, points).cumsum(axis=1) * points[1]
    for row in model.summary(visits[-1].day):
        shares = np.interp([row.low, row.high], points, below["abc".index(row.place)])
        assert shares == pytest.approx([0.05, 0.95], abs=0.01)


def test_there_may_be_nothing_to_pick(picker):
    rng = np.random.default_rng(0)
    assert picker([]).summary(DAY) == []
    for model, among in (picker([]), None), (picker(PLACES), []):
        with pytest.raises(ValueError, match="no place"):
            model.pick(DAY, rng, among)


@pytest.mark.parametrize("seed", range(5))
def test_only_the_latest_opinions_count_in_whatever_order_they_come(picker, seed):
    rng, visits = np.random.default_rng(seed), arbitrary(seed, 30, gaps=[1])
    tags = {place: rng.choice(list("xyz"), 2).tolist() for place in PLACES}
    opinions = [Opinion(v.place, v.day, r) for v in arbitrary(seed + 9, 30, [1]) for r in v.ratings]
    tidy, shuffled = picker(PLACES, tags), picker(PLACES, tags)
    for opinion in {(o.place, o.rating.rater): o for o in opinions}.values():
        tidy.hear(opinion)
    for visit in visits:
        tidy.observe(visit)
        shuffled.observe(visit)
    for n in rng.permutation(len(opinions)):
        shuffled.hear(opinions[n])
        shuffled.pick(DAY, rng, eaters=["rater 1", "stranger"])
    assert figures(shuffled, DAY) == pytest.approx(figures(tidy, DAY))
    assert tidy.summary(DAY, []) == tidy.summary(DAY)


def test_an_opinion_makes_a_place_rated(picker):
    model = picker(PLACES)
    model.hear(Opinion("c", DAY, Rating("r", thumb=True)))
    assert model.explain("c", DAY).name == "FAVOURITE"


def test_the_course_of_a_place_ends_at_its_summary(picker):
    visits = arbitrary(3, 60)
    model, day = taught(picker, visits), visits[-1].day
    assert model.course("a", []) == []
    for row in model.summary(day):
        _, last = model.course(row.place, [DAY, day])
        assert astuple(last)[1:4] == pytest.approx(astuple(row)[1:4], abs=0.01)


def test_a_number_in_the_place_of_a_thumb_is_refused(picker):
    with pytest.raises(ValueError, match="score=10"):
        Rating("a", 10)


def test_a_vote_moves_only_the_default_model(picker):
    model = picker(PLACES)
    model.hear(Preference("r", DAY, "c", ("a", "removed")))
    assert (figures(model, DAY) != figures(picker(PLACES), DAY)).any() == (picker is LunchModel)
