"""The default drink model beside BoTorch, with remarks and on real coffee.

    OMP_NUM_THREADS=1 python -m tests.benchmarks.mix_remarks [PART ...] [--cache FOLDER]

BoTorch is left out where it is neither installed nor cached. Tune on --first-seed 1000.
"""

import json
import os
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from engine.mix import MixModel
from tests.benchmarks import coffee, mix_peers
from tests.benchmarks.figures import ratio
from tests.benchmarks.mix_options import run_parts
from tests.benchmarks.mix_talk import TALKERS, coffee_grid, judged, simulated
from tests.benchmarks.mix_tastes import panel
from tests.benchmarks.tasters import article_grid, bar_grid


def ours(grid, sitting, truth, offset):
    """Regret over 20 glasses, then the finished model's error, coverage, trust and flatness."""
    drinks, regret = MixModel(grid.ml, grid.house), 0
    for t in range(20):
        row = drinks.suggest()
        regret += truth.max() - truth[row]
        drinks.observe(sitting(row, t).tasting(grid))
    best, (mean, sd) = drinks.best(), drinks.predict()
    error = np.abs(mean - np.clip(truth + offset, 0, 100))
    return regret, error.mean(), error[best] <= 1.645 * sd[best], drinks.trust(), drinks.flat()


def botorch(grid, sitting, truth, seed, saved):
    if saved and saved.exists():
        rows = json.loads(saved.read_text())
    elif find_spec("botorch"):
        rows = mix_peers.play(mix_peers.botorch, grid, sitting, seed)
        if saved:
            saved.write_text(json.dumps(rows))
    else:
        return np.nan
    return (truth.max() - truth[rows[:-1]]).sum()


def compare(grid, talkers, runs, cache):
    """A run is (family, seed, truth, offset, a function from a talker to a fresh sitting)."""
    silent = None
    for talker in talkers:
        table = np.array([ours(grid, sit(talker), *taste) for _, _, *taste, sit in runs], float)
        regret, (_, error, covered, trust, flat) = table[:, 0], table.mean(axis=0)
        silent = regret if silent is None else silent
        line = (
            f"{grid.name:<7}{talker:<9} n={len(runs)} regret {regret.mean():.0f}, "
            f"{ratio(regret, silent)} of silent; error {error:.1f}; covered {covered:.0%}; "
            f"trust {trust:.2f}; flat {flat:.0%}"
        )
        if talker in ("silent", "usual"):
            theirs = np.empty(len(runs))
            for k, (family, seed, truth, _, sit) in enumerate(runs):
                saved = cache and cache / f"botorch-{grid.name}-{talker}-{family}-{seed}.json"
                theirs[k] = botorch(grid, sit(talker), truth, seed, saved)
            if np.isfinite(theirs).all():
                line += f"; BoTorch {theirs.mean():.0f}, {ratio(theirs, regret)} times ours"
        print(line, flush=True)


def tasters(grid, options):
    runs = [
        (family, seed, taster.truth, taster.offsets[0], partial(simulated, grid, taster, seed))
        for family, seed, taster in panel(grid, options.tasters, options.first_seed)
    ]
    compare(grid, TALKERS, runs, options.cache)


def judges(options):
    if not (data := os.environ.get("COFFEE_CSV")):
        print("Coffee skipped: its data are not part of the project. Set COFFEE_CSV.")
        return
    panels = coffee.panels(Path(data))
    runs = [
        ("judges", seed, panels[seed % 2].truth, 0, partial(judged, panels[seed % 2], seed))
        for seed in range(options.first_seed, options.first_seed + 200)
    ]
    compare(coffee_grid(panels[0]), ("silent", "usual"), runs, options.cache)


def main():
    parts = {
        "article": partial(tasters, article_grid()),
        "bar": partial(tasters, bar_grid()),
        "coffee": judges,
    }
    run_parts(parts, __doc__, tasters=90)


if __name__ == "__main__":
    main()
