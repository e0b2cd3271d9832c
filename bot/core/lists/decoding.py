"""Turns a file's bytes into text."""

import re
from contextlib import suppress

from bot.core import limits
from bot.core.lists.guesses import guess
from bot.core.saying.language import _

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# Those that Excel and Notepad write. A short list has too few letters to be sure of one.
LEGACY = ("Windows-1252", "Windows-1250", "Windows-1251", "CP932", "CP949", "GB18030", "Big5")
_SAMPLE = re.compile(r"[A-Za-z]{0,4}[^\0-\x7f][^\s,;\"]{0,7}")


def decode(data: bytes) -> str | None:
    """None if it is no text."""
    import chardet

    found = chardet.detect(data, include_encodings=UNICODE + LEGACY, max_bytes=limits.FILE)
    if (likeliest := found["encoding"]) is None:
        return None
    if likeliest.lower() in UNICODE:
        return _decoded(data, likeliest)
    labels: dict[str, str] = {}  # by text, as several encodings may give the same
    for encoding in (likeliest, *LEGACY):
        if (text := _decoded(data, encoding)) and (sample := _SAMPLE.search(text)):
            labels.setdefault(text, f"{sample[0]} ({encoding})")
    return guess(_("Encoding"), {label: text for text, label in labels.items()}) if labels else None


def _decoded(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode(encoding, "surrogatepass")  # `read_list` names their row
    return None
