"""What commands share: cutting text into parts, so that every word ends up in one of them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from bot.core.reading.locales import Words, definition
from bot.core.reading.names import UNSPACED, plain
from bot.core.reading.outcomes import Options
from bot.core.reading.sentences import Match
from bot.core.saying.language import LANGUAGES

T = TypeVar("T")

NOTHING = Words("none")
NOT = Words("not_before")
NOT_AFTER = Words("not_after")
AND = Words("and")
POLITE = Words("please")
ME = Words("command.me")
ARROW = re.compile("[-－=—][>＞]|→")
COMMAS = ",，、;；"
LONGEST_PART = 30  # words; no name or WHEN has more
_GAP = re.compile(rf"[\s{COMMAS}]+")


def words(text: str) -> list[str]:
    return list(filter(None, _GAP.split(plain(text))))


def cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each start of the text that ends a word, shortest first, with the rest and its comma."""
    text = text.strip()
    for gap in _GAP.finditer(text):
        yield text[: gap.start()], text[gap.start() :].lstrip()
    yield text, ""


def first_cuts(text: str) -> Iterator[tuple[str, str]]:
    """The cuts whose start is short enough to be one part."""
    return islice(cuts(text), LONGEST_PART)


def parts(text: str) -> list[str]:
    """What stands between its commas."""
    return list(filter(None, map(str.strip, re.split(f"[{COMMAS}]", text))))


def items(text: str) -> list[str]:
    """What stands between its commas and each `and`, even if that is nothing."""
    return [trim(part) for part in re.split(f"[{COMMAS}]| {any_of(AND)} ", text)]


def trim(text: str) -> str:
    return text.strip().strip(COMMAS).strip()


def peel(text: str, read: Callable[[str], T | None], *, start: bool = True) -> tuple[str, T | None]:
    """Take the longest end that can be read, or else the longest `start`, but never all."""
    inner = [(head, trim(tail)) for head, tail in cuts(text) if trim(tail)]
    for head, tail in inner[-LONGEST_PART:]:
        if (value := read(tail)) is not None:
            return head, value
    for head, tail in reversed(inner[:LONGEST_PART]) if start else ():
        if (value := read(head)) is not None:
            return tail, value
    return text, None


def without_please(text: str) -> str:
    *earlier, (whole, _nothing) = cuts(text)
    head, last = earlier[-1] if earlier else ("", whole)
    return head if plain(trim(last)).rstrip("!.") in POLITE else text


def any_of(spellings: Iterable[str]) -> str:
    """As part of a regular expression."""
    return f"(?:{'|'.join(map(re.escape, spellings))})"


def is_unspaced(word: str) -> bool:
    """Whether its script runs words together."""
    return bool(re.search(f"[{UNSPACED}]", word))


def entries(table: str, codes: Iterable[str] = LANGUAGES) -> Iterator[tuple[str, str]]:
    """Each key of a table of lists with each of its spellings, in those languages."""
    for code in codes:
        if isinstance(lists := definition(code, table), dict):
            yield from ((key, spelling) for key in lists for spelling in lists[key])


def number(slot: Match | None, default: int = 0) -> int:
    """What a slot holds, as digits or as the key of a table's entry."""
    return int(slot.value or slot.text) if slot else default


def one_of(readings: Iterable[T], text: str) -> T | Options[T] | None:
    distinct = tuple(dict.fromkeys(readings))
    return Options(distinct, text) if distinct[1:] else next(iter(distinct), None)
