"""Small pieces of English."""

import re
from collections.abc import Sequence
from datetime import date

from bot.core.messages import Refusal

PAGE_SIZE = 3_000  # UTF-16 units, which every platform can show in one message


def count(n: int, noun: str) -> str:
    plural = "es" if noun.endswith(("x", "ch")) else "s"
    return f"{n:,} {noun}{'' if n == 1 else plural}"


def chance(p: float) -> str:
    """A posterior is never sure."""
    return "<1%" if p < 0.005 else ">99%" if 0.995 <= p < 1 else f"{p:.0%}"


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def host(link: str) -> str:
    """A link's label, which shows where it leads."""
    return shorten(re.split("[/?#\\\\]", link)[2].rpartition("@")[2]) or "link"


def some(items: Sequence[str], most: int = 10) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def ago(day: date, today: date) -> str:
    days = (today - day).days
    return "today" if days <= 0 else "yesterday" if days == 1 else f"{days} days ago"


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def figures(parameters: dict[str, float]) -> str:
    return ", ".join(f"{name} {round(value, 3):.10g}" for name, value in parameters.items())


def page(rows: Sequence[str], number: str, command: str, most: int) -> tuple[range, str]:
    """Which rows are on a page of at most `most`, and a line that leads to the next page."""
    starts, size = [0], 0
    for i, row in enumerate(rows):
        units = len(row.encode("utf-16-le")) // 2 + 1
        if size + units > PAGE_SIZE or i - starts[-1] == most:
            starts.append(i)
            size = 0
        size += units
    if not (number := number or "1").isdecimal() or not 1 <= int(number) <= len(starts):
        raise Refusal(f"There is no such page: the list has {count(len(starts), 'page')}.")
    n = int(number)
    shown = range(starts[n - 1], [*starts, len(rows)][n])
    where = f"{shown.start + 1}–{shown.stop} of {len(rows):,}." if len(starts) > 1 else ""
    return shown, sentences(where, f"More: {command} {n + 1}" if n < len(starts) else "")
