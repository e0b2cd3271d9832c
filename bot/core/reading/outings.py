"""Reads `PLACE [DAY] [RATING]`, where the place may be a new one."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from bot.core.reading.grammar import peel, trim
from bot.core.reading.names import plain
from bot.core.reading.replies import Unclear, read_bare_rating
from bot.core.reading.when import NEARBY, read_date
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.wording import shorten
from bot.core.state.records import Value


class Outing(NamedTuple):
    name: str
    day: date | None = None
    rating: Value | Unclear | None = None


def read_outing(text: str, today: date, is_known: Callable[[str], bool]) -> Outing:
    """A known name is never cut. A new one may end like a day or a score, so that is asked."""
    if is_known(text):
        return Outing(text)
    for word in (word for words in NEARBY for word in words if not word.isascii()):
        text = re.sub(f"^{word}[はの]?|{word}(?= |$)", f" {word} ", text).strip()
    if read_date(text, today, past=True) and not re.fullmatch("[a-z]{2,3}", plain(text)):
        return Outing("", read_date(text, today, past=True))
    outing, taken = Outing(text), []
    for _part in range(2):
        if outing.rating is None and not is_known(outing.name):
            name, rating = peel(outing.name, read_bare_rating, start=False)
            taken += [outing.name.removeprefix(name)] * (rating is not None)
            outing = outing._replace(name=trim(name), rating=rating)
        if outing.day is None and not is_known(outing.name):
            name, day = peel(outing.name, lambda part: read_date(part, today, past=True))
            taken += [outing.name.replace(name, "")] * (day is not None)
            outing = outing._replace(name=trim(name), day=day)
    outing = outing._replace(name=re.sub("^(?:at|in) ", "", outing.name))
    if is_known(outing.name) or not taken or not re.fullmatch(r" ?(?:[0-9]+|\w{2,9}) ?", taken[-1]):
        return outing
    if any(plain(taken[-1]) in words for words in NEARBY):
        return outing
    readings = {outing.name: outing, text: Outing(text)}
    return choose(_("What is the place called?"), {shorten(k, 60): v for k, v in readings.items()})


def settle(rating: Value | Unclear | None) -> Value | None:
    if isinstance(rating, Unclear):
        return choose(_("Out of how many?"), dict(rating.options))
    return rating
