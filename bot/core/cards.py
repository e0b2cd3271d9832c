"""A card as the chat sees it now."""

from bot.core.highball.card import drink_card
from bot.core.lunch.card import lunch_card
from bot.core.messages import Message
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Lunch


def render(chat: Chat, card: AnyCard) -> Message:
    if isinstance(card.of, Lunch):
        return lunch_card(chat, card)
    return drink_card(card, card.of)
