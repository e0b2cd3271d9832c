"""Opens a file that someone sent: text in any usual encoding, a workbook or a KMZ."""

import codecs
import io
import re
import zipfile
from datetime import date

from bot.core import limits
from bot.core.lists.entries import Listing, check_size, too_big_unpacked
from bot.core.lists.tables import find_header, read_table
from bot.core.lists.text import read_list
from bot.core.lists.trees import read_kml
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten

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
    try:
        text = data.decode(_encoding(data), "surrogatepass")  # `read_list` names their row
    except UnicodeDecodeError:
        raise _unreadable() from None
    if _BINARY.search(text):
        raise _unreadable()
    return read_list(text, today)


def _encoding(data: bytes) -> str:
    """chardet disbelieves a UTF-16 byte order mark if one character after it is broken."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=limits.FILE)
    return found["encoding"] or "ascii"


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
            raise too_big_unpacked()
        if any(
            part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in members
        ):
            raise _unreadable()
        return {part.filename: archive.open(part).read(part.file_size) for part in members}


def _read_workbook(parts: dict[str, bytes], today: date) -> Listing:
    """The first sheet that has a header, or else the first that has anything."""
    from bot.core.lists.workbooks import Workbook

    book = Workbook(parts)
    sheets = list(book.sheets())
    paths = dict.fromkeys(path for _title, path in sheets[:MOST_SHEETS])
    rows = {path: book.rows(path) for path in paths}
    filled = [path for path in rows if rows[path]]
    chosen = next((path for path in filled if find_header(rows[path])), "".join(filled[:1]))
    listing = read_table(rows.get(chosen, []), today)
    others = [title for title, path in sheets if path != chosen and rows.get(path) != []]
    listing.left_out += [_("the sheet “{name}”", name=shorten(title)) for title in others]
    return listing
