"""Opens a file that someone sent: text in any usual encoding, a workbook or a KMZ."""

import re
from datetime import date

from bot.core import limits
from bot.core.lists.archives import Archive, unreadable
from bot.core.lists.decoding import decode
from bot.core.lists.entries import Listing, check_size
from bot.core.lists.headings import Row
from bot.core.lists.sheets import read_sheets
from bot.core.lists.text import read_list
from bot.core.lists.trees import read_kml
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

_BINARY = re.compile("[\0-\x08\x0e-\x19\x1b\ufffd]|^%PDF|^\\{\\\\rtf")


def read_file(data: bytes, today: date) -> Listing:
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, today)
    if (text := decode(data)) is None or _BINARY.search(text):
        raise unreadable()
    return read_list(text, today)


def _read_archive(data: bytes, today: date) -> Listing:
    try:
        archive = Archive(data)
        sheets = _sheets(archive) if "xl/workbook.xml" in archive else None
        kml = None if sheets else next(map(archive.read, archive.ending(".kml")), None)
    except Refusal:
        raise
    except Exception:  # a damaged file can fail in any of its libraries' ways
        raise Refusal(_("That file is damaged, or locked with a password.")) from None
    if sheets:
        return read_sheets(*sheets, today)
    if kml is not None:
        return read_kml(kml, today)
    if archive.ending(".csv", ".json"):
        raise Refusal(_("That is a zip file. Unpack it, and send the list that is inside."))
    raise unreadable()


def _sheets(archive: Archive) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each sheet that has any, and the titles of those past the limit."""
    from bot.core.lists.workbooks import Workbook

    book, titles = Workbook(archive), dict[str, str]()
    for title, path in book.sheets():
        titles.setdefault(path, title)
    first = list(titles)[: limits.SHEETS]
    filled = {titles[path]: rows for path in first if (rows := book.rows(path))}
    return filled, list(titles.values())[limits.SHEETS :]
