"""Reads a typed reply as a thumb, a score, a question to ask, or mere talk."""

import re
from dataclasses import dataclass

from bot.core.language import _
from bot.core.messages import Refusal
from bot.core.parsing.names import plain
from bot.core.state.records import Value


@dataclass(frozen=True)
class Unclear:
    """A number that may mean any of these scores, each with its label, or no rating at all."""

    options: tuple[tuple[str, float], ...]


_TONE = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]|:skin-tone-[0-9]:")
_UP = re.compile(r"👍|:\+1:|:thumbsup:")
_DOWN = re.compile("👎|:-1:|:thumbsdown:")
_NUMBER = r"[0-9]{1,9}(?:[.,][0-9]{1,2})?"
_SCORE = re.compile(
    rf"(?P<number>[-+]?{_NUMBER})"
    rf"(?: ?(?:/|out of) ?(?P<scale>{_NUMBER}))?"
    r"(?P<unit> ?(?:点|%|points?\b|pts?\b))?(?P<rest>.*)"
)
# What makes a leading number part of a time, a date, a range, a price or a longer number.
_NOT_A_SCORE = re.compile(
    r"[:/.,-]?[0-9]|[時分円人階月日]| ?[$€£¥]| ?[ap]m\b|(?:st|nd|rd|th|f|h)\b"
)
_RUNS_ON = re.compile(r" ?[^\W_]| ?\?")


def read_thumb(text: str) -> bool | None:
    text = _TONE.sub("", plain(text))
    up, down = _UP.search(text), _DOWN.search(text)
    if bool(up) == bool(down):
        return None
    return bool(up) if _UP.match(text) or _DOWN.match(text) else None


def read_rating(text: str) -> Value | Unclear | None:
    """None is talk. A score off the scale is refused."""
    found = _SCORE.fullmatch(plain(text[:500]))
    if not found:
        return read_thumb(text[:500])
    typed, scale, unit, rest = found.group("number", "scale", "unit", "rest")
    if _NOT_A_SCORE.match(rest):
        return None
    if typed in ("+1", "-1") and not scale and not unit:
        return None if _RUNS_ON.match(rest) else typed == "+1"
    number = _number(typed)
    runs_on = not scale and not unit and _RUNS_ON.match(rest)
    if scale and _number(scale) not in (5, 10, 20, 100):
        return None  # a date or a share
    top = _number(scale) if scale else 100
    if not 0 <= number <= top:
        if runs_on:
            return None
        raise Refusal(_("Not saved: {number} is outside 0-{top:g}.", number=typed, top=top))
    if not scale and unit not in ("%", " %") and 1 <= number <= 10:
        scales = [n for n in (5, 10, 100) if number <= n]
        return Unclear(tuple((f"{number:g}/{n}", round(100 * number / n, 2)) for n in scales))
    if runs_on:
        return Unclear(((f"{number:g}/100", number),))
    return round(100 * number / top, 2)


def _number(text: str) -> float:
    return float(text.replace(",", ".")) + 0.0  # "-0" is 0
