"""Turns what people say of a drink into wishes for more or less of its ingredients."""

from collections.abc import Sequence

from bot.core.conversation.tally import BUTTON, count, saved
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball.buttons import WishFor
from bot.core.highball.naming import spellings, wish_name
from bot.core.highball.tastes import source
from bot.core.reading.remarks import Heard, read_remarks
from bot.core.saying.doubts import choose
from bot.core.saying.language import N_, _
from bot.core.state.chat import Chat
from bot.core.state.recipe import Recipe
from bot.core.state.records import Drink, Meant, Wish

# What to ask when a taste could come from anywhere. The answer is the way to less of it.
_QUESTIONS = {
    "strong": N_("What would make it less strong? I will remember."),
    "watery": N_("What would make it less watery? I will remember."),
    "sweet": N_("What would make it less sweet? I will remember."),
    "sour": N_("What would make it less sour? I will remember."),
    "bitter": N_("What would make it less bitter? I will remember."),
}
_STANDS_FOR = {
    "sugar": "sweet",
    "booze": "strong",
    "alcohol": "strong",
    "酒": "strong",
    "砂糖": "sweet",
}


def read(recipe: Recipe, text: str) -> tuple[list[Heard], str]:
    """The remarks, with ingredients by their own names, and the rest of the text."""
    known = spellings(recipe)
    found, rest = read_remarks(text, {*known, *_STANDS_FOR})
    return [
        heard._replace(ingredient=known[heard.ingredient])
        if heard.ingredient in known
        else heard._replace(taste=heard.taste or _STANDS_FOR[heard.ingredient], ingredient="")
        for heard in found
    ], rest


def wishes(chat: Chat, recipe: Recipe, remarks: Sequence[Heard]) -> tuple[Wish, ...]:
    """Those that need no question."""
    found = []
    for heard in remarks:
        if more := source(chat, recipe, heard.taste) if heard.taste else Wish(heard.ingredient, 1):
            found.append(Wish(more.ingredient, more.direction * heard.direction))
    return tuple(dict.fromkeys(found))


def unclear(chat: Chat, recipe: Recipe, remarks: Sequence[Heard]) -> list[str]:
    tastes = dict.fromkeys(heard.taste for heard in remarks if heard.taste)
    return [taste for taste in tastes if not source(chat, recipe, taste)]


def ask_meanings(turn: Turn, recipe: Recipe, remarks: Sequence[Heard]) -> list[Meant]:
    adjustable = [i.name for i in recipe.ingredients if i.fills or i.high > i.low]
    ways = [Wish(name, direction) for name in adjustable for direction in (-1, 1)]
    options = {wish_name(recipe.name, way): Wish(way.ingredient, -way.direction) for way in ways}
    return [
        Meant(recipe.name, taste, choose(_(_QUESTIONS[taste]), options))
        for taste in unclear(turn.chat, recipe, remarks)
    ]


def press(turn: Turn, button: WishFor) -> None:
    card = turn.card(button, Drink)
    assert isinstance(card.of, Drink)
    ingredient = dict(enumerate(card.of.mix)).get(button.ingredient)
    if ingredient is None or button.direction not in (1, -1):
        raise dead_button()
    wish = Wish(ingredient, button.direction)
    if (turn.person, wish) not in card.wishes():
        count(turn, card, (turn.person, f"{BUTTON} {ingredient}"), None, (wish,))
    saved(turn, wish_name(card.of.recipe, wish))
