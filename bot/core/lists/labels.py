"""What stands under a name in shared text or notes: an address, a phone number, a label."""

import re
from typing import Any, NamedTuple

from bot.core.lists.details import HALVES, is_readable, stated_detail
from bot.core.lists.entries import LINK, Entry, joined
from bot.core.lists.headings import Role, detail_of, role_of
from bot.core.lists.words import pattern
from bot.core.reading.names import plain

_ADDRESSES = (
    r"\b[0-9]+[a-z]? (?:[\w.']+ ){0,4}<street>\.?(?: <compass>)?(?:$|,|-| #| <suite>)",
    r"<street_ending> [0-9]",
    r"^[0-9]+,? <street_after_number> ",
    r"<street_before_number> .*[0-9]",
    r"\b[a-z]{2} [0-9]{5}\b|, [0-9]{4,5} \w|〒",  # a postcode
    r"<region>.{1,12}<district>|<district>.{0,12}[0-9]+(?:-|<block>)",
    r"^[0-9]+-[0-9]+-[0-9]+ ",
)
_OTHERS = (
    r"^[+(]?[0-9][0-9 ().-]{7,}[0-9]$|^<phone>\b|[0-9]{3}-[0-9]{4}\b",
    r"^[0-9]\.[0-9](?:$| ?[★☆⭐(·])|^[★☆⭐]|[0-9] <reviews>",
    r"^[$€£¥]+(?:$| ?[0-9·])",
    r"^<hours>.*[0-9]|^#\w|^<footer> ",
)
_ADDRESS, _DETAIL = "|".join(_ADDRESSES), "|".join(_ADDRESSES + _OTHERS)
_CLUE = re.compile(r"[0-9★☆⭐$€£¥#]|[^\0-\u024f]")  # without one, only an opening word can tell
_LABEL = re.compile(r"([^:：]{1,30})(?:: |：|:(?=[^\0-\x7f])|:?$)(.*)")
_LONGEST = 120  # characters that are looked at
_FIELDS = (Role.TAGS, Role.CLOSED, Role.NOTE, Role.ADDRESS)


class Label(NamedTuple):
    name: str
    role: Role | None
    value: str


def read_label(line: Entry) -> Label | None:
    """A line such as "Price: $$", or a known label before a link."""
    if not (found := _LABEL.fullmatch(line.name)):
        return None
    role = role_of(found[1]) if found[2] or line.link or line.name[-1] in ":：" else None
    if found[2] or (role and (role is Role.LINK or not line.link)):
        return Label(found[1], role, found[2].strip())
    return None


def is_detail(text: str) -> bool:
    text = plain(text[:_LONGEST])
    if _CLUE.search(text):
        return bool(pattern(_DETAIL).search(text) or stated_detail(text))
    return bool(pattern("<footer> |<phone>\\b").match(text))


def is_address(text: str) -> bool:
    return bool(pattern(_ADDRESS).search(plain(text[:_LONGEST])))


def is_link_label(text: str) -> bool:
    return not text or bool(pattern("<link_label>").fullmatch(text))


def with_detail(entry: Entry, line: Entry) -> tuple[Entry, bool]:
    """The entry with what a line under it says, and whether all of the line is kept."""
    label = read_label(line)
    text = label.value if label else line.name
    if line.link and not entry.link:
        entry = entry._replace(link=line.link)
    role = label.role if label else Role.ADDRESS if is_address(text) else None
    if label and role is Role.DETAIL and (column := detail_of(label.name)) not in HALVES:
        if is_readable(column, text):
            return entry._replace(details=(*entry.details, (column, text))), True
    elif not label and (stated := stated_detail(text)):
        return entry._replace(details=(*entry.details, stated)), True
    if role in _FIELDS:
        longer: dict[str, Any] = {role: joined(getattr(entry, role), text)}
        entry = entry._replace(**longer)
        return entry, role is not Role.ADDRESS
    only_a_link = role is Role.LINK or is_link_label(text) or bool(LINK.fullmatch(text))
    return entry, only_a_link and bool(line.link) and entry.link == line.link
