"""What remarks say about the guesses, and how far this chat's remarks can be trusted.

Under a guess, a glass has a gain for each change j (less or more of an ingredient): the most that
this change alone could add. Someone with that taste wishes for a change, or is content:

    (wish₁ … wish₂d, content) = softmax((gain₁ … gain₂d, GOOD_ENOUGH) / BLUR)

A chat has one manner of talking, which is unknown and is summed over:

    P(any remark on a glass) = TALK × (1 − selective × content)
    P(the remark is j)       = trust × sincere(j) + (1 − trust) × habit(j)

Habit is a Pólya urn of the earlier remarks, so one made whatever is poured soon says little.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Singles
from engine.mix.hills import Guesses
from engine.mix.space import Space
from engine.mix.tasting import Tasting


class Manner(NamedTuple):
    chance: float
    trust: float  # the share of remarks that are sincere
    selective: float  # how surely they keep quiet about a glass that they are content with
    by_topic: bool = False  # they speak of their usual ingredient, and not of the best change


MANNERS = (
    Manner(chance=0.6, trust=0.9, selective=0.9),
    Manner(chance=0.1, trust=0.8, selective=0.0, by_topic=True),
    Manner(chance=0.1, trust=0.0, selective=0.9),  # knows that something is off, but not what
    Manner(chance=0.2, trust=0.0, selective=0.0),
)
TALK = 0.55
BLUR, GOOD_ENOUGH = 3.0, 5.0  # points
URN = 3.0  # remarks in the urn at first, spread over all changes
LATEST = 32  # tastings whose remarks count; ratings outweigh anything said earlier
STRIDES = np.array([0.01, 0.3, 0.55, 0.9])  # a change is tried this far to the end of its range

_CHANCES = np.array([manner.chance for manner in MANNERS])
_TRUSTS = np.array([manner.trust for manner in MANNERS])
PRIOR_TRUST = float(_CHANCES @ _TRUSTS)


@dataclass(frozen=True)
class Likelihood:
    log_likelihood: Floats  # (guesses,) of all that was said and left unsaid
    trust: Floats  # (guesses,) the expected trust, if that guess is right


def likelihood(space: Space, guesses: Guesses, tastings: Sequence[Tasting]) -> Likelihood | None:
    """Weigh the guesses by the latest tastings' remarks, if they have any."""
    tastings = tastings[-LATEST:]
    glass, change = _changes_asked_for(space, tastings)
    if not change.size:
        return None
    mixes, site = _distinct(np.array([tasting.mix for tasting in tastings], float))
    wish, content = _wishes(_gains(space, guesses, mixes))
    spoke = np.bincount(glass, minlength=len(tastings)) > 0
    log_joint = (
        np.log(_CHANCES)[:, None]
        + _log_likelihood_of_speaking(content[site[spoke]], content[site[~spoke]])
        + _log_likelihood_of_changes(wish, site[glass], change)
    )
    most = log_joint.max(axis=0)
    joint = np.exp(log_joint - most)
    total = joint.sum(axis=0)
    return Likelihood(most + np.log(total), _TRUSTS @ joint / total)


def _changes_asked_for(space: Space, tastings: Sequence[Tasting]) -> tuple[Ints, Ints]:
    """Each remark's tasting, and its change: 2k for less of ingredient k, 2k + 1 for more."""
    asked = [
        (glass, 2 * remark.ingredient + (remark.direction > 0))
        for glass, tasting in enumerate(tastings)
        for remark in dict.fromkeys(tasting.remarks)  # saying it twice adds nothing
        if space.varies[remark.ingredient]
    ]
    glass, change = np.array(asked, np.intp).reshape(-1, 2).T
    return glass, change


def _gains(space: Space, guesses: Guesses, mixes: Floats) -> Singles:
    """(mixes, 2d, guesses) gain = the highest guess along a change − the guess at the mix."""
    m, d = mixes.shape
    tried = np.tile(mixes[:, None, None], (1, 2 * d, len(STRIDES), 1))
    for k, levels in enumerate(space.levels):
        tried[:, 2 * k, :, k] = -_strides_up(-levels[::-1], -mixes[:, k])
        tried[:, 2 * k + 1, :, k] = _strides_up(levels, mixes[:, k])
    distinct, row = _distinct(np.vstack([mixes, tried.reshape(-1, d)]))
    heights = np.ascontiguousarray(guesses(distinct, slice(None)).T)
    gains: Singles = heights[row[m:].reshape(m, 2 * d, -1)].max(axis=2) - heights[row[:m], None]
    return gains


def _strides_up(levels: Floats, amounts: Floats) -> Floats:
    """(amounts, STRIDES) pourable levels above each amount, or the amount itself if none is."""
    first = np.searchsorted(levels, amounts + 1e-6 * np.ptp(levels), side="right")[:, None]
    room = len(levels) - first
    index = first - 1 + np.ceil(room * STRIDES).astype(np.intp)
    return np.where(room > 0, levels[index], amounts[:, None])


def _wishes(gains: Singles) -> tuple[Singles, Singles]:
    """(mixes, 2d, guesses) wish, given that there is one, and (mixes, guesses) content."""
    odds = np.exp(((gains - GOOD_ENOUGH) / BLUR).clip(-30, 30))
    total = odds.sum(axis=1)
    return odds / total[:, None], 1 / (1 + total)


def _log_likelihood_of_speaking(remarked: Singles, unremarked: Singles) -> Floats:
    """(manners, guesses) of which glasses drew remarks, given each glass's `content`."""
    selective = np.array([manner.selective for manner in MANNERS], np.float32)[:, None, None]
    spoken, silent = TALK * (1 - selective * remarked), 1 - TALK * (1 - selective * unremarked)
    return np.asarray(np.log(spoken).sum(axis=1) + np.log(silent).sum(axis=1), float)


def _log_likelihood_of_changes(wish: Singles, site: Ints, change: Ints) -> Floats:
    """(manners, guesses) Σ ln(trust × sincere(j) + (1 − trust) × habit(j)) over the remarks."""
    opposite = change ^ 1
    said = np.eye(wish.shape[1], dtype=np.float32)[change]
    urn = said.cumsum(axis=0) - said + URN / wish.shape[1]
    urn /= urn.sum(axis=1, keepdims=True)
    habit, opposite_habit = (np.take_along_axis(urn, j[:, None], 1) for j in (change, opposite))
    this_way, that_way = wish[site, change], wish[site, opposite]
    in_topic = (habit + opposite_habit) * this_way / (this_way + that_way)
    sincere = np.array([in_topic if manner.by_topic else this_way for manner in MANNERS])
    trust = _TRUSTS[:, None, None].astype(np.float32)
    return np.asarray(np.log(trust * sincere + (1 - trust) * habit).sum(axis=1), float)


def _distinct(mixes: Floats) -> tuple[Floats, Ints]:
    """The different rows, and each row's place among them."""
    places: dict[tuple[float, ...], int] = {}
    place = [places.setdefault(tuple(mix), len(places)) for mix in mixes.tolist()]
    return np.array(list(places)), np.array(place)
