"""What the tastings come to: the best mix, the history, and `/stats highball`."""

from bot.core.conversation.tally import history_line
from bot.core.conversation.turn import Turn
from bot.core.highball import card as words
from bot.core.highball.mixes import cards_of, glass_for, serving
from bot.core.highball.model import BEST_WITHIN, expected, mixer
from bot.core.highball.naming import ingredient_name, title
from bot.core.highball.pouring import brew_ratio, notes, pour, pour_card, scale_for
from bot.core.reading.grammar import ME
from bot.core.reading.names import first_word
from bot.core.reading.servings import Serving
from bot.core.saying.language import _, ngettext
from bot.core.saying.measures import unit_name
from bot.core.saying.messages import Message, Refusal
from bot.core.saying.pictures import MixPicture
from bot.core.saying.wording import commas, dots, figures, lines, sentences
from bot.core.state.recipe import Recipe
from engine import Mixer

LATEST = 10
TASTINGS_EACH = 3  # for each ingredient that varies, before anything is said of what matters


def _model(turn: Turn, rater: str = "") -> Mixer:
    model, recipe = mixer(turn.chat, rater), turn.chat.recipe
    if model.tastings:
        return model
    if rater:
        raise Refusal(_("You have not rated a mix of {name} yet.", name=title(recipe)))
    raise _unrated(recipe)


def _unrated(recipe: Recipe) -> Refusal:
    name = title(recipe)
    return Refusal(_("Nobody has rated a mix of {name} yet. Start with /highball", name=name))


def best(turn: Turn, text: str) -> None:
    """`[me] [GLASS] [for N]`."""
    word, rest = first_word(text)
    if word in ME:
        turn.is_confidential = True
        turn.aside(
            _describe_best(turn.chat.recipe, _model(turn, turn.person), serving(rest), own=True)
        )
    else:
        wanted = serving(text)
        turn.say(_describe_best(turn.chat.recipe, _model(turn), wanted))


def _describe_best(recipe: Recipe, model: Mixer, wanted: Serving, *, own: bool = False) -> str:
    row, n = model.best(), len(model.tastings)
    mix = recipe.mix(recipe.grid[row])
    times = scale_for(recipe, mix, glass_for(recipe, wanted)) * wanted.people
    amounts = pour(recipe, mix, recipe.units, times)
    how_good = ngettext(
        "Too early to say how good, after {n} tasting.",
        "Too early to say how good, after {n} tastings.",
        n,
    )
    if interval := expected(model, row, BEST_WITHIN):
        score = words.forecast(interval)
        how_good = ngettext(
            "About {score} after {n} tasting.", "About {score} after {n} tastings.", n, score=score
        )
    return lines(
        _("Your best so far: {amounts}", amounts=amounts)
        if own
        else _("Best so far: {amounts}", amounts=amounts),
        notes(recipe, times),
        sentences(words.strength(recipe, recipe.strength(mix)), brew_ratio(recipe, mix), how_good),
        words.verdict(model.settled(), model.flat()),
        words.division() if model.divided() else "",
    )


def history(turn: Turn) -> None:
    recipe = turn.chat.recipe
    if not (cards := [card for card in cards_of(turn.chat, recipe) if card.tasted][:LATEST]):
        raise _unrated(recipe)
    rows = (
        dots(
            history_line(card, pour_card(recipe, card.of, people=1)),
            words.wishes_line(card, card.of),
        )
        for card in cards
    )
    turn.say(lines(*rows), title(recipe))


def stats(turn: Turn) -> None:
    recipe, model = turn.chat.recipe, _model(turn)
    names = [ingredient_name(recipe.name, i.name) for i in recipe.axes]
    units = (unit_name(i.measure, 2) for i in recipe.axes)
    axes = tuple(
        f"{name} ({unit})" if unit else name for name, unit in zip(names, units, strict=True)
    )
    text = lines(
        _describe_best(recipe, model, Serving()),
        _what_matters(recipe, model, names),
        _parameters(model.parameters(), names),
    )
    picture = MixPicture.of(model, title(recipe), axes)
    turn.send(Message(text, f"📊 {title(recipe)}"), Message(picture=picture))


def _what_matters(recipe: Recipe, model: Mixer, names: list[str]) -> str:
    shares = {name: share for name, share in zip(names, model.importance(), strict=True) if share}
    unvaried = [
        n for n, i in zip(names, recipe.axes, strict=True) if n not in shares and i.levels > 1
    ]
    untested = _("Not varied yet: {names}.", names=commas(unvaried)) if unvaried and shares else ""
    if len(shares) < 2 or model.flat():
        return untested
    if len(model.tastings) < TASTINGS_EACH * len(shares):
        return lines(_("What matters most: too early to say."), untested)
    ranking = commas(
        f"{name} {shares[name]:.0%}" for name in sorted(shares, key=lambda n: -shares[n])
    )
    return lines(_("What matters most: {ranking}.", ranking=ranking), untested)


def _parameters(values: dict[str, float], ingredients: list[str]) -> str:
    labels = {
        "length": _("length"),
        "noise sd": _("noise sd"),
        "log-likelihood": _("log-likelihood"),
    }
    for k, name in enumerate(ingredients):
        labels[f"length {k}"] = _("{ingredient} length", ingredient=name)
    return figures({labels[key]: value for key, value in values.items() if key in labels})
