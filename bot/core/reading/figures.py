"""What walks and prices share: a number, or a range, among a few words."""

import re

from bot.core.reading.names import plain
from bot.core.reading.sentences import Match, Sentence

LONGEST = 50  # characters

_GROUPED = re.compile(r"([1-9][0-9]{0,2}(?:([,.])[0-9]{3}(?:\2[0-9]{3})*))(?:(?!\2)[.,]([0-9]+))?")
_PLAIN = re.compile(r"[0-9]+(?:[.,][0-9]+)?")


def match(text: str, rule: str) -> Match | None:
    """The rule's match, if it accounts for every word."""
    if len(text) > LONGEST:
        return None
    unspaced = re.sub(r"(?<=[0-9])[ '](?=[0-9]{3}\b)", ",", plain(text))  # 1 000 and 1'000
    return Sentence(unspaced.rstrip(".!。")).whole(rule)


def numbers(found: Match) -> list[float]:
    """One, or the two ends of a range. Empty if its digits are something else, such as a time."""
    parts = [part for slot in found.all("digits") for part in slot.text.split("-")]
    values = [value for value in map(_number, parts) if value is not None]
    return values if len(values) == len(parts) <= 2 else []


def _number(text: str) -> float | None:
    """A mark before exactly three digits divides thousands, and any other is a decimal point."""
    if grouped := _GROUPED.fullmatch(text):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return float(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
