"""Anyone can find a Telegram bot, so it serves only chats that were invited or are listed."""

import re

from bot.adapters.telegram.ids import chat_number
from bot.core.conversation.events import Event, Joined, Said


class Door:
    def __init__(self, allowed: frozenset[str], code: str) -> None:
        self._allowed, self._code = allowed, code

    def invitation(self, username: str) -> str:
        link = f"https://t.me/{username}"
        return (
            f"Telegram: @{username}. Keep these invitations within your team.\n"
            f"  Add it to a group: {link}?startgroup={self._code}&admin=manage_chat\n"
            f"  Or add it by hand, and send there: /start@{username} {self._code}\n"
            f"  Talk to it alone: {link}?start={self._code}"
        )

    def lists(self, chat: str) -> bool:
        return bool(self._allowed & {"*", str(chat_number(chat))})


def recognise(event: Event) -> Event:
    """An invite link arrives as `/start CODE`, which people may also type."""
    if not isinstance(event, Said) or event.edited:
        return event
    if not (found := re.match(r"/start\b.*?\b([0-9a-f]{24})\b", event.text.lower(), re.DOTALL)):
        return event
    return Joined(
        at=event.at,
        key=event.key,
        private=event.private,
        profile=event.profile,
        bot=event.bot,
        code=found[1],
    )
