"""Removes an unasked proposal from its group once it has been answered, or has gone stale."""

import asyncio
from functools import partial
from typing import NamedTuple

from bot.core.conversation.effects import Retract
from bot.core.conversation.events import Address
from bot.runtime.lines import Errand, Lines
from bot.runtime.platforms import Platforms

STALE = 30 * 60  # seconds


class _Shown(NamedTuple):
    message: str
    timer: asyncio.TimerHandle


class Fleeting:
    def __init__(self, platforms: Platforms, lines: Lines) -> None:
        self._platforms, self._lines = platforms, lines
        self._shown: dict[Address, _Shown] = {}  # by chat and person; each has one at most

    def add(self, to: Address, message: str) -> None:
        self._remove(at := Address(to.chat, to.person))
        timer = asyncio.get_running_loop().call_later(STALE, self._remove, at)
        self._shown[at] = _Shown(message, timer)

    def retract(self, effect: Retract) -> None:
        """It waits its turn, as the proposal may still be on its way out."""
        at = Address(effect.at.chat, effect.at.person)
        self._lines.after(at.chat, partial(self._remove, at, effect.dismissed))

    def clear(self) -> None:
        """A question ends with the process, so its message goes too."""
        for at in list(self._shown):
            self._remove(at)

    def _remove(self, at: Address, dismissed: str = "") -> None:
        if shown := self._shown.pop(at, None):
            shown.timer.cancel()
            if shown.message != dismissed:
                delete = partial(self._platforms.of(at.chat).delete, at.chat, shown.message)
                self._lines.add(at.chat, Errand(delete))
