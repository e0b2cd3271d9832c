"""`/stats highball`: what the drink model believes, in words and as a picture."""

from bot.core.highball import mixes
from bot.core.highball.model import mixer
from bot.core.highball.naming import ingredient_name, recipe_name
from bot.core.language import _
from bot.core.messages import Message
from bot.core.pictures import MixPicture
from bot.core.turn import Turn
from bot.core.wording import commas, figures, lines

FEWEST_TASTINGS = 3  # to say what matters


def stats(turn: Turn) -> None:
    chat, recipe = turn.chat, turn.chat.recipe
    mixes.check_tasted(chat)
    model, title = mixer(chat), recipe_name(recipe.name)
    names = [ingredient_name(recipe.name, i.name) for i in recipe.axes]
    axes = tuple(f"{name} ({i.unit})" for name, i in zip(names, recipe.axes, strict=True))
    picture = MixPicture.of(model, title, axes)
    shares = sorted(zip(picture.importance, names, strict=True), reverse=True)
    matters = _("What matters most: too early to say.")
    if len(model.tastings) >= FEWEST_TASTINGS:
        ranking = commas(f"{name} {share:.0%}" for share, name in shares)
        matters = _("What matters most: {ranking}.", ranking=ranking)
    text = lines(
        mixes.describe_best(chat, model),
        matters if len(shares) > 1 else "",
        _parameters(model.parameters(), names),
    )
    turn.outcome.answers += [Message(text, f"📊 {title}"), Message(picture=picture)]


def _parameters(values: dict[str, float], ingredients: list[str]) -> str:
    labels = {
        "length": _("length"),
        "noise sd": _("noise sd"),
        "log-likelihood": _("log-likelihood"),
    }
    for k, name in enumerate(ingredients):
        labels[f"length {k}"] = _("{ingredient} length", ingredient=name)
    return figures({labels[key]: value for key, value in values.items()})
