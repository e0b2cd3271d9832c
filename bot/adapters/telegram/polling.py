"""The connection to Telegram: polling, and confirming an update only once it is safe."""

import asyncio
import logging
import time
import warnings
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import telegram
from telegram import error as errors
from tenacity import AsyncRetrying

from bot.adapters.telegram.door import Door, recognise
from bot.adapters.telegram.ids import chat_id, chat_number
from bot.adapters.telegram.inbound import UPDATES, is_present, translate
from bot.adapters.telegram.names import Names, look_up
from bot.adapters.telegram.outbound import Outbound, seconds
from bot.adapters.telegram.private import Remote
from bot.adapters.telegram.requests import Requests
from bot.adapters.telegram.unconfirmed import Unconfirmed
from bot.config import Config
from bot.core.chat.welcome import menu
from bot.core.saying.language import LANGUAGES, SOURCE, speaking
from bot.core.saying.wording import shorten
from bot.errors import SetupError
from bot.runtime.ports import Inbox, Platform, Receipt, Received, Unsent
from bot.runtime.retry import retrying
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

T = TypeVar("T")

POLL = 25  # seconds
HEAD_START = 0.003  # seconds by which the answers go out ahead of the next poll
SPINNER = 5  # seconds that a pressed button may spin
BAD_TOKEN = "Telegram rejects TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."
CONFLICT = "Another instance is using this TELEGRAM_BOT_TOKEN. Stop one of the two."


class Telegram(Outbound, Platform):
    def __init__(self, config: Config, code: str) -> None:
        self._requests = Requests(config.telegram_url)
        super().__init__(
            telegram.Bot(
                config.telegram_token,
                base_url=f"{config.telegram_url}/bot",
                base_file_url=f"{config.telegram_url}/file/bot",
                request=self._requests,
                get_updates_request=self._requests,
            )
        )
        self.door = Door(config.allowed_chats, code)
        self._names = Names(self.bot)
        self._gives_way = not config.overlaps
        self._started = 0.0
        self._conflicts: list[float] = []  # seconds from the start
        self._background_tasks = Tasks()
        # Raw updates are parsed one by one, so that a malformed one can't spoil its batch.
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
        warnings.filterwarnings("ignore", ".*attribute `retry_after`")

    def lists(self, chat: str) -> bool:
        return self.door.lists(chat)

    async def check(self) -> str:
        try:
            await self.bot.initialize()
        except errors.InvalidToken:
            raise SetupError(BAD_TOKEN) from None
        except errors.TelegramError as error:
            cause = "its answer is not the Bot API's" if "Bot API" in error.message else ""
            raise SetupError(
                f"Telegram can't be reached ({cause or type(error).__name__})."
            ) from None
        return self.door.invitation(self.bot.username)

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._background_tasks.idle(), 0.2)
        await self._background_tasks.cancel()
        await self._requests.shutdown()

    async def name_of(self, chat: str, person: str) -> str:
        is_group = chat_number(chat) < 0 and person.lstrip("-").isdecimal()
        return await self._names.of(chat_number(chat), int(person)) if is_group else ""

    async def title_of(self, chat: str) -> str:
        return "" if self.is_private(chat) else await self._names.title(chat_number(chat))

    def is_private(self, chat: str) -> bool:
        return chat_number(chat) > 0

    async def is_member(self, chat: str, person: str) -> bool | None:
        """Telegram promises an answer only where the bot is an admin."""
        if self.is_private(chat):
            return str(chat_number(chat)) == person
        member = await look_up(self.bot.get_chat_member(chat_number(chat), int(person)))
        return is_present(member) if member else None

    async def listen(self, inbox: Inbox) -> None:
        """Poll by hand: PTB's Updater confirms updates before their handlers have run."""
        again = retrying(Unsent, report=lambda error: log.warning("%s", error))
        await again(self._call, self._introduce)
        self._started = time.monotonic()
        await inbox.resume_parked()
        taking_over = self._background_tasks.spawn(inbox.take_over_parked())
        try:
            await self._poll(inbox, again)
        finally:
            taking_over.cancel()

    async def _poll(self, inbox: Inbox, again: AsyncRetrying) -> None:
        unconfirmed = Unconfirmed()

        async def get_updates() -> Any:
            offset = await unconfirmed.offset()
            await asyncio.sleep(HEAD_START)
            query = {"offset": offset, "timeout": POLL, "allowed_updates": UPDATES}
            return await self.bot.do_api_request("getUpdates", query, read_timeout=POLL + 10)

        while True:
            updates: list[dict[str, Any]] = await again(self._call, get_updates)
            if new := [raw for raw in updates if unconfirmed.is_new(raw["update_id"])]:
                batch = [received for raw in new if (received := self._take(inbox, raw))]
                unconfirmed.add([raw["update_id"] for raw in new], inbox.secure(batch))

    async def _call(self, request: Callable[[], Awaitable[T]]) -> T:
        """Raises `Unsent` for whatever may pass."""
        try:
            return await request()
        except errors.InvalidToken:
            raise Unsent(BAD_TOKEN) if self._started else SetupError(BAD_TOKEN) from None
        except errors.Conflict:
            self._conflicts = [*self._conflicts[:2], time.monotonic() - self._started]
            gives_way = self._gives_way and is_newcomer(self._conflicts)
            raise SetupError(CONFLICT) if gives_way else Unsent(CONFLICT) from None
        except errors.TelegramError as error:
            wait = seconds(error) if isinstance(error, errors.RetryAfter) else 0
            cause = shorten(error.message, 100)
            raise Unsent(f"Telegram can't be reached ({cause}); trying again.", wait) from None

    async def _introduce(self) -> None:
        await self.bot.initialize()
        await self.bot.delete_webhook()
        for code in LANGUAGES:
            with speaking(code):
                commands = list(menu().items())
            language = None if code == SOURCE else code
            call = self.bot.set_my_commands(commands, language_code=language)
            self._background_tasks.spawn(_attempt(call))
        print(self.door.invitation(self.bot.username), flush=True)

    def _take(self, inbox: Inbox, raw: dict[str, Any]) -> Received | None:
        try:
            update = telegram.Update.de_json(raw, self.bot)
            event = translate(update, self.bot.bot)
        except Exception as error:
            log.error("Skipped a Telegram update (%s)", type(error).__name__)
            return None
        self._names.note(update)
        event = event and recognise(event)
        receipt = inbox.receive(event) if event else None
        if query := update.callback_query:
            # One at a time for each person, so that a flood of presses is no flood of requests.
            lane = f"{query.chat_instance} {query.from_user.id}"
            self._background_tasks.in_turn(lane, lambda: _attempt(_acknowledge(query, receipt)))
        return Received(event, receipt) if event and receipt else None


def is_newcomer(conflicts: list[float]) -> bool:
    """Whether this is the second instance, from how soon after its start its polls were cut off.

    The first instance polls again at once, and Telegram delays a repeated 409 by 3 seconds.
    """
    first = conflicts[0]
    return first < 1.2 or 3 <= first < 4.5 or (first < 10 and len(conflicts) >= 3)


async def _acknowledge(query: telegram.CallbackQuery, stored: Awaitable[Receipt] | None) -> None:
    """Stop the button's spinner. A refusal comes as an alert, which is hard to miss."""
    receipt = Receipt()
    if stored:
        with suppress(TimeoutError):
            receipt = await asyncio.wait_for(asyncio.shield(stored), SPINNER)
    if receipt.link and query.message:
        screen = Remote(chat_id(query.message.chat.id), receipt.link)
        await query.answer(url=screen.link(query.get_bot().username))
    else:
        await query.answer(shorten(receipt.toast, 190) or None, show_alert=receipt.alert or None)
    if receipt.dismiss:
        await query.delete_message()


async def _attempt(call: Awaitable[object]) -> None:
    """For calls that nothing depends on."""
    with suppress(errors.TelegramError):
        await call
