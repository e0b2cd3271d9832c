"""Reads what a lunch costs: `12`, `$12.50`, `1,000-1,500`, `50k` or `$$`."""

import re

from bot.core import limits
from bot.core.reading.figures import match, numbers
from bot.core.reading.names import plain
from bot.core.state.details import Price

MOST_SIGNS = 5


def read_price(text: str) -> Price | None:
    """Any currency is taken to be the team's own."""
    if match(text, "price_signs"):
        return _signs(text)
    if not (found := match(text, "price")):
        return None
    if not (amounts := [1_000.0] * bool(found.get("thousand")) + numbers(found)):
        return None
    times = int(multiple.value) if (multiple := found.get("times")) else 1
    low, high = (round(times * amount, 2) for amount in (amounts[0], amounts[-1]))
    return Price(low, high) if 0 <= low <= high <= limits.PRICE else None


def read_price_level(text: str) -> Price | None:
    """A guide may count its signs: 2 is $$."""
    return _signs("$" * int(text)) if re.fullmatch("[1-5]", text) else read_price(text)


def _signs(text: str) -> Price | None:
    """`$$ - $$$` counts as its lower end."""
    signs = re.split("[ -]", plain(text))[0]
    return Price(signs=signs) if len(set(signs)) == 1 and len(signs) <= MOST_SIGNS else None


def write_price(price: Price) -> str:
    """A spreadsheet would take a range with a hyphen for a date."""
    return price.signs or "–".join(f"{x:.12g}" for x in dict.fromkeys([price.low, price.high]))
