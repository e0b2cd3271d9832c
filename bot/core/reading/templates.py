r"""Compiles the templates of the language files. The notation is that of Home Assistant's hassil.

    a | b       either; so are two lines       <rule>         what another definition matches
    (a b)       a group                        {rule}         the same, kept under its name
    [a]         optional                       {rule:name}    the same, kept under another name
    a*          up to eight times, or none     \(             the character itself

Spaces only separate words, so they don't matter in a script that has none.
"""

import re
from collections.abc import Iterator
from functools import cache

from bot.core.reading.locales import Definition, definition
from bot.core.reading.patterns import (
    Choice,
    Entry,
    Pattern,
    Phrases,
    Repeat,
    Row,
    Slot,
    Supplied,
    Wildcard,
)

MOST_REPEATS = 8
LONGEST_TEXT = 40  # tokens in a `{text}`
BUILT_IN = {
    "number": Wildcard(re.compile(r"[0-9]+(?:[.,][0-9]+)?").fullmatch),
    "digits": Wildcard(re.compile("[0-9]").match),  # also 12:30, 3/4 and 11-15
    "word": Wildcard(str.isalpha),
    "text": Wildcard(bool, LONGEST_TEXT),
}
SUPPLIED = ("place", "tag", "ingredient")  # lists that come with the text

_PIECE = re.compile(r"[()\[\]|\n*]|<[\w.-]+>|\{[\w.:-]+\}|(?:\\.|[^()\[\]|\n*<{\\])+|.")
_CLOSING = {"(": ")", "[": "]"}
Piece = Pattern | str  # plain words stay text, so that a list of them can share one lookup


@cache
def rule(code: str, name: str) -> Pattern:
    if name in BUILT_IN:
        return BUILT_IN[name]
    return Supplied(name) if name in SUPPLIED else _compiled(code, definition(code, name))


def _compiled(code: str, defined: Definition) -> Pattern:
    if isinstance(defined, dict):
        return Choice(Entry(key, _compiled(code, each)) for key, each in defined.items())
    if isinstance(defined, list):
        return Phrases(dict.fromkeys(defined))
    return _group(code, iter(_PIECE.findall(defined)), "")


def _group(code: str, pieces: Iterator[str], closing: str) -> Pattern:
    """Takes pieces up to the closing bracket."""
    rows: list[list[Piece]] = [[]]
    while (piece := next(pieces, "")) != closing:
        if piece in ("", ")", "]", "<", "{"):
            raise ValueError(f"a template in {code} has an unmatched bracket after {rows[-2:]}")
        if piece in ("|", "\n"):
            rows.append([])
        elif piece == "*":
            rows[-1].append(Repeat(_pattern(rows[-1].pop()), MOST_REPEATS))
        elif piece.strip():
            rows[-1].append(_piece(code, piece, pieces))
    return _either(list(filter(None, rows)))


def _piece(code: str, piece: str, pieces: Iterator[str]) -> Piece:
    if piece in _CLOSING:
        group = _group(code, pieces, _CLOSING[piece])
        return Repeat(group, 1) if piece == "[" else group
    if piece[0] == "<":
        return rule(code, piece[1:-1])
    if piece[0] == "{":
        name, _colon, label = piece[1:-1].partition(":")
        return Slot(label or name, rule(code, name))
    return re.sub(r"\\(.)", r"\1", piece)


def _either(rows: list[list[Piece]]) -> Pattern:
    words = [row[0] for row in rows if len(row) == 1 and isinstance(row[0], str)]
    others = [row for row in rows if len(row) > 1 or not isinstance(row[0], str)]
    options = [Row(list(map(_pattern, row))) if row[1:] else _pattern(row[0]) for row in others]
    if not options:
        return Phrases(dict.fromkeys(words))
    return Choice([Phrases(dict.fromkeys(words)), *options] if words else options)


def _pattern(piece: Piece) -> Pattern:
    return Phrases({piece: None}) if isinstance(piece, str) else piece
