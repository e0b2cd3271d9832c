"""Reads a typed reply as a thumb, a score, a question to ask, or mere talk.

A number counts only on evidence: it stands alone, or the words around it judge a meal and none of
them is about something else. Where the evidence is mixed or missing, the person is asked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from bot.core.reading import vocabulary as words
from bot.core.reading.numerals import NUMBER, bare_emoji, standardise
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.records import Value

LONGEST = 500  # characters that are read
_CONTEXT = 80  # characters on each side of a number that can tell what it is
_REACTIONS = {
    True: """👍 :+1: :thumbsup: ❤ ❤‍🔥 :heart: 🔥 :fire: 😍 :heart_eyes: 🤩 :star-struck: 😋 :yum:
    🥰 :smiling_face_with_3_hearts: 🤤 :drooling_face: 💯 :100:""",
    False: """👎 :-1: :thumbsdown: 🤮 :face_vomiting: 🤢 :nauseated_face: 💩 :hankey: :poop:
    💔 :broken_heart:""",
}
_MARK = re.compile(
    r"(?P<thumb>[👍👎]+|(?<![\w.])[+-]1(?![0-9/%]|[.,][0-9]| out of))"
    rf"|(?<![0-9a-z/])(?<![0-9][-,:.])(?P<number>(?:^-)?{NUMBER})"
    rf"(?: ?(?P<over>/|out of) ?(?P<top>{NUMBER}))?"
    r"(?![0-9]|[:/.,-][0-9])(?P<unit> ?(?:点|%|points?\b|pts?\b))?"
)
_CLAUSE_END = re.compile(r"[;!?。()👍👎]|[.,](?![0-9])| - |(?<![0-9]),")
_EATEN = re.compile(r"\b(?:was|were)\b|(?:[かだ]った|でした|てた)|[😋🤤😍]")
_CLOCK = re.compile(r"(?:[01]?[0-9]|2[0-3])\.[0-5][0-9]|1[0-9][0-5][05]")


@dataclass(frozen=True)
class Unclear:
    """It may mean any of these ratings, each with its label, or no rating at all."""

    options: tuple[tuple[str, Value], ...]


class Verdict(IntEnum):
    TALK, DOUBT, RATING = range(3)


@dataclass(frozen=True)
class Mark:
    """A number or a thumb that may be a rating, with the rest of its clause."""

    found: re.Match[str]
    before: str
    after: str

    @property
    def number(self) -> float:
        return _number(self.found["number"] or "0")

    @property
    def top(self) -> float:
        return _number(self.found["top"] or "100")

    @property
    def is_thumb(self) -> bool:
        return bool(self.found["thumb"])

    @property
    def has_scale(self) -> bool:
        return bool(self.found["top"]) or (self.found["unit"] or "%").strip() != "%"

    @property
    def is_unmistakable(self) -> bool:
        """It can be no date, count or price."""
        if self.found["top"]:
            return self.found["over"] != "/" or self.top == 100 or self.number not in range(1, 13)
        return self.found["unit"] == "点" and self.number > 20

    def options(self) -> tuple[tuple[str, Value], ...]:
        if self.is_thumb:
            up = self.found["thumb"][0] in "👍+"
            return (("👍" if up else "👎", up),)
        small = 1 <= self.number <= 10 and not self.found["top"] and "%" not in self.found[0]
        tops = [n for n in (5, 10, 100) if self.number <= n] if small else [self.top]
        return tuple((f"{self.number:g}/{n:g}", round(100 * self.number / n, 2)) for n in tops)


@dataclass(frozen=True)
class Rest:
    """A reply without its marks. It is searched once, however many they are."""

    text: str

    @cached_property
    def is_empty(self) -> bool:
        return _is_empty(self.text)

    @cached_property
    def judges(self) -> bool:
        return bool(words.JUDGEMENT.search(self.text))

    @cached_property
    def approves(self) -> bool:
        return bool(words.APPROVAL.search(self.text))

    @cached_property
    def negates(self) -> bool:
        return bool(re.search(r"\bnot\b|n't", self.text))

    @cached_property
    def strays(self) -> bool:
        """It is about something else, or asks."""
        return bool(words.ELSEWHERE.search(self.text)) or self.text.rstrip().endswith("?")

    @cached_property
    def names_food(self) -> bool:
        return bool(words.FOOD.search(self.text))

    @cached_property
    def is_past(self) -> bool:
        return bool(_EATEN.search(self.text))


def read_reaction(emoji: str) -> bool | None:
    emoji = bare_emoji(emoji)
    return next((up for up, known in _REACTIONS.items() if emoji in known.split()), None)


def read_rating(text: str) -> Value | Unclear | None:
    """None is talk. A score off the scale is refused."""
    text = standardise(re.sub(r"[~〜～](?=\s*[0-9０-９])", _about_or_range, text[:LONGEST]))
    marks = list(_marks(text))
    rest = _without(marks, text)
    verdicts = {mark: _judge(mark, rest) for mark in marks}
    likely = [mark for mark, verdict in verdicts.items() if verdict]
    likely = [mark for mark in likely if not mark.is_thumb] or likely  # a score says more
    for mark in likely:
        if not 0 <= mark.number <= mark.top and len(likely) == 1 and rest.is_empty:
            typed = mark.found["number"]
            raise Refusal(
                _("Not saved: {number} is outside 0-{top:g}.", number=typed, top=mark.top)
            )
    likely = [mark for mark in likely if 0 <= mark.number <= mark.top]
    options = tuple(dict(option for mark in likely for option in mark.options()).items())
    if not options or ("👍" in text and "👎" in text and likely[0].is_thumb):
        return None
    if len(options) == 1 and verdicts[likely[0]] is Verdict.RATING:
        return options[0][1]
    return Unclear(options[:3])


def read_bare_rating(text: str) -> Value | Unclear | None:
    """A rating and no other word, as a command takes it."""
    if (up := read_reaction(text)) is not None:
        return up
    if (word := standardise(text).strip()) in ("up", "down"):
        return word == "up"
    return read_rating(text) if _MARK.fullmatch(word) else None


def _without(marks: list[Mark], text: str) -> Rest:
    for mark in reversed(marks):
        text = f"{text[: mark.found.start()]} {text[mark.found.end() :]}"
    return Rest(text)


def _about_or_range(tilde: re.Match[str]) -> str:
    return "-" if tilde.string[: tilde.start()].strip()[-1:].isdigit() else " about "


def _marks(text: str) -> Iterator[Mark]:
    """Those that are not plainly a time, a price, a date or a count."""
    for found in _MARK.finditer(text):
        before = text[max(found.start() - _CONTEXT, 0) : found.start()]
        after = text[found.end() : found.end() + _CONTEXT]
        mark = Mark(found, _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0])
        if found[0][0] in "👍👎":
            yield mark
            continue
        clock = not found["top"] and not found["unit"] and _CLOCK.fullmatch(found[0])
        unit = words.UNITS.match(mark.after) and not words.JUDGEMENT.match(mark.after.lstrip())
        label = words.LABELS.search(mark.before) and found["over"] != "out of"
        if not (clock or unit or label) and mark.top in (5, 10, 20, 100):
            yield mark


def _judge(mark: Mark, rest: Rest) -> Verdict:
    percent = "%" in mark.found[0]
    if rest.is_empty:
        unsure = rest.text.strip() == "?" or (percent and mark.number == 100)
        return Verdict.DOUBT if unsure else Verdict.RATING
    judged = rest.judges or _is_praise(mark, rest)
    apart = _is_empty(mark.before + " " + mark.after)
    if rest.strays:
        likely = (judged and _fits(mark)) or (apart and (judged or mark.is_unmistakable))
        return Verdict.DOUBT if likely else Verdict.TALK
    if judged and (apart or (_fits(mark) and not percent)):
        return Verdict.RATING
    if not percent and _stands_as_a_score(mark, rest, apart=apart):
        return Verdict.RATING
    opens = not mark.found.start() and not percent
    return Verdict.DOUBT if judged or apart or opens or mark.has_scale else Verdict.TALK


def _stands_as_a_score(mark: Mark, rest: Rest, *, apart: bool) -> bool:
    """With no word of judgement: by a scale that only ratings have, or by going with a dish."""
    if mark.is_thumb:
        about_a_dish = rest.is_past or "for the" in mark.after
        return mark.found[0] != "+1" and rest.names_food and about_a_dish
    given = _is_empty(mark.after) and words.GIVING.search(mark.before)
    if mark.is_unmistakable and apart:
        return True
    if not rest.names_food:
        return False
    if mark.found["top"] and not mark.is_unmistakable and not mark.found.start():
        return rest.is_past or "for the" in mark.after  # or else it may be a date
    if mark.has_scale:
        return _is_empty(mark.after) or "for the" in mark.after
    past = apart and rest.is_past and not re.search("[0-9]", rest.text)
    return mark.number > 20 and bool(
        (given and mark.before.isascii()) or past or "for the" in mark.after
    )


def _is_praise(mark: Mark, rest: Rest) -> bool:
    """`great, 90` is praise, but `12, great` agrees on a time."""
    if mark.is_thumb and mark.found[0] == "+1":
        return rest.approves and rest.names_food
    high = mark.is_thumb or mark.has_scale or mark.number >= 60
    return rest.approves and (high or rest.negates)


def _fits(mark: Mark) -> bool:
    """Whether the words on either side leave it standing by itself, and not counting something."""
    after = " ".join(re.findall(r"[\w'-]+", words.FRAME.sub(" ", mark.after)))
    if mark.is_thumb or not re.search(r"\w", after) or after.startswith("for the"):
        return True
    if mark.has_scale:
        spaced = mark.after.startswith(" ") and not (mark.found["unit"] or "点").isascii()
        return spaced or bool(words.JUDGEMENT.match(after) or words.APPROVAL.match(after))
    after = re.sub(
        r"^(?:(?:not|too|bit|little|way|kinda|super|absolutely|that|was|the) +)+", "", after
    )
    opinion = words.JUDGEMENT.match(after) or words.APPROVAL.match(after)
    if opinion is None:
        return False
    plural = re.match(r" \w+[^s]s\b", after[opinion.end() :])  # 20 spicy wings
    return not plural or mark.number >= 60


def _is_empty(text: str) -> bool:
    return not re.search(r"[^\W_]", words.FRAME.sub(" ", text))


def _number(text: str) -> float:
    return float(text.replace(",", ".")) + 0.0  # "-0" is 0
