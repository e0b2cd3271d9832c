"""Builds the engine's drink model from a chat's cards. None is kept, so none can go stale."""

from collections.abc import Callable

from bot.core.highball.naming import stored_name
from bot.core.language import N_, Words
from bot.core.models import Choice, describe_choice, read_choice
from bot.core.state.card import Card
from bot.core.state.chat import Chat
from bot.core.state.recipe import Recipe, scaled
from bot.core.state.records import Configured, Drink, MixModelName
from bot.core.turn import Turn
from engine import ArdModel, Mixer, MixModel, RbfModel, Tasting
from engine.arrays import Floats

MIXERS: dict[MixModelName, Callable[[Floats, int], Mixer]] = {
    "team": MixModel,
    "rbf": RbfModel,
    "ard": ArdModel,
}
CHOICES: dict[MixModelName, Choice] = {
    "team": Choice(Words("model", "team"), N_("learns raters and related recipes")),
    "rbf": Choice(Words("model", "rbf"), N_("one length scale")),
    "ard": Choice(Words("model", "ard"), N_("a length scale for each ingredient")),
}
MOST_LENDERS = 3  # recipes to borrow from, since each costs a fit


def tasted(chat: Chat, recipe: Recipe) -> list[Card[Drink]]:
    names = recipe.units.keys()
    return [
        card
        for card in chat.drinks
        if card.of.recipe == recipe.name and card.ratings and card.of.mix.keys() == names
    ]


def mixer(chat: Chat) -> Mixer:
    recipe = chat.recipe
    model = MIXERS[chat.settings.mix_model](recipe.grid, recipe.house)
    axes = recipe.axes
    for card in tasted(chat, recipe):
        model.observe(Tasting(tuple(card.of.mix[i.name] for i in axes), card.ratings))
    for lender in _lenders(chat, recipe):
        model.borrow(_borrowed(chat, lender, recipe))
    return model


def _lenders(chat: Chat, recipe: Recipe) -> list[Recipe]:
    """The related recipes that share the most ingredients; of those, the latest tasted."""
    names = dict.fromkeys(card.of.recipe for card in reversed(chat.drinks) if card.ratings)
    others = [chat.recipes[name] for name in names if name != recipe.name and name in chat.recipes]
    related = [other for other in others if counterparts(other, recipe)]
    related.sort(key=lambda other: -len(other.units.keys() & recipe.units.keys()))
    return related[:MOST_LENDERS]


def counterparts(source: Recipe, target: Recipe) -> dict[str, str]:
    """For each of the target's ingredients, the source's that plays its part; empty if unrelated.

    The same name, in any language, is the same part. The rest pair up in order, spirit with spirit.
    """
    theirs, ours = ({i.name: i for i in recipe.ingredients} for recipe in (source, target))
    theirs_by_meaning = {stored_name(name): name for name in theirs}
    pairs = {name: same for name in ours if (same := theirs_by_meaning.get(stored_name(name)))}
    if len(theirs) != len(ours) or not pairs:
        return {}
    for name in [name for name in ours if name not in pairs]:
        free = (i for i in theirs.values() if i.name not in pairs.values())
        pairs[name] = next((i.name for i in free if bool(i.abv) == bool(ours[name].abv)), "")
    alike = all(other and theirs[other].unit == ours[name].unit for name, other in pairs.items())
    return pairs if alike else {}


def _borrowed(chat: Chat, source: Recipe, target: Recipe) -> list[Tasting]:
    """The source's tastings as mixes of the target, in a glass of the target's size."""
    pairs = counterparts(source, target)
    theirs, ours = (r.volume(r.mix(r.grid[r.house])) for r in (source, target))
    scale, axes = ours / theirs if theirs else 1, target.axes
    return [
        Tasting(
            tuple(scaled(card.of.mix[pairs[i.name]], i.unit, scale) for i in axes), card.ratings
        )
        for card in tasted(chat, source)
    ]


def choose(turn: Turn, text: str) -> None:
    if text:
        turn.begin("mix_model")
        turn.configure(Configured(mix_model=read_choice(text, CHOICES)))
    turn.say(describe(turn))


def describe(turn: Turn) -> str:
    return describe_choice(turn.chat.settings.mix_model, CHOICES)
