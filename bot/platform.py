"""What the bot needs of a platform, and the ways in which a send can fail."""

from typing import Protocol

from bot.core.events import Address
from bot.core.messages import Message


class Platform(Protocol):
    name: str  # how its chat ids begin
    edit_gap: float  # seconds between redraws in one chat
    shared: bool  # people other than the owner can reach it

    def serves(self, chat: str) -> bool: ...

    async def send(self, to: Address, message: Message) -> str:
        """Returns the new message's id."""

    async def edit(self, chat: str, id: str, message: Message) -> None: ...

    async def is_copy(self, chat: str, id: str, card: Message) -> bool:
        """Whether this message is that card, sent by us with no answer."""


class SendError(Exception):
    """The platform refused, and would refuse again."""


class Unsent(SendError):
    """It surely did not arrive, and may later."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Unsure(SendError):
    """It may have arrived."""


class Gone(SendError):
    """The bot can no longer post in this chat."""


class Moved(SendError):
    def __init__(self, to: str) -> None:
        super().__init__(f"now {to}")
        self.to = to
