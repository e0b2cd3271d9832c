"""The connection to Slack: its tokens, its socket, and acknowledging only what is stored."""

import asyncio
import json
import logging
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import resources

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from bot.adapters.slack import inbound
from bot.adapters.slack.catch_up import catch_up
from bot.adapters.slack.files import download
from bot.adapters.slack.outbound import INVITE, Json, Outbound, channel, meaning
from bot.adapters.slack.people import PATIENCE, People
from bot.config import Config
from bot.core.conversation import read_command, wants_import
from bot.core.events import Event, Joined, Reacted, Said, Uploaded
from bot.core.messages import NO_DOWNLOAD, Message
from bot.errors import Damaged, SetupError
from bot.hub import Hub
from bot.platform import SendError, Unsent, Unsure

log = logging.getLogger(__name__)

MANIFEST = json.loads(resources.files(__package__).joinpath("manifest.json").read_bytes())
PING = 3.0  # seconds; a socket that misses four is silent
ANYTHING = re.compile("")
CONFLICT = "Another instance seems to be using this SLACK_APP_TOKEN. Stop one of the two."


class Slack(Outbound):
    def __init__(self, config: Config) -> None:
        super().__init__(config.slack_bot_token, config.slack_url)
        self.config = config
        self.people = People(self.web)
        self.me = ""
        self._socket: AsyncSocketModeHandler | None = None
        self._order: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # by chat

    async def check(self) -> str:
        try:
            return (await self._introduce())[0]
        except (Unsent, Unsure) as error:
            raise SetupError(f"Slack can't be reached ({error}).") from None

    async def close(self) -> None:
        await self._hang_up()
        await self.http.close()

    async def _introduce(self) -> tuple[str, str]:
        """Try both tokens, which the SDK would retry for ever. Gives a line and a socket URL."""
        token = "SLACK_BOT_TOKEN"
        try:
            with meaning():
                auth = await self.web.auth_test()
                token = "SLACK_APP_TOKEN, which needs the scope connections:write"
                opened = await self.web.apps_connections_open(app_token=self.config.slack_app_token)
        except (Unsent, Unsure):
            raise
        except SendError as error:
            raise SetupError(f"Slack rejects {token} ({error}).") from None
        wanted = MANIFEST["oauth_config"]["scopes"]["bot"]
        granted = auth.headers.get("x-oauth-scopes", ",".join(wanted)).replace(" ", "").split(",")
        if missing := [scope for scope in wanted if scope not in granted]:
            raise SetupError(
                f"SLACK_BOT_TOKEN lacks the scope {', '.join(missing)}. "
                "Paste the manifest again and reinstall the app."
            )
        self.me = auth["user_id"]
        line = f"Slack: @{auth['user']} in {auth['team']}. In a channel: /invite @{auth['user']}"
        return line, opened["url"]

    async def listen(self, hub: Hub) -> None:
        """Reconnect by hand: the SDK would keep dialling a socket address that has expired."""
        app, backoff, first = self._app(hub), 0.5, True
        while True:
            try:
                line, url = await self._introduce()
                self._socket = AsyncSocketModeHandler(
                    app, self.config.slack_app_token, web_client=self.web, ping_interval=PING
                )
                client = self._socket.client
                client.default_auto_reconnect_enabled, client.wss_uri = False, url
                client.message_listeners.append(_count_instances)
                await asyncio.wait_for(client.connect(), 2 * PING)  # type: ignore[no-untyped-call]
            except (SetupError, SendError, TimeoutError) as error:
                if first and isinstance(error, SetupError):
                    raise
                log.warning("Slack can't be reached (%s); trying again.", str(error) or "timeout")
                backoff = max(min(2 * backoff, 10), getattr(error, "wait", 0))
            else:
                if first:
                    print(line, flush=True)
                backoff, first = 0.5, False
                await self._stay_connected(hub, self._socket)
            await self._hang_up()
            await asyncio.sleep(backoff)

    async def _stay_connected(self, hub: Hub, socket: AsyncSocketModeHandler) -> None:
        reading = hub.courier.spawn(catch_up(hub, self, self.people, self.me))
        try:
            while await socket.client.is_connected():  # noqa: ASYNC110  (the SDK has no event)
                await asyncio.sleep(0.25)
        finally:
            reading.cancel()
        log.info("Slack's socket closed; reconnecting.")

    async def _hang_up(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            with suppress(TimeoutError):  # a silent socket never answers a goodbye
                await asyncio.wait_for(socket.client.disconnect(), 0.3)  # type: ignore[no-untyped-call]
            await socket.close_async()  # type: ignore[no-untyped-call]

    def _app(self, hub: Hub) -> AsyncApp:
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(enterprise_id=None, team_id=None, bot_user_id=self.me)

        async def on_event(body: Json) -> None:
            raw = body["event"]
            if raw["type"] == "channel_id_changed":
                hub.chats.move(*(inbound.chat_id(raw[f"{n}_channel_id"]) for n in ("old", "new")))
            elif event := inbound.event(body, self.me):
                await self._take(hub, event, raw.get("files") or ())

        async def on_command(ack: AsyncAck, body: Json) -> None:
            said = inbound.command(body)
            await ack("" if await self._take(hub, said) else INVITE)

        async def on_press(ack: AsyncAck, body: Json) -> None:
            await self._take(hub, inbound.press(body))
            await ack()

        async def on_error(error: Exception) -> None:
            log.error("Could not handle a Slack event (%s)", type(error).__name__)

        for name in ("SLACK_CLIENT_ID", "SLACK_BOT_TOKEN"):  # either would take Bolt another way
            os.environ.pop(name, None)
        app = AsyncApp(
            name="noonshot",
            client=type(self.web)(base_url=self.web.base_url),
            authorize=authorize,
            process_before_response=True,
            request_verification_enabled=False,
        )
        app.event(ANYTHING)(on_event)
        app.command(ANYTHING)(on_command)
        app.action(ANYTHING)(on_press)
        app.error(on_error)
        return app

    async def _take(self, hub: Hub, event: Event, files: Sequence[Json] = ()) -> bool:
        """Pass an event on, in its chat's order. False if the bot is not in that conversation."""
        at = event.at
        if files and isinstance(event, Said) and wants_import(event, attached=True):
            try:
                event = await download(self, event, files[0])
            except SendError:
                hub.courier.answer(at, Message(NO_DOWNLOAD, aside=True))
                return True
        async with self._order[at.chat]:
            if isinstance(event, Reacted):
                if not await self.people.rates(event):
                    return True
            elif _opens_chat(hub, event):
                if at.handle and not await self._is_member(at.chat):
                    return False
                if at.person and not self.config.timezone:
                    event = replace(event, zone=(await self.people.profile(at.person)).zone)
            turn = await hub.receive(event)
        if turn.unsaved and not at.handle:
            raise OSError  # Bolt withholds the acknowledgement, and Slack sends the event again
        if turn.dismiss and at.handle:
            hub.courier.spawn(self.respond(at, {"delete_original": True}))
        return True

    async def _is_member(self, chat: str) -> bool:
        try:
            async with asyncio.timeout(PATIENCE):
                with meaning():
                    found = (await self.web.conversations_info(channel=channel(chat)))["channel"]
        except (Unsent, Unsure, TimeoutError):
            return True  # the answer's own fate will tell
        except SendError:
            return False
        return bool(found.get("is_member") or found.get("is_im"))


async def _count_instances(_: object, message: Json, __: object) -> None:
    """Slack shares events out among a token's connections, so a second one takes ratings away."""
    if message.get("type") == "hello" and message.get("num_connections", 1) > 1:
        log.warning(CONFLICT)


def _opens_chat(hub: Hub, event: Event) -> bool:
    """Whether this event would start, or restart, a chat."""
    if not isinstance(event, Joined | Uploaded) and not (
        isinstance(event, Said) and (read_command(event) or event.addressed or event.private)
    ):
        return False
    try:
        return not hub.chats[event.at.chat].settings.active
    except Damaged:
        return False
