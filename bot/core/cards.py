"""A card as the chat sees it now."""

from bot.core.highball.card import drink_card
from bot.core.lunch import ballot
from bot.core.lunch.card import lunch_card
from bot.core.people import me
from bot.core.places import opinions
from bot.core.saying.messages import Message
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Ballot, Drink, Lunch, Tour


def render(chat: Chat, card: AnyCard) -> Message:
    if isinstance(card.of, Lunch):
        return lunch_card(chat, card)
    if isinstance(card.of, Drink):
        return drink_card(chat, card, card.of)
    if isinstance(card.of, Ballot):
        return ballot.board(chat, card, card.of)
    if isinstance(card.of, Tour):
        return opinions.tour_board(chat, card, card.of)
    return me.roll_call_board(chat, card)
