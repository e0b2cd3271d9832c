"""The article's two models, against its own numbers and those of GPy 1.16.1."""

import numpy as np
import pytest
from rich.console import Console

from bot.cli.simulate import highball
from engine import Rating
from engine.experiments.mixes import GRID, TASTINGS, evening, fitted
from engine.mix import ArdModel, MixModel, RbfModel, Tasting


@pytest.mark.parametrize(
    ("model", "lengths", "noise", "likelihood", "best", "score"),
    [
        (RbfModel, {"length": 0.619}, 7.70, -9.535, [50, 0], 89.1),
        (ArdModel, {"length 0": 0.187, "length 1": 1.200}, 6.25, -8.566, [45, 0], 90.3),
    ],
)
def test_the_fit_matches_gpy(model, lengths, noise, likelihood, best, score):
    drinks = fitted(model)
    found = drinks.parameters()
    assert found.pop("noise sd") == pytest.approx(noise, abs=0.006)
    assert found == pytest.approx(lengths | {"log-likelihood": likelihood}, abs=0.001)
    assert GRID[drinks.best()].tolist() == best
    assert drinks.predict()[0].max() == pytest.approx(score, abs=0.05)


@pytest.mark.parametrize(
    ("n", "mix"), [(3, [50, 0]), (5, [25, 6]), (6, [50, 6]), (7, [0, 15]), (8, [50, 0])]
)
def test_it_suggests_what_the_article_poured(n, mix):
    assert GRID[fitted(RbfModel, TASTINGS[:n]).suggest()].tolist() == mix


def test_the_acquisition_adds_the_variance_with_noise():
    drinks = fitted(RbfModel)
    mean, sd = drinks.predict()
    variance = sd**2 + drinks.parameters()["noise sd"] ** 2
    assert drinks.acquisition() == pytest.approx(mean + np.sqrt(np.log(8) / 8) * variance)


@pytest.mark.parametrize("model", [ArdModel, MixModel])
def test_cola_matters_more_than_lemon(model):
    assert fitted(model).importance()[0] > 0.7


def test_a_thumb_counts_as_its_points():
    thumb, score = (
        fitted(RbfModel, [*TASTINGS, Tasting((10, 3), (rating,))])
        for rating in (Rating("a", thumb=False), Rating("a", score=35))
    )
    assert thumb.parameters() == score.parameters()


def test_other_recipes_are_ignored():
    drinks = fitted(ArdModel)
    drinks.borrow([Tasting((10, 3), (Rating("a", score=100),))])
    assert drinks.parameters() == fitted(ArdModel).parameters()


def test_an_evening_opens_as_each_method_does():
    article, default = (evening(m, np.random.default_rng(0), 3) for m in (RbfModel, MixModel))
    assert GRID[list(article.poured[:2])].tolist() == [[50, 15], [0, 0]]
    assert GRID[default.poured[0]].tolist() == [35, 3]


def test_the_simulation_prints_the_table_and_saves_the_plots(tmp_path, monkeypatch):
    monkeypatch.setattr(highball, "EVENINGS", 1)
    console = Console(record=True, width=100)
    highball.run(tmp_path, 0, console)
    text = console.export_text()
    assert all(figure in text for figure in ("0.187, 1.200", "-9.535", "(45, 0): 90.3"))
    assert len(list(tmp_path.glob("highball-*.png"))) == 9
