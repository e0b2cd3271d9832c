"""Opens a file that someone sent: text in any usual encoding, a workbook or a KMZ."""

import io
import re
import warnings
import zipfile
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from defusedxml import ElementTree

from bot.core import limits
from bot.core.lists.entries import Listing, check_size
from bot.core.lists.tables import check_rows, find_header, read_table
from bot.core.lists.text import read_list
from bot.core.lists.trees import read_kml
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

# Those that Excel and Notepad write. A short list has too few letters to tell many more apart.
ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be",
    "cp1252", "cp932", "cp949", "gb18030", "big5", "cp1251",
)  # fmt: skip
MOST_SHEETS, MOST_PARTS = 10, 200
_BINARY = re.compile("[\0-\x08\x0e-\x19\x1b\ufffd]|^%PDF|^\\{\\\\rtf")


def read_file(data: bytes, today: date) -> Listing:
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, today)
    import chardet

    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=limits.FILE)["encoding"]
    text = data.decode(encoding or "ascii", "replace")
    if _BINARY.search(text):
        raise _unreadable()
    return read_list(text, today)


def _unreadable() -> Refusal:
    return Refusal(_("I can't read that kind of file. Send CSV, xlsx, JSON, KML, KMZ or text."))


def _read_archive(data: bytes, today: date) -> Listing:
    try:
        parts = _unpack(data)
        if "xl/workbook.xml" in parts:
            return _read_workbook(parts, today)
    except Refusal:
        raise
    except Exception:  # a damaged file can fail in any of its libraries' ways
        raise Refusal(_("That file is damaged, or locked with a password.")) from None
    if kml := next((name for name in parts if name.lower().endswith(".kml")), None):
        return read_kml(parts[kml])
    if any(name.lower().endswith((".csv", ".json")) for name in parts):
        raise Refusal(_("That is a zip file. Unpack it, and send the list that is inside."))
    raise _unreadable()


def _unpack(data: bytes) -> dict[str, bytes]:
    """No more is unpacked than the archive says that it holds."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MOST_PARTS or sum(part.file_size for part in members) > limits.FILE:
            most = limits.FILE // 10**6
            raise Refusal(_("That file is too big unpacked: the limit is {most} MB.", most=most))
        if any(
            part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in members
        ):
            raise _unreadable()
        return {part.filename: archive.open(part).read(part.file_size) for part in members}


def _read_workbook(parts: dict[str, bytes], today: date) -> Listing:
    """The first sheet that has a header, or else the first that has anything."""
    import openpyxl

    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(checked, read_only=True, data_only=True, keep_links=False)
        paths = {sheet._worksheet_path: sheet for sheet in book.worksheets[:MOST_SHEETS]}  # type: ignore[attr-defined]
        sheets = {sheet.title: _rows(sheet, _links(parts, path)) for path, sheet in paths.items()}
    filled = [title for title, rows in sheets.items() if rows]
    chosen = next((title for title in filled if find_header(sheets[title])), "".join(filled[:1]))
    listing = read_table(sheets.get(chosen, []), today)
    listing.left_out += [_("the sheet “{name}”", name=name) for name in filled if name != chosen]
    return listing


def _rows(sheet: Any, links: dict[str, str]) -> list[list[str]]:
    """A link behind a cell's text goes at the end of its row."""
    sheet.reset_dimensions()
    rows = []
    for n, cells in enumerate(sheet.iter_rows(max_col=limits.COLUMNS + 1, values_only=True), 1):
        check_rows(n)
        if cells.count(None) < len(cells):
            last = max(k for k, cell in enumerate(cells, 1) if cell is not None)
            rows.append((list(map(_text, cells[:last])), links.get(str(n), "")))
    width = max((len(row) for row, _link in rows), default=0)
    return [[*row, *[""] * (width - len(row)), link] for row, link in rows]


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def _links(parts: dict[str, bytes], path: str) -> dict[str, str]:
    """By row number. openpyxl leaves them out when it streams a sheet."""
    folder, _slash, name = path.rpartition("/")
    links = {}
    with suppress(KeyError):
        relations = ElementTree.fromstring(parts[f"{folder}/_rels/{name}.rels"])
        targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
        for link in ElementTree.fromstring(parts[path]).findall("{*}hyperlinks/{*}hyperlink"):
            id = next((value for name, value in link.items() if name.endswith("}id")), None)
            links[re.sub(r"^[A-Z]+|:.*", "", link.get("ref", ""))] = targets.get(id, "")
    return links
