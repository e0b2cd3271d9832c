"""Choosing by tap which of a recipe's amounts are tuned."""

from dataclasses import replace

from bot.core import limits
from bot.core.asking.recipes import checked
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball import sheet
from bot.core.highball.buttons import Tune
from bot.core.highball.naming import ingredient_name
from bot.core.reading.names import digest
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.ranges import around
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.state.records import Ranged


def press(turn: Turn, button: Tune) -> None:
    recipe = turn.chat.recipe
    if digest(recipe.name) != button.recipe:
        raise Refusal(_("Another recipe is in use now. See /highball recipe"))
    meant = next((i for i in recipe.ingredients if digest(i.name) == button.ingredient), None)
    if meant is None or meant.fills:
        raise dead_button()
    changed = _tune(recipe, meant) if button.tuned else _hold(recipe, meant)
    checked(recipe.ranged(changed))
    turn.begin("recipe")
    turn.record(Ranged(recipe.name, changed))
    sheet.show(turn, turn.chat.recipe)


def _hold(recipe: Recipe, meant: Ingredient) -> tuple[Ingredient, ...]:
    if recipe.tuned == [meant]:
        raise Refusal(_("One amount has to be tuned. Tune another first."))
    return (replace(meant, held=True),)


def _tune(recipe: Recipe, meant: Ingredient) -> tuple[Ingredient, ...]:
    """At the limit, it takes the place of another."""
    tuned = replace(meant if meant.high > meant.low else around(meant), held=False)
    if meant.tuned or len(recipe.tuned) < limits.TUNED:
        return (tuned,)
    options = {ingredient_name(recipe.name, i.name): i for i in recipe.tuned}
    other = choose(
        _("I tune {most} amounts at most. Which shall I hold?", most=limits.TUNED), options
    )
    return tuned, replace(other, held=True)
