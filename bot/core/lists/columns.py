"""A table as columns, and what their cells look like."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from bot.core.lists.cells import restored
from bot.core.lists.details import stated_detail
from bot.core.lists.entries import LINK
from bot.core.lists.headings import Role, Row, detail_of, role_of
from bot.core.reading.figures import match
from bot.core.reading.locales import Words
from bot.core.reading.names import plain, tidy
from bot.core.reading.positions import read_position
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import _
from bot.core.saying.wording import shorten

ABSENT = Words("list_absent")
FIGURE = re.compile(r"[-+$€£¥]?[0-9][0-9.,/]{0,20}\W?")
_AXES = {"x": "longitude", "y": "latitude"}
_DEGREES = re.compile(r"-?[0-9]{1,3}[.,][0-9]{3,}")
_SAMPLED = 8  # cells


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    label: str  # short, and like no other column's
    cells: Sequence[str]

    @cached_property
    def role(self) -> Role | None:
        return Role.DETAIL if self.detail else role_of(self.heading)

    @cached_property
    def detail(self) -> str:
        """Which of a place's details it gives, if any. Some are known by their cells."""
        if role_of(self.heading) is Role.DETAIL:
            return detail_of(self.heading)
        if self.is_mostly(lambda cell: not LINK.match(cell) and read_position(restored(cell))):
            return "position"
        return "" if role_of(self.heading) else self.likely_detail

    @cached_property
    def likely_detail(self) -> str:
        """For a heading that we don't know: by a word of it, or else by the cells' units."""
        if word := next(Sentence(self.heading[:60]).find("list_detail_word"), None):
            return str(word.value)
        if (axis := _AXES.get(plain(self.heading))) and self.is_mostly(_DEGREES.fullmatch):
            return axis
        stated = Counter(found[0] for found in map(stated_detail, self.sample) if found)
        return next((name for name, n in stated.items() if n > len(self.sample) / 2), "")

    @cached_property
    def sample(self) -> list[str]:
        """A few cells from top to bottom that say something."""
        filled = list(filter(None, self.cells))
        spread = filled[:: len(filled) // (4 * _SAMPLED) + 1]
        said = [cell[:100] for cell in spread if plain(cell[:20]) not in ABSENT]
        return said[:: len(said) // _SAMPLED + 1]

    def with_unit(self, cell: str) -> str:
        """Under "Distance (km)", `0.4` is `0.4 km`."""
        unit = re.search(r"[(（]([^()（）]{1,10})[)）]", self.heading)
        is_a_length = unit and match(f"1 {unit[1]}", "walk_with_unit")
        return f"{cell} {unit[1]}" if unit and is_a_length and cell[-1:].isdigit() else cell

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
