"""Builds the engine's drink model from a chat's cards. None is kept, so none can go stale."""

from collections.abc import Callable

import numpy as np

from bot.core.conversation.models import Choice, describe_choice, read_choice
from bot.core.conversation.turn import Turn
from bot.core.highball.naming import stored_name
from bot.core.reading.locales import Words
from bot.core.saying.language import N_
from bot.core.saying.pictures import Z90
from bot.core.state.card import Card
from bot.core.state.chat import Chat
from bot.core.state.recipe import Ingredient, Mix, Recipe
from bot.core.state.records import Configured, Drink, MixModelName, Wish
from engine import ArdModel, Mixer, MixModel, RbfModel, Remark, Tasting
from engine.arrays import Floats

MIXERS: dict[MixModelName, Callable[[Floats, int], Mixer]] = {
    "team": MixModel,
    "rbf": RbfModel,
    "ard": ArdModel,
}
CHOICES: dict[MixModelName, Choice] = {
    "team": Choice(Words("model.team"), N_("learns raters and related recipes")),
    "rbf": Choice(Words("model.rbf"), N_("one length scale")),
    "ard": Choice(Words("model.ard"), N_("a length scale for each ingredient")),
}
PREDICTED_WITHIN, BEST_WITHIN = 30, 40  # points; a wider interval is not shown
MOST_LENDERS = 3  # recipes to borrow from, since each costs a fit


def recipe_of(chat: Chat, drink: Drink) -> Recipe | None:
    """None if it has been undone, or has other ingredients now."""
    recipe = chat.recipes.get(drink.recipe)
    return recipe if recipe and recipe.is_made_of(drink.mix) else None


def drinks_of(chat: Chat, recipe: Recipe) -> list[Card[Drink]]:
    """Its cards, oldest first, but for any from when it had other ingredients."""
    names = recipe.units.keys()
    return [
        card
        for card in chat.drinks
        if card.of.recipe == recipe.name and card.of.mix.keys() == names
    ]


def rated(chat: Chat, recipe: Recipe) -> list[Card[Drink]]:
    return [card for card in drinks_of(chat, recipe) if card.ratings]


def mixer(chat: Chat, rater: str = "") -> Mixer:
    """With a rater, from what that one person has said."""
    recipe = chat.recipe
    model, axes = MIXERS[chat.settings.mix_model](recipe.grid, recipe.house), recipe.axes
    for card in drinks_of(chat, recipe):
        if card.given:
            ratings = tuple(rating for rating in card.ratings if rater in ("", rating.rater))
            said = tuple(remark for remark in _remarks(recipe, card) if rater in ("", remark.rater))
            model.observe(Tasting(tuple(card.of.mix[i.name] for i in axes), ratings, said))
    for lender in [] if rater else _lenders(chat, recipe):
        model.borrow(_borrowed(chat, lender, recipe))
    return model


def along_axes(recipe: Recipe, wish: Wish) -> Floats:
    """How much one unit more on each axis grants a wish. More filler is less of the rest."""
    effects = [float(i.name == wish.ingredient) for i in recipe.axes]
    if recipe.filler and wish.ingredient == recipe.filler.name:
        effects = [-recipe.room_taken(i) for i in recipe.axes]
    return np.array([wish.direction * effect for effect in effects], float)


def main_axis(recipe: Recipe, wish: Wish) -> tuple[int, int] | None:
    """The axis and direction that grant a wish; for the filler, those that change it most."""
    effects = along_axes(recipe, wish) * [i.high - i.low for i in recipe.axes]
    if not effects.any():
        return None
    axis = int(abs(effects).argmax())
    return axis, int(np.sign(effects[axis]))


def _remarks(recipe: Recipe, card: Card[Drink]) -> list[Remark]:
    remarks = {}
    for rater, wish in card.wishes():
        if found := main_axis(recipe, wish):
            axis, direction = found
            remarks[rater, axis] = Remark(rater, axis, direction)
    return list(remarks.values())


def expected(model: Mixer, row: int, within: int) -> tuple[int, int, int] | None:
    """A mix's 90% interval around its mean, unless it is too wide to say anything."""
    mean, sd = (float(column[row]) for column in model.predict())
    low, middle, high = (round(min(max(mean + z * sd, 0), 100)) for z in (-Z90, 0, Z90))
    return (low, middle, high) if model.tastings and 2 * Z90 * sd <= within else None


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
        pairs[name] = next(
            (i.name for i in free if bool(i.alcohol) == bool(ours[name].alcohol)), ""
        )
    alike = all(
        other and theirs[other].measure.converted(1, ours[name].measure)
        for name, other in pairs.items()
    )
    return pairs if alike else {}


def _borrowed(chat: Chat, source: Recipe, target: Recipe) -> list[Tasting]:
    """The source's tastings as mixes of the target, in a glass of the target's size."""
    pairs = counterparts(source, target)
    theirs, ours = (r.volume(r.house_mix) for r in (source, target))
    scale, axes = ours / theirs if theirs else 1, target.axes
    measures = {i.name: i.measure for i in source.ingredients}

    def amount(mix: Mix, wanted: Ingredient) -> float:
        name = pairs[wanted.name]
        return wanted.measure.scaled(
            measures[name].converted(mix[name], wanted.measure) or 0, scale
        )

    return [
        Tasting(tuple(amount(card.of.mix, i) for i in axes), card.ratings)
        for card in rated(chat, source)
    ]


def choose(turn: Turn, text: str) -> None:
    if text:
        turn.begin("mix_model")
        turn.record(Configured(mix_model=read_choice(text, CHOICES)))
    turn.say(describe(turn))


def describe(turn: Turn) -> str:
    return describe_choice(turn.chat.settings.mix_model, CHOICES)
