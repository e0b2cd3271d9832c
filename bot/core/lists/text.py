"""Reads a list as text, whether it was typed, pasted or came in a file."""

import re
from collections.abc import Sequence
from datetime import date

from bot.core.lists import lines
from bot.core.lists.delimited import read_rows
from bot.core.lists.entries import Listing, check_length, check_lines, check_size
from bot.core.lists.formatting import INLINE_TAGS
from bot.core.lists.headings import Row, role_of
from bot.core.lists.items import read_items
from bot.core.lists.markdown import is_markdown, read_markdown
from bot.core.lists.tables import read_table
from bot.core.lists.trees import read_json, read_kml
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

_FENCES = re.compile("\ufeff|```(?:[a-z]*(?=[\r\n]))?")  # of a pasted code block
_HEADING = re.compile("#{1,6} ")
_JSON = re.compile(r'\{|\[\s*[]["{“]')
_MARKUP = re.compile(
    rf"<\?xml|<!doctype|<html|</(?!(?:{INLINE_TAGS})>)[a-z][a-z0-9]*>", re.IGNORECASE
)


def read_list(text: str, today: date) -> Listing:
    check_size(len(text))
    text = re.sub("\r\n?", "\n", _FENCES.sub("", text))
    check_lines(text)
    text = text.strip("\n ")
    if _JSON.match(text) or re.search(r'[{\[]\s*"\w+" ?:', text[:5_000]):
        return read_json(re.sub(r"^(?:(?://|#).*\n)+", "", text), today)
    if text.startswith("<") and "<kml" in text[:2_000]:
        return read_kml(text, today)
    if rows := _rows(text):
        return read_table(rows, today)
    if _MARKUP.search(text):
        raise Refusal(_("That is HTML or XML, which I can't read. Copy the names, one a line."))
    found = [line for line in text.splitlines() if line.strip(" \t,;\u3000")]
    check_length(len(found))
    if len(found) == 1 and not _HEADING.match(text):
        return _read_one_line(lines.BULLET.sub("", found[0]), today)
    if is_markdown(text):
        return read_markdown(text, today)
    found = [lines.BULLET.sub("", line) for line in found]
    lines.check_is_a_list(found)
    return lines.read_lines(found)


def _read_one_line(line: str, today: date) -> Listing:
    items = read_items(line)
    if items[1:] and all(map(role_of, items)):  # a table's header, and no rows
        return read_table([items], today)
    return lines.read_lines(items)


def _rows(text: str) -> Sequence[Row] | None:
    """Bullets and markup are no table, whatever commas they have."""
    start = text.split("\n", 3)[:3]
    if len(start) < 2 or text.startswith("<") or any(map(lines.BULLET.match, start)):
        return None
    if ("|" in text and is_markdown(text)) or re.match(r"#{1,6} [^\n]*\n\s*\n|\[.*\]\(", text):
        return None
    return read_rows(text)
