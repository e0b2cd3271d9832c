"""Reads a list as text, whether it was typed, pasted or came in a file."""

import re
from datetime import date

from bot.core.lists import lines
from bot.core.lists.columns import is_known
from bot.core.lists.entries import Listing, check_characters, check_length, check_size
from bot.core.lists.markdown import is_markdown, read_markdown
from bot.core.lists.tables import read_csv, read_table, unquote
from bot.core.lists.trees import read_json, read_kml
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal

_FENCES = re.compile("\ufeff|```(?:[a-z]*(?=[\r\n]))?")  # of a pasted code block
_JSON = re.compile(r'\{|\[\s*[]["{“]')
_MARKUP = re.compile(r"<\?xml|<!doctype|<html|</[a-z][a-z0-9]*>", re.IGNORECASE)


def read_list(text: str, today: date) -> Listing:
    check_size(len(text))
    text = re.sub("\r\n?", "\n", _FENCES.sub("", text))
    for n, line in enumerate(text.split("\n"), 1):
        check_characters(n, line)
    text = text.strip("\n ")
    if _JSON.match(text) or re.search(r'[{\[]\s*"\w+" ?:', text[:5_000]):
        return read_json(re.sub(r"^(?:(?://|#).*\n)+", "", text), today)
    if text.startswith("<") and "<kml" in text[:2_000]:
        return read_kml(text)
    if (table := None if "|" in text and is_markdown(text) else _table(text, today)) is not None:
        return table
    if _MARKUP.search(text):
        raise Refusal(_("That is HTML or XML, which I can't read. Copy the names, one a line."))
    found = [line for line in text.splitlines() if line.strip(" \t,;\u3000")]
    check_length(len(found))
    if is_markdown(text):
        return read_markdown(text, today)
    if len(found) == 1:
        items = lines.items(lines.BULLET.sub("", found[0]))
        if items[1:] and all(map(is_known, items)):  # a table's header, and no rows
            return read_table([items], today)
        return lines.read_lines(items)
    lines.check_is_a_list(found)
    return lines.read_lines(unquote(lines.BULLET.sub("", line)) for line in found)


def _table(text: str, today: date) -> Listing | None:
    """Bullets and markup are no table, whatever commas they have."""
    start = text.split("\n", 3)[:3]
    if len(start) < 2 or text.startswith("<") or any(map(lines.BULLET.match, start)):
        return None
    return None if re.match(r"#{1,6} [^\n]*\n\s*\n|\[.*\]\(", text) else read_csv(text, today)
