"""One Socket Mode connection, which takes no events until it knows that it may."""

import asyncio
import logging
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.blocks import Json
from bot.adapters.slack.network import proxy_for

log = logging.getLogger(__name__)


class Crowded(Exception):
    """Slack shares events out among a token's connections, so a second one takes ratings away."""


class Link:
    def __init__(
        self, app: AsyncApp, token: str, web: AsyncWebClient, *, ping: float, gives_way: bool
    ) -> None:
        self._handler = AsyncSocketModeHandler(app, token, web_client=web, ping_interval=ping)
        self._client = self._handler.client
        self._client.default_auto_reconnect_enabled = False
        self._client.message_listeners.append(self._on_message)
        self._client.socket_mode_request_listeners = [self._on_request]
        self._greeted = asyncio.Event()
        self._admitted = not gives_way

    async def open(self, url: str) -> None:
        """Raises Crowded if it gives way, and the token has another connection."""
        self._client.wss_uri, self._client.proxy = url, proxy_for(url)
        await self._client.connect()  # type: ignore[no-untyped-call]
        await self._greeted.wait()
        if not self._admitted:
            raise Crowded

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
        if message.get("num_connections", 1) <= 1:
            self._admitted = True
        elif self._admitted:
            log.warning("Another instance seems to be using this SLACK_APP_TOKEN.")
        self._greeted.set()

    async def _on_request(self, _: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
        """Slack sends an event that is not acknowledged again, and so to the other instance."""
        if self._admitted:
            await self._handler.handle(self._client, request)
