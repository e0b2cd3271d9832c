"""`/highball poured`: a card for what really went into the glass."""

import math
import re

from bot.core import limits, names
from bot.core.highball import deal, waiting
from bot.core.messages import Refusal
from bot.core.recipe_syntax import NUMBER
from bot.core.recipes import Mix, Recipe
from bot.core.records import Drink
from bot.core.turn import Turn


def poured(turn: Turn, text: str) -> None:
    recipe, card = turn.chat.recipe, waiting(turn.chat)
    amounts = _read_amounts(recipe, text)
    scale = _poured_scale(recipe, amounts, card.of if card else None)
    mix = recipe.mix([i.scaled(amounts.get(i.name, 0), 1 / scale) for i in recipe.axes])
    if (filler := recipe.filler) and mix[filler.name] < 0:
        raise Refusal(
            f"That overflows {filler.fills:g} ml. Say how much {filler.name} went in too."
        )
    if card:
        turn.replace(card, "Replaced by what was poured.")
    deal(turn, "Poured", mix, scale, recipe.strength(mix))


def _read_amounts(recipe: Recipe, text: str) -> dict[str, float]:
    example = " ".join(
        f"{i.name} {x:g}" for i, x in zip(recipe.axes, recipe.grid[recipe.house], strict=True)
    )
    usage = f"Give the amounts like this: /highball poured {example}"
    units = "|".join(re.escape(i.unit) for i in recipe.ingredients)
    pair = re.compile(
        rf"[ ,;]*([^,;]*?[^ ,;:=-])[ :=]*?{NUMBER}(?: ?(?:{units}))?(?=[ ;]|,(?![0-9])|$)"
    )
    text = names.plain(text).rstrip(".,; ")
    if not text or pair.sub("", text):
        raise Refusal(usage)
    known = {i.name: i.name for i in recipe.ingredients}
    amounts = {names.find(name, known, "ingredient"): float(x) for name, x in pair.findall(text)}
    if missing := [i.name for i in recipe.axes if i.name not in amounts and i.low > 0]:
        raise Refusal(f"How much {' and '.join(missing)}? {usage}")
    if max(amounts.values()) > limits.AMOUNT:
        raise Refusal(f"An amount can be {limits.AMOUNT:,} at most.")
    return amounts


def _poured_scale(recipe: Recipe, amounts: Mix, suggested: Drink | None) -> float:
    """How many times the recipe's size the glass was.

    An amount for the filler settles it. Otherwise it is the recipe's size or the waiting card's,
    whichever the amounts are nearer to.
    """
    if (filler := recipe.filler) and filler.name in amounts:
        if not (glass := sum(amounts.get(i.name, 0) for i in recipe.ingredients if i.in_glass)):
            raise Refusal("That glass is empty.")
        return glass / filler.fills
    if suggested is None:
        return 1
    ours, theirs = (
        recipe.volume({name: mix[name] if name in amounts else 0 for name in suggested.mix}) + 1
        for mix in (amounts, suggested.mix)
    )
    return min((1, suggested.scale), key=lambda scale: abs(math.log(ours / theirs / scale)))
