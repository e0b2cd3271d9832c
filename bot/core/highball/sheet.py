"""A recipe in words, with a button to tune or hold each of its amounts."""

from bot.core.conversation.turn import Turn
from bot.core.highball.buttons import Tune
from bot.core.highball.model import rated
from bot.core.highball.naming import ingredient_name, title
from bot.core.highball.pouring import notes
from bot.core.reading.names import digest
from bot.core.saying.language import _, ngettext
from bot.core.saying.measures import figure, measure, span
from bot.core.saying.messages import Button, Buttons
from bot.core.saying.screens import in_rows
from bot.core.saying.wording import commas, lines, sentences
from bot.core.state.recipe import Ingredient, Recipe
from bot.core.state.units import ML


def show(turn: Turn, recipe: Recipe) -> None:
    mixes = ngettext("{n} mix", "{n} mixes", len(recipe.grid))
    tastings = ngettext("{n} tasting", "{n} tastings", len(rated(turn.chat, recipe)))
    size = _("{size}. For the next mix: /highball", size=commas([mixes, tastings]))
    turn.say(lines(describe(turn), size), buttons=buttons(recipe))


def describe(turn: Turn) -> str:
    recipe = turn.chat.recipe
    tuned = commas(ingredient_name(recipe.name, i.name) for i in recipe.tuned)
    glass = _("Your glass: {size}.", size=measure(round(recipe.glass), ML)) if recipe.glass else ""
    return lines(
        _("Now mixing {recipe}", recipe=write_recipe(recipe)),
        notes(recipe),
        sentences(_("I tune {names}.", names=tuned), glass),
    )


def write_recipe(recipe: Recipe) -> str:
    """As it can be typed back."""
    written = (_write(i, ingredient_name(recipe.name, i.name)) for i in recipe.ingredients)
    return f"{title(recipe)}: {commas(written)}"


def _write(i: Ingredient, name: str) -> str:
    name += f" {i.abv:g}%" if i.abv else ""
    if i.fills:
        text = _("{name} fills {amount}", name=name, amount=measure(i.fills, i.measure, i.written))
    elif not i.tuned:
        text = f"{name} {measure(i.usual, i.measure, i.written)}"
    else:
        text = _write_range(i, f"{name} {span(i.low, i.high, i.measure, i.written)}")
    return _("{ingredient} extra", ingredient=text) if i.extra else text


def _write_range(i: Ingredient, ranged: str) -> str:
    step = figure(i.step)
    if i.start is None:
        return _("{range} step {step}", range=ranged, step=step)
    return _("{range} step {step} start {start}", range=ranged, step=step, start=figure(i.start))


def buttons(recipe: Recipe) -> Buttons:
    def button(i: Ingredient) -> Button:
        name = ingredient_name(recipe.name, i.name)
        label = _("Hold {name}", name=name) if i.tuned else _("Tune {name}", name=name)
        return Button(label, Tune(digest(recipe.name), digest(i.name), int(not i.tuned)))

    return in_rows([button(i) for i in recipe.ingredients if not i.fills and i.high], 2)
