"""Reads a sheet of past lunches: a row a rating, or a row a lunch with a column a person."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import accumulate

from bot.core import limits
from bot.core.lists.cells import restored
from bot.core.lists.columns import Columns, Row, heading, is_known
from bot.core.lists.entries import Listing, Meal
from bot.core.reading.grammar import NOTHING
from bot.core.reading.names import plain, tidy
from bot.core.reading.replies import Unclear, read_rating
from bot.core.reading.when import date_readings, dated
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import day_name, shorten, some
from bot.core.state.records import Value

_NUMBER = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,9})?")
_THUMBS = {"up": True, "good": True, "○": True, "down": False, "bad": False, "×": False}
_CELL = 200  # characters; nothing longer is a date, a name or a rating
_SAMPLE = 500  # characters of a column that tell whether it holds ratings
MOST_WORDED = 50_000  # characters, in all the different ratings that are not plain numbers
_TIME_OR_WEEKDAY = r"(?:t| )[0-9]{1,2}:[0-9]{2}.*$|\(.\)$|^[a-z]{3,9}day,? |^[a-z]{3}, "


def read_past(header: Row, columns: Columns, rows: Sequence[Row], today: date) -> Listing:
    rows = [
        [cell[:_CELL].strip() for cell in row] + [""] * (len(header) - len(row)) for row in rows
    ]
    own = {"chat", "kind", "thumb"} <= columns.keys()  # our own export
    if own:
        rows = _one_chat(rows, columns["chat"])
    raters = _rating_columns(header, columns, rows)
    if sum(bool(row[n]) for row in rows for n in raters) > limits.ROWS:
        raise Refusal(_("That sheet is too long: the limit is {most:,} ratings.", most=limits.ROWS))
    ratings = {row[n] for row in rows for n in raters}
    _check_wording(ratings)
    top = 100 if own else _scale([header[n] for n in raters], ratings)
    days = _dates({row[columns["date"]] for row in rows}, today)
    value, name = cache(lambda cell: _value(cell, top)), cache(lambda cell: tidy(restored(cell)))

    used = {*raters, *(columns.get(c) for c in ("date", "name", "person", "kind", "chat"))}
    unused = [cell for n, cell in enumerate(header) if cell and n not in used]
    listing = Listing(own_ids=own, unused_columns=unused)
    for row in rows:
        day, item = days[row[columns["date"]]], name(row[columns["name"]])
        given = {n: value(row[n]) for n in raters if row[n] and row[n] not in NOTHING}
        if not day or day > today or not item or None in given.values():
            listing.left_out.append(shorten(" ".join(filter(None, row))))
            continue
        meal = Meal(day, item, None, row[columns["person"]] if "person" in columns else "")
        match own and row[columns["kind"]]:
            case "opinion" | "highball" as kind:
                meal = meal._replace(kind=kind)
        listing.meals += [
            Meal(day, item, rating, raters[n] or meal.person, meal.kind)
            for n, rating in given.items()
        ] or [meal]
    return listing


def _one_chat(rows: Sequence[Row], column: int) -> Sequence[Row]:
    chats = list(dict.fromkeys(row[column] for row in rows))
    if len(chats) > 8:
        raise Refusal(_("That export holds many chats. Export one: noonshot export --chat ID"))
    if len(chats) > 1:
        question = _("That export holds several chats: {chats}. Which one?", chats=some(chats))
        chosen = choose(question, {chat: chat for chat in chats})
        return [row for row in rows if row[column] == chosen]
    return rows


def _rating_columns(header: Row, columns: Columns, rows: Sequence[Row]) -> dict[int, str]:
    """Each with the person that it belongs to, if it is one person's."""
    if named := [columns[c] for c in ("score", "thumb") if c in columns]:
        return dict.fromkeys(named, "")
    people = {}
    for n, cell in enumerate(header):
        if cell.strip() and not is_known(cell):
            cells = _sample([row[n] for row in rows[:200] if row[n] and row[n] not in NOTHING])
            if sum(_value(cell, 100) is not None for cell in cells) > len(cells) / 2:
                people[n] = tidy(cell)
    return people


def _sample(cells: list[str]) -> list[str]:
    return cells[: sum(length <= _SAMPLE for length in accumulate(map(len, cells)))]


def _check_wording(ratings: set[str]) -> None:
    """Each is read as a reply would be, which takes far longer than a number."""
    if sum(len(cell) for cell in ratings if not _NUMBER.fullmatch(cell)) > MOST_WORDED:
        raise Refusal(
            _("That sheet has too many words among its ratings. Give comments their own column.")
        )


def _scale(headings: Sequence[str], cells: set[str]) -> int:
    """What a bare number is out of."""
    numbers = [
        float(cell.replace(",", ".")) for cell in map(plain, cells) if _NUMBER.fullmatch(cell)
    ]
    fitting = [top for top in (5, 10, 100) if max(numbers, default=100) <= top]
    for text in headings:
        if said := re.search(r"(?:[-/(]|of )(5|10|100)\b", plain(text)):
            return int(said[1])
        if heading(text) == "star" and 5 in fitting:
            return 5
    if len(fitting) < 2:
        return 100
    return choose(_("What are those scores out of?"), {str(top): top for top in fitting})


def _value(cell: str, top: int) -> Value | None:
    cell = plain(cell)
    if _NUMBER.fullmatch(cell):
        number = float(cell.replace(",", "."))
        return round(100 * number / top, 2) if number <= top else None
    with suppress(Refusal):
        rating = _THUMBS.get(cell, read_rating(cell))
        return None if isinstance(rating, Unclear) else rating
    return None


def _dates(cells: set[str], today: date) -> dict[str, date | None]:
    """One column has one order of day and month: the order in which all its dates make sense."""

    def readings(cell: str) -> tuple[date | None, date | None]:
        if re.fullmatch("[34][0-9]{4}", cell):  # a spreadsheet's count of days
            cell = str(date(1899, 12, 30) + timedelta(int(cell)))
        parts = date_readings(re.sub(_TIME_OR_WEEKDAY, "", plain(cell)).strip())
        days = [dated(*part, today, past=True) for part in parts] or [None]
        return days[0], days[-1]

    both = {cell: readings(cell) for cell in sorted(cells)}
    day_first, month_first = (sum(pair[n] is not None for pair in both.values()) for n in (0, 1))
    order = int(month_first > day_first)
    torn = next(((c, a, b) for c, (a, b) in both.items() if a and b and a != b), None)
    if torn and day_first == month_first:
        question = _("I can't be sure of the date “{text}”. Which is it?", text=torn[0])
        order = choose(question, {day_name(day, year=True): n for n, day in enumerate(torn[1:])})
    return {cell: pair[order] for cell, pair in both.items()}
