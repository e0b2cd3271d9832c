"""Chooses among a workbook's sheets. Those with the same headings are read as one."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.core.lists.entries import Listing, check_rows
from bot.core.lists.guesses import either, guess
from bot.core.lists.headings import Role, Row, find_header, heading, roles_in
from bot.core.lists.tables import read_body, read_table
from bot.core.reading.locales import Words
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import _
from bot.core.saying.wording import shorten

_PERSON = Words("list_heading.person")


def read_sheets(sheets: Mapping[str, Sequence[Row]], unread: Sequence[str], today: date) -> Listing:
    """`sheets` are those that hold anything, by title."""
    headers = {title: n for title, rows in sheets.items() if (n := find_header(rows)) is not None}
    chosen = _choose(sheets, {title: sheets[title][n] for title, n in headers.items()})
    if chosen[1:]:
        tables = {title: sheets[title][headers[title] :] for title in chosen}
        listing = _read_together(tables, today)
    else:
        listing = read_table(sheets[chosen[0]] if chosen else [], today)
    skipped = [title for title in (*sheets, *unread) if title not in chosen]
    listing.left_out += [_("the sheet “{name}”", name=shorten(title)) for title in skipped]
    return listing


def _choose(sheets: Mapping[str, Sequence[Row]], headers: Mapping[str, Row]) -> list[str]:
    """The first sheet that has a header, with any like it; or else the first of all."""
    titles = list(dict.fromkeys([*headers, *sheets]))
    if not titles[1:]:
        return titles
    shapes = {title: _shape(header) for title, header in headers.items()}
    alike = [title for title, shape in shapes.items() if shape == shapes[titles[0]]]
    together = {_("{n} sheets together", n=len(alike)): alike} if alike[1:] else {}
    alone = {_("Only “{sheet}”", sheet=shorten(title, 31)): [title] for title in titles}
    return guess(_("Sheets"), together | alone)


def _shape(header: Row) -> list[tuple[int, str]]:
    return [(n, heading(cell) + cell.partition("(")[2]) for n, cell in enumerate(header) if cell]


def _read_together(tables: Mapping[str, Sequence[Row]], today: date) -> Listing:
    header = next(iter(tables.values()))[0]
    body = [(title, row) for title, rows in tables.items() for row in rows[1:]]
    check_rows(len(body))
    if _are_people(list(tables), roles_in(header)):
        return read_body([str(_PERSON), *header], [[title, *row] for title, row in body], today)
    return read_body(header, [row for _title, row in body], today)


def _are_people(titles: Sequence[str], roles: set[Role]) -> bool:
    if Role.PERSON in roles or not roles & {Role.SCORE, Role.THUMB}:
        return False
    likely = not all(map(_is_a_period, titles))
    return either(_("Sheet names"), _("Raters' names"), _("Not raters"), likely=likely)


def _is_a_period(title: str) -> bool:
    return any(map(str.isdecimal, title)) or Sentence(title[:31]).holds("month_name")
