"""Builds the engine's models from a chat's cards. None is kept, so none can go stale."""

from collections.abc import Callable, Sequence

from bot.core.chat import Card, Chat
from bot.core.messages import Refusal
from bot.core.names import plain
from bot.core.recipes import Recipe
from bot.core.records import Drink, Lunch
from bot.core.turn import Turn
from engine import (
    ArdModel,
    LunchModel,
    Mixer,
    MixModel,
    Picker,
    RbfModel,
    ScoresModel,
    Tasting,
    ThumbsModel,
    Visit,
)
from engine.arrays import Floats

PICKERS: dict[str, tuple[Callable[[Sequence[str]], Picker], str]] = {
    "team": (LunchModel, "learns raters, boredom and change"),
    "thumbs": (ThumbsModel, "Beta-Bernoulli"),
    "scores": (ScoresModel, "Normal-Gamma"),
}
MIXERS: dict[str, tuple[Callable[[Floats, int], Mixer], str]] = {
    "team": (MixModel, "learns raters and related recipes"),
    "rbf": (RbfModel, "one length scale"),
    "ard": (ArdModel, "a length scale for each ingredient"),
}


def picker(chat: Chat, visits: Sequence[Card[Lunch]]) -> Picker:
    model = PICKERS[chat.settings.lunch_model][0]([place.id for place in chat.listed])
    for card in visits[-(model.memory or 0) :]:
        model.observe(Visit(card.of.place, card.day, card.ratings))
    return model


def tasted(chat: Chat, recipe: Recipe) -> list[Card[Drink]]:
    names = {i.name for i in recipe.ingredients}
    return [
        c
        for c in chat.drinks
        if c.votes and c.of.recipe == recipe.name and c.of.mix.keys() == names
    ]


def mixer(chat: Chat) -> Mixer:
    recipe = chat.recipe
    model = MIXERS[chat.settings.mix_model][0](recipe.grid, recipe.house)
    axes = recipe.axes
    for card in tasted(chat, recipe):
        model.observe(Tasting(tuple(card.of.mix[i.name] for i in axes), card.ratings))
    for name in dict.fromkeys(card.of.recipe for card in chat.drinks if card.votes):
        if name != recipe.name and (borrowed := _borrowed(chat, chat.recipes[name], recipe)):
            model.borrow(borrowed)
    return model


def counterparts(source: Recipe, target: Recipe) -> dict[str, str]:
    """For each of the target's ingredients, the source's that plays its part; empty if unrelated.

    The same name is the same part. The rest pair up in order, spirit with spirit.
    """
    theirs, ours = ({i.name: i for i in recipe.ingredients} for recipe in (source, target))
    pairs = {name: name for name in ours if name in theirs}
    if len(theirs) != len(ours) or not pairs:
        return {}
    for name in [name for name in ours if name not in pairs]:
        free = (i for i in theirs.values() if i.name not in pairs.values())
        pairs[name] = next((i.name for i in free if bool(i.abv) == bool(ours[name].abv)), "")
    alike = all(other and theirs[other].unit == ours[name].unit for name, other in pairs.items())
    return pairs if alike else {}


def _borrowed(chat: Chat, source: Recipe, target: Recipe) -> list[Tasting]:
    """The source's tastings as mixes of the target, in a glass of the target's size."""
    if not (pairs := counterparts(source, target)):
        return []
    theirs, ours = (r.volume(r.mix(r.grid[r.house])) for r in (source, target))
    scale, axes = ours / theirs if theirs else 1, target.axes
    return [
        Tasting(tuple(i.scaled(card.of.mix[pairs[i.name]], scale) for i in axes), card.ratings)
        for card in tasted(chat, source)
    ]


def choose_picker(turn: Turn, text: str) -> None:
    _choose(turn, text, "lunch_model", {name: about for name, (_, about) in PICKERS.items()})


def choose_mixer(turn: Turn, text: str) -> None:
    _choose(turn, text, "mix_model", {name: about for name, (_, about) in MIXERS.items()})


def _choose(turn: Turn, text: str, setting: str, models: dict[str, str]) -> None:
    choices = f"The models are {', '.join(models)}; each reads the same ratings."
    if text and plain(text) not in models:
        raise Refusal(choices)
    if text:
        turn.configure(**{setting: plain(text)})
    name = getattr(turn.chat.settings, setting)
    turn.say(f"Model: {name} ({models[name]}). {choices}")
