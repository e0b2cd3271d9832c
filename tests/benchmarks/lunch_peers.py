"""Other libraries' pickers: MABWiser, run here, and two whose figures are only quoted."""

import numpy as np

from engine.lunch.picker import highest

# Points lost a lunch (ordinary, steady), measured once on the teams of seeds 0-59.
QUOTED = {
    "River 0.28 BayesUCB": (11.3, 4.9),
    "Vowpal Wabbit 9.11 SquareCB, given recency": (7.3, 7.8),
}


class MabwiserThompson:
    """A score of 60 or more is a success."""

    def __init__(self, places):
        self.places = list(places)
        self._bandit = None

    def observe(self, visit):
        if visit.ratings:
            rewards = [int(rating.liked) for rating in visit.ratings]
            self._bandit.partial_fit([visit.place] * len(rewards), rewards)

    def pick(self, day, rng, among=None):
        from mabwiser.mab import MAB, LearningPolicy

        if self._bandit is None:
            policy = LearningPolicy.ThompsonSampling()
            self._bandit = MAB(self.places, policy, seed=int(rng.integers(2**31)))
            self._bandit.fit([], [])
        draws = self._bandit.predict_expectations()
        return highest(self.places, np.array([draws[place] for place in self.places]), among)
