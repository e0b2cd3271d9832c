"""Measure the lunch models: `python -m tests.benchmarks.lunch [SECTION ...]` prints Markdown.

Tune with `--first-seed 1000`, and report from 0.
"""

import argparse
import time
import tracemalloc
from dataclasses import replace
from importlib.util import find_spec

import numpy as np

from bot.cli.simulate.report import mean_and_error
from engine.experiments import bandits
from engine.experiments.baselines import RandomChoice, RawScoresModel
from engine.experiments.offices import make_office
from engine.lunch import LunchModel, Opinion, ScoresModel, ThumbsModel, Visit
from engine.rating import Rating
from tests.benchmarks.figures import ratio
from tests.benchmarks.lunch_peers import installed
from tests.benchmarks.offices import VARIANTS
from tests.benchmarks.teams import make_team, with_meaningless_tags, with_noise_for_opinions
from tests.benchmarks.teams_peers import RestedBeta, Wabbit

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

    def __init__(self, office, tags=None):
        super().__init__(office.places, tags)
        truth = office.quality + office.taste.mean(axis=0)
        self.truth = dict(zip(office.places, truth.T, strict=True))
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


def offices(seeds):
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

    head("Per cent within 90% intervals, after lunch", *CHECKS, "All")
    for kind, (_, covered) in zip(("Ordinary", "Steady"), ours, strict=True):
        row(
            kind,
            *(f"{x:.0f}" for x in covered.mean(axis=0)),
            mean_and_error(covered.mean(axis=1), 1),
        )


def team_regrets(teams, picker, days=250):
    return np.array([team.regret(picker(team.places, team.tags), s, days) for s, team in teams])


def teams(seeds):
    teams = [(s, make_team(s)) for s in seeds]
    models = [Audited(team, team.tags) for _, team in teams]
    ours = np.array([team.regret(m, s) for (s, team), m in zip(teams, models, strict=True)])
    head("Points lost a lunch", "A year", "× ours", "First 40 lunches")
    row("LunchModel", mean_and_error(ours), "", mean_and_error(team_regrets(teams, LunchModel, 40)))
    peers = {"The article's Beta Thompson": ThumbsModel, "The same, rested": RestedBeta}
    if find_spec("vowpalwabbit"):
        peers["Vowpal Wabbit"] = Wabbit
    else:
        print("Not installed, so not run: vowpalwabbit.")
    for name, peer in peers.items():
        year, start = (team_regrets(teams, peer, days) for days in (250, 40))
        row(name, mean_and_error(year), ratio(year, ours), mean_and_error(start))
    covered = np.array([100 * np.mean(model.covered) for model in models])
    print(f"\nWithin 90% intervals: {mean_and_error(covered, 1)}%")


def nonsense(seeds):
    """What misleading tags and opinions cost, beside having none."""
    head("Points lost a lunch", "With none", "With nonsense", "Ratio")
    for name, without, spoil in [
        ("Tags", lambda t: replace(t, tags=dict.fromkeys(t.places, ())), with_meaningless_tags),
        ("Opinions", lambda t: replace(t, opinions=[]), with_noise_for_opinions),
    ]:
        none = team_regrets([(s, without(make_team(s))) for s in seeds], LunchModel)
        spoilt = [(s, spoil(make_team(s), np.random.default_rng([s, 1]))) for s in seeds]
        lost = team_regrets(spoilt, LunchModel)
        row(name, mean_and_error(none), mean_and_error(lost), ratio(lost, none))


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
        return Rating(f"rater {r}", felt > 60) if r % 5 < 3 else Rating(f"rater {r}", score=felt)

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
    """What the bot does for one command, from a fresh model."""
    rng = np.random.default_rng(0)

    def cold(tags, visits, opinions):
        model, day = LunchModel(tags, tags), visits[-1].day
        for visit in visits:
            model.observe(visit)
        for opinion in opinions:
            model.hear(opinion)
        picks = [model.pick(day, rng) for _ in range(3)]
        model.summary(day)
        model.explain(picks[0], day)

    head("Places, people, ratings a visit, tags a place, tags, opinions", "ms", "Peak MB")
    for size in (30, 12, 10, 2, 10, 100), (1000, 500, 120, 20, 5000, 20_000):
        places, people, replies, each, kinds, heard = size
        names, visits = history(LunchModel.memory, places, people, replies)
        tags = {name: [f"tag {t}" for t in rng.integers(kinds, size=each)] for name in names}
        opinions = [
            Opinion(names[n % places], visits[0].day, Rating(f"rater {n // places}", n % 3 > 0))
            for n in rng.choice(places * people, heard, replace=False).tolist()
        ]
        took = np.median([milliseconds(cold, tags, visits, opinions) for _ in range(9)])
        tracemalloc.start()
        cold(tags, visits, opinions)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        row(", ".join(map(str, size)), f"{took:.1f}", f"{peak / 1e6:.0f}")


def article(seeds):
    head("The article's experiment", "Runs", "Regret over 10,000 lunches")
    for experiment in bandits.thumbs, bandits.scores:
        lost = [experiment(np.random.default_rng(seed)).regret for seed in seeds]
        row(experiment.__name__, len(seeds), mean_and_error(lost, 0))


def main():
    parts = teams, offices, nonsense, robustness, timing, article
    sections = {section.__name__: section for section in parts}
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
