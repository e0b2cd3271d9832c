"""`/highball recipe`: list recipes, switch, define, change, rename or remove one."""

import re
from dataclasses import replace

from bot.core import limits
from bot.core.asking.names import RECIPE, which
from bot.core.conversation.turn import Turn
from bot.core.highball.model import tasted
from bot.core.highball.naming import ingredient, ingredient_name, spellings, stored_name, title
from bot.core.reading import ingredients, names
from bot.core.reading.amounts import standard
from bot.core.reading.grammar import ARROW, COMMAS
from bot.core.reading.locales import Words
from bot.core.saying.language import _, ngettext
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, lines, measure, some
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Recipe
from bot.core.state.records import Configured, Defined, Filed, Ranged
from bot.core.state.units import ML

RESET = Words("reset")
REMOVE, RENAME = Words("command.remove"), Words("command.rename")


def recipe(turn: Turn, text: str) -> None:
    chat = turn.chat
    word, rest = names.first_word(text)
    if not text:
        _list(turn)
    elif word in REMOVE and not _has_definition(text):
        _remove(turn, rest)
    elif word in RENAME and not _has_definition(text):
        _rename(turn, rest)
    elif names.plain(text) in RESET and chat.recipe.name in BUILT_IN:
        _define(turn, BUILT_IN[chat.recipe.name], chat.recipe)
    elif _has_definition(text):
        name, definition = re.split("[:：]", text, maxsplit=1)
        define(turn, name, definition)
    elif re.search("[0-9]", standard(text)) and not names.matches(text, _by_title(chat)):
        _change_or_define(turn, text)
    else:
        _switch(turn, _find(chat, text, removed_too=True))


def _has_definition(text: str) -> bool:
    """A name and a colon, which is not that of a ratio such as `gin:tonic 1:3`."""
    name, *rest = re.split("[:：]", text)
    ratio = re.search(r"(?:[0-9] ?[:：] ?)+[0-9]", text)
    in_ratio = len(re.findall("[:：]", ratio[0])) if ratio else 0
    return len(rest) not in (in_ratio, 2 * in_ratio) or bool(
        re.match(r"[^:：0-9]+[:：] ", text) and name
    )


def _by_title(chat: Chat, *, removed_too: bool = False) -> dict[str, Recipe]:
    recipes = sorted(chat.recipes.values(), key=lambda recipe: recipe.listed)
    return {title(recipe): recipe for recipe in recipes if recipe.listed or removed_too}


def _find(chat: Chat, text: str, *, removed_too: bool = False) -> Recipe:
    known = _by_title(chat, removed_too=removed_too)
    built_in = chat.recipes.get(stored_name(names.plain(text)))
    if built_in and built_in in known.values() and not built_in.title:
        return built_in
    return which(text, known, RECIPE)


def _change_or_define(turn: Turn, text: str) -> None:
    """Ingredients that the recipe in hand has are new ranges for it."""
    current, typed = turn.chat.recipe, ingredients.read_lines(text)
    known = spellings(current)
    ours = all(line.name in known or names.resembling(line.name, known) for line in typed)
    whole = len(typed) > 1 and all(
        line.range and line.range.low == line.range.high for line in typed
    )
    if len(typed) > 1 and (whole or not ours):
        define(turn, "", text)
    else:
        changed = ingredients.read_ranges(current, typed, lambda name: ingredient(current, name))
        _check_makeup(turn.chat, current, current.ranged(changed))
        turn.begin("recipe")
        turn.record(Ranged(current.name, changed))
        _use(turn, turn.chat.recipes[current.name])


def define(turn: Turn, name: str, text: str) -> None:
    chat, new = turn.chat, ingredients.read_recipe(name, text)
    known = _by_title(chat, removed_too=True)
    old = next(map(known.get, names.same(new.name, known)), None)
    if not old and (same := chat.recipes.get(stored_name(new.name))) and not same.title:
        old = same
    if old and old.name in BUILT_IN:
        stored = (replace(i, name=stored_name(i.name)) for i in new.ingredients)
        new = replace(new, ingredients=tuple(stored))
    if old and old.makeup != new.makeup and not old.listed:
        old = None
    _define(turn, new, old)


def _define(turn: Turn, new: Recipe, old: Recipe | None) -> None:
    chat = turn.chat
    if old is None and sum(recipe.listed for recipe in chat.recipes.values()) >= limits.RECIPES:
        raise Refusal(_("A chat can have {most} recipes.", most=limits.RECIPES))
    if old:
        _check_makeup(chat, old, new)
    name = old.name if old else new.name
    turn.begin("recipe")
    if old is None and name in chat.recipes:  # the name of one that was renamed or removed
        name = f"{name} {turn.new_id(())}"
        turn.record(Defined(name, new.ingredients), Filed(name, title=new.name))
    else:
        turn.record(Defined(name, new.ingredients))
    _use(turn, chat.recipes[name])


def _check_makeup(chat: Chat, old: Recipe, new: Recipe) -> None:
    if tasted(chat, old) and old.makeup != new.makeup:
        raise Refusal(
            _(
                "{recipe} has tastings, so only its ranges can change. "
                "For other ingredients or another glass, choose another name.",
                recipe=title(old),
            )
        )


def _switch(turn: Turn, chosen: Recipe) -> None:
    turn.begin("recipe")
    _use(turn, chosen)


def _use(turn: Turn, chosen: Recipe) -> None:
    turn.record(Filed(chosen.name, listed=True), Configured(recipe=chosen.name))
    mixes = ngettext("{n} mix", "{n} mixes", len(chosen.grid))
    tastings = ngettext("{n} tasting", "{n} tastings", len(tasted(turn.chat, chosen)))
    size = commas([mixes, tastings])
    turn.say(lines(describe(turn), _("{size}. For the next mix: /highball", size=size)))


def _remove(turn: Turn, text: str) -> None:
    chat = turn.chat
    gone = list(dict.fromkeys(_find(chat, name) for name in re.split(f"[{COMMAS}]", text)))
    if len(gone) == len(_by_title(chat)):
        raise Refusal(_("One recipe has to stay."))
    turn.begin("recipe")
    turn.record(*(Filed(recipe.name, listed=False) for recipe in gone))
    removed = _("Removed {places}. The ratings are kept.", places=commas(map(title, gone)))
    turn.say(lines(removed, describe(turn)))


def _rename(turn: Turn, text: str) -> None:
    if len(parts := ARROW.split(text)) != 2:
        raise Refusal(_("Rename like this: /highball recipe rename mule -> moscow mule"))
    old, name = _find(turn.chat, parts[0]), ingredients.checked_name(parts[1])
    known = _by_title(turn.chat)
    if any(known[twin] is not old for twin in names.same(name, known)):
        raise Refusal(_("There is a recipe called {name} already.", name=name))
    turn.begin("recipe")
    turn.record(Filed(old.name, title=name))
    turn.say(_("{old} is now {new}.", old=title(old), new=name))


def describe(turn: Turn) -> str:
    recipe = turn.chat.recipe
    shown = (replace(i, name=ingredient_name(recipe.name, i.name)) for i in recipe.ingredients)
    written = ingredients.write_recipe(Recipe(title(recipe), tuple(shown)))
    glass = _("Your glass: {size}.", size=measure(round(recipe.glass), ML)) if recipe.glass else ""
    return lines(_("Now mixing {recipe}", recipe=written), glass)


def _list(turn: Turn) -> None:
    current = turn.chat.recipe
    others = [name for name, recipe in _by_title(turn.chat).items() if recipe is not current]
    first = current.axes[0]
    its_range = f"{ingredient_name(current.name, first.name)} {first.low:g}-{first.high:g}"
    turn.say(
        lines(
            describe(turn),
            _("Others: {names}", names=some(others, 60)) if others else "",
            _("To switch: /highball recipe {name}", name=others[0]) if others else "",
            _("To change a range: /highball recipe {range}", range=its_range),
            _("Your own: {example}", example=ingredients.example()),
        )
    )
