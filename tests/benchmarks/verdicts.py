"""The mix that a sitting ends with, and how soon, beside BoTorch.

    OMP_NUM_THREADS=1 python -m tests.benchmarks.verdicts [PART ...] [--cache FOLDER]

Shortfall is the points by which the recommended mix falls below the taster's best. BoTorch is
left out where it is neither installed nor cached. Tune on --first-seed 1000.
"""

import json
import os
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from bot.cli.simulate.report import mean_and_error
from engine.mix import MixModel
from tests.benchmarks import coffee, mix_peers
from tests.benchmarks.mix_options import run_parts
from tests.benchmarks.mix_talk import coffee_grid, judged, simulated
from tests.benchmarks.mix_tastes import OTHERS, panel
from tests.benchmarks.tasters import Taster, article_grid, bar_grid

GLASSES, LONGEST = 12, 40


def ours(grid, taster, sitting):
    """Shortfall and summed regret at glass 12; then the verdict's glass and shortfall, if any."""
    drinks, poured, bests, verdict = MixModel(grid.ml, grid.house), [], [], None
    while len(poured) < (GLASSES if verdict else LONGEST):
        poured.append(drinks.suggest())
        drinks.observe(sitting(poured[-1], len(poured) - 1).tasting(grid))
        bests.append(drinks.best())
        if not verdict and drinks.settled():
            verdict = len(poured), taster.regret(bests[-1])
    regret = sum(map(taster.regret, poured[:GLASSES]))
    return taster.regret(bests[GLASSES - 1]), regret, *(verdict or (np.inf, np.nan))


def botorch(grid, taster, sitting, seed, saved):
    if saved and saved.exists():
        rows = json.loads(saved.read_text())
    elif find_spec("botorch"):
        rows = mix_peers.play(mix_peers.botorch, grid, sitting, seed, GLASSES)
        if saved:
            saved.write_text(json.dumps(rows))
    else:
        return np.nan, np.nan
    return taster.regret(rows[-1]), sum(map(taster.regret, rows[:-1]))


def compare(families, with_peer, options):
    for grid in article_grid(), bar_grid():
        for talker in "silent", "usual":
            mine, theirs, cache = [], [], options.cache
            for family, seed, taster in panel(grid, options.tasters, options.first_seed, families):
                sit = partial(simulated, grid, taster, seed, talker)
                mine.append(ours(grid, taster, sit()))
                saved = cache and cache / f"verdict-{grid.name}-{talker}-{family}-{seed}.json"
                theirs += [botorch(grid, taster, sit(), seed, saved)] if with_peer else []
            report(f"{len(grid.ml)} mixes, {talker}", np.array(mine), np.array(theirs))


def judges(options):
    if not (data := os.environ.get("COFFEE_CSV")):
        print("Coffee skipped: its data are not part of the project. Set COFFEE_CSV.")
        return
    panels = coffee.panels(Path(data))
    seeds = range(options.first_seed, options.first_seed + options.tasters)
    for talker in "silent", "usual":
        mine = []
        for seed in seeds:
            judged_by = panels[seed % 2]
            taster = Taster(judged_by.truth, 0, np.zeros(0), np.zeros(1))
            mine.append(ours(coffee_grid(judged_by), taster, judged(judged_by, seed, talker)))
        report(f"Coffee, {talker}", np.array(mine), np.zeros(0))


def report(label, mine, theirs):
    shortfall, regret, glass, at_verdict = mine.T
    ended = " ".join(f"{np.mean(glass <= n):.0%}" for n in (GLASSES, 20, LONGEST))
    print(
        f"{label}: shortfall {mean_and_error(shortfall, 1)}, regret {mean_and_error(regret, 0)};",
        f"ended by glass {GLASSES}, 20, {LONGEST}: {ended};",
        f"shortfall then {mean_and_error(at_verdict[glass < np.inf], 1)}",
        flush=True,
    )
    if len(theirs) and np.isfinite(theirs).all():
        shortfall, regret = mean_and_error(theirs[:, 0], 1), mean_and_error(theirs[:, 1], 0)
        print(f"  BoTorch: shortfall {shortfall}, regret {regret}", flush=True)


if __name__ == "__main__":
    parts = {
        "usual": partial(compare, ("peak", "ridge"), True),
        "others": partial(compare, tuple(OTHERS), False),
        "coffee": judges,
    }
    run_parts(parts, __doc__, tasters=100)
