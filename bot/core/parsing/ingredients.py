"""A recipe in one line, read and written: `rum 40% 20-60 step 10, cola fills 200`."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.core import limits
from bot.core.language import Words, _
from bot.core.messages import Refusal
from bot.core.parsing.names import plain, tidy
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.wording import lines, shorten

FILLS, STEP = Words("in a recipe", "fills"), Words("in a recipe", "step")
START, EXTRA = Words("in a recipe", "start"), Words("in a recipe", "extra")
NUMBER = r"([0-9]{1,12}(?:\.[0-9]{1,3})?)"
_UNIT = r"(?: ?(ml|g|oz|cl|tsp|tbsp|dash(?:es)?|drops?|°c|°f|sec|s|min)\b)?"
_PARTS = {
    "abv": rf"\(?{NUMBER} ?%(?: abv)?\)?",
    "fills": rf"\bfills?(?: to)? {NUMBER}(?: ?ml)?",
    "step": rf"(?:\bstep|\bby|/) ?{NUMBER}{_UNIT}",
    "start": rf"\bstart {NUMBER}{_UNIT}",
}
_RANGE = re.compile(rf"(?<![\w.-]){NUMBER}(?: ?(?:-|to|\.\.) ?{NUMBER})?{_UNIT}(?= *$)")


def example() -> str:
    return _(
        "/highball recipe mule: vodka 40% 20-50 step 5, lime 0-20 step 5, ginger beer fills 200"
    )


def read_recipe(name: str, text: str) -> Recipe:
    name = plain(tidy(name))
    if not 0 < len(name) <= limits.WORD:
        raise Refusal(_("A recipe's name needs 1 to {most} characters.", most=limits.WORD))
    parts = _split(text)
    if not 2 <= len(parts) <= 5:
        raise Refusal(lines(_("A recipe has two to five ingredients, between commas:"), example()))
    return _checked(Recipe(name, tuple(_ingredient(_read_fields(part)) for part in parts)))


def read_ranges(recipe: Recipe, text: str, find: Callable[[str], str]) -> Recipe:
    """The recipe with new ranges for some ingredients: `cola 30-45, lemon 0-6`."""
    ingredients = {i.name: i for i in recipe.ingredients}
    for fields in map(_read_fields, _split(text)):
        typed = fields.pop("name")
        if (old := ingredients[find(typed)]).fills:
            raise Refusal(_("I know no adjustable ingredient called “{name}”.", name=typed))
        ingredients[old.name] = replace(old, **fields)
    return _checked(Recipe(recipe.name, tuple(ingredients.values())))


def write_recipe(recipe: Recipe) -> str:
    return f"{recipe.name}: " + ", ".join(map(_write_ingredient, recipe.ingredients))


def _write_ingredient(i: Ingredient) -> str:
    words = [i.name, f"{i.abv:g}%" if i.abv else ""]
    if i.fills:
        words.append(f"{FILLS} {i.fills:g} ml")
    else:
        words.append(f"{i.low:g}-{i.high:g} {i.unit} {STEP} {i.step:g}")
        words += ["" if i.start is None else f"{START} {i.start:g}", str(EXTRA) if i.extra else ""]
    return " ".join(filter(None, words))


def _split(text: str) -> list[str]:
    return [plain(tidy(part)) for part in re.split("[,;\n，、]", text) if part.strip()]


def _read_fields(part: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    rest = part
    for words in (FILLS, STEP, START, EXTRA):
        rest = re.sub(f" (?:{'|'.join(words)})(?![^\\W\\d]) ?", f" {words.english} ", rest)
    rest, extra = re.subn(r" extra\b(?= *$| +step| +start)", "", rest)
    if extra:
        fields["extra"] = True
    for field, pattern in _PARTS.items():
        if found := re.search(pattern, rest):
            fields[field] = float(found[1])
            if found.lastindex == 2:
                fields["unit"] = found[2]
            rest = rest.replace(found[0], " ", 1)
    if "fills" not in fields and (found := _RANGE.search(rest)):
        fields |= {"low": float(found[1]), "high": float(found[2] or found[1])}
        if found[3]:
            fields["unit"] = found[3]
        rest = rest[: found.start()]
    fields["name"] = name = " ".join(rest.split())
    sized = fields.get("fills") or "low" in fields
    if not sized or not 0 < len(name) <= limits.WORD or re.search(r"(^| )[-0-9.]+( |$)", name):
        raise Refusal(
            lines(
                _("I can't read “{text}” as an ingredient. Like this:", text=shorten(part)),
                example(),
            )
        )
    return fields


def _ingredient(fields: dict[str, Any]) -> Ingredient:
    """Without a step, a range gets the roundest one that gives it five to eleven levels."""
    if (span := fields.get("high", 0) - fields.get("low", 0)) > 0:
        size = 10 ** math.floor(math.log10(span / 4))
        fields.setdefault("step", max(n * size for n in (1, 2, 5) if n * size <= span / 4 + 1e-9))
    return Ingredient(**fields)


def _checked(recipe: Recipe) -> Recipe:
    for i in recipe.ingredients:
        if i.low > i.high or max(i.high, i.fills) > limits.AMOUNT:
            raise Refusal(
                _(
                    "{name}: a range runs from low to high, within 0-{most:,}.",
                    name=i.name,
                    most=limits.AMOUNT,
                )
            )
        if i.step < 0.01 or i.abv > 100:
            raise Refusal(
                _("{name}: a step is 0.01 or more, and a strength 100% or less.", name=i.name)
            )
    if len({i.name for i in recipe.ingredients}) < len(recipe.ingredients):
        raise Refusal(_("Each ingredient needs a name of its own."))
    if len(recipe.ingredients) - len(recipe.axes) > 1:
        raise Refusal(_("Only one ingredient can fill the glass."))
    if (mixes := math.prod(i.levels for i in recipe.axes)) > limits.MIXES:
        raise Refusal(
            _(
                "That is {n:,} mixes; the limit is {most:,}. Use bigger steps.",
                n=mixes,
                most=limits.MIXES,
            )
        )
    if len(recipe.grid) < 2:
        raise Refusal(_("That leaves no choice of mixes. Widen a range, or use a bigger glass."))
    return recipe
