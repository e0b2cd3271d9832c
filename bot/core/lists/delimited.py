"""Cuts CSV, and text with any other mark between its cells, into rows."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.core.lists.asides import PRICE
from bot.core.lists.entries import LINK, check_rows
from bot.core.lists.formatting import ENTITY, is_entity
from bot.core.lists.headings import TOP, Row, find_header, roles_in, width
from bot.core.lists.words import pattern
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

_MARKS = ",;\t|"
_START = 50_000  # characters that tell which mark it is
_COORDINATES = re.compile(r"(?:/@|[?&]\w{1,5}=)-?[0-9]+\.[0-9]+,-?[0-9]+\.[0-9]+(?:,[0-9.]+[zm])?")
_OPEN_REMARK = re.compile(r"[(（][^()（）]*$| [-–—] ")
_SHOW = str.maketrans("\0\1", ",;")


def read_rows(text: str) -> Sequence[Row] | None:
    """None if it is no table."""
    tops = {mark: list(islice(_rows(text[:_START], mark), TOP)) for mark in _MARKS}
    headers = {mark: top[n] for mark, top in tops.items() if (n := find_header(top)) is not None}
    if headers:
        mark = max(headers, key=lambda mark: (len(roles_in(headers[mark])), len(headers[mark])))
        if headers[mark][1:]:
            return _all_rows(text, mark)
        check_rows(len(lines := list(filter(None, text.splitlines()))))
        return [[unquote(line)] for line in lines]  # one column, in which a comma is part of a name
    return next((_all_rows(text, mark) for mark, top in tops.items() if _is_wide(top)), None)


def unquote(line: str) -> str:
    """A spreadsheet's one column doubles the quotes inside a quoted cell."""
    cell = re.fullmatch('"((?:[^"]|"")*+)"[,; ]*', line)
    return cell[1].replace('""', '"') if cell else line


def _rows(text: str, mark: str) -> Iterator[list[str]]:
    """A map link's commas and an HTML entity's semicolon divide nothing, even without quotes."""
    hidden = _COORDINATES.sub(lambda found: found[0].replace(",", "\0"), text)
    if mark == ";":
        hidden = ENTITY.sub(lambda found: found[0][:-1] + ";\1"[is_entity(found)], hidden)
    hides = hidden != text
    for row in csv.reader(io.StringIO(hidden, newline=None), delimiter=mark, skipinitialspace=True):
        yield [cell.translate(_SHOW) for cell in row] if hides else row


def _all_rows(text: str, mark: str) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in filter(any, _rows(text, mark)):
            if row[-1].endswith("\n") and mark in row[-1]:
                raise csv.Error
            rows.append(row)
            check_rows(len(rows))
    except csv.Error:
        unclosed = _("I can't read row {n} of the table: a quote is never closed.", n=len(rows) + 1)
        raise Refusal(unclosed) from None
    return rows


def _is_one_name(row: Row) -> bool:
    """Its first comma comes after a link, or within a remark or a price."""
    first, start = row[0][:200], ",".join(row[:2])[:200]
    return bool(LINK.search(first) or _OPEN_REMARK.search(first) or pattern(PRICE).search(start))


def _is_wide(rows: Sequence[Row]) -> bool:
    """Whether nearly every line has several cells. A few commas are part of names or remarks."""
    filled = [row for row in rows if any(row)]
    cells = [[] if _is_one_name(row) else row for row in filled]
    wide = sum(width(row) > 1 for row in cells)
    ragged = wide and min(map(len, cells)) > 1
    return len(filled) > 1 and bool(wide > 0.75 * len(filled) or ragged)
