"""`/highball recipe`: list recipes, switch between them, define one or change its ranges."""

import re
from dataclasses import asdict

from bot.core import limits, models, names
from bot.core.messages import Refusal
from bot.core.recipe_syntax import EXAMPLE, read_ranges, read_recipe, write_recipe
from bot.core.recipes import BUILT_IN, Recipe
from bot.core.records import Defined
from bot.core.turn import Turn
from bot.core.wording import count, lines, some


def recipe(turn: Turn, text: str) -> None:
    chat = turn.chat
    name, *definition = re.split("[:：]", text, maxsplit=1)
    if not text:
        _list(turn)
        return
    if definition:
        _define(turn, read_recipe(name, definition[0]))
    elif names.plain(text) == "reset" and chat.recipe.name in BUILT_IN:
        _define(turn, BUILT_IN[chat.recipe.name])
    elif re.search(" [0-9]", names.plain(text)) and not names.matches(text, chat.recipes):
        _define(turn, read_ranges(chat.recipe, text))
    else:
        spelled = {name.replace("-", " "): name for name in chat.recipes}
        wanted = spelled.get(names.plain(text), text)
        turn.configure(recipe=names.find(wanted, chat.recipes, "recipe").name)
    tastings = count(len(models.tasted(chat, chat.recipe)), "tasting")
    size = f"{count(len(chat.recipe.grid), 'mix')}, {tastings}. For the next mix: /highball"
    turn.say(lines(f"Now mixing {write_recipe(chat.recipe)}", size))


def _list(turn: Turn) -> None:
    chat = turn.chat
    others = [name for name in chat.recipes if name != chat.recipe.name]
    first = chat.recipe.axes[0]
    turn.say(
        lines(
            f"Now mixing {write_recipe(chat.recipe)}",
            f"Others: {some(others, 60)}",
            f"To switch: /highball recipe {others[0]}",
            f"To change a range: /highball recipe {first.name} {first.low:g}-{first.high:g}",
            f"Your own: {EXAMPLE}",
        )
    )


def _define(turn: Turn, new: Recipe) -> None:
    old = turn.chat.recipes.get(new.name)
    if old is None and len(turn.chat.recipes) >= limits.RECIPES:
        raise Refusal(f"A chat can have {limits.RECIPES} recipes.")
    if old and models.tasted(turn.chat, old) and _makeup(old) != _makeup(new):
        raise Refusal(
            f"{old.name} has tastings, so only its ranges can change. "
            "For other ingredients or another glass, choose another name."
        )
    turn.record(Defined(new.name, [asdict(ingredient) for ingredient in new.ingredients]))
    turn.configure(recipe=new.name)


def _makeup(recipe: Recipe) -> set[tuple[str, str, float, bool]]:
    return {(i.name, i.unit, i.fills, i.extra) for i in recipe.ingredients}
