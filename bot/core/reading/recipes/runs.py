"""Reads several ingredients in one row: between commas, as a ratio, or in a sentence."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core import limits
from bot.core.reading.amounts import Amount, any_of, find_amounts, find_shares, standard
from bot.core.reading.recipes.headings import is_labelled
from bot.core.reading.recipes.ingredients import is_only_an_amount, read_line
from bot.core.reading.recipes.kinds import is_only_a_kind, kind_of
from bot.core.reading.recipes.lines import (
    LONGEST_LINE,
    MOST_LINES,
    PUNCTUATION,
    Line,
    Role,
    outside_brackets,
    without_bullet,
)
from bot.core.reading.sentences import Sentence
from bot.core.reading.tokens import around
from bot.core.state.kinds import UNKNOWN
from bot.core.state.units import PART

# Not within a number or brackets; and a full stop only after a word that is no abbreviation.
COMMA = re.compile(
    r"(?:(?<!\d)[,、]|,(?!\d)|、(?!\d(?![\d./]))|[;；，。]|(?<=[^\W\d]{5})\. )"
    r"(?![^(（]{0,60}[)）])"
)
_AND = re.compile(rf"(?<!\S){any_of('recipe_and')}(?!\S)|(?<![ -~]){any_of('recipe_and')}")
_BETWEEN_SHARES = re.compile(f"[:,]|{any_of('recipe_and')}|{any_of('amount_to')}")
_END_OF_NAME = re.compile(f"[,;:/.。!]|{any_of('recipe_and')}|{any_of('recipe_link')}")
_IN_THE_GLASS = (Role.MEASURED, Role.GARNISH)


def read_list(text: str) -> list[Line]:
    """Ingredients between commas."""
    if shares := read_ratio(text):
        return shares
    pieces = list(filter(None, map(without_bullet, COMMA.split(text))))
    if Sentence(text).holds("recipe_shared"):
        pieces = [part for piece in pieces for part in _at_and(piece)]
    lines: list[Line] = []
    for piece in pieces[:MOST_LINES]:
        found = _read_piece(piece)
        if lines and _continues(lines[-1], found[0]):
            before = lines.pop()
            whole = f"{before.text}, {piece}"
            found = [Line(whole) if before.role is Role.PROSE else read_line(whole, listed=True)]
        lines += found
    return [*lines, *map(Line, pieces[MOST_LINES:])]


def _read_piece(piece: str) -> list[Line]:
    """Most are one ingredient, but some people leave out the commas."""
    if is_labelled(piece):
        return [Line(piece)]
    line, parts = read_line(piece, listed=True), _at_and(piece)
    if 1 < len(parts) <= limits.TUNED:
        apart = [read_line(part, listed=True) for part in parts]
        if all(each.role in (Role.MEASURED, Role.TOP_UP) for each in apart):
            return apart
    return (read_run(piece) if line.role is Role.UNREAD else []) or [line]


def _at_and(piece: str) -> list[str]:
    """Cut at each `and`, other than that of `1 and 1/2 oz`."""
    text = standard(piece)
    joints = list(_AND.finditer(text))
    amounts = find_amounts(text) if joints else ()
    joints = [x for x in joints if not any(each.start < x.start() < each.end for each in amounts)]
    parts = (part.strip() for part in around(text, [x.span() for x in joints]))
    return list(filter(None, parts)) if joints else [piece]


def _continues(before: Line, line: Line) -> bool:
    """As `freshly squeezed` continues `1 oz lime`, and `2 oz` continues `gin`."""
    if line.role is not Role.PROSE or len(before.text) + len(line.text) >= LONGEST_LINE - 1:
        return False
    if before.role is Role.PROSE:
        return True
    if is_only_an_amount(line.text):
        return not before.amount
    said = Sentence(line.text)
    if any(map(said.opening, ("recipe_remark", "recipe_step", "recipe_start"))):
        return True
    return not Sentence(said.without("recipe_preparation")).without("recipe_no_name").strip(" .")


def read_ratio(text: str) -> list[Line]:
    """`gin:tonic 1:3`, or `gin 1 : tonic 3`."""
    if len(text) > LONGEST_LINE:
        return []
    shares, rest = find_shares(standard(text))
    names = [name.strip(" =()") for name in _BETWEEN_SHARES.split(rest.strip(" =,:"))]
    if not shares and ":" in rest and "," not in rest:
        parts = [read_line(name) for name in names]
        each_has_one = all(x.amount and not x.unit and is_only_a_kind(x.name) for x in parts)
        return parts if each_has_one and parts[1:] else []
    named = all(name and kind_of(name).form != "setting" for name in names)
    if len(names) != len(shares) or not named or any(find_amounts(rest)):
        return []
    return [
        Line(text, Role.MEASURED, name, amount=Amount(share, share, PART))
        for name, share in zip(names, shares, strict=True)
    ]


def read_run(typed: str) -> list[Line]:
    """Ingredients with nothing between them, or in a sentence, which is then kept as well.

    Every amount needs a name beside it, all on the same side, and most must be of a known kind.
    """
    text = outside_brackets(standard(typed))
    every = find_amounts(text)
    found = [x for x in every if x.amount.unit and x.amount.unit.kind != "setting"] or list(every)
    if not 0 < len(found) <= limits.INGREDIENTS:
        return []
    gaps = [_END_OF_NAME.split(gap) for gap in around(text, [(x.start, x.end) for x in found])]
    after, before = [gap[0] for gap in gaps[1:]], [gap[-1] for gap in gaps[:-1]]
    names = max(after, before, key=_known)
    lines = [
        read_line(f"{text[x.start : x.end]} {name}") for x, name in zip(found, names, strict=True)
    ]
    if 2 * _known(names) <= len(names) or any(x.role not in _IN_THE_GLASS for x in lines):
        return []
    left_over = sum(len(x.strip(PUNCTUATION)) for gap in gaps for x in gap)
    is_all_read = left_over == sum(len(name.strip(PUNCTUATION)) for name in names)
    return lines if is_all_read and text == standard(typed) else [*lines, Line(typed)]


def _known(names: Sequence[str]) -> int:
    return sum(kind_of(name[:LONGEST_LINE]) is not UNKNOWN for name in names)


def with_amounts_shared(lines: Sequence[Line]) -> list[Line]:
    """`1 oz each` and `equal parts` reach the neighbours that have no amount."""
    found = list(lines)
    for n, line in enumerate(lines):
        if not line.shared:
            continue
        amount = line.amount or _same_as_before(lines, n) or Amount(1, 1, PART)
        for side in (1, -1):
            at = n + side
            while 0 <= at < len(found) and _lacks_an_amount(found[at]):
                found[at] = replace(found[at], role=Role.MEASURED, amount=amount)
                at += side
        found[n] = (
            replace(line, role=Role.MEASURED, amount=amount) if line.name else Line(line.text)
        )
    return found


def _same_as_before(lines: Sequence[Line], n: int) -> Amount | None:
    """An `equal part` that has nothing else to be equal to."""
    others = [*lines[:n], *lines[n + 1 :]]
    is_alone = not any(x.shared or _lacks_an_amount(x) for x in others)
    return lines[n - 1].amount if n and is_alone else None


def _lacks_an_amount(line: Line) -> bool:
    is_named = line.role in (Role.LOOSE, Role.UNKNOWN, Role.TOP_UP) and not line.shared
    return (
        is_named and line.kind.form != "solid" and not Sentence(line.text).holds("recipe_no_name")
    )
