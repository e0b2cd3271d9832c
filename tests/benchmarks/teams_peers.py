"""Peers for `teams.py`, each given all that it can take."""

from collections import defaultdict

import numpy as np


class Peer:
    def __init__(self, places, tags):
        self.places, self.tags, self.past = list(places), tags, []
        self.kind = {p: next((tag for tag in tags[p] if tag != "near"), p) for p in places}

    def hear(self, opinion):
        self.learn(opinion.place, None, [opinion.rating])

    def observe(self, visit):
        self.learn(visit.place, visit.day, visit.ratings)
        self.past.append(visit.place)


class RestedBeta(Peer):
    """The article's sampler, with a rest for recent places and less say for those who are out."""

    def __init__(self, places, tags, rest=2, away=0.3):
        super().__init__(places, tags)
        self.rest, self.away = rest, away
        self.counts = defaultdict(lambda: np.zeros((2, len(self.places))))

    def learn(self, place, day, ratings):
        for rating in ratings:
            self.counts[rating.rater][1 - rating.liked, self.places.index(place)] += 1

    def pick(self, day, rng, eaters):
        weighed = (c * (1 if rater in eaters else self.away) for rater, c in self.counts.items())
        draws = rng.beta(*sum(weighed, np.ones((2, len(self.places)))))
        return self.places[np.argmax(draws - np.isin(self.places, self.past[-self.rest :]))]


class Wabbit(Peer):
    """Vowpal Wabbit's regression on place, tags, recency and person, with SquareCB's rule.

    The defaults were the best of eight settings.
    """

    def __init__(self, places, tags, gamma=100, rate=0.5):
        from vowpalwabbit import Workspace

        super().__init__(places, tags)
        self.gamma, self.last = gamma, {}
        self.vw = Workspace(f"--quiet -q up -q ut -l {rate} --min_prediction -2 --max_prediction 2")

    def line(self, place, day, raters):
        recent = " ".join(
            f"{name}:{np.exp(-(day - self.last[name, key]).days / 5):.3f}"
            for name, key in (("place", place), ("kind", self.kind[place]))
            if day and (name, key) in self.last
        )
        who = " ".join(f"{rater.replace(' ', '')}:{1 / len(raters):.3f}" for rater in raters)
        tags = " ".join(tag.replace(" ", "") for tag in self.tags[place])
        return f"|u {who} |p {place.replace(' ', '')} |t {tags} |r {recent}"

    def learn(self, place, day, ratings):
        for rating in ratings:
            self.vw.learn(f"{(rating.points - 60) / 40} {self.line(place, day, [rating.rater])}")
        if day:
            self.last["place", place] = self.last["kind", self.kind[place]] = day

    def pick(self, day, rng, eaters):
        y = np.array([self.vw.predict(self.line(place, day, eaters)) for place in self.places])
        chance = 1 / (len(y) + self.gamma * (len(self.past) + 1) ** 0.5 * (y.max() - y))
        chance[y.argmax()] += 1 - chance.sum()
        return self.places[rng.choice(len(y), p=chance)]
