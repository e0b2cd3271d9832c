"""What a line is for: an amount to tune, a splash, a top-up, a garnish, or the method."""

from bot.core import limits
from bot.core.reading.amounts import Amount, find_amounts, standard
from bot.core.reading.recipes.lines import Line, Role, outside_brackets
from bot.core.reading.sentences import Sentence
from bot.core.state.kinds import UNKNOWN
from bot.core.state.units import EXACT, UNITS

MOST_WORDS = 9  # in a name
_ONE_PIECE = [Amount(1, 1, UNITS[symbol]) for symbol in ("slice", "wedge")]


def role_of(line: Line, said: Sentence, *, listed: bool) -> Role:
    """`said` is the line without its amounts."""
    is_to_tune = line.in_our_notation or (listed and line.is_range)
    if not is_to_tune and _is_method(line, said):
        return Role.PROSE
    if not line.name:
        nameless = Role.UNKNOWN if line.shared else Role.PROSE
        return Role.MEASURED if line.is_setting else nameless
    if not _is_a_name(line):
        return Role.UNREAD if line.amount or line.fills else Role.PROSE
    if not is_to_tune and (line.kind.form == "ice" or _is_garnish(line, said)):
        return Role.GARNISH
    return Role.MEASURED if line.amount or line.fills else _unmeasured(line, said)


def _is_method(line: Line, said: Sentence) -> bool:
    if line.leads and line.is_poured:
        return False
    if line.leads:  # a count of something, or else of votes or minutes
        return line.kind is UNKNOWN and Sentence(standard(line.text)).holds("recipe_method_words")
    is_ingredient = line.is_poured and line.kind is not UNKNOWN
    words = Sentence(line.name if is_ingredient else outside_brackets(said.text))
    return bool(words.opening("recipe_method_opening")) or words.holds("recipe_method_words")


def _is_a_name(line: Line) -> bool:
    """And not a sentence, or what is left of several ingredients."""
    name = line.name
    if len(name) > limits.INGREDIENT or len(name.split()) > MOST_WORDS:
        return False
    in_figures = (x for x in find_amounts(name) if any(map(str.isdigit, name[x.start : x.end])))
    units = [found.amount.unit for found in in_figures]
    stray = any(unit.is_stuff if unit else not line.unit for unit in units)
    return not stray and not name.replace(" ", "").isdecimal()


def _is_garnish(line: Line, said: Sentence) -> bool:
    """Whatever is poured goes in the drink, and so does mint `plus more to garnish`."""
    if line.unit in EXACT or line.kind.form == "mixer" or said.holds("recipe_also"):
        return False
    if said.holds("recipe_garnish") or line.amount in _ONE_PIECE:
        return True
    is_liquid = line.is_poured or line.kind.abv
    return not is_liquid and Sentence(line.name).holds("recipe_garnish_noun")


def _unmeasured(line: Line, said: Sentence) -> Role:
    kind = line.kind
    if kind.form == "setting":
        return Role.PROSE
    if said.holds("recipe_little"):
        return Role.LOOSE
    is_juice = kind.form == "fruit" and said.holds("ingredient_name.juice")
    is_mixer = kind.form == "mixer" or (is_juice and kind.tastes != ("sour",))
    if is_mixer or (kind.form in ("unknown", "fruit", "brewed") and said.holds("recipe_top_up")):
        return Role.TOP_UP
    is_marked = kind is not UNKNOWN or said.holds("recipe_as_needed")
    return Role.LOOSE if is_marked else Role.UNKNOWN
