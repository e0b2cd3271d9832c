"""Reads the latest cards' ratings back, for a platform that does not replay an outage."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.core.conversation.events import Address, Event, Reacted, Reconnected, Reread, Said
from bot.core.conversation.turn import Outcome, Readback
from bot.runtime.ports import Platform, SendError, Unsent, Unsure

log = logging.getLogger(__name__)

ATTEMPTS = 6
Report = Callable[[Event], Awaitable[Outcome]]


async def catch_up(chat: str, platform: Platform, report: Report) -> None:
    for wanted in (await report(Reconnected(at=Address(chat)))).readbacks:
        await _reread(chat, wanted, platform, report)


async def _reread(chat: str, wanted: Readback, platform: Platform, report: Report) -> None:
    for attempt in range(ATTEMPTS):
        try:
            reread = await _read(chat, wanted, platform)
        except (Unsent, Unsure) as error:
            await asyncio.sleep(getattr(error, "wait", 0) or 2**attempt)
            continue
        if not (again := (await report(reread)).readbacks):
            return
        (wanted,) = again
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
        at=Address(chat), card=wanted.card, votes=wanted.votes, found=tuple(found), partial=partial
    )
