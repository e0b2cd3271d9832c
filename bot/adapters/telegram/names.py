"""The names of people and groups. They are kept in memory only."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import telegram

T = TypeVar("T")

REMEMBERED = 10_000
PATIENCE = 2  # seconds


async def look_up(call: Awaitable[T]) -> T | None:
    """None if Telegram does not say in time."""
    with suppress(telegram.error.TelegramError, TimeoutError, AttributeError):
        return await asyncio.wait_for(call, PATIENCE)
    return None


class Names:
    def __init__(self, bot: telegram.Bot) -> None:
        self._bot = bot
        self._known: OrderedDict[int, str] = OrderedDict()

    def note(self, update: telegram.Update) -> None:
        """An anonymous admin goes by the group's own name."""
        if (chat := update.effective_chat) and chat.title:
            self._remember(chat.id, chat.title)
        if (message := update.message) and message.sender_chat:
            self._remember(message.sender_chat.id, message.sender_chat.effective_name or "")
        elif user := update.effective_user:
            self._remember(user.id, user.full_name)

    async def of(self, chat: int, person: int) -> str:
        is_unknown = person not in self._known and person > 0
        if is_unknown and (member := await look_up(self._bot.get_chat_member(chat, person))):
            self._remember(person, member.user.full_name)
        return self._known.get(person, "")

    async def title(self, group: int) -> str:
        if group not in self._known and (found := await look_up(self._bot.get_chat(group))):
            self._remember(group, found.title or "")
        return self._known.get(group, "")

    def _remember(self, id: int, name: str) -> None:
        self._known[id] = name
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)
