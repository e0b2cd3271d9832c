"""Reads a whole recipe, typed between commas or pasted a line an ingredient."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.core.reading.amounts import find_amounts, read_amount, standard
from bot.core.reading.recipes import runs
from bot.core.reading.recipes.headings import (
    Section,
    is_labelled,
    is_title,
    name_in,
    says_more,
    section_of,
)
from bot.core.reading.recipes.ingredients import is_only_an_amount, read_line
from bot.core.reading.recipes.kinds import is_only_a_kind
from bot.core.reading.recipes.lines import MOST_LINES, Line, Role, at_colon, without_bullet
from bot.core.reading.sentences import Sentence
from bot.core.state.kinds import UNKNOWN
from bot.core.state.units import EXACT

MOST_WORDS = 250  # of ingredients and garnishes, after which no row is looked into
_ENTITY = re.compile(r"&#?\w{1,8};")
_BREADCRUMBS = re.compile(r"\S.* [>＞›»] .* [>＞›»] ")


@dataclass(frozen=True)
class Printed:
    title: str
    lines: tuple[Line, ...]
    pasted: bool  # a line an ingredient, and not a list between commas

    def having(self, *roles: Role) -> list[Line]:
        return [line for line in self.lines if line.role in roles]


def read_recipe(text: str) -> Printed:
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    rows = list(filter(None, map(without_bullet, text.splitlines())))
    if len(rows) < 2:
        title, rest = _take_label(rows[0], alone=True) if rows else ("", "")
        lines = _with_prose_read(runs.read_list(rest))
        return Printed(title.strip(), tuple(runs.with_amounts_shared(lines)), pasted=False)
    lines = [Line(rows.pop(0))] if _BREADCRUMBS.match(rows[0]) and rows[2:] else []
    title, rows = _take_title(rows)
    name = name_in(title)
    if title and says_more(title, name):
        lines.append(Line(title))
    lines += _read_rows(_with_cells_joined(rows[:MOST_LINES]))
    lines = [*runs.with_amounts_shared(_with_prose_read(lines)), *map(Line, rows[MOST_LINES:])]
    return Printed(name, tuple(lines), pasted=True)


def _take_title(rows: list[str]) -> tuple[str, list[str]]:
    """What comes before a colon, or else a first line that is no ingredient."""
    first, *others = rows
    label, rest = _take_label(first, alone=False)
    if label:
        return label, [rest, *others] if rest else others
    return (
        (first, others) if is_title(first, others[0]) and not runs.read_ratio(first) else ("", rows)
    )


def _take_label(row: str, *, alone: bool) -> tuple[str, str]:
    """As in `sour: 2 oz rye`, and unlike `rye: 2 oz`, `garnish: a cherry` or `gin:tonic 1:3`."""
    head, rest = at_colon(row)
    if rest is None or runs.COMMA.search(head) or read_line(head).unit:
        return "", row
    if runs.read_ratio(row) and not runs.read_ratio(rest):
        return "", row
    if section := section_of(head):
        if section is Section.INGREDIENTS and alone:
            return "", rest
        if not alone:
            return "", row
    first = runs.COMMA.split(rest)[0]
    opens_a_list = alone or read_line(first, listed=True).role is Role.MEASURED
    return (
        (head, rest) if not rest or (opens_a_list and not is_only_an_amount(first)) else ("", row)
    )


def _with_cells_joined(rows: Sequence[str]) -> list[str]:
    """A table that was pasted a cell a line has each amount above or below its name."""
    rows = _with_units_joined(rows)
    amounts = [n for n, row in enumerate(rows) if is_only_an_amount(row)]

    def lacks_one(n: int) -> bool:
        if not 0 <= n < len(rows) or n in amounts:
            return False
        line = read_line(rows[n])
        return bool(line.name) and not line.unit and not _opened_by(rows[n])

    side = max((-1, 1), key=lambda side: sum(lacks_one(n + side) for n in amounts))
    joined = dict(enumerate(rows))
    for n in amounts:
        if lacks_one(n + side):
            first, second = sorted((n, n + side))
            joined[first] = f"{rows[first]} {joined.pop(second)}"
    return list(joined.values())


def _with_units_joined(rows: Sequence[str]) -> list[str]:
    """A number and its unit may have a cell each."""
    joined: list[str] = []
    for row in rows:
        number = read_amount(standard(joined[-1])) if joined else None
        both = number and not number.unit and read_amount(standard(f"{joined[-1]} {row}"))
        joined.append(f"{joined.pop()} {row}" if both and both.unit else row)
    return joined


def _opened_by(row: str) -> Section | None:
    """The section of which a row is the heading. An ingredient's name needs a colon to be one."""
    head, content = at_colon(row)
    section = None if content else section_of(head)
    if section is None or content is not None:
        return section
    is_a_name = section is Section.PART or is_only_a_kind(standard(row))
    return None if is_a_name and read_line(row).kind is not UNKNOWN else section


def _read_rows(rows: Sequence[str]) -> Iterator[Line]:
    """What a page puts above its ingredients is no heading for them, whatever it says."""
    section, begun, words = Section.INGREDIENTS, False, 0
    for row in rows:
        if words > MOST_WORDS:
            yield Line(row, Role.UNREAD if section is Section.INGREDIENTS else Role.PROSE)
        elif opened := _opened_by(row):
            section = opened if begun or opened is not Section.OTHER else section
            if opened is not Section.INGREDIENTS or any(map(str.isdigit, row)):
                yield Line(row)
        else:
            lines = _read_row(row, section)
            begun = begun or any(line.is_poured for line in lines)
            words += sum(len(x.text.split()) + 1 for x in lines if x.role is not Role.PROSE)
            yield from lines


def _read_row(row: str, section: Section) -> list[Line]:
    head, content = at_colon(row)
    if content and section_of(head) is Section.INGREDIENTS:
        listed = runs.read_list(content)
        return listed if any(line.name for line in listed) else [Line(row)]
    if section in (Section.OTHER, Section.PART) or is_labelled(row):
        return [Line(row)]
    line = read_line(row)
    if section is Section.GARNISH and line.name and line.unit not in EXACT:
        return [line if line.role is Role.TOP_UP else replace(line, role=Role.GARNISH)]
    return _read_several(line) or [line]


def _read_several(line: Line) -> list[Line]:
    """Nothing unless the row holds more than one ingredient."""
    row = line.text
    amounts = len(find_amounts(standard(row)))
    if not (line.shared or amounts > 1 or (amounts and Sentence(row).holds("recipe_top_up"))):
        return []
    listed = runs.read_list(row)
    if not listed or not listed[0].name:
        return []
    if sum(map(_stands_alone, listed)) > 1 or any(each.shared for each in listed):
        return listed
    in_a_sentence = runs.read_run(row) if listed[-1].role is Role.PROSE else []
    return in_a_sentence if sum(map(_stands_alone, in_a_sentence)) > 1 else []


def _stands_alone(line: Line) -> bool:
    is_known = line.role in (Role.MEASURED, Role.TOP_UP) and line.kind is not UNKNOWN
    return bool(line.name) and (is_known or line.is_poured)


def _with_prose_read(lines: list[Line]) -> list[Line]:
    """A recipe with no list of ingredients may have them in its sentences."""
    if sum(line.role is Role.MEASURED for line in lines) > 1:
        return lines
    found, listed = [], {line.kind for line in lines if line.name}
    for line in lines:
        run = runs.read_run(line.text) if line.role in (Role.PROSE, Role.UNREAD) else []
        found += run if run and not any(x.name and x.kind in listed for x in run) else [line]
    return found
