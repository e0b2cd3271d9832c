"""Finds the spelling that is most like a typed one, without comparing it with them all."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

import numpy as np

MOST_COMPARED = 25  # spellings that are compared in full with a typed one


class Spellings:
    """Likeness is difflib's ratio. The letters that two spellings share set a ceiling on it."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self._spellings = np.array(sorted(spellings, reverse=True), dtype=str)
        self._lengths = np.strings.str_len(self._spellings)

    def closest(self, typed: str, cutoff: float) -> str | None:
        """Of two that are as close, the later in the alphabet."""
        matcher, best = SequenceMatcher(b=typed), (cutoff, "")
        found = None
        for ceiling, spelling in self._likeliest(typed, cutoff):
            if (ceiling, spelling) < best:
                break
            matcher.set_seq1(spelling)
            if (likeness := (matcher.ratio(), spelling)) >= best:
                best, found = likeness, spelling
        return found

    def _likeliest(self, typed: str, cutoff: float) -> Iterable[tuple[float, str]]:
        """The spellings with the highest ceilings, highest first."""
        totals = np.maximum(self._lengths + len(typed), 1)
        long_enough = 2 * np.minimum(self._lengths, len(typed)) / totals >= cutoff
        spellings = self._spellings[long_enough]
        if not spellings.size:
            return ()
        shared = np.zeros(len(spellings))
        for letter, count in Counter(typed).items():
            shared += np.minimum(np.strings.count(spellings, letter), count)
        ceilings = 2 * shared / totals[long_enough]
        order = np.argsort(-ceilings, kind="stable")[:MOST_COMPARED]
        return zip(ceilings[order].tolist(), spellings[order].tolist(), strict=True)
