"""Reads the latest cards' ratings back, for a platform that does not replay an outage."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.core.events import Address, Event, Reconnected, Reread
from bot.core.turn import Outcome, Readback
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
            found = [e for id in wanted.messages for e in await platform.read_back(chat, id)]
        except (Unsent, Unsure) as error:
            await asyncio.sleep(getattr(error, "wait", 0) or 2**attempt)
            continue
        except SendError:
            return  # the card was deleted, or the channel closed to us
        reread = Reread(at=Address(chat), card=wanted.card, votes=wanted.votes, found=tuple(found))
        if not (again := (await report(reread)).readbacks):
            return
        (wanted,) = again
    log.warning("Could not read back a card's ratings in %s", chat)
