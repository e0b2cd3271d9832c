"""Wires the parts together and runs them until told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from bot.chats import Chats
from bot.config import Config
from bot.courier import Courier
from bot.hub import Hub
from bot.platform import Platform
from bot.scheduler import Scheduler

log = logging.getLogger(__name__)

GOODBYE = 2.5  # seconds to finish sending; hosts allow as few as 5 before they kill


class Adapter(Platform, Protocol):
    async def check(self) -> str:
        """Try the settings: a line about the platform, or SetupError."""

    async def listen(self, hub: Hub) -> None:
        """Pass events to the hub, through any outage."""

    async def close(self) -> None: ...


def connect(config: Config, chats: Chats) -> list[Adapter]:
    """An adapter for each platform that has a token. An SDK is slow to import, so only on need."""
    adapters: list[Adapter] = []
    if config.telegram_token:
        from bot.adapters.telegram import Telegram

        adapters.append(Telegram(config, chats))
    if config.slack_bot_token:
        from bot.adapters.slack import Slack

        adapters.append(Slack(config))
    return adapters


def now() -> datetime:
    return datetime.now(UTC)


def wire(config: Config, chats: Chats, platforms: Sequence[Platform]) -> Hub:
    courier = Courier(chats, {platform.name: platform for platform in platforms})
    return Hub(courier, config.zone(), now, np.random.default_rng())


async def serve(hub: Hub, adapters: Sequence[Adapter], stop: asyncio.Event) -> None:
    """Run until `stop` is set, or an adapter ends or fails."""
    work = [Scheduler(hub).run(), stop.wait(), *(adapter.listen(hub) for adapter in adapters)]
    tasks = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=0.5)
        await hub.courier.close(GOODBYE)
        await asyncio.wait([asyncio.create_task(a.close()) for a in adapters], timeout=0.5)
    for task in done:
        task.result()


async def run(config: Config, *, terminal: bool) -> None:
    from bot.adapters.terminal import Terminal

    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    threadpool_limits(1)  # the matrices are small, and idle BLAS threads spin
    with Chats.owned(config.data_dir) as chats:
        adapters = [Terminal(config.data_dir / "files")] if terminal else connect(config, chats)
        hub = wire(config, chats, adapters)
        # The libraries' objects live for good, and a replay makes many that are never garbage.
        gc.freeze()
        gc.set_threshold(20_000)
        if not terminal:
            log.info("Data folder: %s", config.data_dir)
        loop.call_later(3, hub.courier.warm_up)
        await serve(hub, adapters, stop)
