"""Finds places, or a team's past, in the rows of a table."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from bot.core import limits
from bot.core.lists.cells import restored
from bot.core.lists.columns import Columns, Row, is_known, read_header
from bot.core.lists.entries import LINK, Entry, Listing, check_length, clip, read_entry
from bot.core.lists.past import read_past
from bot.core.reading.names import tidy
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

TOP = 20  # rows among which the header is looked for; any above it are titles
_COORDINATES = re.compile(r"(?:/@|[?&]\w{1,5}=)-?[0-9]+\.[0-9]+,-?[0-9]+\.[0-9]+(?:,[0-9.]+[zm])?")
_NUMBER = re.compile(r"[-+$€£¥]?[0-9][0-9.,/]{0,12}[%円]?")


class Header(NamedTuple):
    row: int
    columns: Columns


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row near the top that names the most columns."""
    found = [Header(n, read_header(row)) for n, row in enumerate(rows[:TOP])]
    found = [header for header in found if _is_header(header, rows)]
    return max(found, key=lambda header: len(header.columns), default=None)


def _is_header(header: Header, rows: Sequence[Row]) -> bool:
    """One known word can be a place's name or a tag, unless nothing wider stands above it."""
    if len(header.columns) > 1:
        return True
    width, above = _width(rows[header.row]), [_width(row) for row in rows[: header.row]]
    alone = max(above, default=0) < max(width, 2) and (width > 1 or sum(above) < 3)
    telling = {"name"} if above else {"name", "link", "tags", "closed"}
    return alone and bool(telling & header.columns.keys())


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def read_csv(text: str, today: date) -> Listing | None:
    """None if it is no table."""
    tops = {mark: list(islice(_rows(text[:50_000], mark), TOP)) for mark in ",;\t|"}

    def merit(mark: str) -> tuple[int, int]:
        header = find_header(tops[mark])
        return (len(header.columns), len(tops[mark][header.row])) if header else (0, 0)

    mark = max(tops, key=merit)
    if merit(mark)[1] > 1:
        return read_table(_all_rows(text, mark), today)
    if merit(mark)[0]:  # one column, in which a comma is part of a name
        return read_table([[unquote(line)] for line in text.splitlines()], today)
    for mark, top in tops.items():
        if _is_wide(top):
            return read_table(_all_rows(text, mark), today)
    return None


def unquote(line: str) -> str:
    """A spreadsheet's one column doubles the quotes inside a quoted cell."""
    cell = re.fullmatch('"((?:[^"]|"")*+)"[,; ]*', line)
    return cell[1].replace('""', '"') if cell else line


def _rows(text: str, mark: str) -> Iterator[list[str]]:
    """A map link that was typed into a row has commas in it, and no quotes around it."""
    hidden, links = _COORDINATES.subn(lambda found: found[0].replace(",", "\0"), text)
    for row in csv.reader(io.StringIO(hidden, newline=None), delimiter=mark, skipinitialspace=True):
        yield [cell.replace("\0", ",") for cell in row] if links else row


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


def check_rows(count: int) -> None:
    if count > limits.ROWS:
        raise Refusal(_("That table is too long: the limit is {most:,} rows.", most=limits.ROWS))


def _is_wide(rows: Sequence[Row]) -> bool:
    """Whether nearly every line has several cells. A few commas are part of the names."""
    cells = [row for row in rows if any(row)]
    unlinked = [[] if LINK.search(row[0]) else row for row in cells]
    wide = sum(_width(row) > 1 for row in unlinked)
    ragged = wide and min(map(len, unlinked)) > 1
    return len(cells) > 1 and bool(wide > 0.75 * len(cells) or ragged)


def read_table(rows: Sequence[Row], today: date) -> Listing:
    rows = [row for row in rows if any(map(str.strip, row))]
    if any(any(row[limits.COLUMNS :]) for row in rows):
        most = limits.COLUMNS
        raise Refusal(_("That table is too wide: the limit is {most} columns.", most=most))
    rows = [row[: limits.COLUMNS] for row in rows]
    if (header := find_header(rows)) is None:
        return _without_header(rows)
    titles, (names, *body) = rows[: header.row], rows[header.row :]
    if "name" not in header.columns:
        raise _no_names()
    body = [row for row in body if row != names]
    if "date" in header.columns:
        return read_past(names, header.columns, body, today)
    check_length(len(body))
    used = {column: n for column, n in header.columns.items() if column in Entry._fields}
    listing = Listing([_entry(row, used) for row in body])
    filled = {n for row in body for n, cell in enumerate(row) if cell and not LINK.match(cell)}
    unused = filled - {*used.values()}
    listing.unused_columns = [cell for n, cell in enumerate(names) if cell and n in unused]
    if len(names) == 1:
        listing.left_out = [row[0] for row in titles]
    return listing


def _entry(row: Row, columns: Columns) -> Entry:
    cells = {name: clip(row[n]) for name, n in columns.items() if n < len(row)}
    name = restored(cells.pop("name", ""))
    if name.count("\n") > 1:
        raise Refusal(_("A name in that table runs over several lines: a quote is never closed."))
    found = read_entry(name) if LINK.search(name) else Entry(tidy(name))
    elsewhere = filter(LINK.fullmatch, map(clip, filter(None, row)))
    link = cells.pop("link", "") or found.link or next(elsewhere, "")
    return Entry(found.name, link, **{field: restored(cell) for field, cell in cells.items()})


def _without_header(rows: Sequence[Row]) -> Listing:
    """The names are plain only if every other cell is a number or a link."""
    check_length(len(rows))

    def is_text(cell: str) -> bool:
        cell = clip(cell)
        return bool(cell) and not _NUMBER.fullmatch(cell) and not LINK.fullmatch(cell)

    texts = {n for row in rows for n, cell in enumerate(row) if cell and is_text(cell)}
    if len(texts) > 1 or any(all(map(is_known, row)) for row in rows[:1]):
        raise _no_names()
    return Listing([_entry(row, {"name": min(texts, default=0)}) for row in rows])


def _no_names() -> Refusal:
    return Refusal(
        _(
            "That looks like a table, but I can't tell which column holds the names. "
            "Head its columns name, link, tags and closed, and try again."
        )
    )
