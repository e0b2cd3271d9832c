"""The real bot, inside the test's event loop or as a process, talking to stand-in servers."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot import app, config
from bot.adapters.slack.connection import MANIFEST
from bot.core.conversation.events import Address, Tick
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer
from tests.team import ratings, stored

ROOT = Path(__file__).parents[1]
SCOPES = MANIFEST["oauth_config"]["scopes"]["bot"]
EVENTS = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
AT_A_TIME = """
import sys, time_machine
from datetime import datetime
from bot import app, cli
time_machine.travel(datetime.fromisoformat(sys.argv.pop(1))).start()
cli.main()
"""


def stand_in(platform, **options):
    if platform == "telegram":
        return TelegramServer(**options)
    return SlackServer(**{"scopes": SCOPES, "events": EVENTS, **options})


def platform_of(server):
    return "telegram" if isinstance(server, TelegramServer) else "slack"


def settings(folder, *servers, **more):
    """Every address is always on loopback, so that no client can fall back to its default."""
    found = {
        "DATA_DIR": str(folder),
        "TIMEZONE": "UTC",
        "ALLOWED_CHATS": "*",
        "TELEGRAM_API_URL": "http://127.0.0.1:1",
        "SLACK_API_URL": "http://127.0.0.1:1/api/",
        "OVERPASS_URL": "http://127.0.0.1:1",
        "AWS_ENDPOINT_URL_S3": more.get("AWS_ENDPOINT_URL", "http://127.0.0.1:1"),
    }
    for server in servers:
        if isinstance(server, TelegramServer):
            found |= {"TELEGRAM_BOT_TOKEN": server.token, "TELEGRAM_API_URL": server.url}
        else:
            found |= {"SLACK_BOT_TOKEN": server.bot_token, "SLACK_APP_TOKEN": server.app_token}
            found["SLACK_API_URL"] = server.url
    return found | more


@asynccontextmanager
async def serving(folder, *servers, **more):
    loaded = config.load(settings(folder, *servers, **more), folder / "no .env")
    with Archive.owned(app.store(loaded)) as archive:
        adapters, stop = app.connect(loaded, archive.store), asyncio.Event()
        for adapter in adapters:
            adapter.edit_gap = 0.05
        hub = app.wire(loaded, archive, adapters)
        task = asyncio.create_task(app.serve(hub, adapters, stop))
        try:
            for server in servers:
                await server.connected()
            yield hub
        finally:
            stop.set()
            await task


class Process:
    """`noonshot ARGUMENTS`, with its clock starting from `at` if that is given."""

    def __init__(self, environment, *arguments, at=None, cwd=None):
        clock = ["-c", AT_A_TIME, at] if at else ["-m", "bot"]
        self.command = [sys.executable, *clock, *map(str, arguments)]
        self.environment = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
        folder = Path(environment.get("XDG_DATA_HOME", environment["DATA_DIR"]))
        self.cwd = cwd or folder.parent  # away from any real .env
        self.output = ""

    async def __aenter__(self):
        self.process = await asyncio.create_subprocess_exec(
            *self.command,
            env=self.environment,
            cwd=self.cwd,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def _read(self):
        async for line in self.process.stdout:
            self.output += line.decode()

    async def stop(self, number=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self.process.send_signal(number)
        return await self.wait()

    async def wait(self):
        await asyncio.wait_for(self._reading, 60)
        return await self.process.wait()

    def megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6


async def noonshot(environment, *arguments, typed="", cwd=None):
    """Run a command to its end: its exit code and all that it printed."""
    async with Process(environment, *arguments, cwd=cwd) as run:
        run.process.stdin.write(typed.encode())
        run.process.stdin.close()
        return await run.wait(), run.output


class Room:
    """One chat on a stand-in, and a few people in it."""

    def __init__(self, server, folder, **options):
        self.server, self.folder = server, folder
        self.people = [server.new_person() for _ in range(3)]
        self.me = self.people[0]
        if options.get("private"):
            options["person"] = self.me
        self.chat = server.new_chat(**options)
        for person in self.people:
            server.seat(self.chat, person)

    @property
    def id(self):
        return f"{platform_of(self.server)}:{self.chat}"

    @property
    def messages(self):
        return self.server.messages(self.chat)

    async def answer(self, action, nth=1):
        """Do something, and wait for the bot's nth new message."""
        before = {message.id for message in self.messages}
        action()
        return await self.server.until(
            lambda: next(iter([m for m in self.messages if m.id not in before][nth - 1 :]), None),
            30,
        )

    async def ask(self, text, nth=1, **options):
        return await self.answer(lambda: self.say(text, **options), nth)

    def say(self, text, person=None, **options):
        return self.server.say(self.chat, person or self.me, text, **options)

    def press(self, message, label, person=None):
        return self.server.press(self.chat, person or self.me, message.id, label)

    async def more(self, card):
        """The card unfolded, or else the message that has its further buttons."""
        self.press(card, "More")
        return await self.server.until(
            lambda: next((m for m in self.messages if "Ate elsewhere" in m.buttons), None)
        )

    def react(self, message, emoji, person=None, added=True):
        self.server.react(self.chat, person or self.me, message.id, emoji, added)

    async def card(self):
        await self.ask("/lunch add Soba, Curry, Tacos")
        return await self.ask("/lunch")

    def state(self):
        return stored(self.folder, self.id)

    def make_it_noon(self, hub):
        noon = self.state().next_post(hub.writer.clock())
        hub.writer.clock = lambda: noon
        hub.receive(Tick(at=Address(self.id)))

    def stored(self):
        """Each person's rating, as it is on disk."""
        return {rater: value for _, rater, value in ratings(self.folder, self.id)}

    def parked(self):
        store = Disk(self.folder) if isinstance(self.folder, Path) else self.folder
        return store.list("parked")

    async def has(self, expected):
        """Whatever has been acknowledged is either parked or stored."""
        await self.server.settled(20)
        await self.server.until(lambda: not self.parked(), 20)
        assert self.stored() == expected
