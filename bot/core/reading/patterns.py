"""The parts that a template is made of, and how each matches a row of tokens.

A pattern gives every position at which a match can end, with one reading for each: the first that
it finds. So the work never multiplies with the number of readings.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.core.reading.tokens import keys

# In a pattern's `first`. No token has a space in it.
ANYTHING, NOTHING = " anything", " nothing"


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


@dataclass
class Scan:
    """One text being matched, and what is known of it so far."""

    tokens: Sequence[str]
    lists: Mapping[str, "Pattern"]
    known: dict[tuple["Pattern", int], Ends] = field(default_factory=dict)

    def at(self, position: int) -> str:
        return self.tokens[position] if position < len(self.tokens) else ""


class Pattern:
    first: frozenset[str] = frozenset([ANYTHING])  # the tokens with which a match can start

    def ends(self, scan: Scan, start: int) -> Ends:
        raise NotImplementedError

    def can_start(self, token: str) -> bool:
        return token in self.first or ANYTHING in self.first or NOTHING in self.first


class Phrases(Pattern):
    """Fixed spellings, each with what it stands for."""

    def __init__(self, meanings: Mapping[str, Any]) -> None:
        self._readings = {keys(text): Reading((), value) for text, value in meanings.items()}
        self._starts = {spelt[:n] for spelt in self._readings for n in range(1, len(spelt) + 1)}
        self.first = frozenset(spelt[0] for spelt in self._readings if spelt)

    def ends(self, scan: Scan, start: int) -> Ends:
        found = []
        for end in range(start + 1, len(scan.tokens) + 1):
            if (spelt := tuple(scan.tokens[start:end])) not in self._starts:
                break
            if spelt in self._readings:
                found.append((end, self._readings[spelt]))
        return dict(reversed(found))


class Wildcard(Pattern):
    """From one to `most` tokens of some kind, the fewest first."""

    def __init__(self, fits: Callable[[str], object], most: int = 1) -> None:
        self._fits, self._most = fits, most

    def ends(self, scan: Scan, start: int) -> Ends:
        found = {}
        for end, token in enumerate(scan.tokens[start : start + self._most], start + 1):
            if not self._fits(token):
                break
            found[end] = _PLAIN
        return found


class Supplied(Pattern):
    """A list that comes with the text, such as a chat's places."""

    def __init__(self, name: str) -> None:
        self._name = name

    def ends(self, scan: Scan, start: int) -> Ends:
        supplied = scan.lists.get(self._name)
        return supplied.ends(scan, start) if supplied else {}


class Row(Pattern):
    """Each part in turn."""

    def __init__(self, parts: Sequence[Pattern]) -> None:
        self._parts, self.first = parts, frozenset([NOTHING])
        for part in parts:
            if NOTHING in self.first:
                self.first = (self.first - {NOTHING}) | part.first

    def ends(self, scan: Scan, start: int) -> Ends:
        reached = {start: _PLAIN}
        for part in self._parts:
            if not (reached := _advance(scan, reached, part)):
                break
        return reached


class Choice(Pattern):
    """Any one option. Where two match as far, the earlier gives the reading."""

    def __init__(self, options: Iterable[Pattern]) -> None:
        self._options = list(options)
        self.first = frozenset().union(*(option.first for option in self._options))
        self._by_token: dict[str, list[Pattern]] = {}

    def ends(self, scan: Scan, start: int) -> Ends:
        if (found := scan.known.get((self, start))) is None:
            found = scan.known[self, start] = {}
            for option in self._starting_with(scan.at(start)):
                for end, reading in option.ends(scan, start).items():
                    found.setdefault(end, reading)
        return found

    def _starting_with(self, token: str) -> list[Pattern]:
        token = token if token in self.first else ""
        if token not in self._by_token:
            self._by_token[token] = [each for each in self._options if each.can_start(token)]
        return self._by_token[token]


class Repeat(Pattern):
    """A part up to `most` times, or not at all. The longest match comes first."""

    def __init__(self, part: Pattern, most: int) -> None:
        self._part, self._most, self.first = part, most, part.first | {NOTHING}

    def ends(self, scan: Scan, start: int) -> Ends:
        found = latest = {start: _PLAIN}
        for _time in range(self._most):
            further = _advance(scan, latest, self._part)
            if not (latest := {end: each for end, each in further.items() if end not in found}):
                break
            found = latest | found
        return found


class Entry(Pattern):
    """One entry of a table, which stands for its key."""

    def __init__(self, key: str, pattern: Pattern) -> None:
        self._key, self._pattern, self.first = key, pattern, pattern.first

    def ends(self, scan: Scan, start: int) -> Ends:
        found = self._pattern.ends(scan, start)
        return {end: Reading(reading.captures, self._key) for end, reading in found.items()}


class Slot(Pattern):
    """Keeps what its pattern matched, under a name."""

    def __init__(self, name: str, pattern: Pattern) -> None:
        self._name, self._pattern, self.first = name, pattern, pattern.first

    def ends(self, scan: Scan, start: int) -> Ends:
        return {
            end: Reading((Capture(self._name, value, start, end, parts),))
            for end, (parts, value) in self._pattern.ends(scan, start).items()
        }


def _advance(scan: Scan, reached: Ends, part: Pattern) -> Ends:
    further: Ends = {}
    for middle, before in reached.items():
        if part.can_start(scan.at(middle)):
            for end, after in part.ends(scan, middle).items():
                if end not in further:
                    further[end] = Reading(before.captures + after.captures) if after[0] else before
    return further
