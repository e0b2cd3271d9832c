"""Lists, dates and pages, in the language being spoken."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import reduce
from zoneinfo import ZoneInfo

from babel import Locale, dates

from bot.core.saying.language import N_, SOURCE, _, ngettext, pgettext, spoken
from bot.core.saying.messages import Refusal
from bot.core.state.when import LAST, LEAP_YEAR, When, Yearly

PAGE_SIZE = 3_000  # UTF-16 units, which every platform can show in one message
_NTH = {1: N_("1st"), 2: N_("2nd"), 3: N_("3rd"), 4: N_("4th"), 5: N_("5th"), LAST: N_("last")}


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
    return _among_days(names[day] for day in days)


def when_name(when: When, today: date) -> str:
    """Such as `Tue, Thu`, `tomorrow` or `through Sun 17 Jan`; nothing for always."""

    def name(day: date) -> str:
        return _("today") if day == today else day_name(day, year=abs(day - today).days > 180)

    if listed := _few_days(when, today):
        pattern = pgettext("date pattern, in a list", "EEE d MMM")
        return _among_days(dates.format_date(day, pattern, spoken()) for day in listed)
    if when.first == when.last:
        stretch = name(when.first)
    elif when.last == date.max:
        told = when.first > today or (when.dated and not when.recurs)
        stretch = _("from {first}", first=name(when.first)) if told else ""
    elif when.first <= today:
        stretch = _("through {last}", last=name(when.last))
    else:
        stretch = _("from {first} through {last}", first=name(when.first), last=name(when.last))
    days, holidays = weekday_names(when.days), _("on holidays") if when.holidays else ""
    yearly = map(_yearly_name, when.yearly)
    return commas(filter(None, [days, *_monthly_names(when), *yearly, holidays, stretch]))


def _few_days(when: When, today: date) -> list[date]:
    """Weekdays within a single week are clearer as their dates."""
    first = max(when.first, today)
    span = (when.last - first).days + 1
    if span > 7 or when.holidays or not when.recurs:
        return []
    return list(filter(when.covers, (first + timedelta(n) for n in range(span))))


def _among_days(names: Iterable[str]) -> str:
    return pgettext("between weekdays", ", ").join(names)


def _monthly_names(when: When) -> list[str]:
    names = dates.get_day_names("abbreviated", locale=spoken())
    weeks: dict[int, list[str]] = {}
    for day in sorted(when.monthly, key=lambda day: day.nth == LAST):
        weeks.setdefault(day.weekday, []).append(_(_NTH[day.nth]))
    return [
        _("the {nth} {weekday} of the month", nth=_among_days(nths), weekday=names[weekday])
        for weekday, nths in weeks.items()
    ]


def _yearly_name(days: Yearly) -> str:
    ends = dict.fromkeys(month_day(date(LEAP_YEAR, *end)) for end in (days.first, days.last))
    return _("{dates} each year", dates=pgettext("between two dates", "–").join(ends))


def zone_name(zone: str) -> str:
    """A zone's id is its English name, but that of a fixed offset has the opposite sign."""
    if offset := re.fullmatch("Etc/GMT([-+][0-9]+)", zone):
        return f"UTC{-int(offset[1]):+}"
    if spoken() == SOURCE or "/" not in zone or zone.startswith("Etc/"):
        return zone
    return dates.get_timezone_location(ZoneInfo(zone), spoken())


def country_name(code: str) -> str:
    """Of a country such as JP, or of one with its region, such as DE-BY."""
    country, _dash, region = code.partition("-")
    name: str = Locale.parse(spoken()).territories.get(country, country)
    return _("{country} ({region})", country=name, region=region_name(code)) if region else name


def region_name(code: str) -> str:
    import holidays

    country, _dash, region = code.partition("-")
    aliases = holidays.country_holidays(country).subdivisions_aliases
    return next((name for name in aliases if aliases[name] == region), region)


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


def city_name(zone: str) -> str:
    return dates.get_timezone_location(ZoneInfo(zone), spoken(), return_city=True)
