"""Separates a name from a remark that follows it, in brackets or after a dash."""

import re

from bot.core.lists.details import stated_detail
from bot.core.lists.entries import Cells, Entry, joined
from bot.core.lists.guesses import either
from bot.core.lists.words import pattern
from bot.core.reading.names import plain
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import _

BRACKETS = re.compile(r"[(（\[【][^()（）\[\]【】]{1,300}[)）\]】]")
DASH = re.compile(r" [-–—]{1,2} |[—―：]|: ")
PRICE = r"[$€£¥￥][0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,3}(?:,[0-9]{3})+ ?<currency>"
_REMARK = r"<remark>|<closed>|[$€£¥★☆⭐]|[0-9] ?(?:<distance>|<currency>|<reviews>)"
_COMMA = re.compile(r"[，、;；]|,(?![0-9]{3})")
_FIGURE = re.compile(r"[\d$€£¥￥]")
_MOST_DAYS = _MOST_PARTS = 7
_MOST_WORDS = 3  # in a walk or a price


def is_remark(text: str) -> bool:
    return bool(pattern(_REMARK).search(plain(text)))


def separate(entry: Entry) -> Entry:
    """A remark becomes details, closed days and a note. A branch or the like stays in the name."""
    name, remarks = entry.name, []
    dash = DASH.search(BRACKETS.sub(lambda found: "_" * len(found[0]), name))
    if dash and dash.start() and _follows_as_remark(name[: dash.start()], name[dash.end() :]):
        name, remarks = name[: dash.start()], [name[dash.end() :]]
    for found in reversed(list(BRACKETS.finditer(name))):
        inside = found[0][1:-1]
        if found.start() and (is_remark(inside) or _COMMA.search(inside)):
            name = name[: found.start()].rstrip() + name[found.end() :]
            remarks.insert(0, inside)
    name, figures = _less_figures(name)
    if not (remarks := figures + remarks):
        return entry
    details, remark = _details_and_rest(", ".join(remarks))
    closed, note = _closed_and_note(remark)
    return entry._replace(
        name=name.strip(),
        closed=joined(entry.closed, closed),
        note=joined(note, entry.note),
        details=(*entry.details, *details),
    )


def _less_figures(name: str) -> tuple[str, list[str]]:
    """A walk or a price may follow a name after a mere space, as in "Soba 5 min $12"."""
    words, figures = name.split(), list[str]()
    while len(figures) < _MOST_PARTS and _FIGURE.search(" ".join(words[1:][-_MOST_WORDS:])):
        starts = range(max(len(words) - _MOST_WORDS, 1), len(words))
        if not (start := next((n for n in starts if stated_detail(" ".join(words[n:]))), 0)):
            break
        words, figures = words[:start], [" ".join(words[start:]), *figures]
    if figures and either(_("Figures"), _("Walks and prices"), _("Kept in the name")):
        return " ".join(words), figures
    return name, []


def _details_and_rest(remark: str) -> tuple[Cells, str]:
    parts = [piece.strip() for part in _COMMA.split(remark) for piece in _at_dashes(part)]
    stated = {
        part: detail
        for part in parts[:_MOST_PARTS]
        if _FIGURE.search(part) and (detail := stated_detail(part))
    }
    rest = ", ".join(part for part in parts if part not in stated)
    return tuple(stated.values()), rest if stated else remark


def _at_dashes(part: str) -> list[str]:
    """Unless it is one range, such as "$10 - $15"."""
    return [part] if stated_detail(part.strip()) else re.split(" [-–—·|/] ", part)


def _follows_as_remark(name: str, rest: str) -> bool:
    if not (sure := is_remark(rest)) and not (name[0].isupper() and rest[:1].islower()):
        return False
    return either(_("Remarks"), _("Kept as notes"), _("Part of the name"), sure=sure)


def _closed_and_note(remark: str) -> tuple[str, str]:
    """In "closed mon, tue, cash only", the first two parts are closed days."""
    if not (says_closed := pattern("<closed>").search)(remark):
        return "", remark
    closed, others = list[str](), list[str]()
    for n, part in enumerate(map(str.strip, _COMMA.split(remark))):
        is_closure = says_closed(part) or (n < _MOST_DAYS and _is_weekday(part))
        (closed if is_closure else others).append(part)
    return ", ".join(closed), ", ".join(others)


def _is_weekday(text: str) -> bool:
    return len(text) < 12 and bool(Sentence(text).opening("weekday_name"))
