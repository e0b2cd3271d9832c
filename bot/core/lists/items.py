"""Cuts one typed line into its places."""

import re

from bot.core.lists import asides
from bot.core.lists.entries import LINK, check_length
from bot.core.lists.guesses import either
from bot.core.lists.words import pattern
from bot.core.reading.names import QUOTES, UNSPACED
from bot.core.saying.language import _

_QUOTED = "|".join(f"{start}[^{end}]{{0,200}}{end}" for start, end in QUOTES.items())
_WHOLE = f"{LINK.pattern}|{asides.BRACKETS.pattern}|{asides.PRICE}"  # their commas divide nothing
_ITEM = rf"\s*(?:<and> )?(?:(?:{_QUOTED})(?=\s*(?:[,，、]|$|http)))?(?:{_WHOLE}|[^,，、])*+"
_GAP = re.compile(rf"(?<=[{UNSPACED}])[ ・／/]+(?=\w)|(?<=\w) +(?=[{UNSPACED}])|\u3000+|; | / ")
_LONGEST = 1_000  # characters in a line whose gaps may divide names


def read_items(line: str) -> list[str]:
    check_length(len(re.findall("[,，、]", line)))
    items = [text for item in pattern(_ITEM).finditer(line) if (text := item[0].strip())]
    if len(items) == 1:
        return _at_gaps(items[0])
    items = _with_remarks(items)
    return [*items[:-1], *_at_and(items[-1])] if items[1:] else items


def _with_remarks(items: list[str]) -> list[str]:
    """In "Soba - far, has shellfish, Curry", the remark runs on to the next capital."""
    groups: list[list[str]] = []
    remarking = False
    for item in items:
        dash = asides.DASH.search(item)
        if remarking and not dash and _runs_on(item):
            groups[-1].append(item)
            continue
        groups.append([item])
        rest = item[dash.end() :] if dash and not LINK.search(item) else ""
        remarking = rest[:1].islower() or asides.is_remark(rest[:_LONGEST])
    return [", ".join(group) for group in groups]


def _runs_on(item: str) -> bool:
    if item[0].isupper() or item[0] in QUOTES or pattern("<and> [^a-z]").match(item):
        return False
    if asides.is_remark(item[:_LONGEST]):
        return True
    return either(_("After a remark"), _("More of the remark"), _("More places"))


def _at_and(last: str) -> list[str]:
    """After a comma, "and" is no part of a name. Between two words it may be."""
    found = pattern("(?:^| )<and> ").search(last[:_LONGEST])
    if found and not found.start():
        return [last[found.end() :]]
    if not found or not _is_bare(last):
        return [last]
    return _split_or_not(last, [last[: found.start()], last[found.end() :]], likely=True)


def _at_gaps(item: str) -> list[str]:
    """Spaces may divide names in a script that needs none."""
    if not _is_bare(item) or pattern("<branch>$").search(item):
        return [item]
    parts = list(filter(None, _GAP.split(item)))
    return _split_or_not(item, parts, likely=len(parts) > 2) if parts[1:] else [item]


def _is_bare(item: str) -> bool:
    marked = item[0] in QUOTES or LINK.search(item) or re.search(r"[(（&<]", item)
    return len(item) <= _LONGEST and not marked and not asides.DASH.search(item)


def _split_or_not(whole: str, parts: list[str], *, likely: bool) -> list[str]:
    split = either(_("Names"), _("Separate places"), _("One name"), likely=likely)
    return parts if split else [whole]
