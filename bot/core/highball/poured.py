"""`/highball poured`: a card for what really went into the glass."""

import math
import re

from bot.core import limits
from bot.core.highball.book import ingredient
from bot.core.highball.mixes import waiting
from bot.core.highball.naming import ingredient_name
from bot.core.language import _
from bot.core.messages import Refusal
from bot.core.parsing import names
from bot.core.parsing.ingredients import NUMBER
from bot.core.state.recipe import Mix, Recipe, scaled
from bot.core.state.records import Drink, Poured, Replaced
from bot.core.turn import Turn
from bot.core.wording import commas, sentences


def poured(turn: Turn, text: str) -> None:
    recipe, card = turn.chat.recipe, waiting(turn.chat)
    amounts = _read_amounts(recipe, text)
    scale = _poured_scale(recipe, amounts, card.of if card else None)
    mix = recipe.mix([scaled(amounts.get(i.name, 0), i.unit, 1 / scale) for i in recipe.axes])
    if (filler := recipe.filler) and mix[filler.name] < 0:
        raise Refusal(
            _(
                "That overflows {glass:g} ml. Say how much {ingredient} went in too.",
                glass=filler.fills,
                ingredient=ingredient_name(recipe.name, filler.name),
            )
        )
    turn.begin("poured")
    if card:
        turn.replace(Replaced(card.id, "poured"))
    id = turn.new_id(turn.chat.cards)
    turn.deal(Poured(id, turn.day, recipe.name, mix, recipe.units, scale, recipe.strength(mix)))


def _read_amounts(recipe: Recipe, text: str) -> dict[str, float]:
    shown = {i.name: ingredient_name(recipe.name, i.name) for i in recipe.axes}
    house = zip(shown.values(), recipe.grid[recipe.house], strict=True)
    example = " ".join(f"{name} {amount:g}" for name, amount in house)
    usage = _("Give the amounts like this: /highball poured {amounts}", amounts=example)
    units = "|".join(re.escape(i.unit) for i in recipe.ingredients)
    pair = re.compile(
        rf"[ ,;]*([^,;]*?[^ ,;:=-])[ :=]*?{NUMBER}(?: ?(?:{units}))?(?=[ ;]|,(?![0-9])|$)"
    )
    text = names.plain(text).rstrip(".,; ")
    if not text or pair.sub("", text):
        raise Refusal(usage)
    amounts = {ingredient(recipe, name): float(x) for name, x in pair.findall(text)}
    if missing := [shown[i.name] for i in recipe.axes if i.name not in amounts and i.low > 0]:
        raise Refusal(sentences(_("How much {ingredients}?", ingredients=commas(missing)), usage))
    if max(amounts.values()) > limits.AMOUNT:
        raise Refusal(_("An amount can be {most:,} at most.", most=limits.AMOUNT))
    return amounts


def _poured_scale(recipe: Recipe, amounts: Mix, suggested: Drink | None) -> float:
    """How many times the recipe's size the glass was.

    An amount for the filler settles it. Otherwise it is the recipe's size or the waiting card's,
    whichever the amounts are nearer to.
    """
    if (filler := recipe.filler) and filler.name in amounts:
        if not (glass := sum(amounts.get(i.name, 0) for i in recipe.ingredients if i.in_glass)):
            raise Refusal(_("That glass is empty."))
        return glass / filler.fills
    if suggested is None:
        return 1
    ours, theirs = (
        recipe.volume({name: mix[name] if name in amounts else 0 for name in suggested.mix}) + 1
        for mix in (amounts, suggested.mix)
    )
    return min((1, suggested.scale), key=lambda scale: abs(math.log(ours / theirs / scale)))
