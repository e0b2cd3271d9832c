"""The tags that places share, as a matrix."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats

MOST_TAGS = 24
USUAL_TAGS = 1.5  # on a place; where there are more, each is expected to matter less


class Tagging(NamedTuple):
    """The commonest tags that some places share and others lack. The rest tell nothing."""

    names: list[str]
    has: Floats  # (place, tag): 1 or 0
    relevance: Floats  # (tag,): how much each is expected to matter, where a cuisine is about 1


def tagging(tags: Sequence[frozenset[str]]) -> Tagging:
    """From each place's tags. One that is on many places is less likely to be a cuisine."""
    counts = Counter(tag for own in tags for tag in own)
    shared = [tag for tag, count in counts.items() if 1 < count < len(tags)]
    names = sorted(shared, key=lambda tag: (-counts[tag], tag))[:MOST_TAGS]
    has = np.array([[tag in own for tag in names] for own in tags], float)
    has = has.reshape(len(tags), len(names))
    share = has.sum(axis=0) / max(len(tags), 1)
    return Tagging(names, has, (1 - share) ** 2 / max(share.sum() / USUAL_TAGS, 1))
