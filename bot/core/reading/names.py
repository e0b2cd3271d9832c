"""When two spellings are one name, and which name a few typed letters mean."""

import difflib
import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bot.core.saying.doubts import ask
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import sentences, shorten, some

T = TypeVar("T")

QUOTES = dict(zip("\"'“„‘「『«＂", "\"'”“’」』»＂", strict=True))
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts that run words together
MOST_OPTIONS = 5
# Control characters, lone surrogates, zero-width spaces and changes of writing direction.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_PUNCTUATION = str.maketrans("‘’“”‐–—−〜~、", "''\"\"------,")
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": "and"}
    | {chr(kana): chr(kana - 0x60) for kana in range(ord("ァ"), ord("ヶ") + 1)}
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
        text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    folded = unicodedata.normalize("NFD", plain(tidy(name))).translate(_LETTERS)
    folded = unicodedata.normalize("NFC", folded)
    return tuple(filter(None, _BETWEEN_WORDS.split(folded.replace("'", "")))) or (folded,)


def key(name: str) -> str:
    """The same for all spellings of a name, whatever their accents, kana, spaces and stops."""
    return "".join(_words(name))


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def first_word(text: str) -> tuple[str, str]:
    """The first word made plain, and the rest as typed."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return plain(word), rest.strip()


def same(typed: str, names: Iterable[str]) -> list[str]:
    """The names that were typed in full."""
    wanted = key(typed)
    found = [name for name in names if wanted and key(name) == wanted]
    return [name for name in found if plain(name) == plain(tidy(typed))] or found


def has_words(name: str, part: str) -> bool:
    """Whether a part is one or more whole words of a name."""
    return f" {' '.join(_words(part))} " in f" {' '.join(_words(name))} "


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The name that was typed in full, or else those in which a word starts like this."""
    wanted = key(typed)
    found = [name for name in names if wanted and wanted in key(name)]
    if re.match(f"[{UNSPACED}]", wanted):
        return same(typed, found) or found
    return same(typed, found) or [name for name in found if _starts_a_word(wanted, _words(name))]


def _starts_a_word(wanted: str, words: tuple[str, ...]) -> bool:
    return any("".join(words[i:]).startswith(wanted) for i in range(len(words)))


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str:
    """The name of which this is a near miss, whole or in one of its words; or nothing."""
    spellings = {part: name for name in names for part in (*_words(name), key(name))}
    near = difflib.get_close_matches(key(typed), spellings, n=1, cutoff=cutoff)
    return spellings[near[0]] if near else ""


def resembling(typed: str, names: Iterable[str]) -> list[str]:
    """The names that might be meant: those that hold it or are in it, or else a near miss."""
    names, wanted = list(names), key(typed)
    found = [name for name in names if wanted in key(name) or _is_in(name, typed)]
    return found[:MOST_OPTIONS] or list(filter(None, [nearest(typed, names, 0.75)]))


def _is_in(name: str, typed: str) -> bool:
    return key(name) in key(typed) and (not name.isascii() or has_words(typed, name))


def suggest(typed: str, names: Iterable[str]) -> str:
    near = nearest(typed, names)
    return _("Did you mean {name}?", name=near) if near else ""


class Kind(NamedTuple):
    """What to say when no name of this kind was typed, and when an unknown one was."""

    missing: str
    unknown: str


PLACE = Kind(N_("Which place?"), N_("I know no place called “{name}”."))
TAG = Kind(N_("Which tag?"), N_("It has no tag called “{name}”."))
RECIPE = Kind(N_("Which recipe?"), N_("I know no recipe called “{name}”."))
INGREDIENT = Kind(N_("Which ingredient?"), N_("I know no ingredient called “{name}”."))


def find(typed: str, things: Mapping[str, T], kind: Kind) -> T:
    found, shown = matches(typed, things), shorten(tidy(typed))
    if len(found) == 1 or tidy(typed) in found:
        return things[found[0] if len(found) == 1 else tidy(typed)]
    if not shown:
        return find(ask(_(kind.missing)), things, kind)
    if found:
        names = some(found, MOST_OPTIONS)
        question = _("“{name}” could be {names}. Which one?", name=shown, names=names)
        return find(ask(question, found[:MOST_OPTIONS]), things, kind)
    if near := resembling(typed, things):
        hint = _("Did you mean {name}?", name=some(near))
        return find(ask(sentences(_(kind.unknown, name=shown), hint), near), things, kind)
    raise Refusal(_(kind.unknown, name=shown))
