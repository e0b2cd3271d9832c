"""A mix as amounts to measure out, in a glass of any size."""

from typing import NamedTuple

from bot.core.highball.naming import ingredient_name
from bot.core.reading.recipes.kinds import kind_of
from bot.core.saying.language import _
from bot.core.saying.measures import as_fraction, measure
from bot.core.saying.wording import commas, lines
from bot.core.state.kinds import WATER
from bot.core.state.recipe import Mix, Note, Recipe
from bot.core.state.records import Drink, Suggested
from bot.core.state.units import DASH, DROP, GRAM, ML, PART, UNITS, Unit, unit_of

ROUNDING = 0.08  # the share by which a small glass may be off, before it takes a finer unit


class Measured(NamedTuple):
    amount: float
    unit: Unit
    written: str = ""

    @property
    def is_too_coarse(self) -> bool:
        off = abs(round(self.amount / self.unit.notch) * self.unit.notch - self.amount)
        return self.unit.kind == "volume" and off > ROUNDING * self.amount

    def finer(self) -> "Measured":
        unit = DROP if self.unit in (DASH, DROP) else ML
        return Measured(self.amount * self.unit.size / unit.size, unit)


def scale_for(recipe: Recipe, mix: Mix, glass: float | None = None) -> float:
    """That glass, or else the one that the recipe is remembered with."""
    glass = recipe.glass if glass is None else glass
    return glass / recipe.volume(mix) if glass and recipe.volume(mix) else 1


def pour_card(recipe: Recipe, drink: Drink, people: int) -> str:
    rounded = isinstance(drink, Suggested) and drink.rounded
    return pour(recipe, drink.mix, drink.units, drink.scale * people, rounded=rounded)


def pour(
    recipe: Recipe, mix: Mix, units: dict[str, str], scale: float = 1, *, rounded: bool = True
) -> str:
    """In the recipe's units, as far as they can show it. In a glass of some size, parts are ml."""
    written = {i.name: i.written for i in recipe.ingredients if i.unit == units.get(i.name)}
    amounts = {}
    for name, symbol in units.items():
        unit = unit_of(name, symbol)
        amounts[name] = Measured(unit.scaled(mix[name], scale), unit, written.get(name, ""))
    unfit = {each.unit for each in amounts.values() if rounded and scale < 1 and each.is_too_coarse}
    unfit |= {PART} if scale != 1 else set()
    parts = []
    for key, each in amounts.items():
        name = ingredient_name(recipe.name, key)
        shown = _show(each.finer() if each.unit in unfit else each, scale, rounded=rounded)
        parts.append(f"{name} {shown}" if each.amount else _("no {ingredient}", ingredient=name))
    return commas(parts)


def _show(measured: Measured, scale: float, *, rounded: bool = True) -> str:
    """Whole multiples of what the recipe says stay exact."""
    amount, unit, written = measured
    is_round = abs(round(amount, 3) - amount) < 1e-9 or (unit is not ML and as_fraction(amount))
    if unit.kind != "setting" and not (is_round and abs(round(scale) - scale) < 1e-9):
        amount = unit.pourable(amount) if rounded else unit.nearest(amount)
    return measure(amount, unit, written)


def notes(recipe: Recipe, scale: float = 1) -> str:
    return lines(*(_note(note, scale) for note in recipe.notes))


def _note(note: Note, scale: float) -> str:
    """One that has an amount says what that comes to in this glass."""
    unit = UNITS[note.unit]
    amount = unit.scaled(note.amount, scale)
    if unit.kind == "count" and amount:  # nobody cuts up a cherry for a small glass
        amount = max(round(amount), min(note.amount, 1))
    if amount == note.amount or scale == 1:
        return note.text
    return f"{note.text} → {_show(Measured(amount, unit, note.written), scale)}"


def brew_ratio(recipe: Recipe, mix: Mix) -> str:
    """Of coffee or tea that is weighed, to its water."""
    weighed = [i for i in recipe.ingredients if i.measure in (GRAM, ML)]
    coffee = sum(
        mix[i.name] for i in weighed if kind_of(i.name).form == "brewed" and i.measure is GRAM
    )
    water = sum(mix[i.name] for i in weighed if kind_of(i.name) is WATER)
    return _("Ratio 1:{water:g}.", water=round(water / coffee, 1)) if coffee and water else ""
