"""Other libraries' pickers, which take a score of 60 or more as a success."""

from importlib.util import find_spec

import numpy as np

from engine.lunch.picker import highest


class MabwiserThompson:
    def __init__(self, places):
        self.places = list(places)
        self._bandit = None

    def observe(self, visit):
        if visit.ratings:
            rewards = [int(rating.liked) for rating in visit.ratings]
            self._bandit.partial_fit([visit.place] * len(rewards), rewards)

    def pick(self, day, rng, among):
        if self._bandit is None:
            from mabwiser.mab import MAB, LearningPolicy

            policy = LearningPolicy.ThompsonSampling()
            self._bandit = MAB(self.places, policy, seed=int(rng.integers(2**31)))
            self._bandit.fit([], [])
        draws = self._bandit.predict_expectations()
        return highest(self.places, np.array([draws[place] for place in self.places]), among)


class RiverBayesUCB:
    def __init__(self, places):
        self._bandit = None

    def observe(self, visit):
        for rating in visit.ratings:
            self._bandit.update(visit.place, rating.liked)

    def pick(self, day, rng, among):
        if self._bandit is None:
            from river.bandit import BayesUCB

            self._bandit = BayesUCB(seed=int(rng.integers(2**31)))
        return self._bandit.pull(among)


def installed():
    peers = {
        "mabwiser": ("MABWiser Thompson", MabwiserThompson),
        "river": ("River BayesUCB", RiverBayesUCB),
    }
    if missing := [package for package in peers if not find_spec(package)]:
        print(f"Not installed, so not run: {', '.join(missing)}.")
    return dict(peer for package, peer in peers.items() if package not in missing)
