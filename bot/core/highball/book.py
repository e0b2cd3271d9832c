"""`/highball recipe`: list recipes, switch, define, change, rename or remove one."""

import re
from dataclasses import replace
from itertools import count

from bot.core import limits
from bot.core.asking.names import RECIPE, which
from bot.core.asking.recipes import checked_name, example, take_ranges, take_recipe
from bot.core.conversation.turn import Turn
from bot.core.highball import sheet
from bot.core.highball.model import rated
from bot.core.highball.naming import ingredient, ingredient_name, spellings, stored_name, title
from bot.core.reading import names
from bot.core.reading.grammar import ARROW, COMMAS
from bot.core.reading.locales import Words
from bot.core.reading.recipes.lines import Role
from bot.core.reading.recipes.printed import Printed, read_recipe
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import _
from bot.core.saying.measures import span
from bot.core.saying.messages import Message, Refusal
from bot.core.saying.wording import commas, lines, shorten, some
from bot.core.state.chat import Chat
from bot.core.state.kinds import UNKNOWN
from bot.core.state.recipe import BUILT_IN, Recipe
from bot.core.state.records import Configured, Defined, Filed, Ranged
from bot.core.state.units import PART

RESET = Words("reset")
REMOVE, RENAME = Words("command.remove"), Words("command.rename")


def recipe(turn: Turn, text: str) -> None:
    chat, printed = turn.chat, read_recipe(text)
    word, rest = names.first_word(text)
    if not text:
        _list(turn)
    elif printed.title and not names.same(text, _by_title(chat)):
        define(turn, printed)
    elif word in REMOVE:
        _remove(turn, rest)
    elif word in RENAME:
        _rename(turn, rest)
    elif names.plain(text) in RESET and chat.recipe.name in BUILT_IN:
        _define(turn, BUILT_IN[chat.recipe.name], chat.recipe)
    elif _has_amounts(printed) and not names.matches(text, _by_title(chat)):
        _change_or_define(turn, printed)
    else:
        _switch(turn, _find(chat, text, removed_too=True))


def is_recipe(text: str) -> bool:
    """Whether what follows a bare `/highball` is a recipe, and no glass or remark."""
    printed = read_recipe(text)
    measured = printed.having(Role.MEASURED)
    if not any(mark in text for mark in f"{COMMAS}\n"):
        return len(measured) > 1 and all(line.unit is PART for line in measured)
    sure = [line for line in measured if line.unit and line.kind is not UNKNOWN]
    others = printed.having(Role.TOP_UP, *([Role.LOOSE, Role.GARNISH] if printed.pasted else []))
    return len(measured) > 1 or bool(sure and others)


def _has_amounts(printed: Printed) -> bool:
    return any(line.amount or line.fills or re.search(r"\d", line.text) for line in printed.lines)


def _by_title(chat: Chat, *, removed_too: bool = False) -> dict[str, Recipe]:
    recipes = sorted(chat.recipes.values(), key=lambda recipe: recipe.listed)
    return {title(recipe): recipe for recipe in recipes if recipe.listed or removed_too}


def _find(chat: Chat, text: str, *, removed_too: bool = False) -> Recipe:
    known = _by_title(chat, removed_too=removed_too)
    built_in = chat.recipes.get(stored_name(names.plain(text)))
    if built_in and built_in in known.values() and not built_in.title:
        return built_in
    alias = Sentence(text).whole("recipe_alias")
    if alias and not names.same(text, known) and chat.recipes[alias.value] in known.values():
        return chat.recipes[alias.value]
    return which(text, known, RECIPE)


def _change_or_define(turn: Turn, printed: Printed) -> None:
    """Ingredients that the recipe in hand has are new ranges for it."""
    current, typed = turn.chat.recipe, printed.lines
    known = spellings(current)
    ours = all(
        line.name and (line.name in known or names.resembling(line.name, known)) for line in typed
    )
    whole = not any(line.is_range or line.fills for line in typed)
    if len(typed) > 1 and (whole or not ours or printed.having(Role.TOP_UP, Role.GARNISH)):
        define(turn, printed)
    else:
        changed = take_ranges(current, typed, lambda name: ingredient(current, name))
        _check_makeup(turn.chat, current, current.ranged(changed))
        turn.begin("recipe")
        turn.record(Ranged(current.name, changed))
        _use(turn, turn.chat.recipes[current.name])


def define(turn: Turn, printed: Printed) -> None:
    chat, new = turn.chat, take_recipe(printed)
    known = _by_title(chat, removed_too=True)
    if not printed.title:
        new = replace(new, name=_unused(new, known))
    old = next(map(known.get, names.same(new.name, known)), None)
    if not old and (same := chat.recipes.get(stored_name(new.name))) and not same.title:
        old = same
    if old and old.name in BUILT_IN:
        stored = (replace(i, name=stored_name(i.name)) for i in new.ingredients)
        new = replace(new, ingredients=tuple(stored))
    if old and old.makeup != new.makeup and not old.listed:
        old = None
    _define(turn, new, old)
    if unread := some([shorten(line.text) for line in printed.having(Role.UNREAD)], 3):
        text = _("I can't read “{text}”, so it stays on the card as written.", text=unread)
        turn.send(Message(text))


def _unused(new: Recipe, known: dict[str, Recipe]) -> str:
    """A name that the bot made up never takes the place of another drink."""
    numbered = (f"{new.name[: limits.WORD - 4]} {n}" if n > 1 else new.name for n in count(1))
    return next(name for name in numbered if known.get(name, new).makeup == new.makeup)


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
        turn.record(Defined(name, new.ingredients, new.notes), Filed(name, title=new.name))
    else:
        turn.record(Defined(name, new.ingredients, new.notes))
    _use(turn, chat.recipes[name])


def _check_makeup(chat: Chat, old: Recipe, new: Recipe) -> None:
    if rated(chat, old) and old.makeup != new.makeup:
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
    sheet.show(turn, turn.chat.recipes[chosen.name])


def _remove(turn: Turn, text: str) -> None:
    chat = turn.chat
    gone = list(dict.fromkeys(_find(chat, name) for name in re.split(f"[{COMMAS}]", text)))
    if len(gone) == len(_by_title(chat)):
        raise Refusal(_("One recipe has to stay."))
    turn.begin("recipe")
    turn.record(*(Filed(recipe.name, listed=False) for recipe in gone))
    removed = _("Removed {places}. The ratings are kept.", places=commas(map(title, gone)))
    turn.say(lines(removed, sheet.describe(turn)))


def _rename(turn: Turn, text: str) -> None:
    if len(parts := ARROW.split(text)) != 2:
        raise Refusal(_("Rename like this: /highball recipe rename mule -> moscow mule"))
    old, name = _find(turn.chat, parts[0]), checked_name(parts[1])
    known = _by_title(turn.chat)
    if any(known[twin] is not old for twin in names.same(name, known)):
        raise Refusal(_("There is a recipe called {name} already.", name=name))
    turn.begin("recipe")
    turn.record(Filed(old.name, title=name))
    turn.say(_("{old} is now {new}.", old=title(old), new=name))


def _list(turn: Turn) -> None:
    current = turn.chat.recipe
    others = [name for name, recipe in _by_title(turn.chat).items() if recipe is not current]
    first = current.axes[0]
    ends = span(first.low, first.high, first.measure, "{}")
    its_range = f"{ingredient_name(current.name, first.name)} {ends}"
    turn.say(
        lines(
            sheet.describe(turn),
            _("Others: {names}", names=some(others, 60)) if others else "",
            _("To switch: /highball recipe {name}", name=others[0]) if others else "",
            _("To change a range: /highball recipe {range}", range=its_range),
            _("Your own: {example}", example=example()),
        ),
        buttons=sheet.buttons(current),
    )
