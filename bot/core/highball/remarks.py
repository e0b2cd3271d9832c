"""Turns what people say of a drink into wishes for more or less of its ingredients."""

from collections.abc import Sequence

from bot.core.conversation.tally import BUTTON, count, saved
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball.buttons import WishFor
from bot.core.highball.naming import wish_name
from bot.core.highball.tastes import adjustable_in, source
from bot.core.reading.remarks import Remark
from bot.core.saying.doubts import choose
from bot.core.saying.language import N_, _
from bot.core.state.chat import Chat
from bot.core.state.recipe import Recipe
from bot.core.state.records import Drink, Meant, Wish

MOST_OFFERED = 6
# More of each taste, and less.
_WAYS = {
    "strong": (N_("stronger"), N_("weaker")),
    "watery": (N_("more diluted"), N_("less watery")),
    "sweet": (N_("sweeter"), N_("less sweet")),
    "sour": (N_("more sour"), N_("less sour")),
    "bitter": (N_("more bitter"), N_("less bitter")),
    "fizzy": (N_("fizzier"), N_("less fizzy")),
    "fine": (N_("finer"), N_("coarser")),
    "hot": (N_("hotter"), N_("cooler")),
}


def wishes(chat: Chat, recipe: Recipe, remarks: Sequence[Remark]) -> tuple[Wish, ...]:
    """Those that need no question."""
    found = []
    for taste, ingredient, direction in remarks:
        if more := source(chat, recipe, taste) if taste else Wish(ingredient, 1):
            found.append(Wish(more.ingredient, more.direction * direction))
    return tuple(dict.fromkeys(found))


def ask_which(recipe: Recipe, possible: Sequence[Remark]) -> Remark:
    options = {_name(recipe, remark): remark for remark in possible[:MOST_OFFERED]}
    return choose(_("How would you like the next one?"), options)


def learn_meanings(turn: Turn, recipe: Recipe, remarks: Sequence[Remark], deed: str) -> None:
    """Begins a change. Where a taste could come from anywhere, it asks what would give it."""
    unclear = {r.taste: r for r in remarks if r.taste and not source(turn.chat, recipe, r.taste)}
    meanings = [_ask_meaning(recipe, remark) for remark in unclear.values()]
    turn.begin(deed)
    turn.record(*meanings)


def _ask_meaning(recipe: Recipe, remark: Remark) -> Meant:
    ways = [Wish(i.name, direction) for i in adjustable_in(recipe) for direction in (-1, 1)]
    question = _("What would make it {way}? I will remember.", way=_name(recipe, remark))
    way = choose(question, {wish_name(recipe.name, way): way for way in ways})
    return Meant(recipe.name, remark.taste, Wish(way.ingredient, way.direction * remark.direction))


def _name(recipe: Recipe, remark: Remark) -> str:
    if remark.taste:
        return _(_WAYS[remark.taste][remark.direction < 0])
    return wish_name(recipe.name, Wish(remark.ingredient, remark.direction))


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
