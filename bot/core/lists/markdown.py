"""Finds places in Markdown: in its table, its lists or its headings."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bot.core.lists.entries import LINK, Entry, Listing, read_entry
from bot.core.lists.formatting import unformatted
from bot.core.lists.guesses import guess
from bot.core.lists.headings import find_header
from bot.core.lists.labels import is_detail, is_link_label, read_label
from bot.core.lists.lines import BULLET, LONGEST_LINE, Line, by_labels, gather
from bot.core.lists.tables import read_body, read_table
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


PARAGRAPH, ITEM = 0, 10  # levels; those of headings are 1-6, and a nested item's is higher


class Block(NamedTuple):
    """A line of the page."""

    level: int
    entry: Entry
    marked: bool  # its name is a link or in bold
    text: Entry  # the whole line as a name, with its link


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
    blocks = list(_blocks(tokens, unmask))
    if rows := _rows(tokens, unmask):
        is_known = find_header(rows) is not None
        listing = read_table(rows, today) if is_known else read_body(rows[0], rows[1:], today)
        for block in blocks:
            if block.level >= ITEM:
                listing.leave_out(block.text.name)
        return listing
    return _listing(blocks)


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


def _blocks(tokens: Sequence["Token"], unmask: Callable[[str], str]) -> Iterator[Block]:
    depth = 0
    for before, token in pairwise(tokens):
        depth += token.nesting if token.tag == "li" else 0
        if token.type == "inline" and before.tag not in ("th", "td"):
            level = int(before.tag[1]) if before.type == "heading_open" else depth and ITEM + depth
            part: list[Token] = []
            for child in [*(token.children or []), None]:
                if child and child.type not in ("softbreak", "hardbreak"):
                    part.append(child)
                elif part:
                    yield _block(level, _balanced(part), unmask)
                    part = []


def _block(level: int, tokens: Sequence["Token"], unmask: Callable[[str], str]) -> Block:
    entry, marked = _inline(tokens, unmask)
    whole = unmask("".join(token.content for token in tokens))

    def read(text: str) -> Entry:
        found = read_entry(unformatted(BULLET.sub("", text[:LONGEST_LINE])))
        return found._replace(link=entry.link or found.link)

    name = read(entry.name.rstrip(":：") if marked else entry.name)
    text = read(whole)
    return Block(level, name._replace(link=text.link, note=entry.note), marked, text)


def _balanced(tokens: list["Token"]) -> list["Token"]:
    """Marks that run over a line break are dropped."""
    if sum(token.nesting for token in tokens) == 0 and tokens[0].nesting >= 0:
        kinds = [token.type for token in tokens]
        if all(kinds.count(f"{k}_open") == kinds.count(f"{k}_close") for k in ("link", "strong")):
            return tokens
    return [token for token in tokens if not token.nesting]


def _listing(blocks: Sequence[Block]) -> Listing:
    """The names all stand on one level, unless each has a label. Headings above them are titles."""
    body = [Line(block.text, is_place=False) for block in blocks if not _is_heading(block)]
    if labelled := by_labels(body):
        return gather(labelled)
    names = _possible_names(blocks)
    level = _level_of_names(names)
    places = {block for block in names if block.level == level}
    start = next((n for n, block in enumerate(blocks) if block in places), 0)
    return gather(
        Line(block.entry, is_place=True) if block in places else Line(block.text, is_place=False)
        for n, block in enumerate(blocks)
        if (block.text.name or block.text.link) and (n >= start or not _is_heading(block))
    )


def _is_heading(block: Block) -> bool:
    return PARAGRAPH < block.level < ITEM


def _possible_names(blocks: Sequence[Block]) -> list[Block]:
    """A label that is known, or that comes again, is no name; nor are the labels beside it."""
    labels = {block: label for block in blocks if (label := read_label(block.text))}
    times = Counter(labels[block].name for block in blocks if block in labels)
    levels = {b.level for b, label in labels.items() if label.role or times[label.name] > 1}
    return [
        block
        for block in blocks
        if not (block in labels and block.level in levels)
        and not is_link_label(block.entry.name)
        and not is_detail(block.entry.name)
    ]


def _level_of_names(blocks: Sequence[Block]) -> int:
    levels: dict[int, list[Block]] = {}
    for block in blocks:
        levels.setdefault(block.level, []).append(block)
    labelled = any(read_label(block.text) for block in blocks)
    for level in sorted(levels):
        is_title = _is_heading(levels[level][0]) and len(levels[level]) == 1 and not labelled
        if len(levels) > 1 and (is_title or (level == PARAGRAPH and max(levels) >= ITEM)):
            del levels[level]
    if len(levels) < 2:
        return next(iter(levels), PARAGRAPH)

    def merit(level: int) -> tuple[bool, int]:
        marked = all(block.marked and not read_label(block.text) for block in levels[level])
        return marked, len(levels[level])

    samples = {
        shorten(commas(block.entry.name for block in levels[level][:3]), 30): level
        for level in sorted(sorted(levels), key=merit, reverse=True)
    }
    return guess(_("Places"), samples)
