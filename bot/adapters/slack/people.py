"""What Slack knows of a person: whether they are a bot, and their time zone."""

import asyncio
from typing import NamedTuple

from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.outbound import meaning
from bot.core.days import read_zone
from bot.core.events import Reacted
from bot.core.messages import Refusal
from bot.core.ratings import read_thumb
from bot.platform import SendError

PATIENCE = 1.2  # seconds; two look-ups must fit within Slack's three


class Profile(NamedTuple):
    is_bot: bool = False
    zone: str = ""


class People:
    def __init__(self, web: AsyncWebClient) -> None:
        self.web = web
        self._known: dict[str, Profile] = {}

    async def rates(self, reacted: Reacted) -> bool:
        """Whether a reaction is a thumb, and a person's."""
        (emoji,) = *reacted.added, *reacted.removed
        return read_thumb(emoji) is not None and not (await self.profile(reacted.at.person)).is_bot

    async def profile(self, person: str) -> Profile:
        """Someone who can't be looked up counts as a person, so that no rating is lost."""
        if person not in self._known:
            try:
                async with asyncio.timeout(PATIENCE):
                    with meaning():
                        user = (await self.web.users_info(user=person))["user"]
            except (SendError, TimeoutError):
                return Profile()
            try:
                zone = read_zone(user.get("tz") or "")
            except Refusal:
                zone = ""
            self._known[person] = Profile(bool(user.get("is_bot")), zone)
        return self._known[person]
