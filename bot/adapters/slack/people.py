"""What Slack knows of a person: whether they are a bot, their time zone, language and name."""

import asyncio

from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.failures import meaning
from bot.core.conversation.events import Profile
from bot.core.reading.zones import zone_by_id
from bot.runtime.ports import SendError

PATIENCE = 1.2  # seconds; two look-ups must fit within Slack's three


class People:
    def __init__(self, web: AsyncWebClient) -> None:
        self.web = web
        self._known: dict[str, Profile] = {}
        self._names: dict[str, str] = {}

    async def name(self, person: str) -> str:
        await self.profile(person)
        return self._names.get(person, "")

    async def profile(self, person: str) -> Profile:
        """Someone who can't be looked up counts as a person, so that no rating is lost."""
        if person not in self._known:
            try:
                async with asyncio.timeout(PATIENCE):
                    with meaning():
                        user = (await self.web.users_info(user=person, include_locale=True))["user"]
                        zone = zone_by_id(user.get("tz") or "") or ""
                        shown = user.get("profile", {}).get("display_name")
                        self._names[person] = shown or user.get("real_name") or user.get("name", "")
            except (SendError, TimeoutError):
                return Profile()
            self._known[person] = Profile(zone, user.get("locale", ""), bool(user.get("is_bot")))
        return self._known[person]
