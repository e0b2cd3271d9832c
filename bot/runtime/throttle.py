"""Bounds what a person can ask for in a minute, and what a chat can have waiting."""

from collections import Counter

from bot.core import limits
from bot.core.conversation.events import Address, Overloaded
from bot.core.router import Demand


class Throttle:
    def __init__(self) -> None:
        self._minute = 0
        self._asked: Counter[tuple[str, str, bool]] = Counter()  # by chat, person and kind
        self._told: set[tuple[str, str]] = set()
        self._waiting: Counter[tuple[str, bool]] = Counter()  # by chat and kind

    def admit(self, at: Address, demand: Demand, now: float) -> Overloaded | None:
        """None if the request may go ahead. It then counts as waiting until it is released."""
        if self._minute != now // 60:
            self._minute = int(now // 60)
            self._asked.clear()
            self._told.clear()
        in_the_chat = demand.press and not at.view  # a screen takes many taps, and bothers nobody
        self._asked[at.chat, at.person, in_the_chat] += 1
        most = limits.PRESSES_A_MINUTE if in_the_chat else limits.COMMANDS_A_MINUTE
        if self._asked[at.chat, at.person, in_the_chat] > most:
            return Overloaded(at=at, too_fast=True)
        room = limits.WAITING_FILES if demand.heavy else limits.WAITING
        if self._waiting[at.chat, demand.heavy] >= room:
            return Overloaded(at=at, too_fast=False)
        self._waiting[at.chat, demand.heavy] += 1
        return None

    def release(self, at: Address, demand: Demand) -> None:
        self._waiting -= Counter([(at.chat, demand.heavy)])

    def should_tell(self, at: Address) -> bool:
        """Someone who is turned away hears of it once a minute."""
        first = (at.chat, at.person) not in self._told
        self._told.add((at.chat, at.person))
        return first
