"""Wires the parts together and runs them until told to stop."""

import asyncio
import logging
import signal
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Protocol

import numpy as np

from bot.adapters.overpass import Overpass
from bot.config import Config
from bot.core import router
from bot.errors import SetupError
from bot.runtime import interpreter
from bot.runtime.admissions import Admissions
from bot.runtime.hub import Hub
from bot.runtime.ports import Inbox, Platform
from bot.runtime.writer import Writer
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from bot.storage.invites import Invites
from bot.storage.store import Store

log = logging.getLogger(__name__)

GOODBYE = 2.5  # seconds to finish sending; hosts allow as few as 5 before they kill


class Adapter(Platform, Protocol):
    async def check(self) -> str:
        """Try the settings: a line about the platform, or SetupError."""

    async def listen(self, inbox: Inbox) -> None:
        """Pass events on, through any outage."""

    async def close(self) -> None: ...


def store(config: Config) -> Store:
    if not config.bucket:
        return Disk(config.data_dir)
    try:
        from bot.storage.bucket import Bucket
    except ModuleNotFoundError:
        raise SetupError("A DATA_DIR in S3 needs obstore: pip install obstore") from None
    return Bucket(config.bucket, config.s3_options)


def telegram(config: Config, store: Store) -> Adapter:
    from bot.adapters.telegram import Telegram

    return Telegram(config, Invites(store, config.telegram_token).code())


def connect(config: Config, store: Store) -> list[Adapter]:
    """An adapter for each platform that has a token. An SDK is slow to import, so only on need."""
    adapters = [telegram(config, store)] if config.telegram_token else []
    if config.slack_bot_token:
        from bot.adapters.slack import Slack

        adapters.append(Slack(config))
    return adapters


def now() -> datetime:
    return datetime.now(UTC)


def writer(config: Config, archive: Archive) -> Writer:
    admissions = Admissions(Invites(archive.store, config.telegram_token))
    rng, is_given = np.random.default_rng(), bool(config.timezone)
    return Writer(
        archive,
        config.zone(),
        now,
        rng,
        admissions,
        zone_is_given=is_given,
        map_server=config.map_server,
    )


def wire(config: Config, archive: Archive, platforms: Sequence[Platform]) -> Hub:
    map_server = Overpass(config.overpass_url) if config.overpass_url else None
    return Hub(writer(config, archive), platforms, map_server)


async def serve(hub: Hub, adapters: Sequence[Adapter], stop: asyncio.Event) -> None:
    """Run until `stop` is set, or an adapter ends or fails."""
    work = [hub.scheduler.run(), stop.wait(), *(adapter.listen(hub) for adapter in adapters)]
    tasks = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=0.5)
        await hub.close(GOODBYE)
        await asyncio.wait([asyncio.create_task(a.close()) for a in adapters], timeout=0.5)
    for task in done:
        task.result()


async def run(config: Config, *, terminal: bool) -> None:
    from bot.adapters.terminal import Terminal

    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    with Archive.owned(store(config)) as archive:
        adapters = (
            [Terminal(config.data_dir / "files", config.zone())]
            if terminal
            else connect(config, archive.store)
        )
        hub = wire(config, archive, adapters)
        router.warm_up()
        interpreter.tune()
        if not terminal:
            log.info("Data folder: %s", archive.store.where())
        if archive.index.damage:
            log.error("%s", archive.index.damage)
        loop.call_later(3, hub.outbox.sender.warm_up)
        await serve(hub, adapters, stop)
