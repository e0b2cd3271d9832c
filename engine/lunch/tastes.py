"""How each person differs from the team, from the gaps between their ratings and the meals.

    gap(place, person) = common(place) + Σ tags' likings(person) + own(place, person) + noise

own ~ N(0, τ²) and liking ~ N(0, τ² × LIKING × the tag's relevance). Both average zero over the
team: what everyone shares is `common`, and belongs to the place. People are independent given
that, so each costs one ridge regression on the tags.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.lunch.tags import Tagging

LIKING = 1.5  # the variance of a liking for a cuisine, over that of a taste for one place
RELEVANCE_WEIGHT = 3.0  # what a tag's expected relevance is worth, in people


class Tastes(NamedTuple):
    liking: Floats  # (tag, person)
    own: Floats  # (place, person)
    total: Floats  # (place, person): own + likings
    common: Floats  # (place, 1)
    leverage: Floats  # (place, person): the degrees of freedom that each own taste uses
    doubt: Floats  # (place, person): the variance left in `total`
    relevance: Floats  # (tag,): as learned


def no_tastes(tags: Tagging, people: int, variance: float) -> Tastes:
    none = np.zeros((len(tags.has), people))
    doubt = none + variance * (1 + LIKING * tags.has @ tags.relevance)[:, None]
    liking = np.zeros((len(tags.names), people))
    return Tastes(liking, none, none, none[:, :1], none, doubt, tags.relevance)


def fit_tastes(
    gap: Floats, evidence: Floats, variance: float, tags: Tagging, before: Tastes
) -> Tastes:
    """However often someone rates a place, it is one opinion: its say stays under 1/τ²."""
    say = 1 / (1 / evidence + variance)
    share = say / say.sum(axis=1, keepdims=True)
    common = (share * (gap - tags.has @ before.liking)).sum(axis=1, keepdims=True)
    prior = LIKING * variance * before.relevance
    liking, liking_doubt = _likings(gap - common, say, tags.has, prior)

    liked = tags.has @ liking
    common = (share * (gap - liked)).sum(axis=1, keepdims=True)
    known = variance * say  # the share of τ² that ratings have removed
    own = known * (gap - liked - common)
    doubt = (1 - known) * (variance + (1 - known) * (tags.has @ liking_doubt))

    # MacKay's update, with a prior: variance = Σ liking² / Σ (the share of it that is known).
    squares = (liking**2).sum(axis=1) / (LIKING * variance) + RELEVANCE_WEIGHT * tags.relevance
    people = (1 - liking_doubt / prior[:, None]).sum(axis=1) + RELEVANCE_WEIGHT
    leverage = known * (1 - share)
    return Tastes(liking, own, own + liked, common, leverage, doubt, squares / people)


def _likings(gap: Floats, say: Floats, has: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """Means Σ Fᵀ S gap, and the diagonal of Σ = (Fᵀ S F + 1/prior)⁻¹, with S a person's says."""
    (places, tags), people = has.shape, say.shape[1]
    if not tags:
        return np.zeros((0, people)), np.zeros((0, people))
    centred = has - has.mean(axis=0)  # liking everything is an offset, not a taste
    pairs = (centred[:, :, None] * centred[:, None, :]).reshape(places, -1)
    covariance = np.linalg.inv((say.T @ pairs).reshape(people, tags, tags) + np.diag(1 / prior))
    liking = np.einsum("rst,tr->sr", covariance, centred.T @ (say * gap))
    return liking - liking.mean(axis=1, keepdims=True), np.einsum("rtt->tr", covariance)
