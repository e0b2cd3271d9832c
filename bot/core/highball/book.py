"""`/highball recipe`: list recipes, switch between them, define one or change its ranges."""

import re
from dataclasses import replace

from bot.core import limits
from bot.core.highball.model import tasted
from bot.core.highball.naming import ingredient_name, recipe_name, stored_name
from bot.core.language import Words, _, ngettext
from bot.core.messages import Refusal
from bot.core.parsing import names
from bot.core.parsing.ingredients import example, read_ranges, read_recipe, write_recipe
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Recipe
from bot.core.state.records import Configured, Defined
from bot.core.turn import Turn
from bot.core.wording import commas, lines, some

RESET = Words("typed", "reset")


def recipe(turn: Turn, text: str) -> None:
    chat = turn.chat
    if not text:
        _list(turn)
        return
    name, *definition = re.split("[:：]", text, maxsplit=1)
    by_name = {recipe_name(name): recipe for name, recipe in chat.recipes.items()}
    turn.begin("recipe")
    if definition:
        _define(turn, _as_stored(read_recipe(name, definition[0])))
    elif names.plain(text) in RESET and chat.recipe.name in BUILT_IN:
        _define(turn, BUILT_IN[chat.recipe.name])
    elif re.search(" [0-9]", names.plain(text)) and not names.matches(text, by_name):
        _define(turn, read_ranges(chat.recipe, text, lambda typed: ingredient(chat.recipe, typed)))
    else:
        spelled = {name.replace("-", " "): name for name in chat.recipes}
        wanted = spelled.get(names.plain(text), stored_name(names.plain(text)))
        chosen = chat.recipes.get(wanted) or names.find(text, by_name, names.RECIPE)
        turn.configure(Configured(recipe=chosen.name))
    size = commas(
        [
            ngettext("{n} mix", "{n} mixes", len(chat.recipe.grid)),
            ngettext("{n} tasting", "{n} tastings", len(tasted(chat, chat.recipe))),
        ]
    )
    turn.say(lines(describe(turn), _("{size}. For the next mix: /highball", size=size)))


def ingredient(recipe: Recipe, typed: str) -> str:
    """The ingredient that was named, in any language."""
    if stored_name(typed) in recipe.units:
        return stored_name(typed)
    shown = {ingredient_name(recipe.name, name): name for name in recipe.units}
    return names.find(typed, shown, names.INGREDIENT)


def describe(turn: Turn) -> str:
    return _("Now mixing {recipe}", recipe=write_recipe(_as_shown(turn.chat.recipe)))


def _as_shown(recipe: Recipe) -> Recipe:
    shown = (replace(i, name=ingredient_name(recipe.name, i.name)) for i in recipe.ingredients)
    return Recipe(recipe_name(recipe.name), tuple(shown))


def _as_stored(recipe: Recipe) -> Recipe:
    if (name := stored_name(recipe.name)) not in BUILT_IN:
        return recipe
    return Recipe(name, tuple(replace(i, name=stored_name(i.name)) for i in recipe.ingredients))


def _list(turn: Turn) -> None:
    chat = turn.chat
    others = [recipe_name(name) for name in chat.recipes if name != chat.recipe.name]
    first = _as_shown(chat.recipe).axes[0]
    its_range = f"{first.name} {first.low:g}-{first.high:g}"
    turn.say(
        lines(
            describe(turn),
            _("Others: {names}", names=some(others, 60)),
            _("To switch: /highball recipe {name}", name=others[0]),
            _("To change a range: /highball recipe {range}", range=its_range),
            _("Your own: {example}", example=example()),
        )
    )


def _define(turn: Turn, new: Recipe) -> None:
    _check_room(turn.chat, new)
    if new != turn.chat.recipes.get(new.name):
        turn.record(Defined(new.name, new.ingredients))
    turn.configure(Configured(recipe=new.name))


def _check_room(chat: Chat, new: Recipe) -> None:
    old = chat.recipes.get(new.name)
    if old is None and len(chat.recipes) >= limits.RECIPES:
        raise Refusal(_("A chat can have {most} recipes.", most=limits.RECIPES))
    if old and tasted(chat, old) and old.makeup != new.makeup:
        raise Refusal(
            _(
                "{recipe} has tastings, so only its ranges can change. "
                "For other ingredients or another glass, choose another name.",
                recipe=recipe_name(old.name),
            )
        )
