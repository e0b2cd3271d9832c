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
    Numeral,
    Pattern,
    Phrases,
    Repeat,
    Row,
    Slot,
    Supplied,
    Until,
    Wildcard,
)

MOST_REPEATS = 8
LONGEST_TEXT = 40  # tokens in a `{text}`
_DAY = "(?:0?[1-9]|[12][0-9]|3[01])"
_DATE = rf"(?:[0-9]{{4}}[-/.])?{_DAY}[-/.]{_DAY}(?:[-/.](?:[0-9]{{2}}){{1,2}})?"
BUILT_IN = {
    "day_number": Numeral(re.compile(_DAY).fullmatch),
    "day_numbers": Numeral(re.compile(f"{_DAY}-{_DAY}").fullmatch),
    "day_count": Numeral(re.compile("[0-9]{1,3}").fullmatch),
    "year_number": Numeral(re.compile("[0-9]{4}").fullmatch),
    "numeric_date": Numeral(re.compile(_DATE).fullmatch),
    "numeric_dates": Numeral(re.compile(f"{_DATE}-{_DATE}").fullmatch),
    "clock_digits": Numeral(re.compile("[0-9]{1,2}[:.][0-9]{2}").fullmatch),
    "number": Numeral(re.compile(r"[0-9]+(?:[.,][0-9]+)?").fullmatch),
    "fraction": Numeral(re.compile(r"[0-9]+(?:[.,][0-9]+)?/[0-9]+").fullmatch),
    "digits": Numeral(re.compile("[0-9]").match),  # also 12:30, 3/4 and 11-15
    "word": Wildcard(str.isalpha),
    "text": Wildcard(bool, LONGEST_TEXT),
}
# Lists that come with the text.
SUPPLIED = (
    "place", "own_place", "tag", "known_tag", "ingredient", "clipped_weekday", "clipped_month",
)  # fmt: skip

_PIECE = re.compile(r"[()\[\]|\n*]|<[\w.-]+>|\{[\w.:-]+\}|(?:\\.|[^()\[\]|\n*<{\\])+|.")
_CLOSING = {"(": ")", "[": "]"}
Piece = Pattern | str  # plain words stay text, so that a list of them can share one lookup
_repeat = cache(Repeat)  # templates that share a part also share its matches


@cache
def rule(code: str, name: str) -> Pattern:
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name == "name":  # a new place's
        return Until(rule(code, "not_in_a_name"), LONGEST_TEXT)
    return Supplied(name) if name in SUPPLIED else compiled(code, definition(code, name))


def compiled(code: str, defined: Definition) -> Pattern:
    if isinstance(defined, dict):
        return Choice(Entry(key, compiled(code, each)) for key, each in defined.items())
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
            rows[-1].append(_repeat(_pattern(rows[-1].pop()), MOST_REPEATS))
        elif piece.strip():
            rows[-1].append(_piece(code, piece, pieces))
    return _either(list(filter(None, rows)))


def _piece(code: str, piece: str, pieces: Iterator[str]) -> Piece:
    if piece in _CLOSING:
        group = _group(code, pieces, _CLOSING[piece])
        return _repeat(group, 1) if piece == "[" else group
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
        return _phrases(tuple(words))
    if not words and len(options) == 1 and isinstance(options[0], Choice | Phrases):
        return options[0]
    return Choice([_phrases(tuple(words)), *options] if words else options)


@cache
def _phrases(words: tuple[str, ...]) -> Phrases:
    return Phrases(dict.fromkeys(words))


def _pattern(piece: Piece) -> Pattern:
    return _phrases((piece,)) if isinstance(piece, str) else piece
