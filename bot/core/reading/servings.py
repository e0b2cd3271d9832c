"""Reads a size of glass and a number of people: `300`, `12oz`, `a pint`, `taster for 4`."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import limits
from bot.core.reading.amounts import read_amount, standard
from bot.core.reading.outcomes import Unread
from bot.core.reading.sentences import Sentence
from bot.core.state.units import ML


class Serving(NamedTuple):
    glass: float | None = None  # in ml; 0 for the recipe's own size
    people: int = 1
    taster: bool = False  # a small glass, whose size depends on the recipe


class Beyond(Enum):
    PEOPLE = auto()
    GLASS = auto()


def read_serving(text: str) -> Serving | Unread | None:
    text, people = standard(text), 1
    if batch := next(Sentence(text).find("serving_people"), None):
        count = batch.parts[0].text
        if not count.isdecimal() or not 1 <= float(count) <= limits.PEOPLE:
            return Unread(batch.text, Beyond.PEOPLE)
        people, text = int(count), f"{text[: batch.start]} {text[batch.end :]}"
    size = Sentence(Sentence(text).without("serving_glass").strip(" ,"))
    if not size.text:
        return Serving(None, people)
    if size.whole("taster") or size.whole("serving_own_size"):
        return Serving(0, people, taster=size.holds("taster"))
    if (amount := read_amount(size.text)) is None or amount.is_range:
        return None
    unit, (least, most) = amount.unit or ML, limits.GLASS
    if not unit.is_stuff or not least <= amount.low * unit.size <= most:
        return Unread(size.text, Beyond.GLASS)
    return Serving(round(amount.low * unit.size, 1), people)
