"""The connection to Telegram: polling, and confirming an update only once it is stored."""

import asyncio
import logging
import time
import warnings
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import telegram
from telegram import error as errors
from telegram.request import HTTPXRequest

from bot.adapters.telegram.door import Door
from bot.adapters.telegram.ids import chat_id
from bot.adapters.telegram.inbound import UPDATES, translate
from bot.adapters.telegram.outbound import Outbound, seconds
from bot.chats import Chats
from bot.config import Config
from bot.core import limits
from bot.core.conversation import MENU, wants_import
from bot.core.events import Event, Said, Uploaded
from bot.core.messages import NO_DOWNLOAD, Message
from bot.core.turn import Turn
from bot.core.wording import shorten
from bot.errors import SetupError
from bot.hub import Hub

log = logging.getLogger(__name__)

POLL = 25  # seconds
NEWCOMER = 1.5  # seconds; an instance that is cut off this soon is the second one
BAD_TOKEN = "Telegram rejects TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."
CONFLICT = "Another instance is using this TELEGRAM_BOT_TOKEN. Stop one of the two."


class Telegram(Outbound):
    def __init__(self, config: Config, chats: Chats) -> None:
        self._requests = HTTPXRequest(read_timeout=10, write_timeout=10, pool_timeout=5)
        super().__init__(
            telegram.Bot(
                config.telegram_token,
                base_url=f"{config.telegram_url}/bot",
                base_file_url=f"{config.telegram_url}/file/bot",
                request=self._requests,
                get_updates_request=self._requests,
            )
        )
        self.door = Door(config, chats)
        # Raw updates are parsed one by one, so that a malformed one can't spoil its batch.
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
        warnings.filterwarnings("ignore", ".*attribute `retry_after`")

    def serves(self, chat: str) -> bool:
        return self.door.serves(chat)

    async def check(self) -> str:
        try:
            await self.bot.initialize()
        except errors.InvalidToken:
            raise SetupError(BAD_TOKEN) from None
        except errors.TelegramError as error:
            raise SetupError(f"Telegram can't be reached ({type(error).__name__}).") from None
        return self.door.invitation(self.bot.username)

    async def close(self) -> None:
        await self._requests.shutdown()

    async def listen(self, hub: Hub) -> None:
        """Poll by hand: PTB's Updater confirms updates before their handlers have run."""
        offset, started, backoff = None, 0.0, 0.25
        while True:
            try:
                if not started:
                    await self._introduce(hub)
                    started = time.monotonic()
                query = {"offset": offset, "timeout": POLL, "allowed_updates": UPDATES}
                updates = await self.bot.do_api_request("getUpdates", query, read_timeout=POLL + 10)
            except errors.TelegramError as error:
                if isinstance(error, errors.InvalidToken) and not started:
                    raise SetupError(BAD_TOKEN) from None
                if isinstance(error, errors.Conflict) and time.monotonic() - started < NEWCOMER:
                    raise SetupError(CONFLICT) from None
                log.warning("%s", _trouble(error))
                await asyncio.sleep(
                    seconds(error) if isinstance(error, errors.RetryAfter) else backoff
                )
                backoff = min(2 * backoff, 10)
                continue
            backoff = 0.25
            for raw in updates:
                try:
                    offset = raw["update_id"] + 1
                    await self._take(hub, raw)
                except Exception as error:
                    log.error("Skipped a Telegram update (%s)", type(error).__name__)
            if updates:
                await asyncio.sleep(0.002)  # the answers go out ahead of the next poll

    async def _introduce(self, hub: Hub) -> None:
        await self.bot.initialize()
        await self.bot.delete_webhook()
        hub.courier.spawn(_attempt(self.bot.set_my_commands(list(MENU.items()))))
        print(self.door.invitation(self.bot.username), flush=True)

    async def _take(self, hub: Hub, raw: dict[str, Any]) -> None:
        update = telegram.Update.de_json(raw, self.bot)
        message = update.message
        if message and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            old = message.migrate_from_chat_id or message.chat_id
            hub.chats.move(chat_id(old), chat_id(message.migrate_to_chat_id or message.chat_id))
            return
        event = translate(update, self.bot.bot)
        event = event and self.door.admit(hub, event)
        if message and isinstance(event, Said):
            event = await self._with_file(hub, message, event)
        turn = await hub.receive(event) if event else None
        if update.callback_query:
            hub.courier.spawn(_attempt(_acknowledge(update.callback_query, turn)))

    async def _with_file(self, hub: Hub, message: telegram.Message, said: Said) -> Event | None:
        """The upload that a message stands for: its own file, or the one that it replies to."""
        parent = message.reply_to_message
        document = message.document or (parent and said.text and parent.document)
        if not document or not wants_import(said, attached=bool(message.document)):
            return said
        size, data = document.file_size or 0, b""
        if size <= limits.FILE:
            try:
                data = bytes(await (await document.get_file()).download_as_bytearray())
            except errors.TelegramError:
                hub.courier.answer(said.at, Message(NO_DOWNLOAD, aside=True))
                return None
        return Uploaded(at=said.at, key=said.key, private=said.private, data=data, size=size)


async def _acknowledge(query: telegram.CallbackQuery, turn: Turn | None) -> None:
    """Stop the button's spinner. A refusal comes as an alert, which is hard to miss."""
    toast = shorten(turn.toast, 190) if turn else ""
    await query.answer(toast or None, show_alert=bool(toast and turn and not turn.records) or None)
    if turn and turn.dismiss:
        await query.delete_message()


def _trouble(error: errors.TelegramError) -> str:
    if isinstance(error, errors.InvalidToken):
        return BAD_TOKEN
    if isinstance(error, errors.Conflict):
        return CONFLICT
    return f"Telegram can't be reached ({shorten(error.message, 100)}); trying again."


async def _attempt(call: Awaitable[object]) -> None:
    """For courtesies, which nothing depends on."""
    with suppress(errors.TelegramError):
        await call
