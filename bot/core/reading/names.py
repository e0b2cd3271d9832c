"""When two spellings are one name, and which name a few typed letters mean."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.core.reading.locales import Words
from bot.core.reading.similarity import Spellings

QUOTES = dict(zip("\"'“„‘「『«＂", "\"'”“’」』»＂", strict=True))
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts that run words together
MOST_OPTIONS = 5
# Control characters, lone surrogates, zero-width spaces and changes of writing direction.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_PUNCTUATION = dict(zip("‘’“”‐–—−〜~、", "''\"\"------,", strict=True))
# The two ligatures that stand for several words. NFKC would spell them out, at up to 18 letters.
_PHRASE = re.compile("([\ufdfa\ufdfb]+)")
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": str(Words("and"))}
    | {chr(kana): chr(kana - 0x60) for kana in range(0x30A1, 0x30F7)}  # katakana, as hiragana
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # accents
)
_BETWEEN_WORDS = re.compile(r"[\s\-_/,.・·!()]+")


def tidy(name: str) -> str:
    """A name as it is shown: as typed, less stray spaces and surrounding quotes."""
    name = " ".join(_UNSEEN.sub("", " ".join(name.split())).split())
    while is_quoted(name):
        name = name[1:-1].strip()
    return unicodedata.normalize("NFC", name)


def is_quoted(text: str) -> bool:
    return len(text) > 1 and QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]


def plain(text: str) -> str:
    """Text without differences of case, width or typography."""
    if not text.isascii() or "~" in text:
        parts = _PHRASE.split(text)
        parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
        text = "".join(parts)
        for mark, usual in _PUNCTUATION.items():
            text = text.replace(mark, usual)
    return " ".join(text.casefold().split())


def fold_letters(text: str) -> str:
    """Plain text, without accents, and in one kind of kana."""
    bare = unicodedata.normalize("NFD", plain(text)).translate(_LETTERS)
    return unicodedata.normalize("NFC", bare)


class _Folded(NamedTuple):
    words: tuple[str, ...]
    joined: str
    spaced: str  # with a space on both sides of each word


@lru_cache(maxsize=4096)
def _fold(name: str) -> _Folded:
    folded = fold_letters(tidy(name))
    words = tuple(filter(None, _BETWEEN_WORDS.split(folded.replace("'", "")))) or (folded,)
    return _Folded(words, "".join(words), f" {' '.join(words)} ")


def key(name: str) -> str:
    """The same for all spellings of a name, whatever their accents, kana, spaces and stops."""
    return _fold(name).joined


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def first_word(text: str) -> tuple[str, str]:
    """The first word made plain, and the rest as typed."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return plain(word), rest.strip()


class Index:
    """Some names, each folded once however often they are searched."""

    def __init__(self, names: Iterable[str]) -> None:
        self._folded = {name: _fold(name) for name in names}
        self._by_key: dict[str, list[str]] = {}
        for name, folded in self._folded.items():
            self._by_key.setdefault(folded.joined, []).append(name)

    def same(self, typed: str) -> list[str]:
        found = self._by_key.get(key(typed), []) if key(typed) else []
        exact = [name for name in found if plain(name) == plain(tidy(typed))] if found[1:] else []
        return exact or list(found)

    def matches(self, typed: str) -> list[str]:
        wanted = key(typed)
        if (found := self.same(typed)) or not wanted:
            return found
        if not re.match(f"[{UNSPACED}]", wanted):
            wanted = f"\n{wanted}"
        return [name for name, endings in self._endings.items() if wanted in endings]

    def nearest(self, typed: str, cutoff: float) -> str:
        near = self._spellings.closest(key(typed), cutoff)
        return "" if near is None else self._by_spelling[near]

    def holds(self, typed: str) -> bool:
        """Whether any name has these letters in a row. If not, no longer text matches one."""
        return _letters(key(typed)) in self._all_letters

    @cached_property
    def _endings(self) -> dict[str, str]:
        """Each name's key from each of its words on, after a line break."""
        return {
            name: "".join("\n" + "".join(folded.words[n:]) for n in range(len(folded.words)))
            for name, folded in self._folded.items()
        }

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {part: name for name, f in self._folded.items() for part in (*f.words, f.joined)}

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._by_spelling)

    @cached_property
    def _all_letters(self) -> str:
        return "\n".join(map(_letters, self._by_key))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


_index = lru_cache(maxsize=8)(Index)


def index(names: Iterable[str]) -> Index:
    return _index(tuple(names))


def same(typed: str, names: Iterable[str]) -> list[str]:
    """The names that were typed in full."""
    return index(names).same(typed)


def has_words(name: str, part: str) -> bool:
    """Whether a part is one or more whole words of a name."""
    return _fold(part).spaced in _fold(name).spaced


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The name that was typed in full, or else those in which a word starts like this."""
    return index(names).matches(typed)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str:
    """The name of which this is a near miss, whole or in one of its words; or nothing."""
    return index(names).nearest(typed, cutoff)


def resembling(typed: str, names: Iterable[str]) -> list[str]:
    """The names that might be meant: those that hold it or are in it, or else a near miss."""
    names, wanted = list(names), key(typed)
    found = [name for name in names if wanted in key(name) or _is_in(name, typed)]
    return found[:MOST_OPTIONS] or list(filter(None, [nearest(typed, names, 0.75)]))


def _is_in(name: str, typed: str) -> bool:
    return key(name) in key(typed) and (not name.isascii() or has_words(typed, name))
