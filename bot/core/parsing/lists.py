"""Reads a list of places: typed, pasted, or saved by a spreadsheet or Google Takeout."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.core import limits
from bot.core.language import _
from bot.core.messages import Refusal
from bot.core.parsing.names import QUOTES, plain, tidy


@dataclass(frozen=True)
class Entry:
    name: str
    link: str = ""
    tags: str = ""
    closed: str = ""


# Each column's headings, the likeliest first.
_HEADINGS = {
    "name": "name title placename restaurantname restaurant place "
    "店名 店舗名 名前 名称 タイトル お店 "
    "titel titre título titolo tytuł nom nombre nome naam название 제목 标题 標題",
    "link": "link url links website web map maps googlemaps maplink リンク",
    "tags": "tags tag タグ etiquetas",
    "closed": "closed closeddays closedday closedon daysclosed closingdays 定休日 休み ruhetag",
}
_LINK = re.compile(r"(?:https?://|\bwww\.)\S*[^\s,;，、]", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-*•–]\s+(?:\[[ xX]\]\s+)?|[・•]|[0-9]{1,3}[.)]\s+)")
_QUOTED = "|".join(f"{start}[^{end}]{{0,200}}{end}" for start, end in QUOTES.items())
_ITEM = re.compile(
    rf"\s*(?:(?:{_QUOTED})(?=\s*(?:[,，、]|$|http)))?(?:{_LINK.pattern}|[^,，、])*+", re.IGNORECASE
)


def too_big(size: int) -> bool:
    return size > limits.FILE


def check_size(size: int) -> None:
    if too_big(size):
        raise Refusal(_("That list is too big: the limit is {most} MB.", most=limits.FILE // 10**6))


def read_file(data: bytes) -> list[Entry]:
    check_size(len(data))
    text = data.decode("utf-8-sig", "replace")
    if re.search("[\0\x1b\ufffd]", text):
        raise Refusal(_("That file is not UTF-8 text. Save it as “CSV UTF-8”, and try again."))
    return read_list(text, table_marks="\t;,")


def read_list(text: str, table_marks: str = "\t") -> list[Entry]:
    """A table under a header row, or one place a line, or one line with commas."""
    check_size(len(text))
    text = re.sub("\ufeff|```(?:[a-z]*(?=[\r\n]))?", "", text)  # a pasted code block's fences
    lines = [line for line in text.splitlines() if line.strip(" \t,;\u3000")]
    table = _read_table(text) if len(lines) > 1 or "," in table_marks else None
    if table is not None:
        entries = table
    elif len(lines) == 1:
        entries = _read_items(item[0] for item in _ITEM.finditer(lines[0]))
    else:
        _refuse_headless_table(lines, table_marks)
        entries = _read_items(_unquote(_BULLET.sub("", line)) for line in lines)
    found = list(islice(entries, 5 * limits.PLACES + 1))
    if len(found) > 5 * limits.PLACES:
        raise Refusal(
            _("That list is too long: a chat can have {most:,} places.", most=limits.PLACES)
        )
    return found


def _unquote(line: str) -> str:
    """A spreadsheet's one column doubles the quotes inside a quoted cell."""
    cell = re.fullmatch('"((?:[^"]|"")*+)"[,; ]*', line)
    return cell[1].replace('""', '"') if cell else line


def read_entry(text: str) -> Entry:
    """A name, which a link may follow."""
    link = found[0] if (found := _LINK.search(text)) else ""
    name = text.replace(link, " ") if link else text
    return Entry(tidy(name.rstrip(" \t,;:-–—|") if link else name.strip(" \t,;")), link)


def _read_items(items: Iterator[str]) -> Iterator[Entry]:
    """A link belongs to the name before it, even on the line before."""
    held = None
    for entry in map(read_entry, filter(None, items)):
        if held and not entry.name and not held.link:
            held = Entry(held.name, entry.link)
        elif entry.name or entry.link:
            if held:
                yield held
            held = entry
    if held:
        yield held


def _refuse_headless_table(lines: list[str], marks: str) -> None:
    """Its rows would become names. A comma with a space after it is prose, not a column."""
    text = _LINK.sub("", "\n".join(lines[:20])).replace(", ", " ")
    for mark in marks:
        rows = _first_rows(text, mark)
        wide = sum(sum(bool(cell.strip()) for cell in row) > 1 for row in rows)
        if wide > len(rows) / 2 or (wide and min(map(len, rows)) > 1):
            raise Refusal(
                _(
                    "That looks like a table, but I can't tell which column holds the names. "
                    "Head its columns name, link, tags and closed, and try again."
                )
            )


def _first_rows(text: str, mark: str) -> list[list[str]]:
    return list(islice(csv.reader(io.StringIO(text[:50_000], newline=None), delimiter=mark), 20))


def _columns(row: list[str]) -> dict[str, int]:
    cells = [re.sub(r"[\W_]", "", plain(tidy(cell))) for cell in row]
    columns = {}
    for column, headings in _HEADINGS.items():
        if found := [heading for heading in headings.split() if heading in cells]:
            columns[column] = cells.index(found[0])
    if len(cells) > 3 and cells[2] == "url":  # Takeout, in any language
        columns.setdefault("name", 0)
    return columns if "name" in columns else {}


def _read_table(text: str) -> Iterator[Entry] | None:
    """The header is the row near the top that names the most columns; any above it are titles."""
    headers = [
        (len(columns), len(row), -top, mark, columns)
        for mark in ",;\t"
        for top, row in enumerate(_first_rows(text, mark))
        if (columns := _columns(row)) and (len(row) > 1 or top < 3)
    ]
    if not headers:
        return None
    width, top, mark, columns = max(headers, key=lambda header: header[:3])[1:]
    if width == 1:
        return _read_items(map(_unquote, text.splitlines()[1 - top :]))
    return _read_rows(text, mark, 1 - top, columns)


def _read_rows(text: str, mark: str, start: int, columns: dict[str, int]) -> Iterator[Entry]:
    source = io.StringIO(text, newline=None)
    rows = csv.reader(source, delimiter=mark, skipinitialspace=True)
    try:
        for row in islice(rows, start, None):
            cells = {name: row[i].strip() for name, i in columns.items() if i < len(row)}
            name = cells.pop("name", "")
            if name.count("\n") > 1 or (row and row[-1].endswith("\n") and mark in row[-1]):
                raise csv.Error
            if (name or cells.get("link")) and _columns(row) != columns:
                yield Entry(tidy(name), **cells)
    except csv.Error:
        raise Refusal(
            _("I can't read the table up to line {n}: a quote is never closed.", n=rows.line_num)
        ) from None
