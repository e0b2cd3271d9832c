"""Reads the cells of an xlsx workbook as text.

Only what a cell's text depends on is looked at, and each part once. openpyxl's loader builds every
sheet, style and name that a file lists, which a small file can make take minutes.
"""

import posixpath
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from string import ascii_uppercase, digits
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from bot.core import limits
from bot.core.lists.archives import Archive
from bot.core.lists.entries import check_characters, check_rows, check_shape, too_big_unpacked
from bot.core.lists.headings import Row
from bot.core.lists.markup import parse_xml

BOOK = "xl/workbook.xml"
_LONGEST_FORMAT = 255  # characters, as in Excel


class Relation(NamedTuple):
    kind: str
    target: str


class NumberFormat(NamedTuple):
    is_date: bool = False
    is_duration: bool = False


class Workbook:
    def __init__(self, parts: Archive) -> None:
        self._parts = parts
        self._size = 0  # bytes of text given out; a shared string or link counts at each use
        self._area = 0  # cells given out, empty ones too
        self._book, self._related = parse_xml(parts.read(BOOK)), self._relations(BOOK)
        self._strings = list(map(_string, self._part("sharedStrings").findall("si")))
        self._formats = _number_formats(self._part("styles"))
        from_1904 = any(p.get("date1904") in ("1", "true") for p in self._book.iter("workbookPr"))
        self._epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH

    def sheets(self) -> Iterator[tuple[str, str]]:
        """The title of each sheet of cells, and the path of its part."""
        paths = {id: _path(r.target) for id, r in self._related.items() if r.kind == "worksheet"}
        for sheet in self._book.iterfind("sheets/sheet"):
            if (path := paths.get(_relation_id(sheet), "")) in self._parts:
                yield sheet.get("name", ""), path

    def rows(self, path: str) -> list[Row]:
        """Those that hold anything. A link behind a cell's text goes at the end of its row."""
        sheet = parse_xml(self._parts.read(path))
        links, filled, number = self._links(path, sheet), [], 0
        for row in sheet.iterfind("sheetData/row"):
            number = int(float(row.get("r", number + 1)))
            if cells := self._cells(row):
                check_rows(number)
                link = links.get(str(number), "")
                self._check(number, [*cells.values(), link])
                filled.append((cells, link))
        width = max((max(cells) for cells, _link in filled), default=0)
        check_shape(len(filled), width)
        self._area += len(filled) * width
        check_shape(self._area, 1)
        return [_spread(cells, width, link) for cells, link in filled]

    def _check(self, number: int, texts: list[str]) -> None:
        text = " ".join(texts)
        self._size += len(text.encode())
        if self._size > limits.FILE:
            raise too_big_unpacked()
        check_characters(number, unescape(text))

    def _cells(self, row: Element) -> dict[int, str]:
        """By column, from 1."""
        cells, column = {}, 0
        for cell in row:
            letters = cell.get("r", "").rstrip(digits)
            column = column_index_from_string(letters) if letters else column + 1
            if text := self._text(cell):
                cells[column] = text
        return cells

    def _text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr":
            return "".join(map(_string, cell.findall("is")))
        if not value:
            return ""
        match kind:
            case "s":
                return self._strings[int(value)]
            case "b":
                return str(bool(int(value)))
            case "d":
                return _moment(from_ISO8601(value))
            case "n":
                return self._number(value, self._formats.get(int(cell.get("s") or 0)))
        return value

    def _number(self, value: str, shown: NumberFormat | None) -> str:
        if shown and shown.is_date:
            try:
                return _moment(from_excel(float(value), self._epoch, timedelta=shown.is_duration))
            except (OverflowError, ValueError):
                return "#VALUE!"
        return str(int(value)) if value.lstrip("-").isdecimal() else f"{float(value):.10g}"

    def _links(self, path: str, sheet: Element) -> dict[str, str]:
        """By row number."""
        targets = {id: relation.target for id, relation in self._relations(path).items()}
        links = {}
        for link in sheet.iterfind("hyperlinks/hyperlink"):
            first_cell = link.get("ref", "").partition(":")[0]
            links[first_cell.lstrip(ascii_uppercase)] = targets.get(_relation_id(link), "")
        return links

    def _part(self, kind: str) -> Element:
        """The workbook's one part of a kind; empty if it has none."""
        targets = (r.target for r in self._related.values() if r.kind == kind)
        return self._optional(_path(next(targets, f"{kind}.xml")))

    def _relations(self, path: str) -> dict[str, Relation]:
        folder, name = posixpath.split(path)
        return {
            r.get("Id", ""): Relation(posixpath.basename(r.get("Type", "")), r.get("Target", ""))
            for r in self._optional(f"{folder}/_rels/{name}.rels")
        }

    def _optional(self, path: str) -> Element:
        return parse_xml(self._parts.read(path) if path in self._parts else b"<none/>")


def _path(target: str) -> str:
    """In the archive, of a part that the workbook refers to."""
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _relation_id(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith(":id")), "")


def _string(item: Element) -> str:
    """Its text and its runs of styled text, without the phonetic guide."""
    runs = [item, *item.findall("r")]
    return "".join([run.findtext("t", "") for run in runs]).replace("x005F_", "")


def _number_formats(styles: Element) -> dict[int, NumberFormat]:
    """By the number of a cell's style."""
    codes = BUILTIN_FORMATS | {
        int(custom.attrib["numFmtId"]): custom.get("formatCode", "")[:_LONGEST_FORMAT]
        for custom in styles.iterfind("numFmts/numFmt")
    }

    @cache
    def read(id: str) -> NumberFormat:
        code = codes.get(int(id), "")
        return NumberFormat(is_date_format(code), is_timedelta_format(code))

    return {n: read(xf.get("numFmtId", "0")) for n, xf in enumerate(styles.iterfind("cellXfs/xf"))}


def _moment(value: object) -> str:
    return value.date().isoformat() if isinstance(value, datetime) else str(value)


def _spread(cells: Mapping[int, str], width: int, link: str) -> list[str]:
    row = [""] * width + [link]
    for column, text in cells.items():
        row[column - 1] = text
    return row
