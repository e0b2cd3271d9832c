"""Regular expressions over the language files' words, for text of many thousands of lines."""

import re
from functools import cache

from bot.core.reading.locales import definition
from bot.core.saying.language import LANGUAGES

_SLOT = re.compile(r"<(\w+)>")
_LETTER = "[a-zà-ɏа-я]"  # of the scripts that put spaces between words


@cache
def pattern(source: str) -> re.Pattern[str]:
    """`<street>` is any word of `list_street`. Words are whole, unless their name is an ending."""
    return re.compile(_SLOT.sub(lambda slot: _any_of(slot[1]), source), re.IGNORECASE)


def _any_of(name: str) -> str:
    words = {word for code in LANGUAGES for word in definition(code, f"list_{name}")}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    spaced = [re.escape(word) for word in longest_first if re.match(_LETTER, word)]
    unspaced = [re.escape(word) for word in longest_first if not re.match(_LETTER, word)]
    start = "" if name.endswith("_ending") else f"(?<!{_LETTER})"
    whole = [f"{start}(?:{'|'.join(spaced)})(?!{_LETTER})"] if spaced else []
    return f"(?:{'|'.join(whole + unspaced) or '(?!)'})"
