"""Cuts a message into clauses, and each clause into the phrases that the language files know."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.core.reading.names import UNSPACED
from bot.core.reading.patterns import Phrases
from bot.core.reading.sentences import UNKNOWN, Match, Sentence

_WORDLIKE = re.compile(r"[^\W_]|[%％$€£¥#]")
_PAUSE = re.compile(rf"[{UNSPACED}]\s+[{UNSPACED}]")  # a space, in a script that needs none


@dataclass(frozen=True)
class Clause:
    """A phrase's kind is the name of the rule that matched it."""

    phrases: tuple[Match, ...]
    asks: bool = False  # a question mark ends it

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def has_only(self, *kinds: str) -> bool:
        return self._kinds.issubset(kinds)

    def of(self, *kinds: str) -> list[Match]:
        return [phrase for phrase in self.phrases if phrase.name in kinds]

    def letters(self, *kinds: str) -> int:
        """How much of it these make up. A character of an unspaced script counts as three."""
        return sum(len(phrase.text.encode()) for phrase in self.of(*kinds))

    @property
    def is_whole(self) -> bool:
        return not self.has(UNKNOWN)

    @cached_property
    def _kinds(self) -> frozenset[str]:
        return frozenset(phrase.name for phrase in self.phrases)


def read_clauses(text: str, kinds: Sequence[str], **lists: Phrases) -> list[Clause]:
    """Where two kinds match the same words, the earlier is meant."""
    text = text.replace("\n", ";")
    return list(_clauses(text, Sentence(text, **lists).tile(*kinds)))


def joined(clauses: Sequence[Clause]) -> Clause:
    phrases = tuple(phrase for clause in clauses for phrase in clause.phrases)
    return Clause(phrases, any(clause.asks for clause in clauses))


def _clauses(text: str, phrases: Sequence[Match]) -> Iterator[Clause]:
    """Any symbol that is no phrase ends a clause, an emoji too."""
    current: list[Match] = []
    for phrase in phrases:
        is_stop = phrase.name == UNKNOWN and not _WORDLIKE.match(phrase.text)
        paused = current and _PAUSE.fullmatch(text, current[-1].end - 1, phrase.start + 1)
        if current and (is_stop or paused):
            yield Clause(tuple(current), asks=is_stop and _is_asked(text, phrase.start))
            current = []
        if not is_stop:
            current.append(phrase)
    if current:
        yield Clause(tuple(current))


def _is_asked(text: str, stop: int) -> bool:
    return bool(re.match(r"\W{0,4}[?？]", text[stop : stop + 5]))
