"""Anyone can find a Telegram bot, so it serves only chats that were invited or are listed."""

import hmac
from collections import deque

from bot.adapters.telegram.ids import chat_number
from bot.chats import Chats
from bot.config import Config
from bot.core.conversation import read_command
from bot.core.events import Event, Joined, Said
from bot.core.messages import Message
from bot.errors import Damaged
from bot.hub import Hub

PRIVATE = "This bot is private. Ask its owner for the invite link."


class Door:
    def __init__(self, config: Config, chats: Chats) -> None:
        self.chats = chats
        self.allowed = config.allowed_chats
        self._code = hmac.new(config.telegram_token.encode(), b"invite", "sha256").hexdigest()[:24]
        self._told: deque[str] = deque(maxlen=1_000)

    def invitation(self, username: str) -> str:
        link = f"https://t.me/{username}"
        return (
            f"Telegram: @{username}. Keep these invite links within your team.\n"
            f"  Add it to a group: {link}?startgroup={self._code}&admin=manage_chat\n"
            f"  Talk to it alone:  {link}?start={self._code}"
        )

    def serves(self, chat: str) -> bool:
        ids = self.chats.first_id(chat), self.chats.current_id(chat)
        if self.allowed & {"*", *(str(chat_number(id)) for id in ids)}:
            return True
        try:
            return self.chats[chat].settings.invited
        except Damaged:
            return True  # so that it is told

    def admit(self, hub: Hub, event: Event) -> Event | None:
        """The event to handle, or None for a stranger's."""
        chat = event.at.chat
        command = read_command(event) if isinstance(event, Said) and not event.edited else None
        code = command[1] if command and command[0] == "start" else ""
        if hmac.compare_digest(code.encode(errors="replace"), self._code.encode()):
            return Joined(at=event.at, key=event.key, private=event.private, invited=True)
        if self.serves(chat):
            return event
        # Being added is not answered: the invite link's code arrives just after.
        asked = command or (event.private and isinstance(event, Said))
        if asked and chat not in self._told:
            self._told.append(chat)
            hub.courier.answer(event.at, Message(f"{PRIVATE} Chat id: {chat_number(chat)}"))
        return None
