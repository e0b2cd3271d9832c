"""Reads amounts: `30`, `37,5`, `1 1/2 oz`, `¾ oz`, `30-45ml`, `大さじ1`, and sizes of glass."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from bot.core import limits
from bot.core.reading.locales import Words
from bot.core.reading.names import plain, tidy
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.units import ML, UNITS, Unit

NUMBER = r"(?:(?:[0-9]{1,4} )?[0-9]{1,2}/[1-9][0-9]?|[0-9]{1,12}(?:\.[0-9]{1,4})?|\.[0-9]{1,4})"
_UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
_SPOON = "大さじ|小さじ"
AMOUNT = re.compile(
    rf"(?:(?P<spoon>{_SPOON}) ?|(?<![0-9a-z./-]))(?P<low>{NUMBER})"
    rf"(?:(?: ?(?P<first>{_UNIT}))? ?(?:-|to|\.\.) ?(?P<high>{NUMBER}))?"
    rf"(?: ?(?P<unit>{_UNIT}))?(?![0-9a-z/]|\.[0-9])"
)
RATIO = re.compile(rf"{NUMBER}(?: ?[:対] ?{NUMBER})+")
TASTER = Words("taster")
_PEOPLE = (
    r"for ([0-9]+)(?: people| persons?)?|(?<![a-z])[x×] ?([0-9]+)"
    r"|([0-9]+) ?(?:glasses|servings|人分|杯分?)"
)


class Amount(NamedTuple):
    low: float
    high: float
    unit: Unit | None


class Serving(NamedTuple):
    glass: float | None = None  # in ml; 0 for the recipe's own size
    people: int = 1


def standard(text: str) -> str:
    """Plain text, with one way to write each fraction and decimal."""

    def fraction(found: re.Match[str]) -> str:
        return " " + unicodedata.normalize("NFKC", found[0])

    text = plain(tidy(re.sub("[¼-¾⅐-⅞]", fraction, text.replace("º", "°")))).replace("⁄", "/")
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", text)
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9/]))", ".", text)
    text = re.sub(r"fl\.? oz", "oz", text.replace("° ", "°").replace("degrees ", "°"))
    text = re.sub(rf"\bhalf (?:an? )?(?=(?:{_UNIT})\b)", "1/2 ", text)
    return re.sub(rf"\b(?:an?|one) (?=(?=\w\w)(?:{_UNIT})\b)", "1 ", text)


def number(text: str) -> float:
    whole, _space, fraction = text.rpartition(" ")
    above, _slash, below = fraction.partition("/")
    return round(float(whole or 0) + float(above) / float(below or 1), 4)


def amount(found: re.Match[str]) -> Amount:
    first, last = (UNITS.get(found[group] or "") for group in ("first", "unit"))
    low = number(found["low"])
    if first and last:
        low = first.converted(low, last) or low
    high = number(found["high"]) if found["high"] else low
    return Amount(low, high, last or first or UNITS.get(found["spoon"] or ""))


def ratio(found: re.Match[str]) -> list[float]:
    return [number(part.strip()) for part in re.split("[:対]", found[0])]


def named_amounts(text: str) -> Iterator[tuple[str, Amount | None]]:
    """`cola 40 lemon 3` or `40 ml cola, 3 ml lemon`. Words with no amount come with None."""
    for part in filter(None, (part.strip() for part in re.split(r"[,;]|\band\b", text))):
        found = list(AMOUNT.finditer(part))
        names = [_name(name) for name in AMOUNT.split(part)[:: AMOUNT.groups + 1]]
        names, left_over = (names[:-1], names[-1]) if names[0] else (names[1:], "")
        yield from zip(names, map(amount, found), strict=True)
        if left_over:
            yield left_over, None


def _name(text: str) -> str:
    return text.strip(" :=").removeprefix("of ").strip()


def read_serving(text: str) -> Serving | None:
    """`300`, `12oz`, `a pint`, `for 4`, or a size and a number of people."""
    text, people = standard(text), 1
    if found := re.search(_PEOPLE, text):
        people, text = int(found[1] or found[2] or found[3]), text.replace(found[0], " ")
        if not 1 <= people <= limits.PEOPLE:
            raise Refusal(_("A batch is for 1 to {most} people.", most=limits.PEOPLE))
    text = re.sub("glass|size|グラス", "", text).strip(" ,")
    if not text or text in TASTER:
        return Serving(0 if text else None, people)
    if not (found := AMOUNT.fullmatch(f"1 {text}" if text == "pint" else text)) or found["high"]:
        return None
    (size, _high, unit), (least, most) = amount(found), limits.GLASS
    glass = size * (unit or ML).size if (unit or ML).kind in ("volume", "weight") else 0
    if not least <= glass <= most:
        raise Refusal(
            _(
                "A glass holds {least} to {most:,} ml: /highball 300, or 12oz",
                least=least,
                most=most,
            )
        )
    return Serving(round(glass, 1), people)
