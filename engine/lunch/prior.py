"""The default model, as it stands before any rating. Its terms are independent Gaussians:

    felt = meal + person + their likings for its tags + their taste for its place + noise
    meal = level + its tags + its place on that day − boredom + luck

A score is `felt`. A thumb says on which side of the person's own bar it fell.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Flags, Floats, Ints
from engine.lunch.replies import History, Meals
from engine.lunch.tags import Tagging

USUAL_SCORE = 63.0
# Standard deviations, in points.
LEVEL, BAR, BALLOT_BAR = 10.0, 16.0, 20.0
# These grow and shrink with the team's use of the scale.
PLACE, TAG, LUCK = 10.5, 5.5, 7.0
PERSON, LIKING, TASTE = 8.0, 11.0, 6.0
# Days in which a place's likeness to its old self falls to 1/e, and that of one that has changed.
DRIFT, QUICK_DRIFT = 1_500.0, 150.0

# Boredom has four weights: with the place and with its kind, each fading at two speeds.
FADING = np.array([2.5, 8.0])  # days
BOREDOM_MEAN, BOREDOM_SD = np.repeat([4.0, 2.0], 2), np.repeat([4.0, 3.0], 2)
NEVER_TIRES = 0.4  # the chance that all four are 0 instead
RECENT = 20  # visits that can still bore
BOREDOM = slice(-len(BOREDOM_MEAN), None)  # its weights come last

MOST_LIKINGS = 480  # of all the people together, so a large team has them for fewer tags


class Terms(NamedTuple):
    """Some meals, as the prior sees them."""

    place: Ints
    day: Floats
    features: Floats  # (meal, weight): for the level, the tags and boredom


class Prior:
    def __init__(self, history: History, tags: Tagging, scale: float, changed: Ints) -> None:
        self.tags, self.scale = tags, scale
        self._drift = np.where(np.isin(np.arange(len(tags.has)), changed), QUICK_DRIFT, DRIFT)
        self._visited, self._visited_on = np.array([*history.visits, (0, 0)]).T  # −1 is long ago
        tag_sd, liked = np.sqrt(tags.relevance), MOST_LIKINGS // max(len(history.raters), 1)
        self.weight_mean = np.concatenate([[USUAL_SCORE], 0 * tag_sd, scale * BOREDOM_MEAN])
        self.weight_sd = np.concatenate([[LEVEL], scale * TAG * tag_sd, scale * BOREDOM_SD])
        self.person_sd = np.concatenate([[scale * PERSON, BAR], scale * LIKING * tag_sd[:liked]])
        self._liked = tags.has[:, :liked]
        # As far as its tags leave a place's kind unsaid, it is a kind of its own.
        unsaid = (1 - tags.has @ tags.relevance).clip(0)
        self.place_variance = scale**2 * (PLACE**2 + TAG**2 * unsaid)
        self.taste_variance = scale**2 * (TASTE**2 + LIKING**2 * unsaid / 2)

    def terms(self, place: Ints, day: Floats, after: Ints) -> Terms:
        """Each meal comes after that many of the visits."""
        dulled = -self._freshness(place, day, after)
        features = np.column_stack([np.ones(len(place)), self.tags.has[place], dulled])
        return Terms(place, day, features)

    def mean(self, meals: Terms) -> Floats:
        return np.asarray(meals.features @ self.weight_mean)

    def covariance(self, a: Terms, b: Terms) -> Floats:
        """Luck aside."""
        covariance: Floats = a.features * self.weight_sd**2 @ b.features.T
        i, j = np.equal.outer(a.place, b.place).nonzero()
        likeness = np.exp(-np.abs(a.day[i] - b.day[j]) / self._drift[a.place[i]])
        covariance[i, j] += self.place_variance[a.place[i]] * likeness
        return covariance

    def luck(self, meals: Meals) -> Floats:
        """Its covariance. The imagined meals of one ballot also share an unknown bar."""
        covariance = np.eye(len(meals.day)) * (self.scale * LUCK) ** 2
        imagined = np.flatnonzero(meals.is_imagined)
        ballot = meals.source[imagined]
        covariance[np.ix_(imagined, imagined)] += BALLOT_BAR**2 * np.equal.outer(ballot, ballot)
        return covariance

    def person_features(
        self, place: Ints, is_rating: Flags | bool, is_thumb: Flags | bool
    ) -> Floats:
        """For a person's offset, bar and likings. The first two play no part in a vote."""
        offset = np.ones(len(place)) * is_rating
        return np.column_stack([offset, -offset * is_thumb, self._liked[place]])

    def _freshness(self, place: Ints, day: Floats, after: Ints) -> Floats:
        """(meal, 4): Σ over the visits to its place, and the most over those to its kind."""
        earlier = (after[:, None] - 1 - np.arange(RECENT)).clip(-1)  # (meal, visit)
        days_since = (day[:, None] - self._visited_on[earlier]).clip(0)
        fresh = np.exp(-days_since / FADING[:, None, None])  # (speed, meal, visit)
        has, visited = self.tags.has, self._visited[earlier]
        is_same = visited == place[:, None]
        shared = np.einsum("mt,mvt->mv", has[place] * self.tags.relevance, has[visited])
        kinship = np.maximum(is_same, shared.clip(max=1))
        return np.vstack([(is_same * fresh).sum(axis=2), (kinship * fresh).max(axis=2)]).T
