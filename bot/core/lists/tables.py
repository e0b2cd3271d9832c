"""Finds places, or a team's past, in the rows of a table."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache

from bot.core import limits
from bot.core.lists import asides, osm
from bot.core.lists.branches import name_branches
from bot.core.lists.cells import restored
from bot.core.lists.columns import ABSENT, FIGURE, Column, as_columns
from bot.core.lists.details import with_position
from bot.core.lists.entries import (
    LINK,
    Cells,
    Entry,
    Listing,
    check_length,
    check_names,
    check_shape,
    clip,
    joined,
    read_entry,
)
from bot.core.lists.exports import is_export, read_export
from bot.core.lists.formatting import unformatted
from bot.core.lists.guesses import guess
from bot.core.lists.headings import Role, Row, find_header, roles_in, width
from bot.core.lists.layout import CROSS, NO, OF_A_PLACE, TICK, YES, Layout, no_names
from bot.core.lists.past import read_past
from bot.core.lists.words import pattern
from bot.core.reading.grammar import NOTHING
from bot.core.reading.locales import Words
from bot.core.reading.names import plain, tidy
from bot.core.reading.positions import position_in_link
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

TOTAL = Words("list_total")


def read_table(rows: Sequence[Row], today: date) -> Listing:
    rows = [row for row in rows if any(map(str.strip, row))]
    if (n := find_header(rows)) is None:
        return _without_known_header(rows, today)
    listing = read_body(rows[n], [row for row in rows[n + 1 :] if row != rows[n]], today)
    if len(rows[n]) == 1:  # what stands above a single column may be places
        for row in rows[:n]:
            listing.leave_out(*row)
    return listing


def _without_known_header(rows: Sequence[Row], today: date) -> Listing:
    """A first row of several words may be headings in any language."""
    words = [cell for row in rows[:1] for cell in row if cell.strip()]
    if len(words) < 2 or any(LINK.match(cell) or FIGURE.fullmatch(cell) for cell in words):
        return read_body([], rows, today)
    check_shape(len(rows), max(map(width, rows)))
    readings: dict[str, tuple[Row, Iterable[Row]]] = {
        _("First row is headings"): (rows[0], rows[1:]),
        _("No headings"): ([], rows),
        _("All are places"): ([], ([cell] for row in rows for cell in row if cell.strip())),
    }
    header, body = guess(_("Table"), readings)
    return read_body(header, list(body), today)


def read_body(header: Row, body: Sequence[Row], today: date) -> Listing:
    rows = _trimmed([header, *body])
    if is_export(header):
        return read_export(header, body, today)
    if not (columns := as_columns(rows[0], rows[1:])):
        if header and Role.NAME not in roles_in(header):
            raise no_names()
        return Listing()
    ignored = osm.needless(columns)
    layout = Layout([column for column in columns if column not in ignored], today)
    entries = name_branches(_entries(layout, osm.cuisine_column(columns)))
    listing = Listing()
    if layout.having(Role.DATE, Role.SCORE, Role.THUMB, Role.RATER):
        listing = read_past(layout, [entry.name for entry in entries], today)
    if not layout.date:
        listing.entries = entries
        if entries[1:] and layout.having(Role.DETAIL) and plain(entries[-1].name) in TOTAL:
            listing.leave_out(listing.entries.pop().name)
        _leave_out_unread_flags(listing, layout)
    listing.unused_columns = [c.label for c in (*layout.having(Role.OTHER, Role.ADDRESS), *ignored)]
    return listing


def _trimmed(rows: Sequence[Row]) -> Sequence[Row]:
    """Without the empty cells that a spreadsheet may write far to the right."""
    if not any(any(row[limits.COLUMNS :]) for row in rows):
        rows = [row[: limits.COLUMNS] if row[limits.COLUMNS :] else row for row in rows]
    check_shape(len(rows), max(map(len, rows)))
    return rows


def _entries(layout: Layout, map_cuisine: Column | None) -> list[Entry]:
    """One for each row."""
    roles = {role: layout.having(role) for role in (Role.ADDRESS, Role.DETAIL, *OF_A_PLACE)}
    columns = layout.having(Role.NAME, *roles)
    roles[Role.TAGS] = [column for column in roles[Role.TAGS] if column is not map_cuisine]
    tag = cache(_tag)

    def read(cells: dict[Column, str]) -> Entry:
        def texts(role: Role) -> list[str]:
            found = (restored(clip(cells[column])) for column in roles[role])
            return [text for text in found if text and text.casefold() not in NOTHING]

        found = _read_name(restored(clip(cells[layout.name])))
        if not roles[Role.CLOSED] and pattern("<closed>").search(found.name):
            found = asides.separate(found)
        links = [*texts(Role.LINK), found.link]
        flags = [tag(c.heading) for c in roles[Role.FLAG] if cells[c] and _is_yes(cells[c])]
        tags = [*texts(Role.TAGS), *osm.cuisine_tags(cells[map_cuisine] if map_cuisine else "")]
        tags += [osm.diet_tag(column.heading, cells[column]) for column in roles[Role.DIET]]
        return Entry(
            found.name,
            link=next(filter(LINK.match, links), links[0]),
            tags=joined(*tags, *flags),
            closed=joined(*texts(Role.CLOSED), found.closed),
            note=joined(*texts(Role.NOTE), found.note),
            address=joined(*texts(Role.ADDRESS)),
            details=(*_details(roles[Role.DETAIL], cells, links), *found.details),
        )

    rows = list(zip(*(column.cells for column in columns), strict=True))
    check_length(len(different := set(rows)))
    check_names(set(layout.name.cells))
    entries = {row: read(dict(zip(columns, row, strict=True))) for row in different}
    return [entries[row] for row in rows]


def _details(columns: Sequence[Column], cells: dict[Column, str], links: Sequence[str]) -> Cells:
    """A place keeps one link, and its position may be in another."""
    found: dict[str, str] = {}
    for column in columns:
        cell = restored(clip(cells[column]))
        if cell and cell.casefold() not in NOTHING and cell.casefold() not in ABSENT:
            found.setdefault(column.detail, column.with_unit(cell))
    details = with_position(found)
    position = next(filter(None, map(position_in_link, filter(None, links[1:]))), None)
    return (*details, ("position", str(position))) if position else details


def _read_name(cell: str) -> Entry:
    if cell.count("\n") > 1:
        raise Refusal(_("A name in that table runs over several lines: a quote is never closed."))
    cell = unformatted(cell)
    return read_entry(cell) if LINK.search(cell) else Entry(tidy(cell))


def _tag(heading: str) -> str:
    """Under "Has vegan options?", it is `vegan`."""
    words = re.findall(r"[^\W_]+", pattern("<tag_filler>").sub(" ", heading))
    return "-".join(words) or heading


def _is_yes(cell: str) -> bool:
    return (word := plain(cell[:20])) in YES or word in TICK


def _leave_out_unread_flags(listing: Listing, layout: Layout) -> None:
    for column in layout.having(Role.FLAG):
        for cell in dict.fromkeys(filter(None, column.cells)):
            word = plain(cell[:20])
            if not _is_yes(word) and not any(word in words for words in (NO, CROSS, ABSENT)):
                listing.leave_out(column.label, cell)
