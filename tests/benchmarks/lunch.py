"""Measure the lunch models: `python -m tests.benchmarks.lunch [SECTION ...]` prints Markdown.

Tune with `--first-seed 1000`, and report from 0.
"""

import argparse
import time

import numpy as np

from bot.cli.simulate.report import mean_and_error
from engine.experiments import bandits
from engine.experiments.baselines import RandomChoice, RawScoresModel
from engine.experiments.offices import make_office
from engine.lunch import LunchModel, ScoresModel, ThumbsModel, Visit
from engine.rating import Rating
from tests.benchmarks.figures import ratio
from tests.benchmarks.lunch_peers import QUOTED, installed
from tests.benchmarks.offices import VARIANTS

PEERS = {
    "Random": (RandomChoice, 0),
    "The article's Beta Thompson": (ThumbsModel, 0),
    "The same, never repeating the last 1": (ThumbsModel, 1),
    "The same, never repeating the last 4": (ThumbsModel, 4),
    "The article's Normal-Gamma on (score − 60)/15": (ScoresModel, 0),
    "The same on raw scores": (RawScoresModel, 0),
}
CHECKS = (10, 30, 60, 100, 150, 200, 250)  # the lunches after which intervals are checked


class Audited(LunchModel):
    """Notes how many of its 90% intervals hold the truth."""

    def __init__(self, office):
        super().__init__(office.places)
        self.truth = dict(zip(office.places, office.quality.T, strict=True))
        self.lunches, self.covered = 0, []

    def observe(self, visit):
        super().observe(visit)
        self.lunches += 1
        if self.lunches in CHECKS:
            rows, t = self.summary(visit.day), self.lunches - 1
            self.covered.append(np.mean([r.low <= self.truth[r.place][t] <= r.high for r in rows]))


def regrets(teams, picker, variety):
    return np.array([o.regret(o.play(picker(o.places), seed, variety)) for seed, o in teams])


def audit(teams, variety):
    """Each team's regret under LunchModel, and its coverage at each check."""
    models = [Audited(office) for _, office in teams]
    lost = [o.regret(o.play(m, seed, variety)) for (seed, o), m in zip(teams, models, strict=True)]
    return np.array(lost), 100 * np.array([model.covered for model in models])


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def regret(seeds):
    kinds = [[(s, make_office(s, steady=steady)) for s in seeds] for steady in (False, True)]
    ours = [audit(kinds[0], variety=1), audit(kinds[1], variety=0)]
    peers = {
        "LunchModel, `variety 0` if ordinary and `variety 1` if steady": None,
        **PEERS,
        **{name: (picker, 0) for name, picker in installed().items()},
    }
    head("Points lost a lunch", "Ordinary", "× ours", "Steady", "× ours")
    row("LunchModel", mean_and_error(ours[0][0]), "", mean_and_error(ours[1][0]), "")
    for name, peer in peers.items():
        cells = []
        for variety, (teams, (lost, _)) in enumerate(zip(kinds, ours, strict=True)):
            theirs = regrets(teams, *(peer or (LunchModel, variety)))
            cells += [mean_and_error(theirs), ratio(theirs, lost)]
        row(name, *cells)
    for name, quoted in QUOTED.items():
        cells = []
        for theirs, (lost, _) in zip(quoted, ours, strict=True):
            cells += [theirs, f"{theirs / lost[:60].mean():.2f}" if seeds[:60] == range(60) else ""]
        row(f"{name} (quoted; seeds 0-59)", *cells)

    head("Per cent within 90% intervals, after lunch", *CHECKS, "All")
    for kind, (_, covered) in zip(("Ordinary", "Steady"), ours, strict=True):
        row(
            kind,
            *(f"{x:.0f}" for x in covered.mean(axis=0)),
            mean_and_error(covered.mean(axis=1), 1),
        )


def robustness(seeds):
    head(
        "Team", "LunchModel", "Beta", "Beta, not the last 4", "Normal-Gamma", "Best of those × ours"
    )
    for name, vary in VARIANTS.items():
        teams = [
            (s, vary(make_office(s), np.random.default_rng([s, 1])))
            for s in seeds[: len(seeds) // 4]
        ]
        ours = regrets(teams, LunchModel, 1)
        peers = [
            regrets(teams, *peer) for peer in [(ThumbsModel, 0), (ThumbsModel, 4), (ScoresModel, 0)]
        ]
        best = min(peers, key=np.mean)
        row(
            name, mean_and_error(ours), *(f"{peer.mean():.1f}" for peer in peers), ratio(best, ours)
        )


def history(visits, places, raters, replies):
    rng = np.random.default_rng(0)
    quality = rng.normal(63, 11, places)

    def rate(k, r):
        felt = float(np.clip(rng.normal(quality[k], 14), 0, 100))
        return Rating(f"rater {r}", felt > 58) if r % 5 < 3 else Rating(f"rater {r}", score=felt)

    days = np.busday_offset("2027-01-04", np.arange(visits)).tolist()
    return [f"place {k}" for k in range(places)], [
        Visit(f"place {k}", day, tuple(rate(k, r) for r in rng.permutation(raters)[:replies]))
        for day, k in zip(days, rng.integers(places, size=visits), strict=True)
    ]


def milliseconds(work, *args):
    start = time.process_time()
    work(*args)
    return 1000 * (time.process_time() - start)


def timing(seeds):
    rng = np.random.default_rng(0)

    def step(model, visit):
        model.observe(visit)
        model.pick(visit.day, rng)

    def cold(picker, places, visits):
        model, day = picker(places), visits[-1].day
        for visit in visits:
            model.observe(visit)
        model.summary(day)
        model.explain(model.pick(day, rng), day)

    places, visits = history(5000, 30, 12, 12)
    model = LunchModel(places)
    steps = np.array([milliseconds(step, model, visit) for visit in visits])
    head("Observe and pick, 30 places, 12 ratings; ms", "Mean", "Median", "Slowest")
    for start, end in [(0, 250), (250, 500), (500, 1000), (4500, 5000)]:
        figures = (f"{f(steps[start:end]):.2f}" for f in (np.mean, np.median, np.max))
        row(f"Lunches {start + 1}-{end}", *figures)

    pickers = LunchModel, ThumbsModel, ScoresModel
    head("Cold build: visits, places, raters, ratings a visit; ms", *(p.__name__ for p in pickers))
    for size in [
        (250, 30, 12, 10),
        (500, 30, 12, 10),
        (500, 30, 100, 50),
        (500, 30, 100, 100),
        (500, 500, 12, 10),
    ]:
        past = history(*size)
        times = (np.median([milliseconds(cold, p, *past) for _ in range(15)]) for p in pickers)
        row(", ".join(map(str, size)), *(f"{t:.1f}" for t in times))


def article(seeds):
    head("The article's experiment", "Runs", "Regret over 10,000 lunches")
    for experiment in bandits.thumbs, bandits.scores:
        lost = [experiment(np.random.default_rng(seed)).regret for seed in seeds]
        row(experiment.__name__, len(seeds), mean_and_error(lost, 0))


def main():
    sections = {section.__name__: section for section in (regret, robustness, timing, article)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--teams", type=int, default=200, help="robustness takes a quarter")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    if unknown := set(args.sections) - set(sections):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    for name in args.sections or sections:
        sections[name](range(args.first_seed, args.first_seed + args.teams))


if __name__ == "__main__":
    main()
