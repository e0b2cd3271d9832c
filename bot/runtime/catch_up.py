"""Reads the latest cards' ratings back, for a platform that does not replay an outage."""

import logging
from collections.abc import Awaitable, Callable

from bot.core.conversation.effects import Effect, Readback, every
from bot.core.conversation.events import Address, Event, Reacted, Reconnected, Reread, Said
from bot.runtime.ports import Platform, SendError, Unsent, Unsure
from bot.runtime.retry import retrying

log = logging.getLogger(__name__)

ATTEMPTS = 8
Play = Callable[[Event], Awaitable[list[Effect]]]


async def catch_up(chat: str, platform: Platform, play: Play) -> None:
    for wanted in every(Readback, await play(Reconnected(at=Address(chat)))):
        await _reread(chat, wanted, platform, play)


async def _reread(chat: str, wanted: Readback, platform: Platform, play: Play) -> None:
    async def attempt() -> None:
        nonlocal wanted
        if again := every(Readback, await play(await _read(chat, wanted, platform))):
            (wanted,) = again
            raise Unsent("the card was rated meanwhile")

    try:
        await retrying(Unsent, Unsure, longest=16, attempts=ATTEMPTS)(attempt)
    except (Unsent, Unsure):
        log.warning("Could not read back a card's ratings in %s", chat)


async def _read(chat: str, wanted: Readback, platform: Platform) -> Reread:
    found: list[Said | Reacted] = []
    partial = False
    for message in wanted.messages:
        try:
            found += await platform.read_back(chat, message)
        except (Unsent, Unsure):
            raise
        except SendError:  # this copy was deleted, or the channel is closed to us
            partial = True
    return Reread(
        at=Address(chat), card=wanted.card, known=wanted.known, found=tuple(found), partial=partial
    )
