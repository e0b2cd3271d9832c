"""When two spellings are one name, and which name a few typed letters mean."""

import difflib
import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from bot.core.messages import Refusal
from bot.core.wording import shorten, some

T = TypeVar("T")

QUOTES = {
    '"': '"',
    "'": "'",
    "“": "”",
    "„": "“",
    "‘": "’",
    "「": "」",
    "『": "』",
    "«": "»",
    "＂": "＂",
}
# Control characters, lone surrogates, zero-width spaces and changes of writing direction.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_PUNCTUATION = str.maketrans("‘’“”‐–—−〜~、", "''\"\"------,")


def tidy(name: str) -> str:
    """A name as it is shown: as typed, less stray spaces and surrounding quotes."""
    name = " ".join(_UNSEEN.sub("", " ".join(name.split())).split())
    while len(name) > 1 and QUOTES.get(name[0]) == name[-1] and name[-1] not in name[1:-1]:
        name = name[1:-1].strip()
    return unicodedata.normalize("NFC", name)


def plain(text: str) -> str:
    """Text without differences of case, width or typography."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_PUNCTUATION)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return plain(tidy(name)).replace(" ", "")


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def first_word(text: str) -> tuple[str, str]:
    """The first word made plain, and the rest as typed."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return plain(word), rest.strip()


def suggest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str:
    """A "did you mean" for a near miss of a whole name or of one of its words, or nothing."""
    spellings = {key(part): name for name in names for part in (*re.split("[ /]", name), name)}
    near = difflib.get_close_matches(key(typed), spellings, n=1, cutoff=cutoff)
    return f" Did you mean {spellings[near[0]]}?" if near else ""


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The name that was typed in full, or else those that contain what was typed."""
    wanted = key(typed)
    found = [name for name in names if wanted and wanted in key(name)]
    return [name for name in found if key(name) == wanted] or found


def find(typed: str, things: Mapping[str, T], noun: str) -> T:
    found, shown = matches(typed, things), shorten(tidy(typed))
    if len(found) == 1:
        return things[found[0]]
    if not shown:
        raise Refusal(f"Which {noun}? Put its name after the command.")
    if found:
        raise Refusal(f"“{shown}” could be {some(found, 5)}. Which one?")
    raise Refusal(f"I know no {noun} called “{shown}”.{suggest(typed, things)}")
