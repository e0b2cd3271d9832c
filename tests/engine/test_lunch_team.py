"""What the default model allows for, one behaviour at a time."""

from datetime import date, timedelta

import numpy as np
import pytest

from engine.experiments.offices import make_office
from engine.lunch import Belief, LunchModel, Opinion, Preference, ThumbsModel, Visit
from engine.lunch.reasons import reason
from engine.rating import Rating

QUALITY = {"a": 78, "b": 70, "c": 62, "d": 50}


def day(t):
    return date(2027, 1, 4) + timedelta(t)


def rate(rater, said):
    if isinstance(said, bool | np.bool_):
        return Rating(rater, thumb=bool(said))
    return Rating(rater, score=float(np.clip(said, 0, 100)))


def panel(rng, meal, noise=8, raters="wxyz"):
    return {rater: rng.normal(meal, noise) for rater in raters}


def taught(meals, places=QUALITY, tags=None):
    """A model of one meal a day, each a place and what each rater said."""
    model = LunchModel(places, tags)
    for t, (place, said) in enumerate(meals):
        model.observe(Visit(place, day(t), tuple(map(rate, said, said.values()))))
    return model


def rota(lunches, replies, seed=0):
    rng = np.random.default_rng(seed)
    return [(place, replies(rng, place)) for place in rng.choice(list(QUALITY), lunches).tolist()]


def rows(meals):
    return {row.place: row for row in taught(meals).summary(day(len(meals)))}


def follow(model, days, replies, seed=0):
    """Eat where the model says, and return the places."""
    rng, eaten = np.random.default_rng(seed), []
    for t in days:
        eaten.append(place := model.pick(day(t), rng))
        said = replies(rng, place)
        model.observe(Visit(place, day(t), tuple(map(rate, said, said.values()))))
    return eaten


def honest(rng, place):
    return panel(rng, QUALITY[place] + rng.normal(0, 4))


def test_thumbs_and_scores_both_count():
    scores = [(place, {"x": 65, "y": 65}) for place in "ab" * 3]
    thumbs = [(place, said | dict.fromkeys("uvw", place == "b")) for place, said in scores]
    assert rows(scores)["b"].mean == pytest.approx(rows(scores)["a"].mean, abs=1)
    assert rows(thumbs)["b"].mean > rows(thumbs)["a"].mean + 3


def test_thumbs_alone_rank_the_places():
    meals = rota(150, lambda rng, p: {r: rng.normal(QUALITY[p], 12) > 60 for r in "uvwxyz"})
    assert list(rows(meals)) == list(QUALITY)


def test_a_harsh_rater_does_not_sink_the_place_that_they_rate_most():
    def replies(rng, place):
        harsh = rng.random() < (0.9 if place == "a" else 0.15)
        said = panel(rng, QUALITY[place], raters="k")
        return said | panel(rng, QUALITY[place] - 28, raters="h" * harsh)

    meals = rota(100, replies)
    naive = {p: np.mean([s for q, said in meals if q == p for s in said.values()]) for p in "ab"}
    assert naive["a"] < naive["b"]
    assert list(rows(meals)) == list(QUALITY)


def test_a_fan_who_rates_every_meal_is_still_one_opinion():
    def replies(rng, place):
        fan = panel(rng, QUALITY[place] + 25 * (place == "b"), raters="f")
        return fan | panel(rng, QUALITY[place], raters=rng.choice(list("uvwxyz")))

    assert next(iter(rows(rota(200, replies)))) == "a"


def test_twelve_ratings_of_one_meal_are_not_twelve_meals():
    raters = "abcdefghijkl"
    known = rota(8, lambda rng, place: panel(rng, 65, raters=raters))
    once = [("e", dict.fromkeys(raters, 80))]
    often = [("e", {rater: 80}) for rater in raters]
    once, often = (taught(known + meals, "e").summary(day(20))[0] for meals in (once, often))
    assert once.high - once.low > often.high - often.low


@pytest.mark.parametrize("lunches", [12, 150])
@pytest.mark.parametrize("where", ["abcd", "a", "some"])
def test_a_rater_who_always_answers_zero_changes_little(where, lunches):
    meals = rota(lunches, honest)
    heckled = [
        (
            place,
            said | {"troll": 0} if (t % 3 == 0 if where == "some" else place in where) else said,
        )
        for t, (place, said) in enumerate(meals)
    ]
    for place, row in rows(heckled).items():
        assert row.mean == pytest.approx(rows(meals)[place].mean, abs=1.5)


def test_a_rater_who_always_answers_zero_cannot_outvote_one_colleague():
    meals = [(place, {"x": QUALITY[place], "troll": 0}) for place in "abcd" * 25]
    assert {p: row.mean for p, row in rows(meals).items()} == pytest.approx(QUALITY, abs=2)


def test_a_zero_from_the_regulars_counts():
    meals = rota(12, honest)
    assert rows([*meals, ("a", dict.fromkeys("wxyz", 0))])["a"].mean < rows(meals)["a"].mean - 8


def test_a_team_that_agrees_gets_narrower_intervals():
    def width(noise):
        meals = rota(60, lambda rng, p: panel(rng, QUALITY[p] + rng.normal(0, noise), noise))
        return np.mean([row.high - row.low for row in rows(meals).values()])

    assert width(3) < width(15) / 2


def test_a_team_that_scores_everything_seventy_to_ninety_is_understood():
    meals = rota(80, lambda rng, p: {r: 70 + s / 5 for r, s in honest(rng, p).items()})
    expected = {place: 70 + points / 5 for place, points in QUALITY.items()}
    assert {p: row.mean for p, row in rows(meals).items()} == pytest.approx(expected, abs=0.7)


def repeats(boredom, recovery, seed):
    """The mean days between visits to the best place, once the model has learnt the team."""
    past = []

    def replies(rng, place):
        sated = sum(np.exp((t - len(past)) / recovery) for t, p in enumerate(past) if p == place)
        past.append(place)
        return panel(rng, QUALITY[place] - boredom * sated)

    return 100 / follow(LunchModel(QUALITY), range(160), replies, seed)[60:].count("a")


def test_it_learns_how_quickly_a_team_tires():
    never, mildly, quickly = (
        np.median([repeats(boredom, recovery, seed) for seed in range(10)])
        for boredom, recovery in [(0, 5), (4, 3), (20, 6)]
    )
    assert never < 1.1
    assert 1.3 < mildly < quickly


def test_it_leaves_a_favourite_that_gets_worse():
    model = taught(rota(120, honest))
    eaten = follow(model, range(120, 160), lambda rng, p: panel(rng, (QUALITY | {"a": 45})[p]))
    assert eaten[0] == "a"
    assert eaten.count("a") < 10


def test_it_notices_a_place_that_gets_better():
    better = rota(30, lambda rng, p: panel(rng, (QUALITY | {"d": 90})[p]), seed=1)
    assert next(iter(rows(rota(120, honest) + better))) == "d"


def test_doubt_grows_back_over_a_long_gap():
    model = taught(rota(40, honest))
    now, later = model.summary(day(40))[0], model.summary(day(1000))[0]
    assert later.place == "a"
    assert later.high - later.low > 2 * (now.high - now.low)


def test_every_plausible_place_keeps_a_chance():
    meals = [(place, {"x": {"a": 74, "b": 70}[place]}) for place in "ab"]
    model, rng = taught(meals, "ab"), np.random.default_rng(0)
    assert model.summary(day(60))[1].p_best > 0.1
    assert 5 < [model.pick(day(60), rng) for _ in range(2000)].count("b") < 1000


def test_it_explains_from_what_it_has_seen():
    model = taught([*rota(80, honest), ("silent", {})], [*QUALITY, "silent"])
    assert model.explain("a", day(81)) == "Your favourite so far."
    assert model.explain("d", day(81)).startswith("Not a favourite")
    assert model.explain("silent", day(81)).startswith("No ratings")


def test_it_says_when_the_favourite_needs_a_rest():
    meals = []
    for t, place in enumerate("aabcd" * 20 + "aaa"):
        sated = sum(np.exp((s - t) / 5) for s, (p, _) in enumerate(meals) if p == place)
        meals.append((place, dict.fromkeys("xyz", QUALITY[place] + 15 - 15 * sated)))
    assert "favourite has a rest" in taught(meals).explain("c", day(len(meals)))


def test_each_standing_has_its_reason():
    bounds = [(80, 3), (79, 3), (78, 3), (70, 15), (60, 3), (50, 3)]
    table = [Belief(str(k), mean, mean - e, mean + e, 0) for k, (mean, e) in enumerate(bounds)]
    assert [reason(row.place, table, rated=True) for row in table[:5]] == [
        "Your favourite so far.",
        "One of your favourites.",
        "A close rival to your favourite.",
        "Still uncertain, so worth a try.",
        "Not a favourite so far, but it gets another chance.",
    ]
    assert reason("0", table[:1], rated=False) == "The only place on your list."


def test_it_loses_far_less_than_the_articles_picker_in_simulated_offices():
    offices = {seed: make_office(seed) for seed in range(1000, 1006)}
    ours, theirs = (
        sum(o.regret(o.play(picker(o.places), seed, variety)) for seed, o in offices.items())
        for picker, variety in [(LunchModel, 1), (ThumbsModel, 0)]
    )
    assert 2 * ours < theirs


MENU = {f"{kind} {n}": (kind, "near")[: 1 + n % 2] for kind in "pqrs" for n in range(5)}


def divided_team():
    """Everyone likes cuisine p, and v alone hates cuisine q. Nobody has been to a place 4."""
    rng, tried = np.random.default_rng(0), [place for place in MENU if "4" not in place]
    meals = []
    for place in rng.choice(tried, 120).tolist():
        meal = {"p": 72, "q": 80}.get(place[0], 55)
        meals.append((place, panel(rng, meal) | panel(rng, meal - 45 * ("q" in place), 8, "v")))
    return taught(meals, MENU, MENU)


def test_it_picks_for_those_who_are_in():
    model, rng = divided_team(), np.random.default_rng(0)
    for eaters, kind in ("v", "p"), ("wx", "q"):
        assert model.summary(day(130), list(eaters))[0].place[0] == kind
        assert {model.pick(day(130), rng, eaters=list(eaters))[0] for _ in range(20)} <= {kind, "p"}


def test_it_learns_which_tags_matter_and_to_whom():
    model = divided_team()
    effects, taste = model.tag_effects(), model.taste("v")
    assert effects["p"].points > 3 > abs(effects["near"].points)
    assert effects["q"].relevance > 5 * effects["near"].relevance
    assert max(taste.tags["q"], taste.places["q 4"]) < -15


def test_a_stranger_is_average_but_less_predictable():
    model = divided_team()
    for team, stranger in zip(*(model.summary(day(130), e) for e in ([], ["new"])), strict=True):
        assert stranger.mean == pytest.approx(team.mean)
        assert stranger.low < team.low


def test_it_learns_that_a_team_tires_of_a_cuisine():
    rng, last, meals = np.random.default_rng(0), {}, []
    for t, place in enumerate(rng.choice(list(MENU), 200).tolist()):
        meals.append((place, panel(rng, 70 - 15 * np.exp((last.get(place[0], -99) - t) / 5))))
        last[place[0]] = t
    boredom = taught(meals, MENU, MENU).boredom()
    assert boredom.chance > 0.9
    assert boredom.kind > 2 * boredom.place


def test_an_opinion_bores_nobody():
    model, rng = LunchModel("ab"), np.random.default_rng(0)
    for rater in "xyz":
        model.hear(Opinion("a", day(0), Rating(rater, score=85)))
        model.hear(Opinion("b", day(-90), Rating(rater, score=65)))
    assert [model.pick(day(0), rng) for _ in range(50)].count("a") > 45


@pytest.mark.parametrize(("agreement", "least", "most"), [(0.5, 0, 0.95), (0.85, 0.99, 1.01)])
def test_opinions_count_for_less_only_when_they_are_noise(agreement, least, most, monkeypatch):
    def spread(seed):
        model, rng = LunchModel(MENU), np.random.default_rng(seed)
        for k, place in enumerate(MENU):
            for rater in "stuvwxyz":
                up = (rng.random() < agreement) == (k < 10)
                model.hear(Opinion(place, day(0), Rating(rater, thumb=up)))
        return np.std([row.mean for row in model.summary(day(0))])

    wary = sum(map(spread, range(10)))
    monkeypatch.setattr("engine.lunch.calibration._chance_that_opinions_inform", lambda *_: 1.0)
    assert least < wary / sum(map(spread, range(10))) < most


def test_the_course_of_a_place_shows_when_it_changed():
    better = rota(80, lambda rng, p: panel(rng, (QUALITY | {"d": 85})[p]), seed=1)
    before, after = taught(rota(80, honest) + better).course("d", [day(30), day(140)])
    assert before.high < 65 < after.low


def test_votes_rank_places_that_nobody_has_rated():
    model = LunchModel("abcd")
    for t, (chosen, over) in enumerate(["ab", "bc", "ab", "bc"]):
        for rater in "xyz":
            model.hear(Preference(rater, day(t), chosen, (over,)))
    assert [row.place for row in model.summary(day(4)) if row.place != "d"] == list("abc")


def test_winning_a_vote_between_poor_places_makes_no_favourite():
    model = taught(rota(40, honest))
    before = {row.place: row.mean for row in model.summary(day(60))}
    for t in range(40, 60):
        for rater in "wxyz":
            model.hear(Preference(rater, day(t), "c", ("d",)))
    after = {row.place: row.mean for row in model.summary(day(60))}
    assert after["c"] - after["d"] > before["c"] - before["d"]
    assert after["a"] > after["b"] > after["c"]


def test_a_vote_is_personal_and_the_latest_counts():
    model = LunchModel("ab")
    for rater, chosen in "xb", "xa", "yb":
        model.hear(Preference(rater, day(0), chosen, ("a", "b")))
    assert [model.summary(day(0), [rater])[0].place for rater in "xy"] == ["a", "b"]


def test_the_fit_converges_however_long_it_runs(monkeypatch):
    meals = rota(150, lambda rng, p: {"up": True, "zero": 0 if p == "d" else 50, "x": p < "c"})
    usual = rows(meals)
    monkeypatch.setattr("engine.lunch.posterior.TOLERANCE", 0)
    monkeypatch.setattr("engine.lunch.posterior.MOST_STEPS", 100)
    for place, row in rows(meals).items():
        assert row.mean == pytest.approx(usual[place].mean, abs=0.5)


def test_someone_who_names_only_the_places_that_they_hate_is_heard():
    model = taught(rota(40, honest))
    for place in "ab":
        model.hear(Opinion(place, day(40), Rating("new", score=5)))
    assert max(model.taste("new").places[place] for place in "ab") < 0
