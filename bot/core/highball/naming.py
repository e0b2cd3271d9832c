"""The built-in recipes and their ingredients have a name in every language; a team's own, one."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.core.asking.names import INGREDIENT, which
from bot.core.reading.locales import Words, definition
from bot.core.reading.names import plain
from bot.core.reading.recipes.kinds import kind_of
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import LANGUAGES, _
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Recipe
from bot.core.state.records import Wish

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


def title(recipe: Recipe) -> str:
    return recipe.title or _shown(recipe.name, _RECIPES)


def recipe_name(chat: Chat, name: str) -> str:
    return title(chat.recipes.get(name) or Recipe(name, ()))


def ingredient_name(recipe: str, name: str) -> str:
    return _shown(name, _INGREDIENTS) if recipe in BUILT_IN else name


def stored_name(typed: str) -> str:
    """The name that a built-in recipe or ingredient is stored under; any other as it is."""
    return next((words.key for words in _RECIPES + _INGREDIENTS if typed in words), typed)


def spellings(recipe: Recipe) -> dict[str, str]:
    """Each ingredient's name, by every word that can only mean it.

    The names of its own kind outweigh those of a wider kind, and those outweigh its single words.
    """
    names = list(recipe.units)
    by_word = _unique({name: _telling_words(name) for name in names})
    by_family = _unique({name: _kind_names(kind_of(name).lineage) for name in names})
    by_kind = _unique({name: _kind_names([kind_of(name).key]) for name in names})
    return by_word | by_family | by_kind | {name: name for name in names}


def _telling_words(name: str) -> list[str]:
    """Those that say what it is: `lime` and `juice`, but neither `fresh` nor `of`."""
    said = Sentence(name)
    kinds = [found.text for found in said.find("ingredient_kind")]
    return [*kinds, *filter(str.isalpha, said.without("ingredient_filler").split())]


def _kind_names(keys: Iterable[str]) -> list[str]:
    lists = (definition(code, f"ingredient_name.{key}") for key in keys for code in LANGUAGES)
    return [plain(spelling) for spellings in lists for spelling in spellings]


def _unique(words: Mapping[str, list[str]]) -> dict[str, str]:
    counts = Counter(word for each in words.values() for word in set(each))
    return {word: name for name, each in words.items() for word in each if counts[word] == 1}


def ingredient(recipe: Recipe, typed: str) -> str:
    """The one that was named, in any language."""
    shown = {ingredient_name(recipe.name, name): name for name in recipe.units}
    return spellings(recipe).get(typed) or which(typed, shown, INGREDIENT)


def _shown(name: str, known: Iterable[Words]) -> str:
    return next((str(words) for words in known if words.key == name), name)


def wish_name(recipe: str, wish: Wish) -> str:
    name = ingredient_name(recipe, wish.ingredient)
    return _("more {name}", name=name) if wish.direction > 0 else _("less {name}", name=name)
