"""Finds how much of its ingredient a line asks for, among all the numbers that it may hold."""

import re
from dataclasses import replace

from bot.core.reading import amounts
from bot.core.reading.amounts import Amount, Found, any_of, find_amounts
from bot.core.reading.recipes.kinds import kind_of, kinds_in
from bot.core.reading.recipes.lines import PUNCTUATION, Line, cut, outside_brackets
from bot.core.reading.sentences import Sentence
from bot.core.state.kinds import BREW_RATIO, TIME
from bot.core.state.units import CLOCK, EXACT, HEATS, ML, RATIO, TIMES

SAME_AMOUNT = 0.03  # two ways to give an amount agree if they differ by this share at most
_PLUS = re.compile(any_of("amount_plus"))
_TIMES = re.compile(rf"[(×]|{any_of('amount_times')}")
_CONTAINER = re.compile(rf" ?{any_of('amount_container')}(?![^ 0-9])")
_IN_OTHER_WORDS = re.compile(rf"[/(=|]?|{any_of('amount_or')}")


def take_amount(line: Line, text: str) -> tuple[Line, str]:
    """The line with its amount, and the rest of the text."""
    if not (found := _find_pair(text) or _find_main(text)):
        return line, text
    amount, start, end = _as_meant(found, text), found.start, found.end
    for other in find_amounts(text):
        if other.end <= start and (both := _times(other.amount, amount, text[other.end : start])):
            amount, start = both, other.start
        if other.start >= end and (both := _joined(amount, other.amount, text[end : other.start])):
            amount, end = both, other.end
    if text.count("(", start, end) > text.count(")", start, end):
        end = text.find(")", end) + 1 or end
    if amount.unit in EXACT and (container := _CONTAINER.match(text, end)):
        amount, start, end = _in_containers(Found(amount, start, container.end()), text)
    line = replace(line, amount=amount, leads=not text[:start].strip(), remark=found.size)
    return _take_second(line, amount, cut(text, start, end))


def _in_containers(each: Found, text: str) -> tuple[Amount, int, int]:
    """With the count that stands next to it, if any: `two 12-ounce cans`."""
    for other in find_amounts(text):
        count, between = other.amount, text[min(each.end, other.end) : max(each.start, other.start)]
        is_next = (other.end <= each.start or other.start >= each.end) and not between.strip()
        if is_next and (not count.unit or count.unit.kind == "count"):
            low, high = each.amount.low * count.low, each.amount.high * count.high
            total = each.amount._replace(low=low, high=high)
            return total, min(each.start, other.start), max(each.end, other.end)
    return each.amount, each.start, each.end


def _find_pair(text: str) -> Found | None:
    """A time such as `2:30`, or a ratio such as `1:16`."""
    shares, rest = amounts.find_shares(outside_brackets(text))
    if not shares:
        return None
    if kind_of(rest) is TIME:
        return amounts.find_pair(text, CLOCK)
    is_ratio = BREW_RATIO in kinds_in(rest) or not rest.strip(PUNCTUATION)
    return amounts.find_pair(text, RATIO) if is_ratio else None


def _find_main(text: str) -> Found | None:
    """The likeliest of its numbers. One with no unit must open or close the line."""
    said, outside = Sentence(text), outside_brackets(text)
    vague = list(said.find("recipe_no_name"))
    part_of = said.opening("recipe_part_of")
    remark = next(said.find("recipe_remark"), None)
    name_ends = min(remark.start if remark else len(text), f"{outside},".index(","))

    def opens(found: Found) -> bool:
        in_word = text[found.end - 1].isalpha() and re.match(r"\S| \W", text[found.end :])
        return not text[part_of.end if part_of else 0 : found.start].strip() and not in_word

    def closes(found: Found) -> bool:
        return not outside[found.end :].strip(PUNCTUATION)

    def rank(found: Found) -> tuple[bool, ...]:
        unit, in_brackets = found.amount.unit, outside[found.start] == " "
        is_main = found.start < name_ends and not in_brackets
        of_stuff = bool(unit and unit.kind != "setting")
        counts = is_main and opens(found) and not unit
        return is_main and of_stuff, counts, of_stuff, bool(unit), found.amount.is_range

    candidates = [
        found
        for found in (*find_amounts(text), *_lone_unit(said))
        if not any(little.start <= found.start < little.end for little in vague)
        and (found.amount.unit or found.amount.is_range or opens(found) or closes(found))
    ]
    return max(candidates, key=rank, default=None)


def _lone_unit(said: Sentence) -> list[Found]:
    """`Dash of bitters` has an amount; `dashes of bitters` and `glass: coupe` have none."""
    found = amounts.opening_unit(said.text)
    is_one = found and said.text.startswith(" ", found.end) and not said.opening("recipe_no_amount")
    return [found] if found and is_one else []


def _as_meant(found: Found, text: str) -> Amount:
    """`6/8 mint leaves` is a range, since nobody takes six eighths of a leaf."""
    slashed = re.match(r"([4-9])/([5-9]|1[0-9])\b", text[found.start :])
    if slashed and Sentence(text).holds("recipe_counted"):
        return found.amount._replace(low=float(slashed[1]), high=float(slashed[2]))
    return found.amount


def _times(count: Amount, each: Amount, between: str) -> Amount | None:
    """One amount for `2 x 25 ml`, `1 (12 oz) can`, or a share and its size: `3/4 (45 ml)`."""
    if count.unit or each.unit not in EXACT or not _TIMES.fullmatch(between.strip()):
        return None
    return each._replace(low=each.low * max(count.low, 1), high=each.high * max(count.high, 1))


def _joined(first: Amount, second: Amount, between: str) -> Amount | None:
    """One amount for `1 oz plus 1 tsp`, `2 min 30 s` or `50ml/2fl oz`."""
    between = between.strip()
    if not first.unit or not second.unit:
        return _times(first, second, between)
    total = first.middle * first.unit.size + second.middle * second.unit.size
    if first.unit in TIMES and second.unit in TIMES and not between:
        return Amount(total, total, CLOCK)
    if _PLUS.fullmatch(between) and first.unit.kind == second.unit.kind == "volume":
        return Amount(round(2 * total) / 2, round(2 * total) / 2, ML)
    return _better(first, second) if _IN_OTHER_WORDS.fullmatch(between) else None


def _better(first: Amount, second: Amount) -> Amount | None:
    """Of two ways to give one amount, the first, unless the second is more exact."""
    if not first.unit or not second.unit:
        return second if second.unit in EXACT else None
    if (first.unit.kind == "setting") != (second.unit.kind == "setting"):
        return None
    same = second.unit.converted(second.middle, first.unit)
    agree = same is not None and abs(same - first.middle) <= SAME_AMOUNT * first.middle
    more_exact = second.unit is ML or (second.unit in EXACT and first.unit not in EXACT)
    return second if more_exact and not agree else first


def _take_second(line: Line, first: Amount, text: str) -> tuple[Line, str]:
    """A heat, a strength in degrees, or the same amount in brackets: `1 jigger gin (45 ml)`."""
    for found in find_amounts(text):
        other, rest = found.amount, cut(text, found.start, found.end)
        if other.unit in HEATS and first.unit not in HEATS:
            if kind_of(rest).abv and other.written:
                return replace(line, abv=other.low), rest
            if kind_of(outside_brackets(rest)).form in ("mixer", "brewed"):
                return replace(line, heat=other), rest
        before, after = text[: found.start].rstrip(), text[found.end :].lstrip()
        stands_alone = before.endswith(("(", "/")) and after[:1] in ")"
        if stands_alone and (better := _better(first, other)):
            return replace(line, amount=better), rest
    return line, text
