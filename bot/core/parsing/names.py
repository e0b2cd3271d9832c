"""When two spellings are one name, and which name a few typed letters mean."""

import difflib
import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bot.core.language import N_, _
from bot.core.messages import Refusal
from bot.core.wording import sentences, shorten, some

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


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str:
    """The name of which this is a near miss, whole or in one of its words; or nothing."""
    spellings = {key(part): name for name in names for part in (*re.split("[ /]", name), name)}
    near = difflib.get_close_matches(key(typed), spellings, n=1, cutoff=cutoff)
    return spellings[near[0]] if near else ""


def suggest(typed: str, names: Iterable[str], cutoff: float = 0.7) -> str:
    near = nearest(typed, names, cutoff)
    return _("Did you mean {name}?", name=near) if near else ""


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The name that was typed in full, or else those that contain what was typed."""
    wanted = key(typed)
    found = [name for name in names if wanted and wanted in key(name)]
    return [name for name in found if key(name) == wanted] or found


class Kind(NamedTuple):
    """What to say when no name of this kind was typed, and when an unknown one was."""

    missing: str
    unknown: str


PLACE = Kind(
    N_("Which place? Put its name after the command."), N_("I know no place called “{name}”.")
)
TAG = Kind(N_("Which tag? Put it after the place."), N_("It has no tag called “{name}”."))
RECIPE = Kind(
    N_("Which recipe? Put its name after the command."), N_("I know no recipe called “{name}”.")
)
INGREDIENT = Kind(N_("Which ingredient?"), N_("I know no ingredient called “{name}”."))


def find(typed: str, things: Mapping[str, T], kind: Kind) -> T:
    found, shown = matches(typed, things), shorten(tidy(typed))
    if len(found) == 1:
        return things[found[0]]
    if not shown:
        raise Refusal(_(kind.missing))
    if found:
        raise Refusal(_("“{name}” could be {names}. Which one?", name=shown, names=some(found, 5)))
    raise Refusal(sentences(_(kind.unknown, name=shown), suggest(typed, things)))
