"""Finds places in lines of text, among the phone numbers and addresses that come with them."""

import re
from collections.abc import Iterable, Sequence

from bot.core.lists.entries import LINK, Entry, Listing, check_length, read_entry
from bot.core.reading.names import QUOTES, plain
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import shorten

BULLET = re.compile(r"^\s*(?:[-*+•–]\s+(?:\[[ xX]\]\s+)?|[・•]|[0-9]{1,4}[.)]\s+)")
LONGEST_LINE = 1_500  # characters: a name and a link
_QUOTED = "|".join(f"{start}[^{end}]{{0,200}}{end}" for start, end in QUOTES.items())
_ITEM = re.compile(
    rf"\s*(?:(?:{_QUOTED})(?=\s*(?:[,，、]|$|http)))?(?:{LINK.pattern}|[^,，、])*+", re.IGNORECASE
)
_STREET = (
    "st|street|rd|road|ave|avenue|blvd|boulevard|dr|drive|ln|lane|way|sq|square|pl|place|hwy|"
    "broadway|chome"
)
# What a share button or a note puts under a name.
_DETAIL = re.compile(
    r"^[+(]?[0-9][0-9 ().-]{7,}[0-9]$|^(?:tel|phone|電話)\b"  # a phone number
    rf"|\b[0-9]+[a-z]? (?:[\w.']+ ){{0,4}}(?:{_STREET})\b\.?"
    r"(?: [nsew]{1,2}\b)?(?:$|,|-| #| suite)"
    r"|(?:stra(?:ss)e|str\.|weg|platz|gasse|straat|gatan?) [0-9]|^[0-9]+,? (?:rue|avenue|via) "
    r"|\b(?:via|calle|rua) .*[0-9]|\b[a-z]{2} [0-9]{5}\b|, [0-9]{4,5} \w|[0-9]{3}-[0-9]{4}\b"
    r"|〒|[都道府県].{1,12}[区市町村郡]|[区市町].{0,12}[0-9]+(?:-|丁目)|^[0-9]+-[0-9]+-[0-9]+ "
    r"|^[0-9]\.[0-9](?:$| ?[★☆⭐(·])|^[★☆⭐]|^[$€£¥]+(?:$| ?[0-9·])|[0-9] reviews?\b"
    r"|^(?:open|closed?s?|hours)\b.*[0-9]|^#\w|^(?:sent from|shared via) "
    r"|^(?:address|price|hours|website|link|map|url|rating|notes?|tags?|cuisine|closed"
    r"|住所|予算|営業時間|定休日|ジャンル) ?:"
)
_SHARED = re.compile(
    r"(?i:check out|have a look at|take a look at) (.+?)(?: on (?:Yelp|Trip[aA]dvisor|Google Maps"
    r"|Foursquare|OpenTable))?[!.]?"
    r"|(.+?) [-–|] (?:Google (?:Maps|マップ)|Yelp|Trip[aA]dvisor|食べログ)"
)
# Lines of a program, a page or a settings file.
_STRUCTURED = re.compile(r"^[\w.\" -]{1,40}(?:: |=\w| = )|^[A-Z-]+:\S|^[{}\[\]]|[{};]$|^---$|^\\")
_SENTENCE = re.compile(r"(?:\S+ ){7,}\S+[.!?]$|(?:\S+ ){14}|.{12}。$")


def items(line: str) -> list[str]:
    """One line with commas. A link's commas and those in quotes don't count."""
    check_length(len(re.findall("[,，、]", line)))
    return [item[0] for item in _ITEM.finditer(line) if item[0].strip()]


def is_detail(text: str) -> bool:
    return bool(_DETAIL.search(plain(text[:300])))


def check_is_a_list(lines: Sequence[str]) -> None:
    texts = [LINK.sub("", BULLET.sub("", line[:LONGEST_LINE])).strip() for line in lines[:200]]
    texts = [text for text in texts if text and not is_detail(text)]
    if (odd := [t for t in texts if _STRUCTURED.search(t)])[1:] and len(odd) > len(texts) / 3:
        raise Refusal(
            _(
                "That looks like YAML or code (“{line}”), which I can't read. "
                "Send one place a line, or a table.",
                line=shorten(odd[0]),
            )
        )
    if sum(bool(_SENTENCE.match(text)) for text in texts) > len(texts) / 2:
        raise Refusal(_("That reads like prose. Send one place a line, or a table."))


def read_lines(lines: Iterable[str]) -> Listing:
    """A link or a detail belongs to the name before it."""
    listing, details = Listing(), 0  # details since the last name
    found = [read_entry(line[:LONGEST_LINE]) for line in lines]
    for n, (name, link, *_rest) in enumerate(found):
        held = listing.entries[-1] if listing.entries else None
        waiting = held is not None and not held.link
        if not (waiting and _leads_to_link(found[n : n + 4]) and is_detail(name)):
            name = _less_sharing_words(name)
        shared = waiting and _leads_to_link(found[n : n + 4]) and (details or _is_numbered(name))
        if name and ((held and is_detail(name)) or shared or _is_remark(name, link)):
            listing.left_out.append(shorten(name))
            name, details = "", details + bool(held)
        if name:
            listing.entries.append(Entry(name, link))
            details = 0
        elif link and held and waiting:
            listing.entries[-1] = held._replace(link=link)
        elif link:
            listing.entries.append(Entry("", link))
    return listing


def _leads_to_link(following: Sequence[Entry]) -> bool:
    """Whether a link on a line of its own comes next, or after no other name."""
    for name, link, *_rest in following[1:]:
        if not name or not is_detail(name):
            return bool(link) and not name and not following[0].link
    return False


def _is_numbered(text: str) -> bool:
    return bool(re.search(r"[0-9].*,|,.*[0-9]| · ", text))


def _is_remark(name: str, link: str) -> bool:
    return not link and (name.endswith((":", "：")) or bool(_SENTENCE.match(name)))


def _is_a_name(start: str, gap: str) -> bool:
    """An address has commas of its own, and may open with a building or a district."""
    return not is_detail(start) and (gap != ", " or not re.search("[0-9]", start))


def _less_sharing_words(name: str) -> str:
    if found := _SHARED.fullmatch(name):
        return found[1] or found[2]
    for gap in re.finditer(" · |, | - ", name):
        if is_detail(name[gap.end() :]) and _is_a_name(name[: gap.start()], gap[0]):
            return name[: gap.start()]
    return name
