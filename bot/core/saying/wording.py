"""Lists, dates and pages, in the language being spoken."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import reduce
from zoneinfo import ZoneInfo

from babel import dates

from bot.core.saying.language import SOURCE, _, ngettext, pgettext, spoken
from bot.core.saying.messages import Refusal
from bot.core.state.units import Unit
from bot.core.state.when import When

PAGE_SIZE = 3_000  # UTF-16 units, which every platform can show in one message


def chance(p: float) -> str:
    """A posterior is never sure."""
    return "<1%" if p < 0.005 else ">99%" if 0.995 <= p < 1 else f"{p:.0%}"


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def host(link: str) -> str:
    """A link's label, which shows where it leads."""
    return shorten(re.split("[/?#\\\\]", link)[2].rpartition("@")[2]) or "🔗"


def commas(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def some(items: Sequence[str], most: int = 10, total: int = 0) -> str:
    """The first few of the items, which may themselves be the first few of a total."""
    shown = items[:most]
    if rest := max(total, len(items)) - len(shown):
        return _("{items} and {rest:,} more", items=commas(shown), rest=rest)
    return commas(shown)


def section(title: str, items: Sequence[str]) -> str:
    if not items:
        return ""
    return _("{title} ({n}): {names}", title=title, n=len(items), names=some(items))


def sentences(*parts: str) -> str:
    def join(first: str, second: str) -> str:
        return pgettext("two sentences", "{first} {second}", first=first, second=second)

    return reduce(join, [part for part in parts if part] or [""])


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def dots(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def figures(parameters: Mapping[str, float]) -> str:
    return commas(f"{name} {round(value, 3):.10g}" for name, value in parameters.items())


def day_name(day: date, *, year: bool = False) -> str:
    short, full = pgettext("date pattern", "EEE d MMM"), pgettext("date pattern", "EEE d MMM y")
    return dates.format_date(day, full if year else short, spoken())


def unit_name(unit: Unit, amount: float) -> str:
    n = 1 if 0 < amount <= 1 else 2
    words = {
        "dash": ngettext("dash", "dashes", n),
        "drop": ngettext("drop", "drops", n),
        "part": ngettext("part", "parts", n),
        "piece": ngettext("piece", "pieces", n),
        "cup": ngettext("cup", "cups", n),
        "click": ngettext("click", "clicks", n),
        "s": pgettext("unit", "s"),
        "min": pgettext("unit", "min"),
        "h": pgettext("unit", "h"),
    }
    return words.get(unit.symbol, unit.symbol.replace("°c", "°C").replace("°f", "°F"))


def measure(amount: float, unit: Unit) -> str:
    return f"{round(amount, 3):g} {unit_name(unit, amount)}".strip()


def month_day(day: date, *, year: bool = False) -> str:
    short, long = pgettext("date pattern", "d MMM"), pgettext("date pattern", "MMM y")
    return dates.format_date(day, long if year else short, spoken())


def weekday_names(days: Sequence[int]) -> str:
    names = dates.get_day_names("abbreviated", locale=spoken())
    if len(days) == 7:
        return _("every day")
    for first in days:
        if len(days) > 2 and all((first + i) % 7 in days for i in range(len(days))):
            last = names[(first + len(days) - 1) % 7]
            return pgettext("weekdays", "{first}–{last}", first=names[first], last=last)
    return pgettext("between weekdays", ", ").join(names[day] for day in days)


def when_name(when: When, today: date) -> str:
    """Such as `Tue, Thu`, `tomorrow` or `through Sun 17 Jan`; nothing for always."""

    def name(day: date) -> str:
        return _("today") if day == today else day_name(day, year=abs(day - today).days > 180)

    if when.first == when.last:
        stretch = name(when.first)
    elif when.last == date.max:
        stretch = _("from {first}", first=name(when.first)) if when.first > today else ""
    elif when.first <= today:
        stretch = _("through {last}", last=name(when.last))
    else:
        stretch = _("from {first} through {last}", first=name(when.first), last=name(when.last))
    days, holidays = weekday_names(when.days), _("on holidays") if when.holidays else ""
    return commas(filter(None, [days, holidays, stretch]))


def zone_name(zone: str) -> str:
    """A zone's id is its English name."""
    if spoken() == SOURCE or "/" not in zone or zone.startswith("Etc/"):
        return zone
    return dates.get_timezone_location(ZoneInfo(zone), spoken())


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
        raise Refusal(
            ngettext(
                "There is no such page: the list has {n} page.",
                "There is no such page: the list has {n} pages.",
                len(starts),
            )
        )
    n = int(number)
    shown = range(starts[n - 1], [*starts, len(rows)][n])
    if len(starts) == 1:
        return shown, ""
    where = _("{first}–{last} of {all:,}.", first=shown.start + 1, last=shown.stop, all=len(rows))
    more = _("More: {command} {page}", command=command, page=n + 1) if n < len(starts) else ""
    return shown, sentences(where, more)
