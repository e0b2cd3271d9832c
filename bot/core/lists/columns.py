"""A table as columns, and what their cells look like."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from bot.core.lists.entries import LINK
from bot.core.lists.headings import Role, Row, role_of
from bot.core.reading.locales import Words
from bot.core.reading.names import plain, tidy
from bot.core.saying.language import _
from bot.core.saying.wording import shorten

ABSENT = Words("list_absent")
FIGURE = re.compile(r"[-+$€£¥]?[0-9][0-9.,/]{0,20}\W?")
_SAMPLED = 8  # cells


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    label: str  # short, and like no other column's
    cells: Sequence[str]

    @cached_property
    def role(self) -> Role | None:
        return role_of(self.heading)

    @cached_property
    def sample(self) -> list[str]:
        """A few cells from top to bottom that say something."""
        filled = list(filter(None, self.cells))
        spread = filled[:: len(filled) // (4 * _SAMPLED) + 1]
        said = [cell[:100] for cell in spread if plain(cell[:20]) not in ABSENT]
        return said[:: len(said) // _SAMPLED + 1]

    def share(self, fits: Callable[[str], object]) -> float:
        return sum(bool(fits(cell)) for cell in self.sample) / max(len(self.sample), 1)

    def is_mostly(self, fits: Callable[[str], object]) -> bool:
        return self.share(fits) > 0.5

    @property
    def holds_links(self) -> bool:
        return self.is_mostly(LINK.match)

    @property
    def holds_words(self) -> bool:
        return bool(self.sample) and not self.holds_links and not self.is_mostly(FIGURE.fullmatch)


def as_columns(header: Row, body: Sequence[Row]) -> list[Column]:
    """Those that hold anything."""
    found = []
    for n, (heading, *cells) in enumerate(zip_longest(header, *body, fillvalue=""), 1):
        if any(cells := list(map(str.strip, cells))):
            name = tidy(heading[:200])
            found.append((n, name, shorten(name, 16), cells))
    times = Counter(label for _n, _name, label, _cells in found)
    return [
        Column(name, label if label and times[label] == 1 else _numbered(label, n), cells)
        for n, name, label, cells in found
    ]


def _numbered(label: str, n: int) -> str:
    return f"{label} #{n}" if label else _("Column {n}", n=n)
