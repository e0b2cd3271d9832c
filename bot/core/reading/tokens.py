"""Cuts text into the units that templates match: words, numbers and single characters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.core.reading.names import UNSPACED, fold_letters

_SINGLE = f"{UNSPACED}\uff66-\uff9d"
_LETTERS = rf"(?:(?![{_SINGLE}])[^\W\d_]|[\u0300-\u036f])+"
_TOKEN = re.compile(
    r"\d+(?:[.,:/\-．：／－]\d+)*"  # a number, a time, a date, a fraction or a range
    rf"|[{_SINGLE}][\u3099\u309a\uff9e\uff9f]?"
    rf"|{_LETTERS}(?:['’]{_LETTERS})*"
    "|[^\\s\u200b-\u200f\ufe0f\U0001f3fb-\U0001f3ff]"  # less joiners and skin tones
)


class Token(NamedTuple):
    key: str  # the same for all ways to write it
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    return [Token(_key(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


def keys(text: str) -> tuple[str, ...]:
    return tuple(map(_key, _TOKEN.findall(text)))


def around(text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """The text before, between and after these spans."""
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), None]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


@lru_cache(maxsize=16_384)
def _key(token: str) -> str:
    """Without case, accents, apostrophes or letters that are drawn out for effect."""
    key = fold_letters(token)
    if not key[:1].isalpha():
        return key
    key = re.sub(r"(.)\1{2,}$", r"\1", key.replace("'", ""))
    return re.sub(r"(.)\1{2,}", r"\1\1", key)
