"""The parts that a template is made of, and how each matches a row of tokens.

A pattern gives every position at which a match can end, with one reading for each: the first that
it finds. So the work never multiplies with the number of readings. Most of a language's templates
are never tried on a given text, as it lacks a word that they need.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from bot.core.reading.tokens import keys

# These stand in a pattern's `first`, as does a space and a supplied list's name.
# No token has a space in it.
ANYTHING, NOTHING, DIGITS = " anything", " nothing", " digits"
Tokens = frozenset[str]


class Capture(NamedTuple):
    name: str
    value: Any  # the key of a table's entry, or what a phrase stands for
    start: int
    end: int
    parts: tuple["Capture", ...]


class Reading(NamedTuple):
    captures: tuple[Capture, ...] = ()
    value: Any = None


Ends = dict[int, Reading]
_PLAIN = Reading()


class Scan:
    """One text being matched, and what is known of it so far."""

    def __init__(self, tokens: Sequence[str], lists: Mapping[str, "Phrases"]) -> None:
        self.tokens, self.lists = tokens, lists
        self.words = frozenset(tokens)
        self.marks = [self._marks(token) for token in tokens] + [frozenset([NOTHING])]
        self.all_marks = frozenset().union(*self.marks)
        self.known: dict[tuple[Pattern, int], Ends] = {}
        self.options: dict[tuple[Pattern, Tokens], list[Pattern]] = {}
        self.possible: dict[Pattern, bool] = {}

    def _marks(self, token: str) -> Tokens:
        """All that may stand for a token in a pattern's `first`."""
        starts = (f" {name}" for name, supplied in self.lists.items() if token in supplied.first)
        return frozenset([token, ANYTHING, NOTHING, *starts, *[DIGITS] * token[:1].isdigit()])

    def allows(self, pattern: "Pattern") -> bool:
        """False if the pattern surely matches nowhere in the text."""
        if (possible := self.possible.get(pattern)) is None:
            possible = self.possible[pattern] = pattern.is_possible(self)
        return possible


class Pattern:
    first: Tokens = frozenset([ANYTHING])  # the tokens with which a match can start

    def ends(self, scan: Scan, start: int) -> Ends:
        raise NotImplementedError

    def is_possible(self, scan: Scan) -> bool:
        return not self.first.isdisjoint(scan.all_marks)


class Phrases(Pattern):
    """Fixed spellings, each with what it stands for."""

    def __init__(self, meanings: Mapping[str, Any]) -> None:
        self._readings = {keys(text): Reading((), value) for text, value in meanings.items()}
        self._by_first: dict[str, list[tuple[str, ...]]] = {}
        for spelt in sorted(filter(None, self._readings), key=len, reverse=True):
            self._by_first.setdefault(spelt[0], []).append(spelt)
        self._lengths = {
            first: list(dict.fromkeys(map(len, spelt))) for first, spelt in self._by_first.items()
        }
        self.first = frozenset(self._by_first)

    def ends(self, scan: Scan, start: int) -> Ends:
        found, tokens = {}, scan.tokens
        for length in self._lengths.get(tokens[start], ()) if start < len(tokens) else ():
            spelt = tuple(tokens[start : start + length])
            if len(spelt) == length and spelt in self._readings:
                found[start + length] = self._readings[spelt]
        return found

    def is_possible(self, scan: Scan) -> bool:
        spellings = (spelt for first in self.first & scan.words for spelt in self._by_first[first])
        return any(map(scan.words.issuperset, spellings))


class Wildcard(Pattern):
    """From one to `most` tokens of some kind, the fewest first."""

    def __init__(self, fits: Callable[[str], object], most: int = 1) -> None:
        self._fits, self._most = fits, most

    def ends(self, scan: Scan, start: int) -> Ends:
        fitting = takewhile(self._fits, scan.tokens[start : start + self._most])
        return {end: _PLAIN for end, _token in enumerate(fitting, start + 1)}


class Numeral(Wildcard):
    """One token that starts with a digit."""

    first = frozenset([DIGITS])


class Until(Pattern):
    """From one to `most` tokens, at none of which another pattern matches."""

    def __init__(self, stop: Pattern, most: int) -> None:
        self._stop, self._most = stop, most

    def ends(self, scan: Scan, start: int) -> Ends:
        positions = range(start, min(start + self._most, len(scan.tokens)))
        passed = takewhile(lambda position: not self._stop.ends(scan, position), positions)
        return {position + 1: _PLAIN for position in passed}


class Supplied(Pattern):
    """A list that comes with the text, such as a chat's places."""

    def __init__(self, name: str) -> None:
        self._name, self.first = name, frozenset([f" {name}"])

    def ends(self, scan: Scan, start: int) -> Ends:
        supplied = scan.lists.get(self._name)
        return supplied.ends(scan, start) if supplied else {}


class Row(Pattern):
    """Each part in turn."""

    def __init__(self, parts: Sequence[Pattern]) -> None:
        self._parts, self.first = parts, frozenset([NOTHING])
        self._needed = [part for part in parts if NOTHING not in part.first]
        for part in parts:
            if NOTHING in self.first:
                self.first = (self.first - {NOTHING}) | part.first

    def ends(self, scan: Scan, start: int) -> Ends:
        reached = {start: _PLAIN}
        for part in self._parts:
            if not (reached := _advance(scan, reached, part)):
                break
        return reached

    def is_possible(self, scan: Scan) -> bool:
        return all(map(scan.allows, self._needed))


class Choice(Pattern):
    """Any one option. Where two match as far, the earlier gives the reading."""

    def __init__(self, options: Iterable[Pattern]) -> None:
        self._options = list(options)
        self.first = frozenset().union(*(option.first for option in self._options))

    def ends(self, scan: Scan, start: int) -> Ends:
        if (found := scan.known.get((self, start))) is None:
            found = scan.known[self, start] = {}
            for option in self._worth_trying(scan, scan.marks[start]):
                for end, reading in option.ends(scan, start).items():
                    found.setdefault(end, reading)
        return found

    def is_possible(self, scan: Scan) -> bool:
        return super().is_possible(scan) and any(map(scan.allows, self._options))

    def _worth_trying(self, scan: Scan, marks: Tokens) -> list[Pattern]:
        if (options := scan.options.get((self, marks))) is None:
            starting = (each for each in self._options if not each.first.isdisjoint(marks))
            options = scan.options[self, marks] = list(filter(scan.allows, starting))
        return options


class Repeat(Pattern):
    """A part up to `most` times, or not at all. The longest match comes first."""

    def __init__(self, part: Pattern, most: int) -> None:
        self._part, self._most, self.first = part, most, part.first | {NOTHING}

    def ends(self, scan: Scan, start: int) -> Ends:
        found = latest = {start: _PLAIN}
        if self._part.first.isdisjoint(scan.marks[start]):
            return found
        if (self, start) in scan.known:
            return scan.known[self, start]
        for _time in range(self._most):
            further = _advance(scan, latest, self._part)
            if not (latest := {end: each for end, each in further.items() if end not in found}):
                break
            found = latest | found
        scan.known[self, start] = found
        return found


class Wrapper(Pattern):
    """It matches what another pattern does, and changes the reading."""

    def __init__(self, name: str, pattern: Pattern) -> None:
        self._name, self._pattern, self.first = name, pattern, pattern.first

    def is_possible(self, scan: Scan) -> bool:
        return scan.allows(self._pattern)


class Entry(Wrapper):
    """One entry of a table, which stands for its key."""

    def ends(self, scan: Scan, start: int) -> Ends:
        found = self._pattern.ends(scan, start)
        return {end: Reading(reading.captures, self._name) for end, reading in found.items()}


class Slot(Wrapper):
    """Keeps what its pattern matched, under a name."""

    def ends(self, scan: Scan, start: int) -> Ends:
        return {
            end: Reading((Capture(self._name, value, start, end, parts),))
            for end, (parts, value) in self._pattern.ends(scan, start).items()
        }


def _advance(scan: Scan, reached: Ends, part: Pattern) -> Ends:
    further: Ends = {}
    for middle, before in reached.items():
        if not part.first.isdisjoint(scan.marks[middle]):
            for end, after in part.ends(scan, middle).items():
                if end not in further:
                    further[end] = Reading(before.captures + after.captures) if after[0] else before
    return further
