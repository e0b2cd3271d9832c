"""The experiments behind `noonshot simulate`."""

from collections import Counter

import numpy as np
import pytest
from matplotlib.image import imread

from bot.cli import simulate
from engine.experiments import bandits
from engine.experiments.baselines import RandomChoice, RawScoresModel
from engine.experiments.offices import make_office


def test_the_thumbs_experiment_finds_the_best_place():
    run = bandits.thumbs(np.random.default_rng(0))
    visits = Counter(run.chosen)
    assert run.rewards.mean() == pytest.approx(0.49, abs=0.02)
    assert visits["J"] > 8000
    assert all(visits[place] < 100 for place in "ABCD")


def test_the_scores_experiment_finds_the_best_place_and_its_spread():
    run = bandits.scores(np.random.default_rng(0))
    m, _, a, b = run.model.posteriors["D"]
    assert (run.rewards.mean(), m, np.sqrt(b / a)) == pytest.approx((3, 3, 3), abs=0.1)


def test_the_articles_prior_on_raw_scores_does_worse_than_chance():
    office = make_office(1000)
    raw, chance = (office.play(p(office.places), 0) for p in (RawScoresModel, RandomChoice))
    assert office.regret(raw) > 2 * office.regret(chance)


def test_a_seed_repeats_a_year_and_variety_forbids_repeats():
    office = make_office(1000)
    first, again = (office.play(RandomChoice(office.places), 7, 3).chosen for _ in range(2))
    assert first == again
    assert all(len(set(first[t : t + 4])) == 4 for t in range(len(first) - 3))


def test_simulate_prints_the_tables_and_saves_the_plots(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(simulate.bandits, "RUNS", 2)
    monkeypatch.setattr(simulate.year, "TEAMS", 2)
    folder = tmp_path / "new" / "[plots]"
    simulate.run(folder, seed=3)
    printed = capsys.readouterr().out
    for heading in "Wins", "Count", "Regret over 2 runs", "Random choice":
        assert heading in printed
    for name in "lunch-thumbs.png", "lunch-scores.png", "lunch-year.png":
        assert str(folder / name) in printed
        assert imread(folder / name).std() > 0
    assert list(folder.glob("highball*.png"))
