"""The platforms that are being served, each with its limiter."""

from collections.abc import Callable, Iterable
from datetime import datetime

from bot.core.conversation.events import Address
from bot.runtime.limiter import Limiter
from bot.runtime.ports import Platform


class Platforms:
    def __init__(self, platforms: Iterable[Platform], clock: Callable[[], datetime]) -> None:
        self._platforms = {platform.name: platform for platform in platforms}
        self._limiters = {name: Limiter(each, clock) for name, each in self._platforms.items()}

    def serves(self, chat: str) -> bool:
        return name_of(chat) in self._platforms

    def of(self, chat: str) -> Platform:
        return self._platforms[name_of(chat)]

    def limiter(self, chat: str) -> Limiter:
        return self._limiters[name_of(chat)]


def name_of(chat: str) -> str:
    return chat.partition(":")[0]


def line_of(to: Address) -> str:
    """What goes to a person in private waits, and is counted, apart from their team's chat."""
    return f"{name_of(to.chat)}:{to.person}" if to.view else to.chat
