"""Anyone can find a Telegram bot, so it serves only chats that were invited or are listed."""

import hmac

from bot.adapters.telegram.ids import chat_number
from bot.config import Config
from bot.core.events import Event, Joined, Said
from bot.core.parsing.names import first_word


class Door:
    def __init__(self, config: Config) -> None:
        self._allowed = config.allowed_chats
        self._code = hmac.new(config.telegram_token.encode(), b"invite", "sha256").hexdigest()[:24]

    def invitation(self, username: str) -> str:
        link = f"https://t.me/{username}"
        return (
            f"Telegram: @{username}. Keep these invite links within your team.\n"
            f"  Add it to a group: {link}?startgroup={self._code}&admin=manage_chat\n"
            f"  Talk to it alone:  {link}?start={self._code}"
        )

    def lists(self, chat: str) -> bool:
        return bool(self._allowed & {"*", str(chat_number(chat))})

    def recognise(self, event: Event) -> Event:
        """An invite link arrives as `/start CODE`."""
        if isinstance(event, Said) and not event.edited:
            word, code = first_word(event.text)
            if word == "/start" and hmac.compare_digest(
                code.encode(errors="replace"), self._code.encode()
            ):
                at, key, private, profile = event.at, event.key, event.private, event.profile
                return Joined(at=at, key=key, private=private, profile=profile, invited=True)
        return event
