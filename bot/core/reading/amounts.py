"""Reads amounts: `30`, `37,5`, `1 1/2 oz`, `¾ oz`, `30-45ml`, `half a cup`, `2:30`, `1:16`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.core.reading.grammar import entries
from bot.core.reading.locales import definition
from bot.core.reading.names import plain, tidy
from bot.core.reading.tokens import around
from bot.core.saying.language import LANGUAGES, SOURCE
from bot.core.state.units import CELSIUS, CLOCK, CUP, FAHRENHEIT, RATIO, TIMES, UNITS, Unit

LETTER = "[a-zß-öø-\u0dff]"  # of a script that has spaces between its words
BOILING = 100  # °C


def _meanings(table: str, codes: Iterable[str] = LANGUAGES) -> dict[str, str]:
    """The keys of a table in the language files, by each of their spellings."""
    return {plain(spelling): key for key, spelling in entries(table, codes)}


def _either(spellings: Iterable[str]) -> str:
    return "(?:" + ("|".join(map(re.escape, sorted(spellings, key=len)[::-1])) or "(?!)") + ")"


def any_of(name: str) -> str:
    """A regular expression for a list in the language files, as whole words."""
    spellings = [plain(word) for code in LANGUAGES for word in definition(code, name)]
    return f"{_EDGE}{_either(spellings)}{_EDGE}"


_EDGE = rf"(?:(?<!{LETTER})|(?!{LETTER}))"
_UNITS, _UNITS_BEFORE = _meanings("unit"), _meanings("unit_before")
_OUR_UNITS, _NUMBER_WORDS = _meanings("unit", [SOURCE]), _meanings("amount_word")

_UNIT = rf"{_either(_UNITS)}{_EDGE}"
_WORD = rf"{_EDGE}{_either(_NUMBER_WORDS)}{_EDGE}"
_FRACTION = "[0-9]{1,2}/[1-9][0-9]?"
DECIMAL = r"(?:[0-9]{1,12}(?:\.[0-9]{1,4})?|\.[0-9]{1,4})"
_MIXED = (
    rf"[1-9][0-9]{{0,3}}(?: |- ?){_FRACTION}"
    rf"|(?:[0-9]{{1,2}}|{_WORD}) ?{any_of('amount_and')} ?(?:{_FRACTION}|{_WORD})"
)
_NUMBER = rf"(?:{_MIXED}|{_FRACTION}|{DECIMAL}|{_WORD})"
_TO = rf" ?(?:-|\.\.|{any_of('amount_to')}) ?"
_CAPACITY = rf"[0-9]{{3}}|[0-9]{{2}} ?{_UNIT}"  # after a glass, it is no count of glasses
_AMOUNT = re.compile(
    rf"(?:{any_of('amount_about')} ?)?"
    rf"(?:(?P<before>{_either(_UNITS_BEFORE)}) ?(?!{_CAPACITY})|(?<![0-9.])(?<![0-9]/))"
    rf"(?:(?P<low>{_NUMBER})|{any_of('amount_article')}(?= ))"
    rf"(?:(?: ?(?P<first>{_UNIT})\.?)?{_TO}(?P<high>{_NUMBER}))?"
    rf"(?:(?: {any_of('amount_of')})?(?: (?P<size>{any_of('unit_size')}))?"
    rf"[ -]?(?P<unit>{_UNIT})(?:\.(?![0-9])|\(e?s\))?|(?![0-9/%]|\.[0-9]| %|{LETTER}))"
    rf"(?:{any_of('amount_about_after')})?"
)
_ATTACHED = re.compile(f"{LETTER}|[-#]")
_NUMERAL = re.compile(f"{_FRACTION}|{DECIMAL}|{_WORD}")
_LONE_UNIT = re.compile(rf"(?:(?P<size>{any_of('unit_size')}) )?(?P<unit>{_UNIT})")
_COLON = rf" ?(?::|{any_of('amount_ratio')}) ?"
_SHARES = re.compile(
    rf"(?<![0-9.]){DECIMAL}(?:{_COLON}{DECIMAL})+(?:-(?P<up_to>{DECIMAL})(?![0-9:]))?"
)
_PAIRS = re.compile(
    rf"(?<![0-9.])({DECIMAL}){_COLON}({DECIMAL})(?:{_TO}(?:({DECIMAL}){_COLON})?({DECIMAL}))?"
    rf"(?: ?(?P<unit>{_UNIT}))?"
)
_BETWEEN_AMOUNTS = re.compile(rf"[,;]|(?<!\S){any_of('recipe_and')}(?!\S)(?! {_FRACTION})")
_AROUND_NAME = re.compile(rf"^[ :=]*(?:{any_of('amount_of')} )?|[ :=]+$")


class Amount(NamedTuple):
    low: float
    high: float
    unit: Unit | None
    written: str = ""  # a unit in another language's words, with {} for the number

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def is_range(self) -> bool:
        return self.low != self.high


class Found(NamedTuple):
    """An amount, and where it stands in a text."""

    amount: Amount
    start: int
    end: int
    size: str = ""  # such as `heaped`


@lru_cache(maxsize=64)
def standard(text: str) -> str:
    """Plain text, with one way to write each fraction and decimal, and no dotted leaders."""

    def fraction(found: re.Match[str]) -> str:
        return " " + unicodedata.normalize("NFKC", found[0])

    text = re.sub(r"(?<!\d)(\d)、(?=\d(?![\d./]))", r"\1-", text)  # two or three
    text = plain(tidy(re.sub("[¼-¾⅐-⅞]", fraction, text.replace("º", "°")))).replace("⁄", "/")
    text = re.sub(r"(?<=[1-9]),(?=[0-9]{3}(?![0-9]))|(?<=[0-9]0),(?=000)", "", text)
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{1,3}(?![0-9/]))", ".", text)
    return " ".join(re.sub(r"(?<![0-9.])\.{2,}|[・·_─―]{2,}", " ", text).split())


def _number(text: str) -> float:
    """The sum of its parts, as in `1 1/2` and `two and a half`."""
    parts = (_NUMBER_WORDS.get(part, part).partition("/") for part in _NUMERAL.findall(text))
    return round(sum(float(above) / float(below or 1) for above, _slash, below in parts), 4)


def _amount(found: re.Match[str]) -> Amount:
    first, last = (_unit(found[group]) for group in ("first", "unit"))
    low = _number(found["low"] or "1")
    if first and last:
        low = first.converted(low, last) or low
    high = _number(found["high"]) if found["high"] else low
    if before := found["before"]:
        return Amount(low, high, UNITS[_UNITS_BEFORE[before]], before + "{}")
    spelling, unit = found["unit"] or found["first"], last or first
    if unit is CELSIUS and high > BOILING:
        unit = FAHRENHEIT
    if unit is CELSIUS and high < 5 and spelling.isalpha() and spelling in _OUR_UNITS:
        unit = CUP  # which shares its letter
    if not spelling or spelling in _OUR_UNITS:
        return Amount(low, high, unit)
    return Amount(low, high, unit, "{}" + " " * (f" {spelling}" in found[0]) + spelling)


def _unit(spelling: str | None) -> Unit | None:
    return UNITS[_UNITS[spelling]] if spelling else None


@lru_cache(maxsize=64)
def find_amounts(text: str) -> tuple[Found, ...]:
    """In standard text. A number in a word, as in `v60`, or after a minus sign, needs a unit."""
    amounts = []
    for found in _AMOUNT.finditer(text):
        amount, before = _amount(found), text[max(found.start() - 1, 0) : found.start()]
        if amount.unit or (found["low"] and not _ATTACHED.fullmatch(before)):
            amounts.append(Found(amount, *found.span(), found["size"] or ""))
    return tuple(amounts)


def read_amount(text: str) -> Amount | None:
    """The text as one amount and nothing else."""
    found = _AMOUNT.fullmatch(text)
    return _amount(found) if found and found["low"] is not None else _one_of(text)


def _one_of(text: str) -> Amount | None:
    """`a pint`, or just `pint`."""
    found = next(iter(find_amounts(text)), None) or opening_unit(text)
    return found.amount if found and (found.start, found.end) == (0, len(text)) else None


def opening_unit(text: str) -> Found | None:
    """A unit with no number is one of it: `dash of bitters`."""
    found = _LONE_UNIT.match(text)
    if not found or found["unit"] not in _OUR_UNITS or len(found["unit"]) < 3:
        return None
    return Found(Amount(1, 1, _unit(found["unit"])), *found.span(), found["size"] or "")


def find_shares(text: str) -> tuple[list[float], str]:
    """The numbers of a ratio such as `2:1:1`, if there is one, and the rest of the text."""
    if not (found := _SHARES.search(text)):
        return [], text
    shares = [float(share) for share in re.findall(DECIMAL, found[0])]
    if found["up_to"]:  # 1:3-4
        shares[-2:] = [sum(shares[-2:]) / 2]
    return shares, f"{text[: found.start()]} {text[found.end() :]}"


def find_pair(text: str, unit: Unit) -> Found | None:
    """`2:30` as a `CLOCK` or `1:15-1:17` as a `RATIO`."""
    if not (found := _PAIRS.search(text)):
        return None
    left, right = float(found[1]), float(found[2])
    pairs = [(left, right), (float(found[3] or left), float(found[4] or right))]
    if unit is CLOCK or _unit(found["unit"]) in TIMES:
        low, high = (60 * minutes + seconds for minutes, seconds in pairs)
        return Found(Amount(low, high, CLOCK), *found.span())
    if not all(map(min, pairs)):
        return None
    low, high = sorted(round(max(pair) / min(pair), 2) for pair in pairs)
    return Found(Amount(low, high, RATIO), *found.span())


def named_amounts(text: str) -> Iterator[tuple[str, Amount | None]]:
    """`cola 40 lemon 3` or `40 ml cola, 3 ml lemon`. Words with no amount come with None."""
    for part in filter(None, map(str.strip, _BETWEEN_AMOUNTS.split(text))):
        found = find_amounts(part)
        gaps = around(part, [(each.start, each.end) for each in found])
        names = [_AROUND_NAME.sub("", gap) for gap in gaps]
        names, left_over = (names[:-1], names[-1]) if names[0] else (names[1:], "")
        yield from zip(names, (each.amount for each in found), strict=True)
        if left_over:
            yield left_over, None
