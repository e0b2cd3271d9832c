"""Reads the ratings that this bot exported."""

from collections.abc import Sequence
from datetime import date

from bot.core.lists.cells import restored
from bot.core.lists.columns import Column
from bot.core.lists.dates import read_dates
from bot.core.lists.entries import Listing, Meal, clip
from bot.core.lists.guesses import guess
from bot.core.lists.headings import Row
from bot.core.lists.past import read_values
from bot.core.reading.names import tidy
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

COLUMNS = ("chat", "kind", "date", "item", "rater", "thumb", "score")
MOST_CHATS = 8


def is_export(header: Row) -> bool:
    """A chat's own export has no raters."""
    return set(COLUMNS) - {"rater"} <= set(header)


def read_export(header: Row, body: Sequence[Row], today: date) -> Listing:
    at = {name: header.index(name) for name in COLUMNS if name in header}
    rows = _one_chat([{name: clip(row[n]) for name, n in at.items() if row[n:]} for row in body])
    cells = {name: [row.get(name, "") for row in rows] for name in COLUMNS}
    days = read_dates(cells["date"], today)
    values = read_values([Column(name, name, cells[name]) for name in ("thumb", "score")], top=100)
    items = {item: tidy(restored(item)) for item in set(cells["item"])}
    listing = Listing(own_ids=True, unused_columns=[h for h in header if h and h not in COLUMNS])
    for _chat, kind, when, item, rater, *ratings in zip(*cells.values(), strict=True):
        day, given = days[when], [values[cell] for cell in ratings if cell in values]
        if not day or day > today or not items[item] or None in given:
            listing.leave_out(when, item, *ratings)
            continue
        meal = Meal(day, items[item], None, rater)
        match kind:
            case "opinion" | "highball":
                meal = meal._replace(kind=kind)
        listing.meals += [meal._replace(value=value) for value in given] or [meal]
    return listing


def _one_chat(rows: list[dict[str, str]]) -> list[dict[str, str]]:
    chats = list(dict.fromkeys(row.get("chat", "") for row in rows))
    if len(chats) > MOST_CHATS:
        raise Refusal(_("That export holds many chats. Export one: noonshot export --chat ID"))
    if not chats[1:]:
        return rows
    chosen = guess(_("Chat"), {chat[:60] or "–": chat for chat in chats})
    return [row for row in rows if row.get("chat", "") == chosen]
