"""The next mix, and the best so far."""

import re

from bot.core import limits
from bot.core.highball import card as words
from bot.core.highball.model import mixer, tasted
from bot.core.highball.naming import pour, recipe_name
from bot.core.language import _, ngettext
from bot.core.messages import Refusal
from bot.core.parsing import names
from bot.core.parsing.ingredients import NUMBER
from bot.core.pictures import Z90
from bot.core.state.card import AnyCard, Card
from bot.core.state.chat import Chat
from bot.core.state.recipe import Mix, Recipe
from bot.core.state.records import Drink, Replaced, Suggested
from bot.core.turn import Turn
from bot.core.wording import lines, sentences
from engine import Mixer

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
        raise Refusal(
            _("A glass holds {least} to {most:,} ml: /highball 300", least=least, most=most)
        )
    return float(found[1])


def _untasted(chat: Chat) -> list[Card[Drink]]:
    """This recipe's cards since its last tasting, latest first."""
    recipe, cards = chat.recipe, []
    for card in reversed(chat.drinks):
        if card.of.recipe == recipe.name and (card.ratings or not card.withdrawn):
            if card.ratings or card.of.mix.keys() != recipe.units.keys():
                break
            cards.append(card)
    return cards


def waiting(chat: Chat) -> Card[Drink] | None:
    cards = _untasted(chat)
    return cards[0] if cards and cards[0].stands else None


def _row(recipe: Recipe, mix: Mix) -> int | None:
    distance = abs(recipe.grid - [mix[i.name] for i in recipe.axes]).sum(axis=1)
    return int(distance.argmin()) if distance.min() < 1e-6 else None


def next_mix(turn: Turn, text: str) -> None:
    glass, recipe, card = _read_glass(text), turn.chat.recipe, waiting(turn.chat)
    if card is None or (row := _row(recipe, card.of.mix)) is None:
        model = mixer(turn.chat)
        _suggest(turn, model, model.suggest(), glass)
    elif card.day == turn.today and (
        not glass or _scale(recipe, card.of.mix, glass) == card.of.scale
    ):
        turn.show(card)
    else:
        _suggest(turn, mixer(turn.chat), row, glass)


def another(turn: Turn, text: str = "") -> None:
    recipe, glass = turn.chat.recipe, _read_glass(text)
    among = dict.fromkeys(range(len(recipe.grid)))
    for skipped in _untasted(turn.chat)[:50]:
        if len(among) > 1 and (row := _row(recipe, skipped.of.mix)) is not None:
            among.pop(row, None)
    turn.begin("skip")
    if card := waiting(turn.chat):
        turn.replace(Replaced(card.id, "skipped"))
        if card.of.scale != 1:
            glass = glass or recipe.volume(card.of.mix) * card.of.scale
    model = mixer(turn.chat)
    _suggest(turn, model, model.suggest(list(among)), glass)


def press_another(turn: Turn, card: AnyCard) -> None:
    latest = next((other for other in reversed(turn.chat.drinks) if not other.withdrawn), None)
    if card is not latest or not card.stands:
        raise Refusal(_("There is a newer mix. See /highball"))
    another(turn)


def _suggest(turn: Turn, model: Mixer, row: int, glass: float | None) -> None:
    recipe = turn.chat.recipe
    mix = recipe.mix(recipe.grid[row])
    turn.deal(
        Suggested(
            turn.new_id(turn.chat.cards),
            turn.today,
            recipe.name,
            mix,
            recipe.units,
            _scale(recipe, mix, glass),
            recipe.strength(mix),
            reason=model.explain(row).name.lower(),
            expected=_expected(model, row),
            settled=model.settled(),
        )
    )


def _expected(model: Mixer, row: int) -> tuple[int, int, int]:
    mean, sd = (float(column[row]) for column in model.predict())
    low, middle, high = (round(min(max(mean + z * sd, 0), 100)) for z in (-Z90, 0, Z90))
    return low, middle, high


def describe_best(chat: Chat, model: Mixer, glass: float | None = None) -> str:
    recipe, row = chat.recipe, model.best()
    mix = recipe.mix(recipe.grid[row])
    amounts = pour(recipe.name, mix, recipe.units, _scale(recipe, mix, glass))
    score = ngettext(
        "About {score} after {n} tasting.",
        "About {score} after {n} tastings.",
        len(model.tastings),
        score=words.forecast(_expected(model, row)),
    )
    return lines(
        _("Best so far: {amounts}", amounts=amounts),
        sentences(words.strength(recipe.strength(mix)), score),
        words.settled(model.settled()),
    )


def check_tasted(chat: Chat) -> None:
    if not tasted(chat, chat.recipe):
        name = recipe_name(chat.recipe.name)
        raise Refusal(_("Nobody has rated a mix of {name} yet. Start with /highball", name=name))


def best(turn: Turn, text: str) -> None:
    glass = _read_glass(text)
    check_tasted(turn.chat)
    turn.say(describe_best(turn.chat, mixer(turn.chat), glass))
