"""Amounts with their units, in the language being spoken."""

from fractions import Fraction

from bot.core.saying.language import ngettext, pgettext
from bot.core.state.units import CELSIUS, CLOCK, COUNT, FAHRENHEIT, RATIO, Unit


def unit_name(unit: Unit, amount: float) -> str:
    n = 1 if 0 < amount <= 1 else 2
    words = {
        "dash": ngettext("dash", "dashes", n),
        "drop": ngettext("drop", "drops", n),
        "part": ngettext("part", "parts", n),
        "cup": ngettext("cup", "cups", n),
        "pint": ngettext("pint", "pints", n),
        "barspoon": ngettext("bar spoon", "bar spoons", n),
        "dessertspoon": ngettext("dessert spoon", "dessert spoons", n),
        "shot": ngettext("shot", "shots", n),
        "gill": ngettext("gill", "gills", n),
        "pony": ngettext("pony", "ponies", n),
        "measure": ngettext("measure", "measures", n),
        "jigger": ngettext("jigger", "jiggers", n),
        "glass": ngettext("wine glass", "wine glasses", n),
        "can": ngettext("can", "cans", n),
        "bottle": ngettext("bottle", "bottles", n),
        "piece": ngettext("piece", "pieces", n),
        "leaf": ngettext("leaf", "leaves", n),
        "slice": ngettext("slice", "slices", n),
        "wedge": ngettext("wedge", "wedges", n),
        "cube": ngettext("cube", "cubes", n),
        "sprig": ngettext("sprig", "sprigs", n),
        "pinch": ngettext("pinch", "pinches", n),
        "scoop": ngettext("scoop", "scoops", n),
        "click": ngettext("click", "clicks", n),
        "s": pgettext("unit", "s"),
        "min": pgettext("unit", "min"),
        "h": pgettext("unit", "h"),
        CLOCK.symbol: pgettext("unit", "s"),
        COUNT.symbol: "",
    }
    if unit in (CELSIUS, FAHRENHEIT):
        return unit.symbol.upper()
    return words.get(unit.symbol, unit.symbol)


def as_fraction(amount: float) -> Fraction | None:
    """For thirds and sixths, which no decimal shows."""
    sixths = Fraction(round(amount * 6), 6)
    return sixths if sixths.denominator > 2 and abs(sixths - amount) < 0.002 else None


def figure(amount: float, *, in_quarters: bool = False) -> str:
    quarters = Fraction(amount) if in_quarters and amount % 1 in (0.25, 0.5, 0.75) else None
    if fraction := quarters or as_fraction(amount):
        whole, rest = divmod(fraction, 1)
        return f"{whole} {rest}" if whole else str(rest)
    return f"{round(amount, 3):g}"


def measure(amount: float, unit: Unit, written: str = "") -> str:
    """`written` is the unit in a person's own words, with {} for the number."""
    return span(amount, amount, unit, written)


def span(low: float, high: float, unit: Unit, written: str = "") -> str:
    ends = dict.fromkeys((low, high))
    if unit == CLOCK:
        return "-".join("{}:{:02}".format(*divmod(round(end), 60)) for end in ends)
    if unit == RATIO:
        return "-".join(f"1:{figure(end)}" for end in ends)
    by_hand = unit.kind == "count" or (bool(written) and unit.size > 1)
    figures = "-".join(figure(end, in_quarters=by_hand and low == high) for end in ends)
    return written.replace("{}", figures) or f"{figures} {unit_name(unit, high)}".strip()
