"""The connection to Slack: its tokens, its socket, and acknowledging only what is stored."""

import asyncio
import json
import logging
import os
import re
from dataclasses import replace
from importlib import resources

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from bot.adapters.network import proxy_for
from bot.adapters.slack import inbound, reading
from bot.adapters.slack.blocks import Json
from bot.adapters.slack.channels import Channels
from bot.adapters.slack.failures import NONSENSE, meaning
from bot.adapters.slack.link import Link
from bot.adapters.slack.outbound import Outbound, channel
from bot.adapters.slack.people import People
from bot.config import Config
from bot.core.conversation import events
from bot.core.conversation.events import Address, Attachment, Event, Profile, Reacted, Said
from bot.core.saying.language import nearest
from bot.errors import SetupError
from bot.runtime.ports import Gone, Inbox, Platform, Receipt, SendError, Unsent, Unsure
from bot.runtime.retry import retrying
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

MANIFEST = json.loads(resources.files(__package__).joinpath("manifest.json").read_bytes())
PING = 10.0  # seconds between pings; aiohttp drops the socket if a pong takes half of that
HELLO_TIMEOUT = 6.0  # seconds
REDIAL = 0.5  # seconds from a socket's end to the next call
ANYTHING = re.compile("")
COMING_OR_GOING = events.MembersChanged | events.Joined | events.Left | events.Renumbered


class Slack(Outbound, Platform):
    def __init__(self, config: Config) -> None:
        super().__init__(config.slack_bot_token, config.slack_url)
        self.config = config
        self.people, self.channels = People(self.web), Channels(self.web)
        self.me = ""
        self._link: Link | None = None
        self._background_tasks = Tasks()

    async def check(self) -> str:
        try:
            return (await self._introduce())[0]
        except (Unsent, Unsure) as error:
            raise SetupError(f"Slack can't be reached ({error}).") from None

    async def close(self) -> None:
        await self._hang_up()
        await self._background_tasks.cancel()
        await self.http.close()

    async def _introduce(self) -> tuple[str, str]:
        """Try both tokens, which the SDK would retry for ever. Gives a line and a socket URL."""
        _check_proxy(self.web.base_url)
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
        try:
            me, name, team, url = auth["user_id"], auth["user"], auth["team"], opened["url"]
        except (TypeError, ValueError):
            raise Unsure(NONSENSE) from None
        if not all(isinstance(field, str) for field in (me, name, team, url)):
            raise Unsure(NONSENSE)
        self._check_scopes(auth.headers.get("x-oauth-scopes"))
        self.me = me
        return f"Slack: @{name} in {team}. In a channel: /invite @{name}", url

    def _check_scopes(self, header: str | None) -> None:
        if header is None:
            return
        granted = header.replace(" ", "").split(",")
        missing = [s for s in MANIFEST["oauth_config"]["scopes"]["bot"] if s not in granted]
        if missing:
            raise SetupError(
                f"SLACK_BOT_TOKEN lacks the scope {', '.join(missing)}. "
                "Paste the manifest again and reinstall the app."
            )

    async def listen(self, inbox: Inbox) -> None:
        """Reconnect by hand: the SDK would keep dialling a socket address that has expired."""

        def report(error: BaseException) -> None:
            log.warning("Slack can't be reached (%s); trying again.", str(error) or "timeout")

        app, passing = self._app(inbox), (SendError, TimeoutError)
        line: str = await retrying(*passing, report=report)(self._connect, app)
        print(line, flush=True)
        while True:
            await self._stay_connected(inbox)
            await asyncio.sleep(REDIAL)
            await retrying(*passing, SetupError, report=report)(self._connect, app)

    async def _connect(self, app: AsyncApp) -> str:
        await self._hang_up()
        line, url = await self._introduce()
        self._link = Link(app, self.config.slack_app_token, self.web, ping=PING)
        await asyncio.wait_for(self._link.open(url), HELLO_TIMEOUT)
        return line

    async def _stay_connected(self, inbox: Inbox) -> None:
        assert self._link
        self.channels.forget()
        catching_up = self._background_tasks.spawn(inbox.catch_up(self.name))
        try:
            await self._link.until_closed()
        finally:
            catching_up.cancel()
        log.info("Slack's socket closed; reconnecting.")
        await self._hang_up()

    async def _hang_up(self) -> None:
        link, self._link = self._link, None
        if link:
            await link.close()

    def _app(self, inbox: Inbox) -> AsyncApp:
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(enterprise_id=None, team_id=None, bot_user_id=self.me)

        async def on_event(body: Json) -> None:
            event = inbound.event(body, self.me)
            if isinstance(event, COMING_OR_GOING):
                self.channels.forget()
            if event and (await self._hand_over(inbox, event)).unsaved:
                raise OSError  # Bolt withholds the acknowledgement, and Slack sends the event again

        async def on_command(ack: AsyncAck, body: Json) -> None:
            await self._hand_over(inbox, inbound.command(body), body.get("trigger_id", ""))
            await ack()

        async def on_press(ack: AsyncAck, body: Json) -> None:
            press = inbound.press(body)
            receipt = await self._hand_over(inbox, press, body.get("trigger_id", ""))
            if receipt.dismiss and (url := press.at.handle):
                self._background_tasks.spawn(self.respond(url, {"delete_original": True}))
            await ack()

        async def on_error(error: Exception) -> None:
            log.error("Could not handle a Slack event (%s)", type(error).__name__)

        for name in ("SLACK_CLIENT_ID", "SLACK_BOT_TOKEN"):  # either would take Bolt another way
            os.environ.pop(name, None)
        app = AsyncApp(
            name="slack_bolt.app",  # names its logger, which bot.logs keeps quiet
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

    async def _hand_over(self, inbox: Inbox, event: Event, trigger: str = "") -> Receipt:
        """A screen opens, and is acknowledged, before any queue or write."""
        if not inbox.opens_a_screen(event):
            return await inbox.receive(event)
        if trigger and not event.at.view and (modal := await self.open_modal(trigger)):
            event = replace(event, at=Address(event.at.chat, event.at.person, view=modal))
        inbox.receive(event)
        return Receipt()

    async def profile(self, at: Address) -> Profile:
        """A command works anywhere, even where the bot can't answer."""
        profile = await self.people.profile(at.person) if at.person else Profile()
        if at.handle and not await self.channels.has_the_bot(channel(at.chat)):
            await self.ask_for_invitation(at, nearest(profile.locale))
            raise Gone("not in this conversation")
        return replace(profile, zone="") if self.config.timezone else profile

    async def name_of(self, chat: str, person: str) -> str:
        return "" if self.is_private(chat) else await self.people.name(person)

    async def title_of(self, chat: str) -> str:
        name = (await self.channels.details(channel(chat))).get("name")
        return f"#{name}" if name else ""

    def is_private(self, chat: str) -> bool:
        return inbound.is_direct(channel(chat))

    async def is_member(self, chat: str, person: str) -> bool | None:
        if self.is_private(chat):
            return (await self.channels.details(channel(chat))).get("user") == person
        chats = await self.chats_of(person)
        return None if chats is None else chat in chats

    async def chats_of(self, person: str) -> set[str] | None:
        channels = await self.channels.of(person)
        return None if channels is None else set(map(inbound.chat_id, channels))

    async def fetch(self, file: Attachment) -> bytes:
        return await reading.download(self.web, self.http, file.handle)

    async def read_back(self, chat: str, id: str) -> list[Said | Reacted]:
        thread = await reading.thread(self.web, channel(chat), id)
        return [
            event
            for event in inbound.opinions(channel(chat), thread, self.me)
            if isinstance(event, Said) or not (await self.people.profile(event.at.person)).is_bot
        ]


def _check_proxy(url: str) -> None:
    """The proxy's address may hold a password, so it is never repeated."""
    proxy = proxy_for(url)
    if proxy and not proxy.lower().startswith(("http://", "https://")):
        raise SetupError(
            "Slack works through an HTTP proxy, but not a SOCKS one. "
            "Change HTTPS_PROXY, or add slack.com to NO_PROXY."
        )
