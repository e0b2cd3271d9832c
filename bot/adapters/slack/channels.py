"""What Slack knows of a conversation, and which of them a person is in."""

import asyncio
from contextlib import suppress

from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.blocks import Json
from bot.adapters.slack.failures import meaning
from bot.adapters.slack.people import PATIENCE
from bot.runtime.ports import SendError, Unsent, Unsure

GROUPS = "public_channel,private_channel,mpim"


class Channels:
    """Slack limits these calls, so an answer is kept until someone joins or leaves anywhere."""

    def __init__(self, web: AsyncWebClient) -> None:
        self._web = web
        self._details: dict[str, Json] = {}
        self._by_person: dict[str, set[str]] = {}

    def forget(self) -> None:
        self._details, self._by_person = {}, {}

    async def has_the_bot(self, channel: str) -> bool:
        try:
            found = await self._look_up(channel)
        except (Unsent, Unsure, TimeoutError):
            return True  # the answer's own fate will tell
        except SendError:
            return False
        return any(map(found.get, ("is_member", "is_im", "is_mpim")))

    async def details(self, channel: str) -> Json:
        """Nothing, if Slack does not say."""
        if channel not in (known := self._details):
            with suppress(SendError, TimeoutError):
                known[channel] = await self._look_up(channel)
        return known.get(channel, {})

    async def of(self, person: str) -> set[str] | None:
        """None, if Slack does not say."""
        if person not in (known := self._by_person):  # which may be forgotten meanwhile
            with suppress(SendError, TimeoutError):
                known[person] = await asyncio.wait_for(self._list(person), PATIENCE)
        return known.get(person)

    async def _look_up(self, channel: str) -> Json:
        async with asyncio.timeout(PATIENCE):
            with meaning():
                return dict((await self._web.conversations_info(channel=channel))["channel"])

    async def _list(self, person: str) -> set[str]:
        with meaning():
            pages = await self._web.users_conversations(user=person, types=GROUPS, limit=999)
            return {channel["id"] async for page in pages for channel in page["channels"]}
