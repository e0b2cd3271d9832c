"""Units: what each measures, how it converts, and how finely it can be poured."""

from typing import Literal, NamedTuple


class Unit(NamedTuple):
    symbol: str
    kind: Literal["volume", "weight", "count", "setting"]
    size: float = 1  # in ml or g
    notch: float = 1  # the finest that a jigger, a spoon or a scale shows

    def scaled(self, amount: float, scale: float) -> float:
        """A bigger glass leaves heat, time and grind alone."""
        return amount if self.kind == "setting" else amount * scale

    def pourable(self, amount: float) -> float:
        """To the nearest notch, or half a notch for a small measure; never down to nothing."""
        whole = self.kind == "count" or self.symbol in ("dash", "drop")
        notch = self.notch / 2 if amount < 2 * self.notch and not whole else self.notch
        return max(round(amount / notch), amount > 0) * notch

    def converted(self, amount: float, to: "Unit") -> float | None:
        """None if they measure different things."""
        if (self.symbol, to.symbol) == ("°f", "°c"):
            return (amount - 32) / 1.8
        if (self.symbol, to.symbol) == ("°c", "°f"):
            return amount * 1.8 + 32
        alike = self.kind == to.kind and self.kind in ("volume", "weight")
        times = {self.symbol, to.symbol} <= {"s", "min", "h"}
        return amount * self.size / to.size if alike or times or self == to else None


ML, GRAM = Unit("ml", "volume"), Unit("g", "weight", notch=0.5)
OUNCE = Unit("oz", "volume", 29.5735, 0.25)
PART = Unit("part", "volume", 30, 0.25)  # it has a size only so that a glass can scale it
BARE = Unit("", "setting")  # a setting with no unit, such as a grind
_SPELLINGS = {
    ML: "ml mls cc milliliter millilitre ミリ",
    Unit("cl", "volume", 10, 0.5): "cl",
    Unit("dl", "volume", 100, 0.1): "dl",
    Unit("l", "volume", 1_000, 0.01): "l liter litre リットル",
    OUNCE: "oz floz fl.oz ounce オンス",
    Unit("tsp", "volume", 5, 0.25): "tsp teaspoon barspoon bsp 小さじ",
    Unit("tbsp", "volume", 15, 0.5): "tbsp tablespoon 大さじ",
    Unit("cup", "volume", 240, 0.25): "cup カップ",
    Unit("pint", "volume", 473, 0.25): "pint パイント",
    Unit("dash", "volume", 0.8): "dash dashes ダッシュ 振り",
    Unit("drop", "volume", 0.05): "drop 滴",
    PART: "part パート",
    GRAM: "g gr gram グラム",
    Unit("kg", "weight", 1_000, 0.01): "kg",
    Unit("piece", "count"): "piece leaf leaves slice wedge cube sprig pinch pinches 個 枚 片",
    Unit("°c", "setting"): "°c c 度",
    Unit("°f", "setting"): "°f f",
    Unit("s", "setting"): "s sec second 秒",
    Unit("min", "setting", 60, 0.5): "min minute 分",
    Unit("h", "setting", 3_600): "h hr hour 時間",
    Unit("click", "setting"): "click クリック",
    Unit("bar", "setting"): "bar",
}
UNITS = {
    spelling: unit
    for unit, words in _SPELLINGS.items()
    for word in words.split()
    for spelling in (word, *([f"{word}s"] if len(word) > 1 and word.isascii() else []))
}
_SETTINGS = (
    "grind",
    "heat",
    "temp",
    "time",
    "steep",
    "pressure",
    "挽き",
    "粒度",
    "温度",
    "湯温",
    "時間",
)


def unit_of(name: str, symbol: str) -> Unit:
    """An amount with no unit is in ml, unless its name is that of a setting."""
    if symbol == ML.symbol and any(word.startswith(_SETTINGS) for word in name.split()):
        return BARE
    return UNITS.get(symbol, BARE)
