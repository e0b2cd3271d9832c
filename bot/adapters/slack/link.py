"""One Socket Mode connection."""

import asyncio
import logging
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.network import proxy_for
from bot.adapters.slack.blocks import Json

log = logging.getLogger(__name__)


class Link:
    def __init__(self, app: AsyncApp, token: str, web: AsyncWebClient, *, ping: float) -> None:
        self._handler = AsyncSocketModeHandler(app, token, web_client=web, ping_interval=ping)
        self._client = self._handler.client
        self._client.default_auto_reconnect_enabled = False
        self._client.message_listeners.append(self._on_message)
        self._greeted = asyncio.Event()

    async def open(self, url: str) -> None:
        self._client.wss_uri, self._client.proxy = url, proxy_for(url)
        await self._client.connect()  # type: ignore[no-untyped-call]
        await self._greeted.wait()

    async def until_closed(self) -> None:
        while await self._client.is_connected():  # noqa: ASYNC110  (the SDK has no event)
            await asyncio.sleep(0.25)

    async def close(self) -> None:
        with suppress(TimeoutError):  # a silent socket never answers a goodbye
            await asyncio.wait_for(self._client.disconnect(), 0.3)  # type: ignore[no-untyped-call]
        await self._handler.close_async()  # type: ignore[no-untyped-call]

    async def _on_message(self, _client: object, message: Json, _raw: object) -> None:
        if message.get("type") != "hello":
            return
        if (connections := message.get("num_connections", 1)) > 1:
            log.warning(
                "Another instance may be using this SLACK_APP_TOKEN, and would take some of the "
                "events. Slack counts %d connections, but it counts dead ones for hours.",
                connections,
            )
        self._greeted.set()
