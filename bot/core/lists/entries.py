"""What a list comes to, whatever its format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from bot.core import limits
from bot.core.reading.names import tidy
from bot.core.reading.positions import read_position
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten
from bot.core.state.details import Position
from bot.core.state.records import Value

LINK = re.compile(r"(?:https?://|\bwww\.)[^\s<>\"]*[^\s<>\",;，、]", re.IGNORECASE)
MOST_ENTRIES = 5 * limits.PLACES  # a list may repeat itself, but past this it is something else
MOST_NAME_TEXT = 200_000  # characters besides links, in the cells or lines that may be names
LONGEST_CELL = 2 * limits.LINK  # characters that are read; every field's own limit is lower
_SURROGATE = re.compile("[\ud800-\udfff]")


Cells = tuple[tuple[str, str], ...]  # each after the name of its column in `details.COLUMNS`


class Entry(NamedTuple):
    name: str
    link: str = ""
    tags: str = ""
    closed: str = ""
    note: str = ""
    address: str = ""  # not stored; it tells branches apart
    details: Cells = ()

    @property
    def position(self) -> Position | None:
        given = (cell for column, cell in self.details if column == "position")
        return read_position(next(given, self.link))


class Meal(NamedTuple):
    """One row of a team's past, or one person's cell in it."""

    day: date
    item: str
    value: Value | None
    person: str = ""
    kind: Literal["lunch", "opinion", "highball"] = "lunch"


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)
    meals: list[Meal] = field(default_factory=list)
    own_ids: bool = False  # its people are platform ids, from our own export
    undated: bool = False  # its meals are opinions, dated today for want of a day
    left_out: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)

    def leave_out(self, *parts: str) -> None:
        self.left_out.append(shorten(" ".join(" ".join(parts)[:200].split())))


def read_entry(text: str) -> Entry:
    """A name, which a link may follow."""
    link = found[0] if (found := LINK.search(text)) else ""
    name = re.sub(r"[(<] *+[)>]?\s*+$", "", text.replace(link, " ")) if link else text
    if link.endswith(")") and link.count(")") > link.count("("):
        link = link[:-1]
    return Entry(tidy(name.strip(" \t,;:-–—|") if link else name.strip(" \t,;")), link)


def read_link(text: str) -> str:
    """A web address, which may lack its scheme. Nothing if the text is anything else."""
    link = f"https://{text}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", text) else text
    is_sound = len(link) <= limits.LINK and link.isprintable()
    return link if is_sound and re.fullmatch(r"(?i:https?)://\S+", link) else ""


def joined(*texts: str) -> str:
    return clip(", ".join(filter(None, texts)))


def clip(cell: str) -> str:
    return shorten(cell.strip(), LONGEST_CELL)


def check_characters(row: int, text: str) -> None:
    """Half of an emoji, as a program leaves it when it cuts a text short, can't be stored."""
    if found := _SURROGATE.search(text):
        excerpt = _SURROGATE.sub("\ufffd", text[max(found.end() - 30, 0) : found.end() + 10])
        cause = _(
            "Row {n} has a broken character, in “{text}”. Fix it and try again.",
            n=row,
            text=tidy(excerpt),
        )
        raise Refusal(cause)


def check_lines(text: str) -> None:
    if found := _SURROGATE.search(text):
        row = text.count("\n", 0, found.start())
        check_characters(row + 1, text.split("\n")[row])


def too_big_unpacked() -> Refusal:
    return Refusal(
        _(
            "That file is too big unpacked: the limit is {most} MB, or about {cells:,} cells.",
            most=limits.UNPACKED // 10**6,
            cells=limits.FILLED_CELLS,
        )
    )


def check_size(size: int) -> None:
    if size > limits.FILE:
        raise Refusal(_("That list is too big: the limit is {most} MB.", most=limits.FILE // 10**6))


def check_rows(count: int) -> None:
    if count > limits.ROWS:
        raise Refusal(_("That table is too long: the limit is {most:,} rows.", most=limits.ROWS))


def check_shape(rows: int, columns: int) -> None:
    if columns > (most := limits.COLUMNS):
        raise Refusal(_("That table is too wide: the limit is {most} columns.", most=most))
    if rows * columns > (most := limits.CELLS):
        raise Refusal(_("That table is too big: the limit is {most:,} cells.", most=most))


def check_names(texts: Iterable[str]) -> None:
    if sum(len(LINK.sub("", text[:LONGEST_CELL])) for text in texts) > MOST_NAME_TEXT:
        raise Refusal(
            _("That is too much text for names. Send a table, with notes in a column of their own.")
        )


def check_length(rows: int) -> None:
    if rows > MOST_ENTRIES:
        raise Refusal(
            _("That list is too long: a chat can have {most:,} places.", most=limits.PLACES)
        )
