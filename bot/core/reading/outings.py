"""Reads `PLACE [DAY] [RATING]`, where the place may be a new one."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from bot.core.reading.dates import read_date
from bot.core.reading.grammar import any_of, is_unspaced, peel, trim
from bot.core.reading.locales import Words
from bot.core.reading.names import first_word, plain
from bot.core.reading.outcomes import Options
from bot.core.reading.replies import read_bare_rating
from bot.core.reading.sentences import Sentence

_NEARBY = ("today", "tomorrow", "yesterday", "day_after_tomorrow", "day_before_yesterday")
AT, LINK = Words("outing_at"), Words("outing_link")


class Outing(NamedTuple):
    name: str
    day: date | Options[date] | None = None
    rating: str = ""  # as it was typed


def as_rating(text: str) -> str | None:
    """The text, if it is written like a rating. It may yet be out of range, or lack its scale."""
    return None if read_bare_rating(text) is None else text


def read_outing(
    text: str, today: date, is_known: Callable[[str], bool]
) -> Outing | Options[Outing]:
    """A known name is never cut. A new one may end like a day or a score, which leaves a doubt."""
    if is_known(text):
        return Outing(text)
    text = _with_days_set_apart(text)
    if (day := read_date(text, today, past=True)) and not re.fullmatch("[a-z]{2,3}", plain(text)):
        return Outing("", day)
    outing, taken = Outing(text), ""
    for _part in range(2):
        if not outing.rating and not is_known(outing.name):
            name, rating = peel(outing.name, as_rating, start=False)
            taken = rating or taken
            outing = outing._replace(name=trim(name), rating=rating or "")
        if outing.day is None and not is_known(outing.name):
            name, day = peel(outing.name, lambda part: read_date(part, today, past=True))
            taken = trim(outing.name.replace(name, "")) if day else taken
            outing = outing._replace(name=trim(name), day=day)
    word, rest = first_word(outing.name)
    if rest and word in AT and outing.name.startswith(word):  # with a capital, it is the name's
        outing = outing._replace(name=rest)
    if is_known(outing.name) or not _may_be_part_of_a_name(taken):
        return outing
    return Options((outing, Outing(text)), text)


def _with_days_set_apart(text: str) -> str:
    """Where words run together, `yesterday` may start the text or end a word."""
    days = any_of(day for name in _NEARBY for day in Words(name) if is_unspaced(day))
    return re.sub(f"^({days}){any_of(LINK)}?|({days})(?= |$)", r" \1\2 ", text).strip()


def _may_be_part_of_a_name(text: str) -> bool:
    typed = Sentence(text)
    one_word = re.fullmatch(r"[0-9]+|\w{2,9}", text) and not typed.whole("date_nearby")
    return bool(one_word or typed.whole("date_bare"))
