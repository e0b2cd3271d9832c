"""Units: what each measures, how it converts, and how finely it can be poured."""

import re
import tomllib
from importlib import resources
from typing import Literal, NamedTuple


class Unit(NamedTuple):
    symbol: str  # as it is stored, and as the language files name it
    kind: Literal["volume", "weight", "count", "setting"]
    size: float = 1  # in ml, g or seconds
    notch: float = 1  # the finest that a jigger, a spoon or a scale shows

    @property
    def is_stuff(self) -> bool:
        return self.kind in ("volume", "weight")

    def scaled(self, amount: float, scale: float) -> float:
        """A bigger glass leaves heat, time and grind alone."""
        return amount if self.kind == "setting" else amount * scale

    def nearest(self, amount: float) -> float:
        """To the nearest notch, or half a notch for a small measure; never down to nothing."""
        halves = amount < 2 * self.notch and self not in (DASH, DROP)
        return _rounded(amount, self.notch / 2 if halves else self.notch)

    def pourable(self, amount: float) -> float:
        """As `nearest`, but to the marks of a jigger or a jug, and to a quarter of a lime."""
        if self == ML:
            return _rounded(amount, next(mark for below, mark in _ML_MARKS if amount < below))
        if self.kind == "count" and amount < 1:
            return _rounded(amount, 0.25)
        return self.nearest(amount)

    def converted(self, amount: float, to: "Unit") -> float | None:
        """None if they measure different things."""
        if (self, to) == (FAHRENHEIT, CELSIUS):
            return (amount - 32) / 1.8
        if (self, to) == (CELSIUS, FAHRENHEIT):
            return amount * 1.8 + 32
        alike = self.kind == to.kind != "setting"
        times = self in TIMES and to in TIMES
        return amount * self.size / to.size if alike or times or self == to else None


def _rounded(amount: float, notch: float) -> float:
    return max(round(amount / notch), amount > 0) * notch


_ML_MARKS = ((2, 0.25), (10, 0.5), (20, 1), (40, 2.5), (float("inf"), 5))

ML, GRAM = Unit("ml", "volume"), Unit("g", "weight", notch=0.5)
CL, OUNCE = Unit("cl", "volume", 10, 0.5), Unit("oz", "volume", 29.5735, 0.25)
CUP = Unit("cup", "volume", 240, 0.25)
DASH, DROP = Unit("dash", "volume", 0.8), Unit("drop", "volume", 0.05)
PART = Unit("part", "volume", 30, 0.25)  # it has a size only so that a glass can scale it
COUNT = Unit("count", "count")  # of the thing itself, such as eggs
BARE = Unit("", "setting")  # a setting with no unit, such as a grind
CELSIUS, FAHRENHEIT = Unit("°c", "setting"), Unit("°f", "setting")
CLOCK = Unit("m:ss", "setting", notch=5)  # seconds, shown as 2:30
RATIO = Unit("1:n", "setting", notch=0.5)  # water to one of coffee
HEATS = (CELSIUS, FAHRENHEIT)
TIMES = (CLOCK, Unit("s", "setting"), Unit("min", "setting", 60, 0.5), Unit("h", "setting", 3_600))
EXACT = (ML, CL, OUNCE)  # what a jigger is marked in
UNITS = {
    unit.symbol: unit
    for unit in (
        *(*EXACT, GRAM, CUP, DASH, DROP, PART, COUNT, BARE, RATIO, *HEATS, *TIMES),
        Unit("dl", "volume", 100, 0.1),
        Unit("l", "volume", 1_000, 0.01),
        Unit("tsp", "volume", 5, 0.25),
        Unit("barspoon", "volume", 5, 0.25),
        Unit("dessertspoon", "volume", 10, 0.25),
        Unit("tbsp", "volume", 15, 0.5),
        Unit("shot", "volume", 30, 0.25),
        Unit("gill", "volume", 142, 0.25),
        Unit("pony", "volume", 30, 0.25),
        Unit("measure", "volume", 25, 0.25),
        Unit("jigger", "volume", 45, 0.25),
        Unit("glass", "volume", 60, 0.25),  # an old book's wine glass
        Unit("pint", "volume", 473, 0.25),
        Unit("can", "volume", 350, 0.25),
        Unit("bottle", "volume", 750, 0.25),
        Unit("kg", "weight", 1_000, 0.01),
        Unit("piece", "count"),
        Unit("leaf", "count"),
        Unit("slice", "count"),
        Unit("wedge", "count"),
        Unit("cube", "count"),
        Unit("sprig", "count"),
        Unit("pinch", "count"),
        Unit("scoop", "count"),
        Unit("click", "setting"),
        Unit("bar", "setting"),
    )
}
_FORMAT = tomllib.loads(resources.files(__package__).joinpath("units.toml").read_text("utf-8"))
_STORED_SETTING = re.compile(_FORMAT["settings_stored_in_ml"])


def unit_of(name: str, symbol: str) -> Unit:
    """The unit of a stored ingredient."""
    if symbol == ML.symbol and _STORED_SETTING.search(name):
        return BARE
    return UNITS.get(symbol, BARE)
