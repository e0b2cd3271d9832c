"""Reads the numbers, stars and thumbs in a reply.

One counts only on evidence: it stands alone, or the words around it judge a meal and none of them
is about something else. Where the evidence is mixed or missing, it is only an option.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.core.reading.clauses import Clause, joined
from bot.core.reading.names import plain
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.sentences import UNKNOWN, Match
from bot.core.state.records import Value

SCALES = (5, 10, 20, 100)
COUNTABLE = 20  # a number up to this may well count people or dishes
HIGH = 60  # from here up, "great" beside a number is praise, and no agreement on a time
FEW_LETTERS = 12
MOST_OPTIONS = 3
_CLOCK = re.compile(r"(?:[01]?[0-9]|2[0-3])\.[0-5][0-9]|1[0-9][0-5][05]|.*,[0-9]{2,}")
_MARKS = ("score", "thumb")
_EMPTY = (*_MARKS, "filler", "glue", "past", "link", "contrast")
_JUDGING = ("verdict", "so_so", "judgement", "remark")


class Why(Enum):
    OFF_THE_SCALE = auto()


class Score(NamedTuple):
    """One way to take a rating."""

    label: str
    value: Value


THUMBS = {True: Score("👍", True), False: Score("👎", False)}


class Evidence(IntEnum):
    TALK, DOUBT, RATING = range(3)


@dataclass(frozen=True)
class Mark:
    """A number or a thumb that may be a rating."""

    phrase: Match
    clause: Clause
    number: float = 0
    top: float | None = None  # of the scale, if one is given

    @property
    def form(self) -> str:
        """Its key in the table `score` or `thumb`."""
        return str(self.phrase.value)

    @property
    def is_thumb(self) -> bool:
        return self.phrase.name == "thumb"

    @property
    def has_scale(self) -> bool:
        return self.top is not None or self.form == "points"

    @property
    def is_unmistakable(self) -> bool:
        """It can be no date, count or price."""
        if self.form == "fraction":
            return self.top == 100 or self.number not in range(1, 13)
        return self.top is not None or (self.form == "points" and self.number > COUNTABLE)

    @property
    def is_on_scale(self) -> bool:
        return 0 <= self.number <= (self.top or 100)

    def options(self) -> list[Score]:
        if self.is_thumb:
            return [THUMBS[self.form in ("up", "plus")]]
        small = 1 <= self.number <= 10 and self.top is None and self.form != "percent"
        tops = [top for top in (5, 10, 100) if self.number <= top] if small else [self.top or 100]
        return [Score(f"{self.number:g}/{n:g}", round(100 * self.number / n, 2)) for n in tops]


def read_score(clauses: Sequence[Clause]) -> Value | Options[Score] | Unread | None:
    reply = joined(clauses)
    evidence = [(mark, _weigh(mark, reply)) for mark in _marks(clauses)]
    likely = [(mark, weight) for mark, weight in evidence if weight]
    likely = [each for each in likely if not each[0].is_thumb] or likely  # a score says more
    if len(likely) == 1 and not (only := likely[0][0]).is_on_scale and reply.has_only(*_EMPTY):
        return Unread(f"{only.number:g}/{only.top or 100:g}", Why.OFF_THE_SCALE)
    likely = [(mark, weight) for mark, weight in likely if mark.is_on_scale]
    options = list({each.label: each for mark, _w in likely for each in mark.options()}.values())
    if not options or (options[1:] and likely[0][0].is_thumb):  # fmt: skip
        return None
    if len(options) == 1 and likely[0][1] is Evidence.RATING:
        return options[0].value
    return Options(tuple(options[:MOST_OPTIONS]))


def _marks(clauses: Sequence[Clause]) -> Iterator[Mark]:
    """Those that are not plainly a time or an amount. Beside a number, stars are decoration."""
    found = [(phrase, clause) for clause in clauses for phrase in clause.of(*_MARKS)]
    has_number = any(phrase.get("amount") or phrase.get("fraction") for phrase, _clause in found)
    for phrase, clause in found:
        if phrase.name == "thumb":
            yield Mark(phrase, clause)
        elif phrase.value == "row_of_stars":
            full, empty = len(phrase.all("star")), len(phrase.all("empty_star"))
            if not has_number and (full + empty > 1 or len(joined(clauses).phrases) == 1):
                yield Mark(phrase, clause, full, max(full + empty, 5))
        elif not (phrase.value == "bare" and _is_clock(phrase)):
            number, top = _number_and_top(phrase)
            if top is None or top in SCALES:
                yield Mark(phrase, clause, number, top)


def _is_clock(phrase: Match) -> bool:
    return any(_CLOCK.fullmatch(plain(amount.text)) for amount in phrase.all("amount"))


def _number_and_top(phrase: Match) -> tuple[float, float | None]:
    if fraction := phrase.get("fraction"):
        number, top = plain(fraction.text).split("/")
        return _decimal(number), _decimal(top)
    amount, scale = phrase.get("amount"), phrase.get("top")
    if amount is None:  # full marks
        return 100, 100
    value = _amount(amount) + 0.5 * bool(phrase.get("half"))
    stars = 5 if phrase.value == "stars" else None
    is_negative = phrase.get("minus") and not phrase.start  # elsewhere it is a dash
    return -value if is_negative else value, _amount(scale) if scale else stars


def _amount(amount: Match) -> float:
    """Digits, or else words whose values add up."""
    return sum(float(word.value) for word in amount.parts) or _decimal(amount.text)


def _decimal(text: str) -> float:
    digits = plain(text).replace(",", ".")
    return float(digits[:12]) if digits[0].isdigit() else 0


def _weigh(mark: Mark, reply: Clause) -> Evidence:
    if reply.has_only(*_EMPTY) or (reply.has_only(*_EMPTY, "thanks") and not mark.is_thumb):
        unsure = reply.asks or (mark.form == "percent" and mark.number == 100)
        return Evidence.DOUBT if unsure else Evidence.RATING
    apart = not mark.clause.has(UNKNOWN, "measure", "cost", "plan", "elsewhere", "place")
    judged = _is_judged(mark, reply)
    if reply.has("elsewhere", "place", "question") or reply.asks:
        likely = apart and (judged or mark.is_unmistakable)
        return Evidence.DOUBT if likely else Evidence.TALK
    if judged and not _may_count_dishes(mark) and (apart or _frames_its_clause(mark)):
        return Evidence.RATING
    if reply.has("plan") or (reply.has("thanks") and mark.is_thumb):
        likely = apart and not mark.is_thumb and (reply.is_whole or mark.is_unmistakable)
        return Evidence.DOUBT if judged or likely else Evidence.TALK
    if apart and (mark.is_unmistakable or (reply.has("food") and _rates_a_dish(mark, reply))):
        return Evidence.RATING
    leads = mark.has_scale or (mark.phrase is reply.phrases[0] and mark.form != "percent")
    is_brief = mark.clause.letters(UNKNOWN) <= FEW_LETTERS and not _may_count_dishes(mark)
    counts_something = (reply.has("measure") or mark.clause.has("cost")) and not mark.has_scale
    likely = judged or ((apart or (leads and is_brief)) and not counts_something)
    return Evidence.DOUBT if likely else Evidence.TALK


def _is_judged(mark: Mark, reply: Clause) -> bool:
    """Whether some words judge the meal. Those such as `hot` and `great` may mean anything."""
    if reply.has("verdict", "so_so", "remark"):
        return True
    if reply.has("judgement") and (reply.is_whole or reply.has("food") or mark.form != "bare"):
        return True
    if not reply.has("approval") or reply.has("plan", "thanks"):
        return False
    if reply.has("food", "past"):
        return True
    return mark.form != "plus" and (mark.is_thumb or mark.has_scale or mark.number >= HIGH)


def _may_count_dishes(mark: Mark) -> bool:
    """As in `20 spicy wings`."""
    small = mark.form == "bare" and mark.number <= COUNTABLE
    return small and any(food.start > mark.phrase.start for food in mark.clause.of("food"))


def _frames_its_clause(mark: Mark) -> bool:
    """It opens or closes a clause that has words which we don't know."""
    clause = mark.clause
    words = [phrase for phrase in clause.phrases if phrase.name not in ("filler", "glue", "past")]
    if mark.form in ("percent", "plus") or clause.has("plan"):
        return False
    if mark.is_thumb or mark.has_scale:
        return mark.phrase in (words[0], words[-1])
    return mark.phrase is words[0] and words[1].name in (*_JUDGING, "approval")


def _rates_a_dish(mark: Mark, reply: Clause) -> bool:
    """With no word of judgement, as in `84 for the curry`."""
    if mark.is_thumb:
        return mark.form != "plus" and (reply.is_whole or reply.has("past"))
    if mark.form == "percent" or not (mark.has_scale or mark.number > COUNTABLE):
        return False
    return mark.clause.has("food") or reply.has("past") or reply.is_whole
