"""The next mix, and the best so far."""

import re

from bot.core import limits, models, names
from bot.core.chat import AnyCard, Card, Chat
from bot.core.messages import Refusal
from bot.core.pictures import Z90
from bot.core.recipe_syntax import NUMBER
from bot.core.recipes import Mix, Recipe
from bot.core.records import Drink
from bot.core.turn import Turn
from bot.core.wording import count, lines, sentences
from engine import Mixer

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


def waiting(chat: Chat) -> Card[Drink] | None:
    cards = _untasted(chat)
    return cards[0] if cards and not cards[0].replaced else None


def _row(recipe: Recipe, mix: Mix) -> int | None:
    distance = abs(recipe.grid - [mix[i.name] for i in recipe.axes]).sum(axis=1)
    return int(distance.argmin()) if distance.min() < 1e-6 else None


def next_mix(turn: Turn, text: str) -> None:
    glass, recipe, card = _read_glass(text), turn.chat.recipe, waiting(turn.chat)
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
    if card := waiting(turn.chat):
        turn.replace(card, "Skipped.")
        if card.of.scale != 1:
            glass = glass or recipe.volume(card.of.mix) * card.of.scale
    model = models.mixer(turn.chat)
    _suggest(turn, model, model.suggest(list(among)), glass)


def press_another(turn: Turn, card: AnyCard) -> None:
    if card.replaced or card not in turn.chat.drinks[-1:]:
        raise Refusal("There is a newer mix. See /highball")
    another(turn)


def _suggest(turn: Turn, model: Mixer, row: int, glass: float | None) -> None:
    recipe = turn.chat.recipe
    mix = recipe.mix(recipe.grid[row])
    note = lines(
        sentences(recipe.strength(mix), f"Predicted {_prediction(model, row)}."),
        sentences(model.explain(row), SETTLED if model.settled() else ""),
    )
    deal(turn, "Next mix", mix, _scale(recipe, mix, glass), note)


def deal(turn: Turn, label: str, mix: Mix, scale: float, note: str) -> None:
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
    tastings = count(len(model.tastings), "tasting")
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
