"""The platforms that are being served, each with its limiter."""

from collections.abc import Callable, Iterable
from datetime import datetime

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
