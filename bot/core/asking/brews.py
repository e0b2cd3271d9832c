"""Coffee and tea, in which the ratio, the grind, the heat and the time are what is tuned."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.reading.amounts import Amount
from bot.core.reading.recipes.lines import Line, Role
from bot.core.saying.language import _
from bot.core.state.kinds import BREW_RATIO, GRIND, WATER
from bot.core.state.units import GRAM, HEATS, RATIO, TIMES


def grounds(lines: Sequence[Line]) -> Line | None:
    """The coffee or tea that is weighed out."""
    return next((x for x in lines if x.kind.form == "brewed" and x.amount and x.unit is GRAM), None)


def is_brew(lines: Sequence[Line]) -> bool:
    has_setting = any(x.kind is GRIND or x.unit is RATIO for x in lines)
    return bool(grounds(lines) or has_setting) and not any(x.kind.abv for x in lines)


def with_settings(lines: Sequence[Line], *, pasted: bool) -> list[Line]:
    """Each setting on a line of its own, under a name."""
    if pasted and not is_brew(lines):  # a page's times are those of making the drink
        lines = [Line(x.text) if x.is_setting and not x.in_our_notation else x for x in lines]
    return _with_ratio_as_water([part for line in lines for part in _settings_apart(line)])


def _settings_apart(line: Line) -> Iterator[Line]:
    if line.role is not Role.MEASURED or not line.amount:
        yield line
    elif line.unit in HEATS and (not line.name or line.kind is WATER):
        yield replace(line, name=_("heat"))
    elif line.unit in (*TIMES, RATIO) and not line.name:
        yield replace(line, name=_("ratio") if line.unit is RATIO else _("time"))
    elif line.kind is BREW_RATIO and not line.unit:
        yield replace(line, amount=line.amount._replace(unit=RATIO))
    elif line.heat:
        yield line
        yield Line(line.text, Role.MEASURED, _("heat"), amount=line.heat)
    else:
        yield line


def _with_ratio_as_water(lines: list[Line]) -> list[Line]:
    """With the coffee weighed, the ratio is the amount of water, which is what one pours."""
    ratio, coffee = next((x for x in lines if x.unit is RATIO), None), grounds(lines)
    if not (ratio and ratio.amount and coffee and coffee.amount):
        return lines
    water = next((x for x in lines if x.kind is WATER and x.role is not Role.PROSE), None)
    if water and (water.is_range or water.fills or (water.amount and not ratio.is_range)):
        return [Line(x.text) if x is ratio else x for x in lines]
    low, high = (round(coffee.amount.middle * end) for end in ratio.amount[:2])
    unit = water.unit if water and water.unit and water.unit.size == 1 else GRAM
    given = water.amount if water and water.amount and low <= water.amount.low <= high else None
    poured = replace(
        water or Line(ratio.text, name=_("water")),
        role=Role.MEASURED,
        amount=Amount(low, high, unit),
        start=given,
    )
    return [poured if x is (water or ratio) else x for x in lines if x is not ratio or not water]
