"""What a column holds, going by its heading, and which row holds the headings."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache

from bot.core.lists.words import pattern
from bot.core.reading.grammar import entries
from bot.core.reading.locales import Words
from bot.core.reading.names import key

Row = Sequence[str]

TOP = 20  # rows among which the header is looked for; any above it are titles
_LEFTMOST = 30  # columns in which it is looked for
_LONGEST = 60  # characters
_PLURAL = Words("list_plural")


class Role(StrEnum):
    NAME = auto()
    LINK = auto()
    TAGS = auto()
    CLOSED = auto()
    NOTE = auto()
    ADDRESS = auto()
    DATE = auto()
    PERSON = auto()
    SCORE = auto()
    THUMB = auto()
    DETAIL = auto()  # such as a walk or a price
    DIET = auto()  # OpenStreetMap's, such as diet:vegan
    OTHER = auto()  # known, and of no use
    RATER = auto()  # one person's ratings, under their name
    FLAG = auto()  # yes or no, under a tag


@lru_cache(maxsize=4096)
def heading(cell: str) -> str:
    """Less any remark in brackets or scale, and a plural."""
    bare = pattern(r"(?<=.)(?:[(（/]| <out_of> ).*").sub("", cell[:_LONGEST])
    word = re.sub(r"[\W_]", "", key(bare))
    return next((word.removesuffix(end) for end in _PLURAL if word.endswith(end)), word)


@cache
def _known() -> dict[str, tuple[int, Role]]:
    """Each heading's rank and role."""
    unheaded = (Role.DETAIL, Role.DIET, Role.RATER, Role.FLAG)
    roles = [role for role in Role if role not in unheaded]
    words = [(word, role) for role in roles for word in Words(f"list_heading.{role}")]
    words += [(word, Role.DETAIL) for _name, word in entries("list_detail")]
    return {heading(word): (rank, role) for rank, (word, role) in enumerate(words)}


@cache
def _details() -> dict[str, str]:
    return {heading(word): name for name, word in entries("list_detail")}


def role_of(cell: str) -> Role | None:
    if cell.startswith("diet:"):
        return Role.DIET
    found = _known().get(heading(cell))
    return found and found[1]


def detail_of(cell: str) -> str:
    """Which detail it heads, given that its role is to head one."""
    return _details()[heading(cell)]


def rank(cell: str) -> int:
    """Of two headings with one role, the lower is the likelier."""
    return _known()[heading(cell)][0]


def roles_in(row: Row) -> set[Role]:
    return {role for cell in row[:_LEFTMOST] if cell and (role := role_of(cell))}


def find_header(rows: Sequence[Row]) -> int | None:
    """The row near the top that names the most columns."""
    found = [n for n, row in enumerate(rows[:TOP]) if _is_header(row, rows[:n])]
    return max(found, key=lambda n: len(roles_in(rows[n])), default=None)


def _is_header(row: Row, rows_above: Sequence[Row]) -> bool:
    """One known word can be a place's name or a tag, unless nothing wider stands above it."""
    if len(roles := roles_in(row)) != 1:
        return bool(roles)
    own, above = width(row), list(map(width, rows_above))
    alone = max(above, default=0) < max(own, 2) and (own > 1 or sum(above) < 3)
    telling = {Role.NAME} if above else {Role.NAME, Role.LINK, Role.TAGS, Role.CLOSED}
    return alone and bool(telling & roles)


def width(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))
