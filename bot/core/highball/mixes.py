"""The next mix: asking for it, skipping it, and steering it with a remark."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bot.core.asking.amounts import take_serving
from bot.core.conversation.turn import Turn
from bot.core.highball import remarks
from bot.core.highball.buttons import AnotherMix
from bot.core.highball.model import PREDICTED_WITHIN, along_axes, expected, mixer
from bot.core.reading.remarks import Remark
from bot.core.reading.servings import Serving
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.state.card import AnyCard, Card
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Mix, Recipe
from bot.core.state.records import Drink, Recalled, Replaced, Sized, Suggested, Wish

TASTER = 50  # ml


def serving(text: str) -> Serving:
    if (found := take_serving(text)) is None:
        raise unread(text, _("Try {example}", example="/highball 300"))
    return found


def glass_for(recipe: Recipe, wanted: Serving) -> float | None:
    """The built-in recipes are written as tasters, and any other is made into one."""
    too_big = recipe.name not in BUILT_IN and recipe.volume(recipe.house_mix) > TASTER
    return TASTER if wanted.taster and too_big else wanted.glass


def scale(recipe: Recipe, mix: Mix, glass: float | None = None) -> float:
    """For that glass, or else for the one that the recipe is remembered with."""
    glass = recipe.glass if glass is None else glass
    return glass / recipe.volume(mix) if glass and recipe.volume(mix) else 1


def cards_of(chat: Chat, recipe: Recipe) -> list[Card[Drink]]:
    """Latest first."""
    return [
        card
        for card in reversed(chat.drinks)
        if card.of.recipe == recipe.name
        and card.of.mix.keys() == recipe.units.keys()
        and (card.tasted or not card.withdrawn)
    ]


def _untasted(chat: Chat) -> list[Card[Drink]]:
    cards = cards_of(chat, chat.recipe)
    return cards[: next((n for n, card in enumerate(cards) if card.tasted), len(cards))]


def waiting(chat: Chat) -> Card[Drink] | None:
    cards = _untasted(chat)
    return cards[0] if cards and cards[0].stands else None


def _row(recipe: Recipe, mix: Mix) -> int | None:
    distance = abs(recipe.grid - [mix[i.name] for i in recipe.axes]).sum(axis=1)
    row = int(distance.argmin())
    return None if _changes(mix, recipe.mix(recipe.grid[row])) else row


def _remember(turn: Turn, wanted: Serving) -> None:
    if (glass := glass_for(turn.chat.recipe, wanted)) is not None:
        turn.record(Sized(turn.chat.recipe.name, glass))


def next_mix(turn: Turn, wanted: Serving) -> None:
    """It stays the same until someone has tasted it."""
    if wanted.glass is not None:
        turn.begin("glass")
        _remember(turn, wanted)
    recipe, card = turn.chat.recipe, waiting(turn.chat)
    if card is None or (row := _row(recipe, card.of.mix)) is None:
        _suggest(turn, None, wanted.people)
    elif (card.day, card.of.scale, card.of.people) == (
        turn.today,
        scale(recipe, card.of.mix),
        wanted.people,
    ):
        turn.show(card)
    else:
        _suggest(turn, [row], wanted.people)


def another(turn: Turn, text: str = "") -> None:
    recipe, wanted, card = turn.chat.recipe, serving(text), waiting(turn.chat)
    among = dict.fromkeys(range(len(recipe.grid)))
    for skipped in _untasted(turn.chat)[:50]:
        if len(among) > 1 and (row := _row(recipe, skipped.of.mix)) is not None:
            among.pop(row, None)
    turn.begin("skip")
    _remember(turn, wanted)
    if card:
        turn.replace(Replaced(card.id, "skipped"))
    _suggest(turn, list(among), card.of.people if card and wanted.people == 1 else wanted.people)


def press_another(turn: Turn, button: AnotherMix) -> None:
    card = turn.card(button, Drink)
    latest = next((other for other in reversed(turn.chat.drinks) if not other.withdrawn), None)
    if card is not latest or not card.stands:
        raise Refusal(_("There is a newer mix. See /highball"))
    another(turn)


def steer(turn: Turn, heard: Sequence[Remark]) -> None:
    """A remark on the latest mix, and a next one that goes its way."""
    chat, recipe = turn.chat, turn.chat.recipe
    if (card := next((card for card in cards_of(chat, recipe) if card.stands), None)) is None:
        raise Refusal(_("There is no mix to change yet. Start with /highball"))
    remarks.learn_meanings(turn, recipe, heard, deed="remark")
    wishes = remarks.wishes(chat, recipe, heard)
    turn.record(Recalled(card.id, turn.person, None, wishes))
    turn.stale.append(card)
    among = np.ones(len(recipe.grid), bool)
    for wish in wishes:
        if (both := among & _goes_that_way(recipe, card.of.mix, wish)).any():
            among = both
    _suggest(turn, among.nonzero()[0].tolist(), card.of.people)


def _goes_that_way(
    recipe: Recipe, mix: Mix, wish: Wish
) -> np.ndarray[tuple[int], np.dtype[np.bool_]]:
    """For each row of the grid."""
    gaps = recipe.grid - [mix[i.name] for i in recipe.axes]
    return np.asarray(gaps @ along_axes(recipe, wish) > 1e-6)


def _suggest(turn: Turn, among: Sequence[int] | None, people: int) -> None:
    chat, recipe, model = turn.chat, turn.chat.recipe, mixer(turn.chat)
    row, earlier = model.suggest(among), cards_of(chat, recipe)
    mix = recipe.mix(recipe.grid[row])
    last = next((card for card in earlier if card.tasted), None)
    changes = _changes(last.of.mix, mix) if last else ()
    asked = _net_wishes(last) if last else []
    turn.deal(
        Suggested(
            turn.new_id(chat.cards),
            turn.today,
            recipe.name,
            mix,
            recipe.units,
            scale(recipe, mix),
            recipe.strength(mix),
            people=people,
            guide=not earlier,
            rounded=True,
            reason=model.explain(row).name.lower(),
            expected=expected(model, row, PREDICTED_WITHIN),
            settled=model.settled(),
            flat=model.flat(),
            changes=changes,
            granted=tuple(wish for wish in asked if wish in changes),
            beyond=tuple(
                w for w in asked if last and not _goes_that_way(recipe, last.of.mix, w).any()
            ),
        )
    )


def _changes(before: Mix, after: Mix) -> tuple[Wish, ...]:
    gaps = {name: after[name] - before[name] for name in after}
    return tuple(Wish(name, 1 if gap > 0 else -1) for name, gap in gaps.items() if abs(gap) > 1e-6)


def _net_wishes(card: AnyCard) -> list[Wish]:
    counts = Counter(wish for _rater, wish in card.wishes())
    return [w for w in counts if counts[w] > counts[Wish(w.ingredient, -w.direction)]]
