"""Reads a position: coordinates as maps show them, or a link that holds some."""

import re
from functools import lru_cache
from urllib.parse import unquote_plus

from bot.core.reading.names import plain
from bot.core.state.details import Position

LONGEST = 100  # characters, unless it is a link

_DEGREES = r"([-+]?[0-9]{1,3}\.[0-9]+)"
_PAIR = rf"{_DEGREES} ?[,~/] ?{_DEGREES}"
# A link may have both the place and the middle of the view. The place comes first here.
_IN_A_LINK = [
    re.compile(pattern)
    for pattern in (
        rf".*!3d{_DEGREES}!4d{_DEGREES}",
        rf".*?[?&]m?lat={_DEGREES}&m?(?:lon|lng)={_DEGREES}",
        rf".*?[?&](?:q|query|destination|daddr|coordinate)=(?:loc:)?{_PAIR}",
        rf".*?/(?:search|place)/{_PAIR}",
        rf"(?!.*yandex).*?[?&](?:ll|center|cp)={_PAIR}",  # that map puts the longitude first
        rf"(?!.*/dir).*?(?:/@|#map=[0-9]+/){_PAIR}",  # the middle of a route is neither end
    )
]
_DECIMAL = r"[0-9]{1,3}(?:\.[0-9]+)?"
_ANGLE = rf"({_DECIMAL}) ?°? ?(?:({_DECIMAL}) ?['′] ?)?(?:({_DECIMAL}) ?(?:\"|''|′′) ?)?"
_BY_COMPASS = re.compile(rf"{_ANGLE}([ns])[ ,;]*{_ANGLE}([ew])")
_SIGNED = re.compile(r"([-+]?[0-9]{1,3}[.,][0-9]+)°?[ ,;/]+([-+]?[0-9]{1,3}[.,][0-9]+)°?")


def read_position(text: str) -> Position | None:
    """The latitude comes first."""
    if re.match(r"\s*(?:https?://|www\.)", text, re.IGNORECASE):
        return position_in_link(text.strip())
    if len(text) > LONGEST:
        return None
    text = plain(text).removeprefix("geo:").strip("()[]@. ")
    if (found := _SIGNED.fullmatch(text)) and re.search("[.,][0-9]{2}", text):  # unlike 4.5, 3.5
        return position(*(float(part.replace(",", ".")) for part in found.groups()))
    if found := _BY_COMPASS.fullmatch(text):
        return position(_angle(*found.groups()[:4]), _angle(*found.groups()[4:]))
    return None


@lru_cache(maxsize=4096)
def position_in_link(link: str) -> Position | None:
    link = unquote_plus(link)
    found = next(filter(None, (pattern.match(link) for pattern in _IN_A_LINK)), None)
    return found and position(float(found[1]), float(found[2]))


def position(latitude: float, longitude: float) -> Position | None:
    """None if it is off the globe. Exports write 0, 0 for a position that they don't know."""
    if abs(latitude) <= 90 and abs(longitude) <= 180 and (latitude or longitude):
        return Position(round(latitude, 5), round(longitude, 5))
    return None


def _angle(degrees: str, minutes: str | None, seconds: str | None, compass: str) -> float:
    angle = float(degrees) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -angle if compass in "sw" else angle
