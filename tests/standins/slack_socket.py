"""Socket Mode: envelopes, acknowledgements and retries."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

from aiohttp import WSMsgType, web

from tests.standins.base import Ack


@dataclass(eq=False)
class Link:
    transport: asyncio.Transport
    outbox: asyncio.Queue = field(default_factory=asyncio.Queue)
    silent: bool = False


@dataclass
class Envelope:
    id: str
    kind: str
    payload: dict
    on_answer: Callable[[dict], None] | None = None
    attempts: int = 0
    link: Link | None = None
    delivered: float = 0
    deadline: asyncio.TimerHandle | None = None


class SocketMode:
    def __init__(self, acked, violations, changed):
        self.links: list[Link] = []
        self.pending: dict[str, Envelope] = {}
        self.connections = 0
        self.dead_connections = 0  # `hello` goes on counting them for hours
        self.pong_delay = 0  # seconds
        self.pongs = 0
        self.ack_seconds = 3
        self._acked, self._violations, self._changed = acked, violations, changed
        self._ids = count(1)
        self._unawaited = []

    def send(self, kind, payload, on_answer=None, attempts=0):
        envelope = Envelope(f"envelope{next(self._ids)}", kind, payload, on_answer, attempts)
        self.pending[envelope.id] = envelope
        if self.links:
            self._transmit(envelope)
        else:
            envelope.attempts += 1
        return envelope

    def send_frame(self, frame):
        """Sends text as it is, and awaits no acknowledgement."""
        if self.links:
            self.links[-1].outbox.put_nowait(frame)
        else:
            self._unawaited.append(frame)

    def drop(self):
        for link in self._retire_all():
            link.transport.abort()

    def silence(self):
        for link in self._retire_all():
            link.silent = True

    def forget(self):
        self.drop()
        self.pending.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse(autoping=False, compress=False)
        await socket.prepare(request)
        link = Link(request.transport)
        self.links.append(link)
        self.connections += 1
        counted = len(self.links) + self.dead_connections
        link.outbox.put_nowait(json.dumps({"type": "hello", "num_connections": counted}))
        while self._unawaited:
            link.outbox.put_nowait(self._unawaited.pop(0))
        self._retry()
        tasks = [asyncio.create_task(self._write(socket, link))]
        try:
            async for frame in socket:
                if frame.type is WSMsgType.PING and not link.silent:
                    tasks.append(asyncio.create_task(self._pong(socket, frame.data)))
                elif frame.type is WSMsgType.TEXT and not link.silent:
                    self._acknowledge(json.loads(frame.data))
        except ConnectionError:
            pass
        finally:
            for task in tasks:
                task.cancel()
            self._retire(link)
            self._retry()
        return socket

    async def _pong(self, socket, data):
        await asyncio.sleep(self.pong_delay)
        with suppress(ConnectionError):
            await socket.pong(data)
            self.pongs += 1
            self._changed()

    async def _write(self, socket, link):
        while (frame := await link.outbox.get()) is not None and not link.silent:
            try:
                await socket.send_str(frame)
            except ConnectionError:
                return

    def _transmit(self, envelope):
        self.links.append(self.links.pop(0))
        frame = {
            "envelope_id": f"{envelope.id}-{envelope.attempts}",
            "type": envelope.kind,
            "payload": envelope.payload,
            "accepts_response_payload": envelope.kind == "slash_commands",
        }
        if envelope.kind == "events_api":
            frame["retry_attempt"] = envelope.attempts
            frame["retry_reason"] = "timeout" if envelope.attempts else ""
        envelope.attempts += 1
        envelope.link, envelope.delivered = self.links[-1], perf_counter()
        loop = asyncio.get_running_loop()
        envelope.deadline = loop.call_later(self.ack_seconds, self._expire, envelope)
        envelope.link.outbox.put_nowait(json.dumps(frame))

    def _acknowledge(self, answer):
        envelope = self.pending.pop(str(answer.get("envelope_id")).partition("-")[0], None)
        if envelope is None:
            return
        if envelope.deadline:
            envelope.deadline.cancel()
        self._acked[envelope.id] = Ack(envelope.delivered, perf_counter())
        if envelope.on_answer and answer.get("payload"):
            envelope.on_answer(answer["payload"])
        self._changed()

    def _expire(self, envelope):
        name = envelope.payload.get("event", {}).get("type", envelope.kind)
        self._violations.append(f"{name}: no acknowledgement within {self.ack_seconds} s")
        envelope.link = None
        self._changed()

    def _retire(self, link):
        """Events in flight wait for the next connection; commands and presses are lost."""
        if link in self.links:
            self.links.remove(link)
        for envelope in [e for e in self.pending.values() if e.link is link]:
            envelope.deadline.cancel()
            envelope.link = None
            if envelope.kind != "events_api":
                del self.pending[envelope.id]

    def _retire_all(self):
        links = list(self.links)
        self.dead_connections += len(links)
        for link in links:
            self._retire(link)
        self._changed()
        return links

    def _retry(self):
        for envelope in list(self.pending.values()):
            if envelope.link or not self.links:
                continue
            if envelope.kind == "events_api" or not envelope.delivered:
                self._transmit(envelope)
            else:
                del self.pending[envelope.id]
        self._changed()
