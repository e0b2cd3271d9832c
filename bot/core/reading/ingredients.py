"""A recipe in one line, read and written: `rum 40% 20-60 step 10, cola fills 200`."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import limits
from bot.core.reading.amounts import AMOUNT, NUMBER, RATIO, Amount, amount, number, ratio, standard
from bot.core.reading.locales import Words
from bot.core.reading.names import plain, tidy
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, lines, measure, shorten
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.state.units import BARE, ML, OUNCE, PART, Unit, unit_of

FILLS, STEP = (
    Words("recipe_fills"),
    Words("recipe_step"),
)
START, EXTRA = Words("recipe_start"), Words("recipe_extra")
LEEWAY = 1 / 3  # of each amount, either way, in a recipe that gives no range


class Line(NamedTuple):
    """One ingredient, as it was typed."""

    name: str
    range: Amount | None
    fills: Amount | None
    step: Amount | None
    start: Amount | None
    abv: float | None
    extra: bool

    @property
    def unit(self) -> Unit | None:
        given = (self.range, self.fills, self.step, self.start)
        return next((part.unit for part in given if part and part.unit), None)

    def value(self, given: Amount, unit: Unit, end: str = "low") -> float:
        typed: float = getattr(given, end)
        converted = (given.unit or self.unit or unit).converted(typed, unit)
        if converted is None:
            raise Refusal(_("{name} can't be measured in that unit.", name=self.name))
        return round(converted, 4)


def example() -> str:
    return _("/highball recipe sour: 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup")


def read_lines(text: str) -> list[Line]:
    parts = [
        part.strip() for part in re.split("[,;]", standard(text.replace("\n", ";"))) if part.strip()
    ]
    if (found := RATIO.search(whole := ", ".join(parts))) and not AMOUNT.search(
        whole.replace(found[0], "")
    ):
        names = re.split(r"[:,/&と]| and | to ", whole.replace(found[0], "").strip(" =,"))
        if len(names) == len(shares := ratio(found)):
            parts = [f"{name} {share:g} part" for name, share in zip(names, shares, strict=True)]
    return list(map(_read_line, parts))


def _read_line(part: str) -> Line:
    rest = f" {part.lstrip('-•*・ ')} "

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal rest
        if found := re.search(pattern, rest):
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
        return found

    def after(words: Words) -> Amount | None:
        found = take(rf"(?<![a-z])(?:{'|'.join(words)}) ?{AMOUNT.pattern}")
        return amount(found) if found else None

    abv = take(rf"\(?({NUMBER}) ?%(?: abv)?\)?")
    fills, step, start = after(FILLS), after(STEP), after(START)
    extra = take(rf" (?:{'|'.join(EXTRA)}) *$")
    amounts = [] if fills else list(AMOUNT.finditer(rest))
    size = max(
        reversed(amounts), key=lambda found: bool(found["unit"] or found["high"]), default=None
    )
    if size:
        rest = f"{rest[: size.start()]} {rest[size.end() :]}"
    name = " ".join(rest.split()).strip(" :=()").removeprefix("of ")
    line = Line(
        name, size and amount(size), fills, step, start, abv and number(abv[1]), bool(extra)
    )
    if not name and line.unit and line.unit.kind == "setting":
        line = line._replace(name=_("heat") if "°" in line.unit.symbol else _("time"))
    stray = re.search(r"(^| )[-0-9./]+( |$)|[0-9]/", line.name)
    if not (size or fills) or not 0 < len(line.name) <= limits.WORD or stray:
        unread = _("I can't read “{text}” as an ingredient. Like this:", text=shorten(part))
        raise Refusal(lines(unread, example()))
    return line


def read_recipe(name: str, text: str) -> Recipe:
    """One that gives single amounts alone gets a range around each."""
    typed = read_lines(text)
    if not 2 <= len(typed) <= 5:
        raise Refusal(lines(_("A recipe has two to five ingredients, between commas:"), example()))
    blanks = (Ingredient(line.name, unit=_unit(line, typed).symbol or ML.symbol) for line in typed)
    ingredients = list(map(_filled_in, blanks, typed))
    if all(i.low == i.high for i in ingredients):
        ingredients = list(map(_around, ingredients))
    automatic = "-".join(i.name.split()[-1] for i in ingredients[:2])[: limits.WORD]
    return _checked(Recipe(checked_name(name or automatic), tuple(ingredients)))


def checked_name(name: str) -> str:
    if not 0 < len(name := plain(tidy(name))) <= limits.WORD:
        raise Refusal(_("A recipe's name needs 1 to {most} characters.", most=limits.WORD))
    return name


def _unit(line: Line, others: Sequence[Line]) -> Unit:
    """A bare number is ml. Among ounces or parts, a small one may well be one of those."""
    if line.unit or unit_of(line.name, ML.symbol) is BARE:
        return line.unit or BARE
    usual = next((other.unit for other in others if other.unit in (OUNCE, PART)), None)
    size = line.fills or line.range
    if usual and size and size.high < (limits.GLASS[0] if line.fills else 5):
        options = {measure(size.high, unit): unit for unit in (usual, ML)}
        return choose(_("What is {name} measured in?", name=line.name), options)
    return ML


def _filled_in(old: Ingredient, line: Line) -> Ingredient:
    unit = old.measure
    new = replace(old, abv=old.abv if line.abv is None else line.abv, extra=old.extra or line.extra)
    if line.fills:
        return replace(new, fills=line.value(line.fills, unit))
    assert line.range
    low, high = (line.value(line.range, unit, end) for end in ("low", "high"))
    step = line.value(line.step, unit) if line.step else old.step
    if not line.step and (old.low == old.high or step > high - low > 0):
        step = _step_across(high - low, unit)
    start = line.value(line.start, unit) if line.start else old.start
    return replace(new, low=low, high=high, step=step, start=start)


def _step_across(span: float, unit: Unit) -> float:
    """A finer step than the roundest, if only that reaches the top of the range."""
    steps = _round_step(span, unit), _round_step(span / 2, unit)
    reaching = (step for step in steps if math.isclose(span / step, round(span / step)))
    return next(reaching, steps[0])


def _round_step(span: float, unit: Unit) -> float:
    """The roundest step that gives a range five to eleven levels, and that can be poured."""
    if span <= 0:
        return 1
    size = 10 ** math.floor(math.log10(span / 4))
    roundest = max(
        n * size
        for n in (1, 2, 2.5, 5)
        if n * size <= span / 4 + 1e-9 and (n != 2.5 or unit.notch == 0.25)
    )
    finest = unit.pourable(min(span, unit.notch))
    return round(max(roundest // unit.notch * unit.notch, finest), 4)


def _around(ingredient: Ingredient) -> Ingredient:
    unit = ingredient.measure
    if ingredient.fills or unit.kind == "setting" or not ingredient.low:
        return ingredient
    usual = unit.pourable(ingredient.low) if unit.notch == 0.25 else ingredient.low
    step = _round_step(max(2 * LEEWAY * usual, unit.pourable(min(usual / 2, unit.notch))), unit)
    reach = step * min(max(round(LEEWAY * usual / step), 1), 3)
    low = round(usual - reach if usual > reach else usual, 4)
    return replace(ingredient, low=low, high=round(usual + reach, 4), step=step, start=usual)


def read_ranges(
    recipe: Recipe, typed: Sequence[Line], find: Callable[[str], str]
) -> tuple[Ingredient, ...]:
    """Some of the recipe's ingredients, with new ranges: `cola 30-45, lemon 0-6`."""
    ingredients, changed = {i.name: i for i in recipe.ingredients}, dict[str, Ingredient]()
    for line in typed:
        if (old := ingredients[find(line.name)]).fills or line.fills:
            raise Refusal(_("I know no adjustable ingredient called “{name}”.", name=line.name))
        ingredients[old.name] = changed[old.name] = _filled_in(old, line)
    _checked(recipe.ranged(list(changed.values())))
    return tuple(changed.values())


def write_recipe(recipe: Recipe) -> str:
    return f"{recipe.name}: " + commas(map(_write_ingredient, recipe.ingredients))


def _write_ingredient(i: Ingredient) -> str:
    words = [i.name, f"{i.abv:g}%" if i.abv else ""]
    if i.fills:
        words.append(f"{FILLS} {measure(i.fills, i.measure)}")
    elif i.low == i.high:
        words.append(measure(i.low, i.measure))
    else:
        words.append(f"{i.low:g}-{measure(i.high, i.measure)} {STEP} {i.step:g}")
        words.append("" if i.start is None else f"{START} {i.start:g}")
    return " ".join(filter(None, [*words, str(EXTRA) if i.extra else ""]))


def _checked(recipe: Recipe) -> Recipe:
    for i in recipe.ingredients:
        if i.low > i.high or max(i.high, i.fills) > limits.AMOUNT:
            text = _(
                "{name}: a range runs from low to high, within 0-{most:,}.",
                name=i.name,
                most=limits.AMOUNT,
            )
            raise Refusal(text)
        if i.step < 0.01 or i.abv > 100:
            raise Refusal(
                _("{name}: a step is 0.01 or more, and a strength 100% or less.", name=i.name)
            )
    if len(recipe.units) < len(recipe.ingredients):
        raise Refusal(_("Each ingredient needs a name of its own."))
    if len(recipe.ingredients) - len(recipe.axes) > 1:
        raise Refusal(_("Only one ingredient can fill the glass."))
    if (mixes := recipe.mixes) > limits.MIXES:
        text = _(
            "That is {n:,} mixes; the limit is {most:,}. Use bigger steps.",
            n=mixes,
            most=limits.MIXES,
        )
        raise Refusal(text)
    if len(recipe.grid) < 2:
        raise Refusal(_("That leaves no choice of mixes. Widen a range, or use a bigger glass."))
    return recipe
