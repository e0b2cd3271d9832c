"""A recipe's title, and the headings of its sections."""

import re
from enum import Enum

from bot.core import limits
from bot.core.reading.amounts import find_amounts, standard
from bot.core.reading.recipes.ingredients import is_only_an_amount, read_line
from bot.core.reading.recipes.kinds import is_only_a_kind
from bot.core.reading.recipes.lines import BRACKETS, LONGEST_LINE, Line, Role, at_colon
from bot.core.reading.sentences import Sentence
from bot.core.state.kinds import UNKNOWN

_DECORATION = " *#_:.。!-=【】[]<>「」『』〈〉《》■□◆◇●○★☆♪"
_QUOTED = re.compile("[「『](.+?)[」』]")
_SITE = re.compile(r" ?\||\s-\s")  # what comes between a page's title and its site's


class Section(Enum):
    """By the rule that matches its heading."""

    INGREDIENTS = "recipe_ingredients_heading"
    GARNISH = "recipe_garnish_heading"
    OTHER = "recipe_other_heading"
    PART = "recipe_part_heading"  # how to make one of the ingredients


def section_of(heading: str) -> Section | None:
    """The section that these words open, if they are a heading and no more."""
    bare = standard(heading[:LONGEST_LINE]).strip(_DECORATION).partition("(")[0]
    said = Sentence(Sentence(bare).without("recipe_yield").strip(_DECORATION))
    return next((section for section in Section if said.whole(section.value)), None)


def is_labelled(row: str) -> bool:
    """As `Glass: coupe` and `Yield: 1 drink` are. An espresso's `Yield: 36 g` is not."""
    head, content = at_colon(row)
    if not content or section_of(head) in (None, Section.PART):
        return False
    line = read_line(row)
    return not (line.kind.form == "mixer" and line.unit and line.unit.kind == "weight")


def is_title(row: str, following: str) -> bool:
    """Whether a first line is no ingredient."""
    if section_of(at_colon(row)[0]) not in (None, Section.PART) or is_only_an_amount(row):
        return False
    if is_only_a_kind(standard(row)) and is_only_an_amount(following):
        return False
    line = read_line(row)
    if line.shared or line.in_our_notation:
        return False
    if line.role is Role.UNREAD:
        return not any(found.amount.unit for found in find_amounts(standard(row)))
    return not (_is_measured(line) if line.amount else _is_unmeasured(line))


def _is_measured(line: Line) -> bool:
    """Unlike `French 75`, `12 Mile Limit` and `Three Dots and a Dash`."""
    if line.unit:
        in_figures = any(map(str.isdigit, standard(line.text)))
        return line.leads or in_figures or line.kind is not UNKNOWN
    is_whole_number = line.amount and not line.is_range and line.amount.low.is_integer()
    if not is_whole_number or is_only_a_kind(line.name):
        return True
    counted = line.leads or Sentence(line.name).opening("recipe_part_of")
    return bool(counted) and line.kind is not UNKNOWN


def _is_unmeasured(line: Line) -> bool:
    """Such as `Ice` or `Absinthe, to rinse`, and unlike `Aperol Spritz`."""
    if line.kind is UNKNOWN:
        return False
    said = Sentence(line.text)
    if line.kind.form == "ice" and is_only_a_kind(
        Sentence(line.name).without("recipe_preparation")
    ):
        return True
    is_marked = said.holds("recipe_garnish") or said.holds("recipe_as_needed")
    return (
        is_marked or bool(said.opening("recipe_no_name")) or bool(line.remark and "," in line.text)
    )


def name_in(title: str) -> str:
    """`How to make a Mai Tai (classic)` is a mai tai."""
    text = standard(title[:LONGEST_LINE])
    text = quoted[1] if (quoted := _QUOTED.search(text)) else _SITE.split(text)[0]
    unbracketed = BRACKETS.sub(_if_numbering, text)
    text = unbracketed.strip(_DECORATION) or text.strip(_DECORATION)
    name = _without_title_words(text) or text
    if len(name) <= limits.WORD:
        return name
    return name[: limits.WORD + 1].rsplit(" ", 1)[0][: limits.WORD]


def _if_numbering(bracketed: re.Match[str]) -> str:
    """`(No. 2)` is part of a name, and `(serves 2)` is not."""
    is_numbered = re.search(r"\d\)", bracketed[0])
    return (
        bracketed[0]
        if is_numbered and not Sentence(bracketed[0]).holds("recipe_method_opening")
        else ""
    )


def says_more(title: str, name: str) -> bool:
    """Whether a title has words that its name lacks."""
    return _without_title_words(standard(title).strip(_DECORATION)) != name


def _without_title_words(text: str) -> str:
    said = Sentence(text)
    start = opening.end if (opening := said.opening("recipe_title_opening")) else 0
    ends = (each.start for each in said.find("recipe_title_ending") if each.end == len(text))
    return text[start : next(ends, None)].strip(_DECORATION)
