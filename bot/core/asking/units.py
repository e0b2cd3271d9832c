"""The unit of an ingredient that was given a bare number."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.core import limits
from bot.core.reading.amounts import Amount
from bot.core.reading.recipes.lines import Line
from bot.core.reading.sentences import Sentence
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.measures import measure
from bot.core.state.units import BARE, CL, COUNT, EXACT, ML, OUNCE, PART, Unit

FEW = 10  # a bare number up to this may be a count or a part; a greater one is ml


def with_units(measured: Sequence[Line]) -> list[Line]:
    found = [line if line.unit else _in_unit(line, _bare_unit(line, measured)) for line in measured]
    return _in_whole_parts(found)


def _in_unit(line: Line, unit: Unit) -> Line:
    if line.fills:
        return replace(line, fills=line.fills._replace(unit=unit))
    assert line.amount
    return replace(line, amount=line.amount._replace(unit=unit))


def _bare_unit(line: Line, others: Sequence[Line]) -> Unit:
    """A bare number is ml, unless it is a setting, a count, a part, or small among ounces."""
    size, form = line.fills or line.amount, line.kind.form
    assert size
    if form == "setting":
        return BARE
    if _are_all_ml(others) and line.kind.form != "solid":
        return ML
    if _make_a_whole(others) and size.high < 1:
        return PART
    if _are_shares(others) and not _is_counted(line):
        return PART
    if _is_counted(line) or (line.leads and size.high <= FEW and not line.kind.pours):
        return COUNT
    usual = next((other.unit for other in others if other.unit in (OUNCE, CL, PART)), None)
    if usual and size.high < (limits.GLASS[0] if line.fills else 5):
        options = {measure(size.high, unit): unit for unit in (usual, ML)}
        return choose(_("What is {name} measured in?", name=line.name), options)
    return COUNT if line.leads and size.high < 3 and not line.is_range else ML


def _are_all_ml(measured: Sequence[Line]) -> bool:
    """`40 gin, 3 lemon`: nothing has a unit, and something is too much to be anything else."""
    sizes = [x.amount.high for x in measured if x.amount and x.kind.pours]
    return not any(x.unit for x in measured) and max(sizes, default=0) > FEW


def _is_counted(line: Line) -> bool:
    """`1 egg white`, `8 mint leaves`, `juice of half a lime`."""
    said, size = Sentence(line.name), line.amount
    if size is None or line.in_our_notation or line.kind.abv:
        return False
    if said.opening("recipe_part_of") or said.holds("recipe_counted"):
        return True
    whole_fruit = line.kind.form == "fruit" and not said.holds("ingredient_name.juice")
    solid = line.kind.form == "solid" and (line.leads or size.high < 5)
    return size.high <= 2 * FEW and (solid or (line.leads and whole_fruit and size.high <= FEW))


def _make_a_whole(measured: Sequence[Line]) -> bool:
    """Whether the bare fractions add up to one glass."""
    sizes = [x.amount.high for x in measured if x.amount and not x.unit and x.amount.high < 1]
    return math.isclose(sum(sizes), 1, abs_tol=0.01) and not any(x.unit in EXACT for x in measured)


def _are_shares(measured: Sequence[Line]) -> bool:
    """`2 gin, 1 vermouth` or `1/3 gin, 2/3 vermouth`: no jigger is named, and all are small."""
    bare = [x for x in measured if not x.unit and not _is_counted(x) and x.kind.form != "setting"]
    sizes = [x.amount.high for x in bare if x.amount and not x.in_our_notation]
    in_jiggers = any(x.unit in EXACT for x in measured)
    small = len(sizes) == len(bare) > 1 and max(sizes) <= FEW
    has_base = not any(x.is_range for x in bare) or 1 in sizes  # 1 to 3-4
    return small and has_base and not in_jiggers and any(x.kind.pours for x in bare)


def _in_whole_parts(measured: list[Line]) -> list[Line]:
    """Fractions of one glass, such as a quarter, a quarter and a half, are 1, 1 and 2 parts."""
    shares = {x: x.amount.low for x in measured if x.amount and x.unit is PART and not x.is_range}
    if not shares or max(shares.values()) >= 1:
        return measured
    fractions = {x: Fraction(share).limit_denominator(20) for x, share in shares.items()}
    whole = math.lcm(*(fraction.denominator for fraction in fractions.values()))
    parts = {x: float(fraction * whole) for x, fraction in fractions.items()}
    return [
        replace(x, amount=Amount(parts[x], parts[x], PART)) if x in parts else x for x in measured
    ]
