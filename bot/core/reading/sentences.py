"""Matches what someone typed against the rules of the language files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from bot.core.reading.locales import Words, languages
from bot.core.reading.patterns import Capture, Choice, Phrases, Scan, Slot
from bot.core.reading.templates import rule
from bot.core.reading.tokens import around, tokenise

UNKNOWN = ""  # the name of a token that no rule matches
ENDINGS = Words("name_endings")


@dataclass(frozen=True)
class Match:
    """What a rule, or one of its slots, matched."""

    name: str
    value: Any  # the key of a table's entry, or what a supplied phrase stands for
    text: str  # as it was typed
    start: int  # in characters
    end: int
    parts: tuple["Match", ...]  # its slots

    def get(self, name: str) -> "Match | None":
        return next(iter(self.all(name)), None)

    def all(self, name: str) -> list["Match"]:
        return [part for part in self.parts if part.name == name]


def as_names(meanings: Mapping[str, Any]) -> Phrases:
    """A list to supply, whose spellings may also take an ending, as in `the lemon's too strong`."""
    ended = {typed + end: value for typed, value in meanings.items() for end in ENDINGS}
    return Phrases({**ended, **meanings})


class Sentence:
    """A text to match. `lists` fill the slots that no file can, such as `{place}`."""

    def __init__(self, text: str, **lists: Phrases) -> None:
        self.text, self._tokens = text, tokenise(text)
        self._languages = tuple(languages())
        self._scan = Scan([token.key for token in self._tokens], lists)

    def whole(self, name: str) -> Match | None:
        """The rule's match, if it accounts for every word."""
        end = len(self._tokens)
        found = self._captures(name, 0) if end else ()
        return next((self._match(each) for each in found if each.end == end), None)

    def opening(self, name: str) -> Match | None:
        """Its longest match at the start."""
        longest = self._longest(name, 0)
        return longest and self._match(longest)

    def find(self, name: str) -> Iterator[Match]:
        """Its matches among other words, from the left, each as long as it can be."""
        start = 0
        while start < len(self._tokens):
            if longest := self._longest(name, start):
                yield self._match(longest)
            start = longest.end if longest else start + 1

    def holds(self, name: str) -> bool:
        return any(self.find(name))

    def without(self, name: str) -> str:
        """The text with a space in place of each match."""
        return " ".join(around(self.text, [(each.start, each.end) for each in self.find(name)]))

    def tile(self, *names: str) -> list[Match]:
        """Cover the text with matches: as much of it as can be, and with as few.

        As in a template, `rule:name` gives a rule's matches another name.
        """
        pattern, size = _any_of(names, self._languages), len(self._tokens)
        # For the tokens from each position on: the unknown ones and the matches, and the first.
        costs, firsts = {size: (0, 0)}, dict[int, Capture]()
        for start in reversed(range(size)):
            unknown, count = costs[start + 1]
            costs[start] = unknown + 1, count + 1
            firsts[start] = Capture(UNKNOWN, None, start, start + 1, ())
            for end, reading in pattern.ends(self._scan, start).items():
                if end > start and (cost := (costs[end][0], costs[end][1] + 1)) < costs[start]:
                    costs[start], firsts[start] = cost, reading.captures[0]
        tiles, start = [], 0
        while start < size:
            tiles.append(self._match(firsts[start]))
            start = firsts[start].end
        return tiles

    def _longest(self, name: str, start: int) -> Capture | None:
        found = (each for each in self._captures(name, start) if each.end > start)
        return max(found, key=lambda each: each.end, default=None)

    def _captures(self, name: str, start: int) -> list[Capture]:
        ends = _any_of((name,), self._languages).ends(self._scan, start)
        return [reading.captures[0] for reading in ends.values()]

    def _match(self, capture: Capture) -> Match:
        tokens = self._tokens[capture.start : capture.end]
        start, end = (tokens[0].start, tokens[-1].end) if tokens else (0, 0)
        parts = tuple(map(self._match, capture.parts))
        return Match(capture.name, capture.value, self.text[start:end], start, end, parts)


@cache
def _any_of(names: tuple[str, ...], codes: tuple[str, ...]) -> Choice:
    named = [(name.partition(":")[0], name.rpartition(":")[2]) for name in names]
    return Choice(Slot(label, rule(code, name)) for name, label in named for code in codes)
