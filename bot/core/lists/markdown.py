"""Finds places in Markdown: in its table, its lists or its headings."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bot.core.lists.entries import LINK, Entry, Listing
from bot.core.lists.lines import is_detail, read_lines
from bot.core.lists.tables import find_header, read_table
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, shorten

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_TEXT, MOST_MARKS = 150_000, 20_000  # characters besides links; the parser is slow on more
_MARKDOWN = re.compile(
    r"^#{1,6} |\]\(|\*\*\w|^ *\|? *:?-{2,}:? *\||^[-*+] .*\n +[-*+] ", re.MULTILINE
)
_URL = re.compile(r"https?://(?:[^\s()<>|\]]|\([^\s()]*\))+")


class Line(NamedTuple):
    level: int  # of a heading, 1-6; of a list's item, 10 and deeper; of a paragraph, 0
    entry: Entry
    marked: bool  # its name is a link or in bold


def is_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


def read_markdown(text: str, today: date) -> Listing:
    from markdown_it import MarkdownIt

    urls = _URL.findall(text)
    numbers = iter(range(len(urls)))
    text = _URL.sub(lambda url: f"https://{next(numbers)}.link", text)
    if len(text) > MOST_TEXT or len(re.findall(r"[\[*_|`<\\&]", text)) > MOST_MARKS:
        raise Refusal(_("That is too much Markdown to read. Send it as a CSV file."))

    def unmask(text: str) -> str:
        return re.sub(r"https://([0-9]{1,6})\.link", lambda n: "".join(urls[int(n[1]) :][:1]), text)

    options = {"html": False, "maxNesting": 8}
    tokens = MarkdownIt("commonmark", options).enable("table").parse(text)
    lines = list(_lines(tokens, unmask))
    if rows := _rows(tokens, unmask):
        listing = read_table(rows if find_header(rows) or len(rows) < 2 else rows[1:], today)
        listing.left_out += [shorten(line.entry.name) for line in lines if line.level >= 10]
        return listing
    return _listing(lines)


def _inline(tokens: Sequence["Token"], unmask: Callable[[str], str]) -> tuple[Entry, bool]:
    """A line that opens with a link or with bold has its name there, and a note after it."""
    tokens = [token for token in tokens if token.content or token.type != "text"]
    link = next((str(token.attrs["href"]) for token in tokens if token.type == "link_open"), "")
    link = link if LINK.match(link) else ""
    marked = bool(tokens) and tokens[0].type in ("link_open", "strong_open")
    end = len(tokens)
    if marked:
        end = next(n for n, t in enumerate(tokens) if t.type == tokens[0].type[:-4] + "close")
    name, note = ("".join(token.content for token in part) for part in (tokens[:end], tokens[end:]))
    if link and not marked:  # Soba - [map](…)
        opens = next(n for n, token in enumerate(tokens) if token.type == "link_open")
        name = "".join(token.content for token in tokens[:opens]).rstrip(" (:-–—|")
    name = re.sub(r"^\[[ xX]\] ", "", name)
    return Entry(unmask(name), unmask(link), note=unmask(note).strip(" :-–—,|")), marked


def _rows(tokens: Sequence["Token"], unmask: Callable[[str], str]) -> list[list[str]]:
    rows: list[list[str]] = []
    for token, following in pairwise(tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            cell = _inline(following.children or [], unmask)[0]
            labels_a_link = cell.link and rows[-1] and not rows[-1][-1].isdecimal()
            parts = [cell.link] if labels_a_link else [cell.name, cell.note, cell.link]
            rows[-1].append(" ".join(filter(None, parts)))
    return rows


def _lines(tokens: Sequence["Token"], unmask: Callable[[str], str]) -> Iterator[Line]:
    depth = 0
    for before, token in pairwise(tokens):
        depth += token.nesting if token.tag == "li" else 0
        if token.type == "inline" and before.tag not in ("th", "td"):
            level = int(before.tag[1]) if before.type == "heading_open" else depth and 9 + depth
            part: list[Token] = []
            for child in [*(token.children or []), None]:
                if child and child.type not in ("softbreak", "hardbreak"):
                    part.append(child)
                elif part:
                    yield Line(level, *_inline(_balanced(part), unmask))
                    part = []


def _balanced(tokens: list["Token"]) -> list["Token"]:
    """Marks that run over a line break are dropped."""
    if sum(token.nesting for token in tokens) == 0 and tokens[0].nesting >= 0:
        kinds = [token.type for token in tokens]
        if all(kinds.count(f"{k}_open") == kinds.count(f"{k}_close") for k in ("link", "strong")):
            return tokens
    return [token for token in tokens if not token.nesting]


def _listing(lines: Sequence[Line]) -> Listing:
    """The names all stand on one level. Where two levels could hold them, the person is asked."""
    levels: dict[int, list[Line]] = {}
    for line in lines:
        if _may_be_a_name(line.entry.name):
            levels.setdefault(line.level, []).append(line)
    for level in sorted(levels):
        title = level < 10 and level and len(levels[level]) == 1
        if len(levels) > 1 and (title or (not level and max(levels) >= 10)):
            del levels[level]
    marked = [n for n, found in levels.items() if all(line.marked for line in found)]
    if len(levels) > 1 and len(marked) != 1:
        samples = {commas(line.entry.name for line in found[:3]): n for n, found in levels.items()}
        options = {shorten(sample, 35): n for sample, n in samples.items()}
        marked = [choose(_("That page has several levels. Which are the places?"), options)]
    listing = Listing()
    for line in lines:
        read = read_lines([f"{line.entry.name} {line.entry.link}"])
        found = next(iter(read.entries), Entry(""))
        if line.level in (marked or levels) and _may_be_a_name(found.name):
            listing.entries.append(found._replace(note=line.entry.note))
        elif found.link and listing.entries and not listing.entries[-1].link:
            listing.entries[-1] = listing.entries[-1]._replace(link=found.link)
        elif line.entry.name and (listing.entries or not 0 < line.level < 10):
            listing.left_out.append(shorten(line.entry.name))
    return listing


def _may_be_a_name(text: str) -> bool:
    labels = ("", "map", "maps", "link", "website", "menu", "here", "google maps", "地図", "リンク")
    return text.casefold() not in labels and not is_detail(text) and not _URL.match(text)
