"""Reads a sheet's lunches and opinions: a row a rating, or a row with a column a person."""

from collections.abc import Iterator, Sequence
from datetime import date

from bot.core import limits
from bot.core.lists import scores
from bot.core.lists.columns import ABSENT, Column
from bot.core.lists.dates import read_dates
from bot.core.lists.entries import Listing, Meal
from bot.core.lists.headings import Role
from bot.core.lists.layout import Layout
from bot.core.reading.grammar import NOTHING
from bot.core.reading.names import plain
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten
from bot.core.state.records import Value


def read_past(layout: Layout, places: Sequence[str], today: date) -> Listing:
    """`places` has each row's. With no dates, the ratings are opinions from memory."""
    rated = layout.having(Role.SCORE, Role.THUMB, Role.RATER)
    values, people = read_values(rated), next(iter(layout.having(Role.PERSON)), None)
    raters = {column: column.heading or column.label for column in layout.having(Role.RATER)}
    listing = Listing(undated=not layout.date)
    for n, (day, place) in enumerate(zip(_days(layout, today), places, strict=True)):
        person = people.cells[n][: limits.NAME] if people else ""
        given = [(column, cell) for column in rated if (cell := column.cells[n]) in values]
        if not day or day > today or not 0 < len(place) <= limits.NAME:
            if layout.date:
                listing.leave_out(*layout.row(n))
            continue
        meals = []
        for column, cell in given:
            rater = raters.get(column, person)
            if (value := values[cell]) is None:
                listing.leave_out(shorten(place, 20), shorten(rater, 12), cell)
            else:
                meals.append(Meal(day, place, value, rater, "lunch" if layout.date else "opinion"))
        listing.meals += meals or ([Meal(day, place, None)] if layout.date else [])
    return listing


def read_values(columns: Sequence[Column], top: int | None = None) -> dict[str, Value | None]:
    """By cell; None if it can't be read. A cell that says "no rating" is not among them."""
    cells = {cell for column in columns for cell in column.cells}
    scores.check_wording(cells)
    cells = {cell for cell in cells if cell and not _is_blank(plain(cell))}
    if sum(cell in cells for column in columns for cell in column.cells) > (most := limits.RATINGS):
        raise Refusal(_("That sheet is too long: the limit is {most:,} ratings.", most=most))
    top = top or scores.read_scale(columns)
    return {cell: scores.read_score(cell, top) for cell in cells}


def _is_blank(word: str) -> bool:
    return word in ABSENT or word in NOTHING


def _days(layout: Layout, today: date) -> Iterator[date | None]:
    if not layout.date:
        return (today for _name in layout.name.cells)
    return map(read_dates(layout.date.cells, today).get, layout.date.cells)
