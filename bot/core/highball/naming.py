"""The built-in recipes and their ingredients have a name in every language; a team's own, one."""

from collections.abc import Iterable, Mapping

from bot.core.language import Words, _
from bot.core.state.recipe import BUILT_IN, Mix, scaled
from bot.core.wording import commas

_RECIPES = (
    Words("recipe", "whisky-and-cola"),
    Words("recipe", "whisky-and-soda"),
    Words("recipe", "article"),
    Words("recipe", "lemon-soda"),
)
_INGREDIENTS = (
    Words("ingredient", "whisky"),
    Words("ingredient", "cola"),
    Words("ingredient", "soda"),
    Words("ingredient", "lemon"),
    Words("ingredient", "syrup"),
)


def recipe_name(name: str) -> str:
    return _shown(name, _RECIPES)


def ingredient_name(recipe: str, name: str) -> str:
    return _shown(name, _INGREDIENTS) if recipe in BUILT_IN else name


def stored_name(typed: str) -> str:
    """The name that a built-in recipe or ingredient is stored under; any other as it is."""
    return next((words.english for words in _RECIPES + _INGREDIENTS if typed in words), typed)


def _shown(name: str, known: Iterable[Words]) -> str:
    return next((str(words) for words in known if words.english == name), name)


def pour(recipe: str, mix: Mix, units: Mapping[str, str], scale: float = 1) -> str:
    """The amounts to measure out; scaled ones are rounded to what a jigger can show."""
    parts = []
    for key, unit in units.items():
        name, amount = ingredient_name(recipe, key), scaled(mix[key], unit, scale)
        digits = 2 if scale == 1 else 0 if amount >= 2 else 1
        some = f"{name} {round(amount, digits):g} {unit}"
        parts.append(some if amount else _("no {ingredient}", ingredient=name))
    return commas(parts)
