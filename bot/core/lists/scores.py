"""The ratings in a sheet, and what their bare numbers are out of."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from bot.core.lists.columns import Column
from bot.core.lists.guesses import guess
from bot.core.lists.words import pattern
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.reading.replies import read_bare_rating, read_meal_reply
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.records import Value

SCALES = (5, 10, 100)
LONGEST = 24  # characters in a rating
MOST_WORDED = 20_000  # characters, in all the different ratings that are not plain numbers
_NUMBER = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,17})?(?:[eE][-+]?[0-9]{1,2})?")
_STATED = r"(?:[0-9] ?-|[/(]|<out_of> )(5|10|100)(?![0-9]|-)"
_UP, _DOWN = Words("list_thumb_up"), Words("list_thumb_down")


def read_score(cell: str, top: int) -> Value | None:
    if (number := _number(cell)) is not None:
        return round(100 * number / top, 2) if number <= top else None
    if len(cell) > LONGEST:
        return None
    word = plain(cell)
    return word in _UP if word in _UP or word in _DOWN else _worded(cell)


def _worded(cell: str) -> Value | None:
    """Among words only a number or a thumb will do, or a column of comments would be a rater."""
    reply = read_meal_reply(cell)
    rating = reply.rating if reply.has_mark else read_bare_rating(cell)
    return rating if isinstance(rating, float | bool) else None


def is_rating(cell: str) -> bool:
    return read_score(cell, SCALES[-1]) is not None


def check_wording(cells: Iterable[str]) -> None:
    """Words take far longer to read than a number."""
    if sum(len(cell) for cell in cells if _number(cell) is None) > MOST_WORDED:
        raise Refusal(
            _("That sheet has too many words among its ratings. Give comments their own column.")
        )


def on_one_scale(columns: Sequence[Column]) -> list[Column]:
    """Less any whose numbers are mostly above the others' scale, as minutes or prices are."""
    top = _likeliest(_numbers(chain.from_iterable(column.sample for column in columns)))
    return [c for c in columns if not c.is_mostly(lambda cell: (_number(cell) or 0) > top)]


def read_scale(columns: Sequence[Column]) -> int:
    """It is plain only if a heading gives it, or every score is above 10."""
    numbers = _numbers(chain.from_iterable(column.cells for column in columns))
    if not numbers:
        return SCALES[-1]
    stated = next(filter(None, (_stated(column.heading) for column in columns)), None)
    tops = (stated or _likeliest(numbers), *SCALES)
    sure = max(numbers) <= stated if stated else min(numbers) > 10
    return guess(_("Scale"), {_("Out of {top}", top=top): top for top in tops}, sure=sure)


def _stated(heading: str) -> int | None:
    if found := pattern(_STATED).search(plain(heading)):
        return int(found[1])
    return 5 if pattern("<stars>").fullmatch(heading) else None


def _likeliest(numbers: Sequence[float]) -> int:
    """A few high numbers among low ones are slips."""
    low = [number for number in numbers if number <= 10]
    if 2 * len(low) <= len(numbers):
        return 100
    return 5 if max(low) <= 5 else 10


def _numbers(cells: Iterable[str]) -> list[float]:
    """Zero is left out: it is the same on every scale."""
    return list(filter(None, map(_number, filter(None, cells))))


def _number(cell: str) -> float | None:
    text = cell if cell.isascii() else plain(cell[:LONGEST])
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
