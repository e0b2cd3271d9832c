"""People's names, for saying who made a change. They are kept in memory only."""

import asyncio
from collections import OrderedDict
from contextlib import suppress

import telegram

REMEMBERED = 10_000
PATIENCE = 2  # seconds


class Names:
    def __init__(self, bot: telegram.Bot) -> None:
        self._bot = bot
        self._known: OrderedDict[int, str] = OrderedDict()

    def note(self, update: telegram.Update) -> None:
        """An anonymous admin goes by the group's own name."""
        if (message := update.message) and message.sender_chat:
            self._remember(message.sender_chat.id, message.sender_chat.effective_name or "")
        elif user := update.effective_user:
            self._remember(user.id, user.full_name)

    async def of(self, chat: int, person: int) -> str:
        if person not in self._known and person > 0:
            with suppress(telegram.error.TelegramError, TimeoutError, AttributeError):
                async with asyncio.timeout(PATIENCE):
                    member = await self._bot.get_chat_member(chat, person)
                self._remember(person, member.user.full_name)
        return self._known.get(person, "")

    def _remember(self, id: int, name: str) -> None:
        self._known[id] = name
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)
