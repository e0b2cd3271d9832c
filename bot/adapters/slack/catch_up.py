"""Slack does not replay a long outage, so the latest cards' ratings are read back after one."""

import asyncio
import logging
from datetime import timedelta

from bot.adapters.slack import inbound
from bot.adapters.slack.outbound import Json, Outbound, channel, meaning
from bot.adapters.slack.people import People
from bot.core.events import Address, Reacted, Reread, Said
from bot.errors import Damaged
from bot.hub import Hub
from bot.platform import SendError, Unsent, Unsure

log = logging.getLogger(__name__)

LATEST = 5  # lunch cards, and as many drink cards
AGE = timedelta(days=30)


async def catch_up(hub: Hub, slack: Outbound, people: People, me: str) -> None:
    for id in hub.chats.ids():
        if not id.startswith(slack.name):
            continue
        try:
            chat = hub.chats[id]
        except Damaged:
            continue
        since = chat.settings.today(hub.clock()) - AGE
        cards = [
            card.id for card in chat.recent(LATEST) if card.day >= since and chat.settings.active
        ]
        for card in cards:
            await _reread(hub, slack, people, me, id, card)
        await asyncio.sleep(0.002)


async def _reread(hub: Hub, slack: Outbound, people: People, me: str, chat: str, id: str) -> None:
    for attempt in range(6):
        card = hub.chats[chat].cards[id]
        before, found = dict(card.votes), list[Said | Reacted]()
        try:
            for message in list(card.messages):
                thread = await _thread(slack, chat, message)
                for event in inbound.opinions(channel(chat), thread, me):
                    if isinstance(event, Said) or await people.rates(event):
                        found.append(event)
        except (Unsent, Unsure) as error:
            await asyncio.sleep(getattr(error, "wait", 0) or 2**attempt)
            continue
        except SendError:
            return  # the card was deleted, or the channel closed to us
        if hub.chats[chat].cards[id].votes == before:  # or else what we read may be out of date
            hub.handle(Reread(at=Address(chat), card=id, found=tuple(found)))
            return
    log.warning("Could not read back a card's ratings in %s", chat)


async def _thread(slack: Outbound, chat: str, message: str) -> list[Json]:
    with meaning():
        pages = await slack.web.conversations_replies(channel=channel(chat), ts=message, limit=200)
        thread: list[Json] = [item async for page in pages for item in page["messages"]]
        # History may name only some of those who reacted; this call names them all.
        if any(r["count"] > len(r["users"]) for r in thread[0].get("reactions", ())):
            full = await slack.web.reactions_get(
                channel=channel(chat), timestamp=message, full=True
            )
            thread[0] = full["message"]
    return thread
