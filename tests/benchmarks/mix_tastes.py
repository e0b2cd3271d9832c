"""Grids and tastes beyond those in `tasters`, as a check that a gain is not peculiar to them."""

import itertools
import zlib
from dataclasses import replace

import numpy as np

from tests.benchmarks import tasters
from tests.benchmarks.tasters import Grid, Taster, _row, _to_scores, _unit


def default_grid():
    """The default recipe: cola 25-45 ml (whisky = 50 - cola) by lemon, 30 mixes."""
    ml = np.array(list(itertools.product(range(25, 46, 5), range(0, 16, 3))), float)
    abv = tasters.WHISKY_ABV * (50 - ml[:, 0]) / (50 + ml[:, 1])
    return Grid("default", ml, _unit(ml), abv, _row(ml, (35, 3)))


def bowl(grid, rng):
    """A broad preference for something near the house mix."""
    ideal = grid.x[grid.house] + rng.normal(0, 0.25, grid.x.shape[1])
    return _to_scores(-((grid.x - ideal) ** 2) @ rng.lognormal(0, 1, len(ideal)), rng)


def twins(grid, rng):
    """Two separate favourites, one a little better."""
    d = grid.x.shape[1]
    gaps = np.linalg.norm(grid.x[:, None] - rng.random((2, d)), axis=2) / np.sqrt(d)
    return _to_scores(np.exp(-((gaps / 0.25) ** 2)) @ (1, rng.uniform(0.6, 0.9)), rng)


def cliffs(grid, rng):
    """Each ingredient is fine up to, or from, some amount: the best is on an edge."""
    d = grid.x.shape[1]
    steepness = rng.choice((-1, 1), d) * rng.uniform(3, 12, d)
    fine = 1 / (1 + np.exp(steepness * (grid.x - rng.uniform(0.2, 0.8, d))))
    return _to_scores(np.prod(1 - rng.uniform(0.1, 0.9, d) * fine, axis=1), rng)


OTHERS = {family.__name__: family for family in (bowl, twins, cliffs)}


def make_taster(grid, family, seed, raters=1):
    if family not in OTHERS:
        return tasters.make_taster(grid, family, seed, raters)
    rng = np.random.default_rng([seed, zlib.crc32(f"{grid.name}/{family}".encode())])
    truth, sd = OTHERS[family](grid, rng), rng.uniform(4, 12)
    return Taster(truth, sd, rng.normal(0, sd, tasters.MAX_TASTINGS), rng.normal(0, 6, raters))


def panel(grid, count, first_seed=0, families=None, raters=1):
    """At least `count` of (family, seed, taster), the same number from every family."""
    families = families or (
        ("peak", "ridge", "article") if grid.name == "2d" else ("peak", "ridge")
    )
    seeds = range(first_seed, first_seed - (-count // len(families)))
    return [(f, seed, make_taster(grid, f, seed, raters)) for seed in seeds for f in families]


def other_recipe(grid, taster, seed, *, related):
    """The same person's taste for another drink, with its own level, spread and noise.

    A related taste is two parts this one, moved by a tenth of each range (sd), to one part an
    independent peak. An unrelated taste is that independent peak alone.
    """
    rng = np.random.default_rng([seed, zlib.crc32(taster.noise.tobytes())])
    shape = _unit(tasters.peak(grid, rng))
    moved = grid.x + rng.normal(0, 0.1, grid.x.shape[1])
    if related:
        levels = np.array([len(np.unique(column)) for column in grid.x.T])
        steps = np.rint(moved.clip(0, 1) * (levels - 1)).astype(int)
        shape += 2 * _unit(taster.truth)[np.ravel_multi_index(steps.T, levels)]
    noise = rng.normal(0, taster.noise_sd, tasters.MAX_TASTINGS)
    return replace(taster, truth=_to_scores(shape, rng), noise=noise)
