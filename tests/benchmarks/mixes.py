"""The default drink model beside the article's method, BoTorch and Optuna.

    OMP_NUM_THREADS=1 python -m tests.benchmarks.mixes [PART ...] [--cache FOLDER]

Peers that are neither installed nor cached are left out. Tune on --first-seed 1000.
"""

import json
import time
from importlib.util import find_spec

import numpy as np

from engine import Rating
from engine.mix import MixModel, Tasting
from tests.benchmarks import mix_peers as peers
from tests.benchmarks.figures import ratio
from tests.benchmarks.mix_options import run_parts
from tests.benchmarks.mix_talk import simulated
from tests.benchmarks.mix_tastes import OTHERS, default_grid, other_recipe, panel
from tests.benchmarks.tasters import article_grid, bar_grid, make_taster

ARTICLE, BAR, DEFAULT = article_grid(), bar_grid(), default_grid()
FEW = 60  # tasters for the side checks and the slowest peers


def serve(grid, taster, tastings=20, *, thumbs=False, borrowed=(), everyone=False):
    """Our model after a run of tastings, and the rows it poured. Raters take turns or all rate."""
    drinks, rows, raters = MixModel(grid.ml, grid.house), [], len(taster.offsets)
    drinks.borrow(borrowed)
    luck = np.random.default_rng(abs(int(taster.noise[0] * 1e6)))
    for t in range(tastings):
        rows.append(drinks.suggest())
        scores = {t % raters: taster.rate(rows[-1], t)}
        if everyone:
            felt = taster.truth[rows[-1]] + luck.normal(taster.offsets, taster.noise_sd)
            scores = dict(enumerate(felt.round().clip(0, 100).tolist()))
        ratings = tuple(
            Rating(str(rater), thumb=score >= 60) if thumbs else Rating(str(rater), score=score)
            for rater, score in scores.items()
        )
        drinks.observe(Tasting(tuple(grid.ml[rows[-1]].tolist()), ratings))
    return drinks, rows


def regrets(taster, rows):
    return sum(map(taster.regret, rows[:-1])), taster.regret(rows[-1])


def ours(grid, tasters, label="MixModel", **how):
    """Print and return each taster's regrets. A true score includes the raters' mean offset."""
    results = []
    for _, _, taster in tasters:
        drinks, rows = serve(grid, taster, **how)
        best, (mean, sd) = drinks.best(), drinks.predict()
        truths = np.clip(taster.truth[best] + np.array([taster.offsets.mean(), 0]), 0, 100)
        covered = np.abs(truths - mean[best]) <= 1.645 * sd[best]
        results.append((*regrets(taster, [*rows, best]), *covered, drinks.settled()))
    table = np.array(results, float)
    covered, without_offset, settled = table[:, 2:].mean(axis=0)
    note = f"covered {covered:.0%} ({without_offset:.0%} without offsets), settled {settled:.0%}"
    if 0 < settled < 1:
        final = [table[table[:, 4] == state, 1].mean() for state in (1, 0)]
        note += " (final {:.1f}, else {:.1f})".format(*final)
    show(label, table[:, :2], note)
    return table[:, :2]


def theirs(optimiser, grid, tasters, mine, cache):
    name, results = optimiser.__name__, []
    for family, seed, taster in tasters:
        saved = cache and cache / f"{name}-{grid.name}-{family}-{seed}.json"
        if saved and saved.exists():
            rows = json.loads(saved.read_text())
        elif optimiser is peers.article or find_spec(name):
            rows = peers.play(optimiser, grid, simulated(grid, taster, seed), seed)
            if saved:
                saved.write_text(json.dumps(rows))
        else:
            return
        results.append(regrets(taster, rows))
    table = np.array(results)
    ratios = (ratio(table[:, k], mine[: len(table), k]) for k in (0, 1))
    show(name, table, "ours is {} and {} times less".format(*ratios))


def show(label, table, note):
    (summed, final), error = table.mean(axis=0), table.std(axis=0, ddof=1) / np.sqrt(len(table))
    figures = f"summed {summed:3.0f} ± {error[0]:2.0f}  final {final:4.1f} ± {error[1]:.1f}"
    print(f"  {label:<16} n={len(table):<4} {figures}  {note}", flush=True)


def regret(options):
    few = min(FEW, options.tasters)
    for grid, families, count, counts in (
        (ARTICLE, None, options.tasters, {peers.botorch: options.tasters, peers.optuna: few}),
        (BAR, None, options.tasters, {peers.botorch: options.tasters, peers.optuna: few}),
        (DEFAULT, None, options.tasters, {peers.botorch: few}),
        (ARTICLE, tuple(OTHERS), few, {peers.botorch: few}),
        (BAR, tuple(OTHERS), few, {peers.botorch: few}),
    ):
        print(f"Grid {grid.name}", *(families or ()))
        mine = ours(grid, panel(grid, count, options.first_seed, families))
        for optimiser, n in ({peers.article: count} | counts).items():
            theirs(
                optimiser, grid, panel(grid, n, options.first_seed, families), mine, options.cache
            )


def raters(options):
    for grid in (ARTICLE, BAR, DEFAULT):
        print(f"Grid {grid.name}")
        one, five = (panel(grid, options.tasters, options.first_seed, raters=n) for n in (1, 5))
        ours(grid, one, "thumbs only", thumbs=True)
        ours(grid, five, "five in turn")
        ours(grid, five, "five at once", everyone=True)


def borrowing(options):
    print("Regret over the first 10 tastings, after 15 of another recipe, as a share of none")
    for grid in (ARTICLE, BAR, DEFAULT):
        results = []
        for _, seed, taster in panel(grid, options.tasters, options.first_seed):
            recipes = (other_recipe(grid, taster, seed, related=r) for r in (True, False))
            histories = [(), *(serve(grid, recipe, 15)[0].tastings for recipe in recipes)]
            poured = (serve(grid, taster, 10, borrowed=history)[1] for history in histories)
            results.append([sum(map(taster.regret, rows)) for rows in poured])
        alone, related, unrelated = np.transpose(results)
        shares = f"related {ratio(related, alone)}  unrelated {ratio(unrelated, alone)}"
        print(f"  {grid.name:<8} n={len(alone)} alone {alone.mean():.0f}  {shares}", flush=True)


def timing(options):
    print("Median CPU ms to build a model, observe everything and suggest")

    def whole_command(grid, seed):
        def step(history):
            drinks = peers.rebuilt(MixModel, grid, history)
            return drinks.explain(drinks.suggest()), drinks.predict(), drinks.settled()

        return step

    for grid, sizes in (ARTICLE, range(5, 21)), (BAR, range(5, 21)), (BAR, [200]), (BAR, [3000]):
        optimisers = [whole_command] + [peers.botorch] * bool(
            max(sizes) <= 200 and find_spec("botorch")
        )
        times = []
        for seed, size in enumerate(np.resize(sizes, 16), options.first_seed):
            taster, rng = make_taster(grid, "peak", seed), np.random.default_rng(seed)
            rows = rng.choice(len(grid.ml), size, replace=size > len(grid.ml))
            sitting = simulated(grid, taster, seed, "usual")
            history = [sitting(row, t % 64) for t, row in enumerate(rows)]
            times.append([milliseconds(o(grid, seed), history) for o in optimisers])
        mine, *others = np.median(times, axis=0)
        versus = "".join(f"  botorch {ms:.0f} ({ms / mine:.0f}x)" for ms in others)
        print(f"  {grid.name} up to {max(sizes)} tastings: ours {mine:.1f}{versus}", flush=True)


def milliseconds(step, history):
    start = time.process_time()
    step(history)
    return 1000 * (time.process_time() - start)


def main():
    parts = {part.__name__: part for part in (regret, raters, borrowing, timing)}
    run_parts(parts, __doc__, tasters=200)


if __name__ == "__main__":
    main()
