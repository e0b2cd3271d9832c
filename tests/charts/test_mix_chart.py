import io
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from matplotlib.image import imread
from matplotlib.text import Text

from bot.charts import mixes
from bot.core.saying.pictures import MixPicture

pytestmark = pytest.mark.filterwarnings("error")


def picture(levels, tastings):
    rng, d = np.random.default_rng(0), len(levels)
    candidates = np.array(list(product(*map(range, levels))), float)
    candidates = candidates[candidates.sum(axis=1) <= 9]
    mean, sd = 80 - 3 * candidates.sum(axis=1), np.full(len(candidates), 5.0)
    return MixPicture(
        title="ハイボール $x^$ 🥃",
        axes=("cola (ml)", "레몬 (ml)", "レモン (ml)", "🧊", "x" * 80)[:d],
        candidates=candidates,
        mean=mean,
        sd=sd,
        acquisition=None,
        importance=np.full(d, 1 / d),
        best=0,
        suggested=len(candidates) - 1,
        tasted=rng.uniform(-1, 5, (tastings, d)),
        points=rng.uniform(0, 100, tastings),
    )


@pytest.fixture
def words(monkeypatch):
    """Every text in the chart of a picture."""
    monkeypatch.setattr(mixes, "png", lambda figure: {t.get_text() for t in figure.findobj(Text)})
    return mixes.draw


@pytest.mark.parametrize("levels", [(1,), (6,), (5, 6), (1, 4), (4, 1, 4), (4, 4, 4, 4, 4)])
@pytest.mark.parametrize("tastings", [0, 6, 3000])
def test_any_recipe_and_history_gives_a_picture(levels, tastings):
    pixels = imread(io.BytesIO(mixes.draw(picture(levels, tastings))))
    assert pixels.shape[1] == 704
    assert pixels[..., :3].std() > 0.05


def test_a_name_without_glyphs_becomes_a_number(words):
    assert {"cola (ml)", "#2 (ml)"} <= words(picture((5, 6), 0))


def test_three_ingredients_get_a_slice_each_and_no_map_or_jargon(words):
    shown = words(picture((3, 3, 3), 5))
    assert {"cola (ml)", "レモン (ml)", "#2 (ml)"} <= shown
    assert not any(word in text for text in shown for word in ("Expected", "acquisition", "mean"))


def test_tastings_are_labelled_or_counted_as_beyond_the_map(words):
    tasted, points = np.array([[3.0, 4], [3, 4], [99, 0]]), np.array([90.0, 96, 17])
    shown = words(replace(picture((5, 6), 0), tasted=tasted, points=points))
    assert "93" in shown
    assert "17" not in shown
    assert any(text.endswith("beyond the map: 1") for text in shown)
