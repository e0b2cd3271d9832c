"""What a line of a recipe may say, and the marks that set its parts apart."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.reading.amounts import Amount
from bot.core.reading.names import tidy
from bot.core.reading.recipes.kinds import kind_of
from bot.core.state.kinds import Kind
from bot.core.state.units import Unit

LONGEST_LINE = 160  # characters; a longer one is prose
MOST_LINES = 60  # that are looked into; any further ones are prose
BRACKETS = re.compile(r"[(\[【<][^()\[\]【】<>]*[)\]】>]")
PUNCTUATION = " -.,。/*+!♪→"
_COLON = re.compile(r"(?<!\d)[:：]|[:：](?!\d)|(?<=[^\W\d]\d\d)[:：]")  # not that of 2:30
_BULLET = re.compile(r"(?:[^\w(（\[【＜<「『\"“※.]|[①-⑳_])*")
_NUMBERING = re.compile(r"(?:\[ ?\] ?|[0-9]{1,2}(?:[.)] |[.)．](?=[^\x00-\x7f])))?")


class Role(Enum):
    MEASURED = auto()
    LOOSE = auto()  # it goes in, with no amount that can be tuned: a splash
    TOP_UP = auto()
    GARNISH = auto()  # or ice
    UNKNOWN = auto()  # a few words that may be an ingredient
    UNREAD = auto()  # it has an amount, and no name that can be made out
    PROSE = auto()


@dataclass(frozen=True)
class Line:
    text: str  # as it was typed
    role: Role = Role.PROSE
    name: str = ""
    remark: str = ""  # what it says besides: `freshly squeezed`
    amount: Amount | None = None
    leads: bool = False  # the amount comes before the name, as a count does
    heat: Amount | None = None  # at which it goes in
    shared: bool = False  # its amount is that of its neighbours too: `1 oz each`
    abv: float | None = None
    fills: Amount | None = None
    step: Amount | None = None
    start: Amount | None = None
    extra: bool = False

    @property
    def kind(self) -> Kind:
        return kind_of(self.name)

    @property
    def unit(self) -> Unit | None:
        given = (self.amount, self.fills, self.step, self.start)
        return next((part.unit for part in given if part and part.unit), None)

    @property
    def is_poured(self) -> bool:
        """Or weighed."""
        return bool(self.unit and self.unit.is_stuff)

    @property
    def is_setting(self) -> bool:
        return bool(self.unit and self.unit.kind == "setting")

    @property
    def is_range(self) -> bool:
        return bool(self.amount and self.amount.is_range)

    @property
    def in_our_notation(self) -> bool:
        return bool(self.fills or self.step or self.start)


def without_bullet(row: str) -> str:
    row = row.replace("**", "")
    for mark in (_BULLET, _NUMBERING):
        row = mark.sub("", row, count=1)
    return tidy(row)


def at_colon(row: str) -> tuple[str, str | None]:
    """What comes before and after the first colon; None after, if it has none."""
    head, *after = _COLON.split(row, maxsplit=1)
    return head, after[0].strip() if after else None


def cut(text: str, start: int, end: int) -> str:
    return f"{text[:start]} {text[end:]}"


def outside_brackets(text: str) -> str:
    """With spaces in their place, so that positions hold."""
    return BRACKETS.sub(lambda found: " " * len(found[0]), text)
