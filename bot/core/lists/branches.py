"""Entries that share a name: branches of a chain, or one place that is listed twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count

from bot.core import limits
from bot.core.lists.entries import Entry, joined
from bot.core.lists.guesses import either
from bot.core.reading.names import key, tidy
from bot.core.saying.language import _
from bot.core.saying.wording import shorten

# What may tell two branches apart, the surest first.
_TELLING = ("position", "address", "link", "closed")
SAME_PLACE = 100  # metres, within which two positions of one name are one place


def name_branches(entries: Sequence[Entry]) -> list[Entry]:
    """The same entries, in which each branch has a name of its own."""
    groups = (group for group in _by_name(entries) if group[1:])
    torn = [(group, field) for group in groups if (field := _difference(group))]
    if not torn:
        return list(entries)
    likely = any(field != "closed" for _group, field in torn)
    if not are_branches(likely=likely):
        return list(entries)
    names = {entry: name for group in torn for entry, name in _branch_names(*group).items()}
    return [entry._replace(name=names[entry]) if entry in names else entry for entry in entries]


def are_branches(*, likely: bool = True) -> bool:
    return either(_("Same name"), _("Separate branches"), _("One place"), likely=likely)


def branch_names(name: str, *labels: str) -> Iterator[str]:
    """What a branch could be called, the best first: after each label, and then by number."""
    for label in chain(filter(None, labels), count(2)):
        suffix = f" ({shorten(tidy(str(label)), 40)})"
        yield shorten(name, limits.NAME - len(suffix)) + suffix


def merged(entries: Sequence[Entry]) -> list[Entry]:
    """One entry for each name, with the tags, closed days and notes of all."""
    return [_merge(group) if group[1:] else group[0] for group in _by_name(entries)]


def _by_name(entries: Sequence[Entry]) -> list[list[Entry]]:
    groups = defaultdict[str | Entry, list[Entry]](list)
    for entry in dict.fromkeys(entries):
        is_valid = 0 < len(entry.name) <= limits.NAME
        groups[key(entry.name) if is_valid else entry].append(entry)
    return list(groups.values())


def _values(group: Sequence[Entry], field: str) -> list[str]:
    values = (_text(entry, field) for entry in group)
    return list({value.casefold(): value for value in values if value}.values())


def _text(entry: Entry, field: str) -> str:
    return str(getattr(entry, field) or "")


def _difference(group: Sequence[Entry]) -> str:
    return next((field for field in _TELLING if _values(group, field)[1:]), "")


def _branch_names(group: Sequence[Entry], field: str) -> dict[Entry, str]:
    """By address where those fit and differ, or else by number."""
    name, values = group[0].name, _values(group, field)
    addresses = {_text(entry, field).casefold(): entry.address for entry in reversed(group)}
    labels = filter(None, (addresses[value.casefold()] for value in values))
    names = [tidy(f"{name} ({label[: limits.NAME]})") for label in labels]
    if len({key(each) for each in names if len(each) <= limits.NAME}) < len(values):
        names = [name, *(f"{name} ({n})" for n in range(2, len(values) + 1))]
    by_value = dict(zip(map(str.casefold, values), names, strict=True))
    return {entry: by_value.get(_text(entry, field).casefold(), name) for entry in group}


def _merge(group: Sequence[Entry]) -> Entry:
    link = next(iter(_values(group, "link")), "")
    tags, closed, note = (joined(*_values(group, field)) for field in ("tags", "closed", "note"))
    details = tuple(dict.fromkeys(cell for entry in group for cell in entry.details))
    return Entry(group[0].name, link, tags, closed, note, details=details)
