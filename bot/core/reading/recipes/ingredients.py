"""Reads one line of a recipe: `¾ oz lime juice, strained`, `rum 40% 20-60 step 10`, `ice`."""

import re
from dataclasses import replace
from functools import lru_cache

from bot.core import limits
from bot.core.reading.amounts import DECIMAL, Amount, any_of, find_amounts, read_amount, standard
from bot.core.reading.recipes.kinds import kind_of
from bot.core.reading.recipes.lines import (
    BRACKETS,
    LONGEST_LINE,
    PUNCTUATION,
    Line,
    Role,
    cut,
    outside_brackets,
)
from bot.core.reading.recipes.roles import role_of
from bot.core.reading.recipes.sizes import take_amount
from bot.core.reading.sentences import Sentence
from bot.core.state.kinds import UNKNOWN

MOST_AMOUNTS = 6  # in the line of one ingredient
MOST_PARTS = 4  # of a line that are looked into for its name
_PERCENT = re.compile(
    rf"(?P<before>{any_of('recipe_abv')} ?)?(?<![0-9.])(?P<percent>{DECIMAL}) ?%"
    rf"(?P<after> ?{any_of('recipe_abv')})?"
)
# What comes before and after each amount of the bot's own notation.
_MARKS = {
    field: (
        re.compile(any_of(f"recipe_{field}") + " ?$"),
        re.compile(any_of(f"recipe_{field}_after")),
    )
    for field in ("fills", "step", "start")
}
_EXTRA = re.compile(rf"{any_of('recipe_extra')} *$")
_OF = re.compile(rf"^{any_of('amount_of')} ")
_CLOSING_RATIO = re.compile(r"(?<= )[0-9]+:[0-9]+$")  # a syrup's own
_BREAK = re.compile(r"[,;=|]|(?<![0-9]):|:(?![0-9])| - ")


@lru_cache(maxsize=256)
def read_line(typed: str, *, listed: bool = False) -> Line:
    """`listed` is for one between commas, where a range is to be tuned whatever it is of."""
    if len(typed) > LONGEST_LINE or len(text := standard(typed)) > LONGEST_LINE:
        return Line(typed)
    if len(find_amounts(text)) > MOST_AMOUNTS:
        return Line(typed, Role.UNREAD)
    line, rest = _take_notation(Line(typed), text)
    line, rest = _take_strength(line, rest)
    if not line.fills:
        line, rest = take_amount(line, _without_adding(rest.strip()))
    line = _named(line, rest)
    role = role_of(line, Sentence(rest), listed=listed)
    return Line(typed, role) if role in (Role.PROSE, Role.UNREAD) else replace(line, role=role)


def is_only_an_amount(typed: str) -> bool:
    """Such as `2 oz (60 ml)` or `to taste`."""
    text = outside_brackets(standard(typed[:LONGEST_LINE])).strip(" .")
    return bool(read_amount(text.partition(" / ")[0]) or Sentence(text).whole("recipe_no_name"))


def _take_notation(line: Line, text: str) -> tuple[Line, str]:
    """Takes out `extra` and `fills 200`; and `step 5` and `start 30`, if they follow an amount."""
    if extra := _EXTRA.search(text):
        line, text = replace(line, extra=True), text[: extra.start()]
    fills, text = _take_marked("fills", text)
    step, rest = _take_marked("step", text)
    start, rest = _take_marked("start", rest)
    if (step or start) and any(find_amounts(rest)):
        return replace(line, fills=fills, step=step, start=start), rest
    return replace(line, fills=fills), text


def _take_marked(field: str, text: str) -> tuple[Amount | None, str]:
    before, after = _MARKS[field]
    for found in reversed(find_amounts(text)):
        opening = before.search(text, max(found.start - limits.WORD, 0), found.start)
        closing = after.match(text, found.end)
        if opening or closing:
            start = opening.start() if opening else found.start
            return found.amount, cut(text, start, closing.end() if closing else found.end)
    return None, text


def _take_strength(line: Line, text: str) -> tuple[Line, str]:
    """The percentage of `2% milk` or `100% agave` is part of a name."""
    if not (found := _PERCENT.search(text)):
        return line, text
    percent, rest = float(found["percent"]), cut(text, *found.span())
    kind = kind_of(rest)
    may_be_alcohol = kind.abv or kind is UNKNOWN or "fizzy" in kind.tastes
    if found["before"] or found["after"] or (may_be_alcohol and percent != 100):
        return replace(line, abv=percent), rest
    return line, text


def _without_adding(text: str) -> str:
    """`Take 1 dash of bitters` is one more ingredient."""
    verb = Sentence(text).opening("recipe_adding")
    rest = text[verb.end :].strip() if verb else ""
    found = next(iter(find_amounts(rest)), None)
    return rest if found and found.start == 0 and found.amount.unit else text


def _named(line: Line, text: str) -> Line:
    """The first part of what is left is the name, and the other parts are a remark on it."""
    text = _CLOSING_RATIO.sub(r"(\g<0>)", text)
    bracketed = [_tidied(found[1:-1]) for found in BRACKETS.findall(text)]
    said = Sentence(outside_brackets(text))
    shared = said.holds("recipe_shared") or any(
        Sentence(x).whole("recipe_shared") for x in bracketed
    )
    parts = _BREAK.split(
        said.without("recipe_shared") if shared else said.text, maxsplit=MOST_PARTS
    )
    halves = [_tidied(half) for part in parts for half in _at_remark(part)]
    name = next(filter(None, map(_name_in, halves)), "")
    others = (
        _tidied(half.replace(name, " ", 1)) if _name_in(half) == name else half
        for half in halves
        if half
    )
    remarks = (
        x for x in (line.remark, *others, *bracketed) if x and not Sentence(x).whole("recipe_link")
    )
    return replace(line, name=name, remark=", ".join(remarks), shared=shared)


def _at_remark(part: str) -> tuple[str, str]:
    """A part, cut where a remark begins."""
    said = Sentence(part)
    opening = said.opening("recipe_top_up") or said.opening("recipe_little")
    starts = (each.start for each in said.find("recipe_remark"))
    start = next((at for at in starts if at >= (opening.end if opening else 0)), len(part))
    return part[:start], part[start:]


def _tidied(text: str) -> str:
    return _OF.sub("", " ".join(text.split()).strip(PUNCTUATION + ":()"))


@lru_cache(maxsize=64)
def _name_in(part: str) -> str:
    """Nothing if the part only says how much, or how it is prepared."""
    said = Sentence(part)
    if said.opening("recipe_remark") and not said.opening("recipe_top_up"):
        return ""
    name = _tidied(said.without("recipe_no_name"))
    return name if _tidied(Sentence(name).without("recipe_preparation")) else ""
