"""What both stand-ins share: the port, the logs, waiting, faults and rate limits."""

import asyncio
import inspect
import math
import socket
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, pairwise
from time import perf_counter
from typing import NamedTuple

from aiohttp import web

MB = 1024 * 1024


class File(NamedTuple):
    name: str
    data: bytes

    def __repr__(self):
        return f"File({self.name!r}, {len(self.data)} bytes)"


class Call(NamedTuple):
    """`status` is the HTTP status, a Slack error such as "not_in_channel", or a fault's name."""

    method: str
    params: dict
    status: int | str
    at: float


class Ack(NamedTuple):
    delivered: float
    acknowledged: float


@dataclass
class Message:
    """A message as people see it. An edit replaces `raw`, so queued deliveries keep the old one."""

    id: str
    author: str
    text: str = ""
    buttons: dict[str, str] = field(default_factory=dict)
    rows: list[str | dict[str, str]] = field(default_factory=list, repr=False)  # or their labels
    file: File | None = None
    only_for: str | None = None
    thread: str | None = None
    edits: int = 0
    at: float = field(default_factory=perf_counter, repr=False)
    edited_at: float | None = field(default=None, repr=False)
    raw: dict = field(default_factory=dict, repr=False)
    reactions: list[tuple[str, str]] = field(default_factory=list, repr=False)

    def under(self, label):
        """The row of buttons below the words that start like this."""
        return next(row for words, row in pairwise(self.rows) if str(words).startswith(label))

    def mark_edited(self):
        self.edits += 1
        self.edited_at = perf_counter()

    def react(self, person, emoji, added):
        """Adds or removes a reaction, and says whether that changed anything."""
        if ((person, emoji) in self.reactions) == added:
            return False
        (self.reactions.append if added else self.reactions.remove)((person, emoji))
        return True


class Refusal(Exception):
    """An error answer that a correct client can meet, such as a chat that it was removed from."""

    def __init__(self, error, status=None, **details):
        super().__init__(error)
        self.error, self.status, self.details = error, status, details


class Violation(Refusal):
    """An error answer that the client earned by breaking a limit, a scope or a format."""


class Window:
    """At most `size` requests in any `seconds`."""

    def __init__(self, size, seconds):
        self.seconds = seconds
        self.times = deque(maxlen=size)

    def wait(self, now):
        return self.times[0] + self.seconds - now if len(self.times) == self.times.maxlen else 0

    def take(self, now):
        self.times.append(now)


class Bucket:
    """One request a second, after a burst of five."""

    BURST = 5

    def __init__(self):
        self.full_at = -math.inf

    def wait(self, now):
        return self.full_at - now - (self.BURST - 1)

    def take(self, now):
        self.full_at = max(self.full_at, now) + 1


class StandIn:
    """A loopback server. A platform supplies `_routes`, `_refuse`, `_injected` and `_waiting`."""

    bot_id: str
    TOO_MANY: str

    def __init__(self, limits):
        self.limits = limits
        self.calls: list[Call] = []
        self.acked: dict[str, Ack] = {}
        self.violations: list[str] = []
        self.pings: list[str] = []
        self.toasts: list[str] = []
        self._chats = {}
        self._people = {}
        self._ids = count(1001)
        self._faults = defaultdict(deque)
        self._change = asyncio.Event()
        self._runner = None

    async def __aenter__(self):
        self._reserve(0)
        await self.come_up()
        return self

    async def __aexit__(self, *_):
        await self.go_down()
        self._listener.close()

    async def come_up(self):
        app = web.Application(client_max_size=64 * MB)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener, backlog=1024).start()

    async def go_down(self):
        """Cuts every connection and refuses new ones until `come_up`."""
        runner, self._runner = self._runner, None
        if runner is None:
            return
        for connection in runner.server.connections:
            if connection.transport:
                connection.transport.abort()
        await runner.cleanup()
        self._reserve(self.port)

    def fail(self, method, how, times=1, retry_after=1):
        """Spoils the next calls of a method.

        `how` is 429, a 5xx status, one of the platform's error strings, bytes to answer with,
        "drop" (closed before anything is done), "lost" (done, then closed)
        or "hang" (done, never answered).
        """
        self._faults[method].extend([(how, retry_after)] * times)

    def messages(self, chat):
        """The bot's messages that can be seen now, oldest first."""
        return [m for m in self._chats[chat].messages.values() if m.author == self.bot_id]

    async def until(self, predicate, timeout=10):  # noqa: ASYNC109
        """Returns the predicate's value as soon as it is true."""
        deadline = perf_counter() + timeout
        while not (value := predicate()):
            left = deadline - perf_counter()
            if left <= 0:
                raise AssertionError(f"Still false after {timeout} s.\n{self.dump()}")
            # The slow tick serves predicates about things outside this server, such as files.
            with suppress(TimeoutError):
                async with asyncio.timeout(min(left, 0.1)):
                    await self._change.wait()
        return value

    async def settled(self, timeout=10):  # noqa: ASYNC109
        """Waits until the bot has confirmed or acknowledged everything queued for it."""
        await self.until(lambda: not self._waiting(), timeout)

    def dump(self):
        chats = [chat for chat in self._chats if self.messages(chat)][-5:]
        sections = {
            "Last messages": [f"{chat}: {m}" for chat in chats for m in self.messages(chat)[-5:]],
            "Last calls": [f"{c.method} {c.status} {c.params}" for c in self.calls[-10:]],
            "Unacknowledged": self._waiting()[:5],
            "Violations": self.violations[-10:],
        }
        return "\n".join(
            f"{title}:" + "".join(f"\n  {str(line)[:400]}" for line in lines or ["none"])
            for title, lines in sections.items()
        )

    def _reserve(self, port):
        # Bound but not listening: connections are refused, and no parallel test takes the port.
        self._listener = socket.socket()
        self._listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._listener.bind(("127.0.0.1", port))
        self.port = self._listener.getsockname()[1]
        self.root = f"http://127.0.0.1:{self.port}"

    def _changed(self):
        self._change.set()
        self._change = asyncio.Event()

    def _throttle(self, *limits):
        if not self.limits:
            return
        now = perf_counter()
        if (wait := max(limit.wait(now) for limit in limits)) > 0:
            raise Violation(self.TOO_MANY, 429, retry_after=math.ceil(wait))
        for limit in limits:
            limit.take(now)

    async def _serve(self, request, method, params, perform):
        """Answers with `perform()`, unless a fault is due, and logs the call."""
        how, retry_after = self._faults[method].popleft() if self._faults[method] else (None, 0)
        status, response = 200, web.Response()
        try:
            if how in (None, "lost", "hang"):
                response = perform()
                if inspect.isawaitable(response):
                    response = await response
            elif how == 429:
                raise Refusal(self.TOO_MANY, 429, retry_after=retry_after)
            elif isinstance(how, bytes):
                response = web.Response(body=how, content_type="application/json")
            elif isinstance(how, int):
                status, response = how, web.Response(status=how, text="<html>Unavailable</html>")
            elif how != "drop":
                raise self._injected(how)
        except Refusal as refusal:
            status, response = self._refuse(refusal)
            if isinstance(refusal, Violation):
                self.violations.append(f"{method}: {refusal.error} {refusal.details or ''}".strip())
        unanswered = how in ("drop", "lost", "hang")
        self.calls.append(Call(method, params, how if unanswered else status, perf_counter()))
        self._changed()
        if how == "hang":
            await asyncio.Future()
        if unanswered and request.transport:
            request.transport.abort()
        return response


async def read_params(request):
    """Merges the query with a JSON, form or multipart body."""
    params = dict(request.query)
    if request.content_type == "application/json":
        return params | (await request.json() or {} if request.body_exists else {})
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file as upload:
                value = File(value.filename, upload.read())
        params[name] = value
    return params
