"""The next mix, the best so far, and what was really poured."""

import math
import re

from bot.core import limits, models, names
from bot.core.chat import AnyCard, Card, Chat
from bot.core.messages import Refusal
from bot.core.recipe_syntax import NUMBER
from bot.core.recipes import Mix, Recipe
from bot.core.records import Drink
from bot.core.turn import Turn
from bot.core.wording import count, lines, sentences
from engine import Mixer

Z90 = 1.645
SETTLED = "More tasting is unlikely to gain much."
_GLASS = re.compile(rf"{NUMBER} ?(?:ml)?")


def is_glass(text: str) -> bool:
    return bool(_GLASS.fullmatch(names.plain(text)))


def _scale(recipe: Recipe, mix: Mix, glass: float | None) -> float:
    return glass / recipe.volume(mix) if glass and recipe.volume(mix) else 1


def _read_glass(text: str) -> float | None:
    if not text:
        return None
    found, (least, most) = _GLASS.fullmatch(names.plain(text)), limits.GLASS
    if not found or not least <= float(found[1]) <= most:
        raise Refusal(f"A glass holds {least} to {most:,} ml: /highball 300")
    return float(found[1])


def _untasted(chat: Chat) -> list[Card[Drink]]:
    """This recipe's cards since its last tasting, latest first."""
    recipe, cards = chat.recipe, []
    for card in reversed(chat.drinks):
        if card.of.recipe == recipe.name:
            if card.votes or card.of.mix.keys() != {i.name for i in recipe.ingredients}:
                break
            cards.append(card)
    return cards


def _waiting(chat: Chat) -> Card[Drink] | None:
    cards = _untasted(chat)
    return cards[0] if cards and not cards[0].replaced else None


def _row(recipe: Recipe, mix: Mix) -> int | None:
    distance = abs(recipe.grid - [mix[i.name] for i in recipe.axes]).sum(axis=1)
    return int(distance.argmin()) if distance.min() < 1e-6 else None


def next_mix(turn: Turn, text: str) -> None:
    glass, recipe, card = _read_glass(text), turn.chat.recipe, _waiting(turn.chat)
    if card is None or (row := _row(recipe, card.of.mix)) is None:
        model = models.mixer(turn.chat)
        _suggest(turn, model, model.suggest(), glass)
    elif card.day == turn.today and (
        not glass or _scale(recipe, card.of.mix, glass) == card.of.scale
    ):
        turn.show(card)
    else:
        _suggest(turn, models.mixer(turn.chat), row, glass)


def another(turn: Turn, text: str = "") -> None:
    recipe, glass = turn.chat.recipe, _read_glass(text)
    among = dict.fromkeys(range(len(recipe.grid)))
    for skipped in _untasted(turn.chat)[:50]:
        if len(among) > 1 and (row := _row(recipe, skipped.of.mix)) is not None:
            among.pop(row, None)
    if card := _waiting(turn.chat):
        turn.replace(card, "Skipped.")
        if card.of.scale != 1:
            glass = glass or recipe.volume(card.of.mix) * card.of.scale
    model = models.mixer(turn.chat)
    _suggest(turn, model, model.suggest(list(among)), glass)


def press_another(turn: Turn, card: AnyCard) -> None:
    if card.replaced or [card.id] != [latest.id for latest in turn.chat.drinks[-1:]]:
        raise Refusal("There is a newer mix. See /highball")
    another(turn)


def _suggest(turn: Turn, model: Mixer, row: int, glass: float | None) -> None:
    recipe = turn.chat.recipe
    mix = recipe.mix(recipe.grid[row])
    note = lines(
        sentences(recipe.strength(mix), f"Predicted {_prediction(model, row)}."),
        sentences(model.explain(row), SETTLED if model.settled() else ""),
    )
    _deal(turn, "Next mix", mix, _scale(recipe, mix, glass), note)


def _deal(turn: Turn, label: str, mix: Mix, scale: float, note: str) -> None:
    recipe = turn.chat.recipe
    heading = f"{'🥃' if recipe.strength(mix) else '🥤'} {label}: {recipe.pour(mix, scale)}"
    day = turn.today.isoformat()
    turn.deal(Drink(turn.new_card_id(), day, recipe.name, mix, scale, heading, note))


def _prediction(model: Mixer, row: int) -> str:
    mean, sd = (float(column[row]) for column in model.predict())
    low, middle, high = (min(max(mean + z * sd, 0), 100) for z in (-Z90, 0, Z90))
    return f"{middle:.0f}/100 (90%: {low:.0f}–{high:.0f})"


def describe_best(chat: Chat, model: Mixer, glass: float | None = None) -> str:
    recipe, row = chat.recipe, model.best()
    mix = recipe.mix(recipe.grid[row])
    tastings = count(len(models.tasted(chat, recipe)), "tasting")
    return lines(
        f"Best so far: {recipe.pour(mix, _scale(recipe, mix, glass))}",
        sentences(recipe.strength(mix), f"About {_prediction(model, row)} after {tastings}."),
        SETTLED if model.settled() else "",
    )


def check_tasted(chat: Chat) -> None:
    if not models.tasted(chat, chat.recipe):
        raise Refusal(f"Nobody has rated a mix of {chat.recipe.name} yet. Start with /highball")


def best(turn: Turn, text: str) -> None:
    glass = _read_glass(text)
    check_tasted(turn.chat)
    turn.say(describe_best(turn.chat, models.mixer(turn.chat), glass))


def poured(turn: Turn, text: str) -> None:
    recipe, card = turn.chat.recipe, _waiting(turn.chat)
    amounts = _read_amounts(recipe, text)
    scale = _poured_scale(recipe, amounts, card.of if card else None)
    mix = recipe.mix([i.scaled(amounts.get(i.name, 0), 1 / scale) for i in recipe.axes])
    if (filler := recipe.filler) and mix[filler.name] < 0:
        raise Refusal(
            f"That overflows {filler.fills:g} ml. Say how much {filler.name} went in too."
        )
    if card:
        turn.replace(card, "Replaced by what was poured.")
    _deal(turn, "Poured", mix, scale, recipe.strength(mix))


def _read_amounts(recipe: Recipe, text: str) -> dict[str, float]:
    example = " ".join(
        f"{i.name} {x:g}" for i, x in zip(recipe.axes, recipe.grid[recipe.house], strict=True)
    )
    usage = f"Give the amounts like this: /highball poured {example}"
    units = "|".join(re.escape(i.unit) for i in recipe.ingredients)
    pair = re.compile(
        rf"[ ,;]*([^,;]*?[^ ,;:=-])[ :=]*?{NUMBER}(?: ?(?:{units}))?(?=[ ;]|,(?![0-9])|$)"
    )
    text = names.plain(text).rstrip(".,; ")
    if not text or pair.sub("", text):
        raise Refusal(usage)
    known = {i.name: i.name for i in recipe.ingredients}
    amounts = {names.find(name, known, "ingredient"): float(x) for name, x in pair.findall(text)}
    if missing := [i.name for i in recipe.axes if i.name not in amounts and i.low > 0]:
        raise Refusal(f"How much {' and '.join(missing)}? {usage}")
    if max(amounts.values()) > limits.AMOUNT:
        raise Refusal(f"An amount can be {limits.AMOUNT:,} at most.")
    return amounts


def _poured_scale(recipe: Recipe, amounts: Mix, suggested: Drink | None) -> float:
    """How many times the recipe's size the glass was.

    An amount for the filler settles it. Otherwise it is the recipe's size or the waiting card's,
    whichever the amounts are nearer to.
    """
    if (filler := recipe.filler) and filler.name in amounts:
        if not (glass := sum(amounts.get(i.name, 0) for i in recipe.ingredients if i.in_glass)):
            raise Refusal("That glass is empty.")
        return glass / filler.fills
    if suggested is None:
        return 1
    ours, theirs = (
        recipe.volume({name: mix[name] if name in amounts else 0 for name in suggested.mix}) + 1
        for mix in (amounts, suggested.mix)
    )
    return min((1, suggested.scale), key=lambda scale: abs(math.log(ours / theirs / scale)))
