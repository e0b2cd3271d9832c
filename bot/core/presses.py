"""The buttons: which leads to which part of the conversation."""

from bot.core.chat import undo
from bot.core.conversation import questions
from bot.core.conversation.turn import Turn
from bot.core.highball import mixes
from bot.core.lunch import ballot, detours, picks
from bot.core.people import me
from bot.core.places import opinions
from bot.core.ratings import ratings
from bot.core.saying import buttons
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.card import AnyCard
from bot.core.state.records import Board, Drink, Lunch, Wish

# Presses of these are never turned away.
RATINGS = (
    buttons.ThumbUp,
    buttons.ThumbDown,
    buttons.Clarify,
    buttons.ClarifyThumb,
    buttons.Opine,
    buttons.WishFor,
)


def press(turn: Turn, action: buttons.Action | None) -> None:
    match action:
        case buttons.Undo() if action.change in turn.chat.changes:
            undo.press(turn, action.change)
        case buttons.Choose():
            questions.press(turn, action)
        case buttons.StartTour():
            opinions.tour(turn)
        case buttons.OnCard() if card := turn.chat.cards.get(action.card):
            _on_card(turn, card, action)
        case _:
            raise Refusal(_("That button no longer works."))


def _on_card(turn: Turn, card: AnyCard, action: buttons.OnCard) -> None:
    match card.of, action:
        case Lunch() | Drink(), buttons.ThumbUp() | buttons.ThumbDown():
            ratings.thumb(turn, card, up=isinstance(action, buttons.ThumbUp))
        case Lunch() | Drink(), buttons.Clarify() | buttons.ClarifyThumb() as answer:
            ratings.clarify(turn, card, answer)
        case Lunch(), buttons.AnotherPick():
            picks.press_another(turn, card)
        case Lunch(), buttons.ClosedToday():
            picks.press_closed(turn, card)
        case Lunch(), buttons.NobodyWent():
            picks.press_nobody_went(turn, card)
        case Lunch(), buttons.AteElsewhere():
            detours.offer_places(turn, card)
        case Lunch(), buttons.AteAt(place=place):
            detours.press_ate(turn, card, place)
        case Drink(), buttons.AnotherMix():
            mixes.press_another(turn, card)
        case Drink(mix=mix), buttons.WishFor(ingredient=n, direction=1 | -1 as way) if (
            0 <= n < len(mix)
        ):
            ratings.wish(turn, card, Wish(list(mix)[n], way))
        case Board(), buttons.VoteFor(place=place):
            ballot.press(turn, card, place)
        case Board(), buttons.Go():
            ballot.go(turn, card)
        case Board(), buttons.Attend(present=present):
            me.press(turn, card, present=present)
        case Board(), buttons.Opine() as thumb:
            opinions.press(turn, card, thumb)
        case Board(), buttons.TurnTo(page=page):
            opinions.turn_to(turn, card, page)
        case _:
            raise Refusal(_("That button no longer works."))
