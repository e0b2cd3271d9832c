"""What the bot asks Slack for: a shared file, and a card's thread."""

from asyncio import IncompleteReadError
from urllib.parse import urlsplit

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.network import proxy_for
from bot.adapters.slack.blocks import Json
from bot.adapters.slack.failures import meaning
from bot.core import limits
from bot.runtime.ports import SendError


async def download(web: AsyncWebClient, http: aiohttp.ClientSession, handle: str) -> bytes:
    """A stub states no size, so reading stops just past the most that the core takes."""
    url = await _address(web, handle) if handle.isalnum() else handle
    # The request carries our token, and a shared file may live on anyone's server.
    there, api = urlsplit(url), urlsplit(web.base_url)
    slacks_own = there.scheme == "https" and (there.hostname or "").endswith(".slack.com")
    if there[:2] != api[:2] and not slacks_own:
        raise SendError("not a file that Slack holds")
    headers = {"Authorization": f"Bearer {web.token}"}
    with meaning():
        async with http.get(url, headers=headers, proxy=proxy_for(url)) as response:
            if not response.ok or response.content_type == "text/html":  # the sign-in page
                raise SendError("the file was refused")
            try:
                return await response.content.readexactly(limits.FILE + 1)
            except IncompleteReadError as shorter:
                return shorter.partial


async def _address(web: AsyncWebClient, file: str) -> str:
    with meaning():
        return str((await web.files_info(file=file))["file"]["url_private_download"])


async def thread(web: AsyncWebClient, channel: str, message: str) -> list[Json]:
    with meaning():
        pages = await web.conversations_replies(channel=channel, ts=message, limit=200)
        found: list[Json] = [item async for page in pages for item in page["messages"]]
        # History may name only some of those who reacted; this call names them all.
        if any(r["count"] > len(r["users"]) for r in found[0].get("reactions", ())):
            full = await web.reactions_get(channel=channel, timestamp=message, full=True)
            found[0] = full["message"]
    return found
