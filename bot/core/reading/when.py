"""Reads weekdays, dates and WHEN, as people type them. None means that it is something else."""

import re
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice

from dateutil.relativedelta import relativedelta
from msgspec.structs import replace

from bot.core.reading.grammar import AND, NOTHING, cuts, trim
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.doubts import choose
from bot.core.saying.language import _, spoken
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import day_name, shorten
from bot.core.state.when import Weekdays, When, only

DAY = timedelta(1)
FARTHEST = timedelta(3_650)
LONGEST_DATE, LONGEST_WHEN = 60, 200  # characters; a longer text is something else
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_KANJI = "月火水木金土日"
_DAY = {f"{day}s"[:n]: i for i, day in enumerate(_WEEKDAYS) for n in range(2, 11)} | {
    "weds": 2,
    **{day: i for i, day in enumerate(_KANJI)},
}
_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH = {name[:n]: i for i, name in enumerate(_MONTHS, 1) for n in range(3, 10)}
_SPANS = {
    Words("daily"): "mon-sun",
    Words("weekdays"): "mon-fri",
    Words("weekends"): "sat-sun",
}
NEARBY = {
    Words("today"): 0,
    Words("tomorrow"): 1,
    Words("yesterday"): -1,
    Words("day_after_tomorrow"): 2,
    Words("day_before_yesterday"): -2,
}
HOLIDAYS = Words("holidays")
_WEEKS = {Words("this_week"): 0, Words("next_week"): 1}
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LENGTHS = {
    "d|days?|日間": relativedelta(days=1),
    "w|wks?|weeks?|週間?": relativedelta(weeks=1),
    "fortnights?": relativedelta(weeks=2),
    "months?|[かヶカケヵ]月間?": relativedelta(months=1),
}
_LINK = re.compile(r" ?(?:-|から|\bto\b|\band\b) ?| (?=until|till|thr|for )|$")
_MOST_LINKS = 3  # up to the end of a first date, which may have two hyphens of its own


def read_weekdays(text: str) -> Weekdays | None:
    """`mon-fri`, `sun-thu`, `tue thu`, `daily` or `月・火`."""
    when = read_recurring(text)
    return when.days if when and not when.holidays else None


def read_recurring(text: str) -> When | None:
    """Weekdays, holidays or both."""
    text = plain(text).replace("every day", "daily")
    text = re.sub(r"\b(?:on|every|each|public|bank)\b|毎週|曜日?", " ", text)
    text = re.sub(r" *(?:-|\bto\b|から) *", "-", re.sub("祝祭?日?", " holidays ", text))
    days, holidays = set[int](), False
    for word in re.findall(r"[^\s,;/&・.+|と]+", text):
        if word in HOLIDAYS:
            holidays = True
        elif word not in AND:
            if (named := _named_days(word)) is None:
                return None
            days |= named
    return When(tuple(sorted(days)), holidays) if days or holidays else None


def _named_days(word: str) -> set[int] | None:
    if set(word) <= set(_KANJI):
        return {_DAY[day] for day in word}
    span = next((span for words, span in _SPANS.items() if word in words), word)
    ends = [_DAY.get(end, -1) for end in span.split("-")]
    if -1 in ends or len(ends) > 2:
        return None
    return {(ends[0] + i) % 7 for i in range((ends[-1] - ends[0]) % 7 + 1)}


def read_date(text: str, today: date, *, past: bool = False) -> date | None:
    """A date with no year is the next one like it, or for the `past` the last."""
    text = re.sub(r"^on |曜日?$|\(.\)$", "", plain(text)).rstrip(". ")
    if len(text) > LONGEST_DATE:
        return None
    if (shift := next((n for words, n in NEARBY.items() if text in words), None)) is not None:
        return today + shift * DAY
    if found := re.fullmatch("([0-9]{1,3}) ?(?:days? ago|日前)", text):
        return today - int(found[1]) * DAY
    if (found := re.fullmatch(r"(this |next |last |[今来先]週の?)?(\w+)", text)) and found[
        2
    ] in _DAY:
        return _weekday((found[1] or "").strip("の "), _DAY[found[2]], today, past)
    first, *rest = re.split(",? ", text, maxsplit=1)
    if rest and first in _DAY:  # Mon 18 Jan
        day = read_date(rest[0], today, past=past)
        return day if day and day.weekday() == _DAY[first] else None
    readings = {day for parts in date_readings(text) if (day := dated(*parts, today, past=past))}
    if len(readings) < 2:
        return next(iter(readings), None)
    question = _("I can't be sure of the date “{text}”. Which is it?", text=shorten(text))
    return choose(question, {day_name(day, year=True): day for day in sorted(readings)})


def _weekday(which: str, weekday: int, today: date, past: bool) -> date:
    if which.endswith("週"):
        weeks = "先今来".index(which[0]) - 1
        return today + (7 * weeks + weekday - today.weekday()) * DAY
    if which == "last" or past:
        back = (today.weekday() - weekday) % 7
        return today - (back or 7 * (which == "last")) * DAY
    return today + ((weekday - today.weekday()) % 7 or 7 * (which != "this")) * DAY


def date_readings(text: str) -> list[tuple[int, int, int]]:
    """Year, month and day; the year is 0 if there is none. Of two readings, day first is first."""
    if found := re.fullmatch(r"([0-9]{4})[-/.年] ?([0-9]{1,2})[-/.月] ?([0-9]{1,2})日?", text):
        return [(int(found[1]), int(found[2]), int(found[3]))]
    if found := re.fullmatch(r"([0-9]{1,2})月([0-9]{1,2})日", text):
        return [(0, int(found[1]), int(found[2]))]
    if found := re.fullmatch(r"([0-9]{1,2})([-/.])([0-9]{1,2})(?:\2([0-9]{4}|[0-9]{2}))?", text):
        a, b, year = int(found[1]), int(found[3]), _year(found[4])
        return [(0, a, b)] if spoken() == "ja" and not year else [(year, b, a), (year, a, b)]
    day, name = r"(?:the )?(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
    for form in (f"{day}(?: of |[ -]?){name}", f"{name} ?{day}"):
        found = re.fullmatch(
            f"{form}(?:(?:,? |-)(?P<year>[0-9]{{4}})|-(?P<short>[0-9]{{2}}))?", text
        )
        if found and found["month"] in _MONTH:
            year = _year(found["year"] or found["short"])
            return [(year, _MONTH[found["month"]], int(found["day"]))]
    return []


def _year(digits: str | None) -> int:
    return int(digits) + 2000 * (len(digits) == 2) if digits else 0


def dated(year: int, month: int, day: int, today: date, *, past: bool) -> date | None:
    if not year:
        now, then = (today.month, today.day), (month, day)
        year = today.year - (then > now) if past else today.year + (then < now)
    with suppress(ValueError):
        return date(year, month, day) if 1900 < year < 9000 else None
    return None


def read_when(text: str, today: date, *, once: bool = False) -> When | None:
    """Weekdays or holidays, a stretch of days, or both.

    With `once`, a plain weekday means the coming one, and `fridays` or `every fri` means all.
    """
    text = plain(text).rstrip(".。")
    if len(text) > LONGEST_WHEN:
        return None
    if when := read_recurring(text):
        every = re.search(r"every|each|days\b|ends\b|毎", text) or when.holidays
        return _coming(when, today) if once and not every else when
    for head, tail in cuts(text):
        if re.match("from|until|till|for|thr", tail) and (days := read_recurring(head)):
            stretch = _stretch(trim(tail), today)
            return stretch and _checked(
                replace(days, first=stretch.first, last=stretch.last), today
            )
    stretch = _stretch(text, today)
    return stretch and _checked(stretch, today)


def _coming(when: When, today: date) -> When:
    days = [day for day in (today + n * DAY for n in range(7)) if when.covers(day)]
    return replace(when, first=days[0], last=days[-1]) if days[1:] else only(days[0])


def _checked(when: When, today: date) -> When:
    if when.last < max(today, when.first) or today + FARTHEST < when.last < date.max:
        raise Refusal(_("That must end after today, and within ten years."))
    return when


def _stretch(text: str, today: date) -> When | None:
    if (weeks := next((n for words, n in _WEEKS.items() if text in words), None)) is not None:
        monday = today + (7 * weeks - today.weekday()) * DAY
        return When(first=max(monday, today), last=monday + 6 * DAY)
    if last := _end(text, today):
        return When(first=today, last=last)
    if day := read_date(text, today):
        return only(day)
    if found := re.fullmatch(r"([0-9]{1,2}) ?- ?([0-9]{1,2})( [a-z]{3,9})", text):
        text = f"{found[1]}{found[3]} - {found[2]}{found[3]}"
    start = re.sub("^(?:from|starting) ", "", text)
    for link in islice(_LINK.finditer(start), _MOST_LINKS):
        if first := read_date(start[: link.start()], today):
            rest = start[link.end() :]
            last = _end(rest, first) or read_date(rest, first) if rest else date.max
            if last and ("and" not in link[0] or last == first + DAY):
                return When(first=first, last=last)
    return None


def _end(text: str, first: date) -> date | None:
    """The last day. `until` names the first day after it; `through` and まで, the day itself."""
    if found := re.fullmatch("(?:until|till?|back on|back) (.+)", text):
        after = read_date(found[1], first) or _week_after(found[1], first)
        if after is None:
            raise Refusal(
                _("I can't read “{text}” as a date, like 18 Jan.", text=shorten(found[1]))
            )
        return after - DAY
    if found := re.fullmatch("(?:through|thru) (.+)|(.+?) ?まで", text):
        return read_date(found[1] or found[2], first)
    for unit, length in _LENGTHS.items():
        count = f"([0-9]{{1,3}}|{'|'.join(_COUNTS)})"
        if found := re.fullmatch(f"(?:for )?(?:the )?(?:next )?{count} ?(?:{unit})", text):
            return first + length * int(_COUNTS.get(found[1], found[1])) - DAY
    return None


def _week_after(text: str, today: date) -> date | None:
    return today + (7 - today.weekday()) * DAY if text == "next week" else None


def write_when(when: When) -> str:
    """In a form that reads back, in any chat and year."""
    days = [_WEEKDAYS[day][:3] for day in when.days] + ["holidays"] * when.holidays
    first = [f"from {when.first}"] * when.dated
    return " ".join(days + first + [f"through {when.last}"] * (when.last < date.max))


def read_closures(text: str, today: date) -> tuple[list[When], list[str]]:
    """A list's closed days: those that are understood, and the parts that are not."""
    found, unread = [], re.findall(r"\([^()]*\)", text := plain(text))
    for part in dict.fromkeys(re.split(r"[,;・&+]|/(?![0-9])|\band\b|\([^()]*\)", text)):
        if (
            not (part := re.sub("^closed|(?<!不)定休日?|休み$", "", part.strip()).strip())
            or part in NOTHING
        ):
            continue
        when = read_recurring(part)
        if when is None and re.search("[0-9]{4}-", part):
            with suppress(Refusal):
                when = read_when(part, today)
        if when:
            found.append(when)
        else:
            unread.append(part)
    return found, unread
