"""What ties a button or a link in someone's private chat to the team that it acts on.

Anyone can forge either, so neither proves anything: the runtime checks membership each time.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple, Self

from bot.adapters.telegram.ids import chat_id, chat_number

LABEL = "."  # the data of a button that only labels the rows below it


class Remote(NamedTuple):
    chat: str
    data: str

    def __str__(self) -> str:
        return f"{chat_number(self.chat)}:{self.data}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(r"(-?[0-9]{1,16}):(.+)", text)
        return cls(chat_id(int(found[1])), found[2]) if found else None

    def link(self, bot: str) -> str:
        payload = urlsafe_b64encode(str(self).encode()).decode().rstrip("=")
        return f"https://t.me/{bot}?start={payload}"

    @classmethod
    def from_start(cls, text: str) -> Self | None:
        """A link arrives as `/start PAYLOAD`."""
        if not (found := re.fullmatch(r"/start ([\w-]{1,64})", text)):
            return None
        try:
            return cls.read(urlsafe_b64decode(found[1] + "==").decode())
        except ValueError:
            return None
