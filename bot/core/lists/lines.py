"""Finds places in lines of text, among the phone numbers and addresses that come with them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core.lists import asides
from bot.core.lists.branches import name_branches
from bot.core.lists.delimited import unquote
from bot.core.lists.entries import LINK, Entry, Listing, check_names, read_entry
from bot.core.lists.formatting import unformatted
from bot.core.lists.guesses import either
from bot.core.lists.headings import Role
from bot.core.lists.labels import is_detail, read_label, with_detail
from bot.core.lists.words import pattern
from bot.core.reading.names import QUOTES, tidy
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten

BULLET = re.compile(r"^\s*(?:[-*+•–]\s+(?:\[[ xX]\]\s+)?|[・•]|[0-9]{1,4}[.)]\s+)")
LONGEST_LINE = 1_500  # characters: a name and a link
_MOST_GAPS = 3  # at which a name may end and its address begin
_SHARED = r"<share_opening> (.+?)(?: <share_on> <site>)?[!.]?|(.+?) [-–|] <site>"
# Lines of a program, a page or a settings file.
_STRUCTURED = re.compile(r"^[\w.\" -]{1,40}(?:: |=\w| = )|^[A-Z-]+:\S|^[{}\[\]]|[{};]$|^---$|^\\")
_SENTENCE = re.compile(r"(?:\S+ ){7,}\S+[.!?]$|(?:\S+ ){14}|.{12}。$")


class Line(NamedTuple):
    entry: Entry
    is_place: bool  # or else it says something of the place before it
    quoted: bool = False  # its name is to be kept as it is


def read_lines(texts: Sequence[str]) -> Listing:
    check_names(texts)
    lines = [_read_line(text[:LONGEST_LINE]) for text in texts]
    found = by_labels(lines) or list(_by_look(lines))
    demoted = any(line.entry.name and not line.is_place for line in found)
    if demoted and not either(_("Lines"), _("Only the names"), _("All are places"), sure=True):
        found = [old if old.entry.name else new for old, new in zip(lines, found, strict=True)]
    return gather(found)


def gather(lines: Iterable[Line]) -> Listing:
    """A link or a detail belongs to the name before it."""
    listing, entries = Listing(), list[Entry]()
    for entry, is_place, quoted in lines:
        if is_place:
            entries.append(entry if quoted else _place(entry, listing))
        elif entries:
            entries[-1], kept = with_detail(entries[-1], entry)
            if not kept:
                listing.leave_out(entry.name or entry.link)
        else:
            listing.leave_out(entry.name or entry.link)
    listing.entries = name_branches(entries)
    return listing


def by_labels(lines: Sequence[Line]) -> list[Line]:
    """If the places are written as "Name: Soba", no other line is one. Otherwise nothing."""
    found = []
    for line in lines:
        label = read_label(line.entry)
        if label and label.role is Role.NAME and label.value:
            found.append(Line(line.entry._replace(name=tidy(label.value)), is_place=True))
        else:
            found.append(Line(line.entry, is_place=False))
    named = [n for n, line in enumerate(found) if line.is_place]
    leads = named and not any(line.is_place and _is_plain(line.entry) for line in lines[: named[0]])
    return found if leads else []


def _is_plain(entry: Entry) -> bool:
    return not read_label(entry) and not entry.name.endswith((":", "："))


def check_is_a_list(lines: Sequence[str]) -> None:
    found = [_read_line(line[:LONGEST_LINE]) for line in lines[:200]]
    if by_labels(found):
        return
    entries = [line.entry for line in found if line.entry.name and not _is_detail(line.entry)]
    odd = [entry.name for entry in entries if _STRUCTURED.search(entry.name)]
    if odd[1:] and len(odd) > len(entries) / 3:
        raise Refusal(
            _(
                "That looks like YAML or code (“{line}”), which I can't read. "
                "Send one place a line, or a table.",
                line=shorten(odd[0]),
            )
        )
    if sum(bool(_SENTENCE.match(_head(entry.name))) for entry in entries) > len(entries) / 2:
        raise Refusal(_("That reads like prose. Send one place a line, or a table."))


def _read_line(text: str) -> Line:
    text = text.strip()
    quoted = text[:1] in QUOTES and LINK.sub("", text).rstrip(" ,;").endswith(QUOTES[text[0]])
    return Line(read_entry(unquote(text) if quoted else unformatted(text)), True, quoted)


def _by_look(lines: Sequence[Line]) -> Iterable[Line]:
    entries = [line.entry for line in lines]
    details = list(map(_is_detail, entries))
    started = linked = detailed = False  # of the latest place
    for n, line in enumerate(lines):
        name, link = line.entry.name, line.entry.link
        waiting = started and not linked
        shared = (
            waiting and not link and _leads_to_link(entries[n + 1 : n + 4], details[n + 1 : n + 4])
        )
        if not name:
            is_place = bool(link) and not waiting
        elif (started and details[n]) or (shared and (detailed or _is_numbered(name))):
            is_place = False
        else:
            is_place = line.quoted or not _is_talk(name, link)
        yield line._replace(is_place=is_place)
        started |= is_place
        linked = bool(link) or (linked and not is_place)
        detailed = not is_place


def _is_detail(line: Entry) -> bool:
    label = read_label(line)
    return bool(label and label.role) or is_detail(_head(line.name))


def _head(text: str) -> str:
    """What comes before any remark, or before an address on the same line."""
    if cut := _address_gap(text):
        return text[: cut.start()]
    ends = (
        found.start() for mark in (asides.BRACKETS, asides.DASH) if (found := mark.search(text))
    )
    head = text[: min(ends, default=len(text))]
    return head if any(map(str.isalpha, head)) else text


def _leads_to_link(following: Sequence[Entry], details: Sequence[bool]) -> bool:
    """Whether a link on a line of its own comes next, or after no other name."""
    rest = (entry for entry, detail in zip(following, details, strict=True) if not detail)
    first = next(rest, Entry(""))
    return bool(first.link) and not first.name


def _is_numbered(text: str) -> bool:
    return bool(re.search(r"[0-9].*,|,.*[0-9]| · ", text[:200]))


def _is_talk(name: str, link: str) -> bool:
    is_sentence = _SENTENCE.match(name) and _SENTENCE.match(_head(name))
    return not link and (name.endswith((":", "：")) or bool(is_sentence))


def _place(entry: Entry, listing: Listing) -> Entry:
    """Less a share button's words, an address and any remark."""
    if found := pattern(_SHARED).fullmatch(entry.name):
        return entry._replace(name=found[1] or found[2])
    if cut := _address_gap(entry.name):
        listing.leave_out(rest := entry.name[cut.end() :])
        return with_detail(entry._replace(name=entry.name[: cut.start()]), Entry(rest))[0]
    return asides.separate(entry)


def _address_gap(name: str) -> re.Match[str] | None:
    """An address has commas of its own, and may open with a building or a district."""
    for gap in list(re.finditer(" · |, | - ", name[:200]))[:_MOST_GAPS]:
        start = name[: gap.start()]
        if asides.DASH.search(start) or re.search("[(（][^)）]*$", start):
            return None
        is_name = gap[0] != ", " or not re.search("[0-9]", start)
        if is_name and is_detail(name[gap.end() :]) and not is_detail(start):
            return gap
    return None
