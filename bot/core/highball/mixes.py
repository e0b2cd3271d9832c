"""The next mix: asking for it, skipping it, steering it, and the verdict that ends a sitting."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bot.core.asking.amounts import take_serving
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball import changes, remarks
from bot.core.highball.buttons import AnotherMix, Widen
from bot.core.highball.card import VERDICT, is_verdict
from bot.core.highball.model import BEST_WITHIN, PREDICTED_WITHIN, drinks_of, expected, mixer
from bot.core.highball.pouring import scale_for
from bot.core.highball.widening import widened
from bot.core.reading.remarks import Remark
from bot.core.reading.servings import Serving
from bot.core.saying.buttons import OnCard
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.state.card import Card
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Mix, Recipe
from bot.core.state.records import Drink, Ranged, Recalled, Replaced, Sized, Suggested, Wish

TASTER = 50  # ml


def serving(text: str) -> Serving:
    if (found := take_serving(text)) is None:
        raise unread(text, _("Try {example}", example="/highball 300"))
    return found


def glass_for(recipe: Recipe, wanted: Serving) -> float | None:
    """The built-in recipes are written as tasters, and any other is made into one."""
    too_big = recipe.name not in BUILT_IN and recipe.volume(recipe.house_mix) > TASTER
    return TASTER if wanted.taster and too_big else wanted.glass


def cards_of(chat: Chat, recipe: Recipe) -> list[Card[Drink]]:
    """Latest first, but for any that were undone before anyone tasted them."""
    return [card for card in reversed(drinks_of(chat, recipe)) if card.tasted or not card.withdrawn]


def _untasted(chat: Chat) -> list[Card[Drink]]:
    cards = cards_of(chat, chat.recipe)
    return cards[: next((n for n, card in enumerate(cards) if card.tasted), len(cards))]


def waiting(chat: Chat) -> Card[Drink] | None:
    cards = _untasted(chat)
    return cards[0] if cards and cards[0].stands else None


def _row(recipe: Recipe, mix: Mix) -> int | None:
    distance = abs(recipe.grid - [mix[i.name] for i in recipe.axes]).sum(axis=1)
    row = int(distance.argmin())
    return None if changes.between(mix, recipe.mix(recipe.grid[row])) else row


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
        scale_for(recipe, card.of.mix),
        wanted.people,
    ):
        turn.show(card)
    else:
        _suggest(turn, None if is_verdict(card) else [row], wanted.people)


def another(turn: Turn, text: str = "") -> None:
    recipe, wanted, card = turn.chat.recipe, serving(text), waiting(turn.chat)
    among = dict.fromkeys(range(len(recipe.grid)))
    for skipped in _untasted(turn.chat)[:50]:
        if len(among) > 1 and (row := _row(recipe, skipped.of.mix)) is not None:
            among.pop(row, None)
    turn.begin("skip")
    _remember(turn, wanted)
    if card and not is_verdict(card):
        turn.replace(Replaced(card.id, "skipped"))
    _suggest(turn, list(among), card.of.people if card and wanted.people == 1 else wanted.people)


def press_another(turn: Turn, button: AnotherMix) -> None:
    _latest(turn, button)
    another(turn)


def _latest(turn: Turn, button: OnCard) -> Card[Drink]:
    card = turn.card(button, Drink)
    latest = next((other for other in reversed(turn.chat.drinks) if not other.withdrawn), None)
    if latest is None or card is not latest or not card.stands:
        raise Refusal(_("There is a newer mix. See /highball"))
    return latest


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
        against = changes.granting(recipe, card.of.mix, changes.opposite(wish))
        for wanted in (~against, changes.granting(recipe, card.of.mix, wish)):
            among = among & wanted if (among & wanted).any() else among
    _suggest(turn, among.nonzero()[0].tolist(), card.of.people)


def press_widen(turn: Turn, button: Widen) -> None:
    """The next mix is from the new part of the range."""
    card, old = _latest(turn, button), turn.chat.recipe
    wish = Wish(dict(enumerate(card.of.mix)).get(button.ingredient, ""), button.direction)
    if card.of.recipe != old.name or (wider := widened(old, wish)) is None:
        raise dead_button()
    turn.begin("recipe")
    turn.record(Ranged(old.name, (wider,)))
    if not (card.tasted or is_verdict(card)):
        turn.replace(Replaced(card.id, "skipped"))
    axis = [i.name for i in old.axes].index(wider.name)
    is_new = ~np.isin(turn.chat.recipe.grid[:, axis], old.grid[:, axis])
    _suggest(turn, np.flatnonzero(is_new).tolist(), card.of.people)


def _suggest(turn: Turn, among: Sequence[int] | None, people: int) -> None:
    """With a free choice, it is the verdict once there is one."""
    chat, recipe, model = turn.chat, turn.chat.recipe, mixer(turn.chat)
    earlier, progress, is_settled = cards_of(chat, recipe), model.progress(), model.settled()
    is_over = among is None and is_settled and not _is_exploring(turn, model.best())
    row = model.best() if is_over else model.suggest(among)
    mix = recipe.mix(recipe.grid[row])
    suggested = Suggested(
        turn.new_id(chat.cards),
        turn.today,
        recipe.name,
        mix,
        recipe.units,
        scale_for(recipe, mix),
        recipe.strength(mix),
        people=people,
        guide=not earlier,
        rounded=True,
        reason=VERDICT if is_over else model.explain(row).name.lower(),
        expected=expected(model, row, BEST_WITHIN if is_over else PREDICTED_WITHIN),
        settled=is_settled,
        flat=model.flat(),
        progress=int(100 * progress) if progress else None,
        cramped=tuple(Wish(recipe.axes[k].name, way) for k, way in model.cramped().items()),
        divided=model.divided(),
    )
    if last := next((card for card in earlier if card.tasted), None):
        suggested = _compared_with(last, suggested, row, recipe)
    ways = {widened(recipe, wish): wish for wish in suggested.cramped}
    turn.deal(replace(suggested, cramped=tuple(wish for wider, wish in ways.items() if wider)))


def _is_exploring(turn: Turn, best: int) -> bool:
    """They have had this verdict today, and have gone on."""
    recipe = turn.chat.recipe
    todays = [card for card in cards_of(turn.chat, recipe) if card.day == turn.today]
    had_it = any(is_verdict(card) and _row(recipe, card.of.mix) == best for card in todays)
    return had_it and not is_verdict(todays[0])


def _compared_with(last: Card[Drink], new: Suggested, row: int, recipe: Recipe) -> Suggested:
    """It claims only what its own mix bears out."""
    before = last.of.mix
    granting = {wish: changes.granting(recipe, before, wish) for wish in changes.asked_of(last)}
    beyond = [wish for wish, rows in granting.items() if not rows.any()]
    moved = changes.between(before, new.mix)
    shown = () if new.reason == VERDICT else changes.as_poured(recipe, before, new.mix)
    return replace(
        new,
        changes=shown,
        granted=tuple(wish for wish, rows in granting.items() if rows[row] and wish in shown),
        beyond=tuple(wish for wish in beyond if changes.opposite(wish) not in moved),
        cramped=(*new.cramped, *beyond),
    )
