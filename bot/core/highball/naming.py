"""The built-in recipes and their ingredients have a name in every language; a team's own, one."""

from collections.abc import Iterable

from bot.core.asking.names import INGREDIENT, which
from bot.core.reading.locales import Words
from bot.core.saying.language import _
from bot.core.saying.wording import commas, measure
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Mix, Recipe
from bot.core.state.records import Wish
from bot.core.state.units import ML, PART, unit_of

_RECIPES = (
    Words("recipe_name.whisky-and-cola"),
    Words("recipe_name.whisky-and-soda"),
    Words("recipe_name.article"),
    Words("recipe_name.lemon-soda"),
)
_INGREDIENTS = (
    Words("ingredient_name.whisky"),
    Words("ingredient_name.cola"),
    Words("ingredient_name.soda"),
    Words("ingredient_name.lemon"),
    Words("ingredient_name.syrup"),
)
_ALSO = {"whiskey": "whisky", "coke": "cola"}


def title(recipe: Recipe) -> str:
    return recipe.title or _shown(recipe.name, _RECIPES)


def recipe_name(chat: Chat, name: str) -> str:
    return title(chat.recipes.get(name) or Recipe(name, ()))


def ingredient_name(recipe: str, name: str) -> str:
    return _shown(name, _INGREDIENTS) if recipe in BUILT_IN else name


def stored_name(typed: str) -> str:
    """The name that a built-in recipe or ingredient is stored under; any other as it is."""
    known = (words.key for words in _RECIPES + _INGREDIENTS if typed in words)
    return next(known, _ALSO.get(typed, typed))


def spellings(recipe: Recipe) -> dict[str, str]:
    """Each ingredient's name, by every word that can only mean it."""
    found: dict[str, set[str]] = {}
    for name in recipe.units:
        same = [word for words in _INGREDIENTS if name in words for word in words]
        for word in (*name.split(), *same, *(also for also in _ALSO if _ALSO[also] == name)):
            found.setdefault(word, set()).add(name)
    unique = {word: min(meant) for word, meant in found.items() if len(meant) == 1}
    return unique | {name: name for name in recipe.units}


def ingredient(recipe: Recipe, typed: str) -> str:
    """The one that was named, in any language."""
    shown = {ingredient_name(recipe.name, name): name for name in recipe.units}
    return spellings(recipe).get(typed) or which(typed, shown, INGREDIENT)


def _shown(name: str, known: Iterable[Words]) -> str:
    return next((str(words) for words in known if words.key == name), name)


def pour(recipe: str, mix: Mix, units: dict[str, str], scale: float = 1) -> str:
    """The amounts to measure out, in the recipe's units. In a glass of some size, parts are ml."""
    parts = []
    for key, symbol in units.items():
        name, unit = ingredient_name(recipe, key), unit_of(key, symbol)
        amount = unit.scaled(mix[key], scale)
        if unit is PART and scale != 1:
            amount, unit = amount * PART.size, ML
        as_written = unit.kind == "setting" or (scale == 1 and round(amount, 1) == amount)
        shown = measure(amount if as_written else unit.pourable(amount), unit)
        parts.append(f"{name} {shown}" if amount else _("no {ingredient}", ingredient=name))
    return commas(parts)


def wish_name(recipe: str, wish: Wish) -> str:
    name = ingredient_name(recipe, wish.ingredient)
    return _("more {name}", name=name) if wish.direction > 0 else _("less {name}", name=name)
