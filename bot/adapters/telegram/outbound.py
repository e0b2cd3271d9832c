"""Messages out to Telegram: markup, limits, and what its errors mean."""

import html
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

import telegram
from telegram import error as errors

from bot.adapters.telegram.ids import chat_id, chat_number, message_id, message_numbers, rank
from bot.adapters.telegram.private import LABEL, Remote
from bot.adapters.telegram.requests import Unanswered
from bot.core.conversation.events import NEW_VIEW, Address, Attachment
from bot.core.saying.messages import Button, Message, Section
from bot.core.saying.wording import host, shorten
from bot.runtime.ports import Gone, Moved, SendError, Sent, Unsent, Unsure

# Telegram turns these into mentions and links whatever the escaping, except inside <code>.
_LINKED = re.compile(r"[@#$]\w|(?<![A-Za-z0-9])/\w|\w\.[^\W\d]{2}|://|(?:[0-9]+\.){3}[0-9]")
_PIECES = re.compile(r"((?:^|(?<=: )|(?<=：))/(?:lunch|highball|stats) .*|\S+)", re.MULTILINE)
_NO_PREVIEW = telegram.LinkPreviewOptions(is_disabled=True)


def to_html(message: Message) -> str:
    def literal(text: str) -> str:
        pieces = (html.escape(piece, quote=False) for piece in _PIECES.split(text))
        return "".join(f"<code>{p}</code>" if _LINKED.search(p) else p for p in pieces)

    text = message.text.encode("utf-16-le")[: 2 * 3_600].decode("utf-16-le", "ignore")
    parts = [
        f"<b>{literal(shorten(message.title, 200))}</b>" if message.title else "",
        literal(text if text == message.text else f"{text}…"),
        f'<a href="{html.escape(message.link)}">{html.escape(host(message.link))}</a>'
        if message.link
        else "",
    ]
    return "\n".join(filter(None, parts))


def keyboard(message: Message, team: str = "") -> telegram.InlineKeyboardMarkup | None:
    """With a team, its buttons act on that chat from a private one."""

    def key(button: Button) -> telegram.InlineKeyboardButton:
        data = str(Remote(team, button.data)) if team else button.data
        return telegram.InlineKeyboardButton(shorten(button.label), callback_data=data)

    rows = []
    for section in (*message.sections, Section("", message.buttons)):
        if section.label:
            rows.append([telegram.InlineKeyboardButton(f"▾ {section.label}", callback_data=LABEL)])
        rows += [list(map(key, row)) for row in section.buttons]
    return telegram.InlineKeyboardMarkup(rows) if rows else None


def seconds(error: errors.RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _meaning(error: errors.TelegramError) -> SendError:
    match error:
        case errors.RetryAfter():
            return Unsent("rate limit", seconds(error))
        case errors.ChatMigrated():
            return Moved(chat_id(error.new_chat_id))
        case errors.Forbidden():
            return Gone(error.message)
        case errors.BadRequest():
            return (Gone if "chat not found" in error.message.lower() else SendError)(error.message)
        case Unanswered():
            return Unsure(error.message)
    return Unsent(shorten(error.message, 100))


@contextmanager
def meaning() -> Iterator[None]:
    """Turn the SDK's errors into those that the outbox acts on."""
    try:
        yield
    except errors.TelegramError as error:
        raise _meaning(error) from None


def _recipient(to: Address) -> int:
    """A private chat has its person's number. An anonymous admin goes by the group's."""
    if not to.view:
        return chat_number(to.chat)
    if not to.person.isdecimal():
        raise SendError("they have no private chat")
    return int(to.person)


class Outbound:
    name = "telegram"
    edit_gap = 3.5  # a group takes 20 messages a minute, and answers need some of them
    shared = True
    patient = True
    messages_a_second: int | None = 30

    def __init__(self, bot: telegram.Bot) -> None:
        self.bot = bot
        self._sent_ids = deque[str](maxlen=10_000)  # of the latest messages

    def messages_a_minute(self, chat: str) -> int | None:
        return 20 if chat_number(chat) < 0 else None

    async def send(self, to: Address, message: Message) -> Sent:
        if to.is_in_place and not message.file:
            return await self._replace(to, message)
        try:
            with meaning():
                sent = await self._send(to, message)
        except SendError as error:
            if to.topic and re.search("thread not found|topic_(closed|deleted)", str(error), re.I):
                return await self.send(replace(to, topic=""), message)
            raise
        self._sent_ids.append(id := message_id(sent.chat_id, sent.message_id))
        return Sent(id, rank(sent))

    async def _replace(self, to: Address, message: Message) -> Sent:
        try:
            await self._edit(to.view, message, team=to.chat)
        except SendError as error:
            if "to edit not found" not in str(error):
                raise
            return await self.send(replace(to, view=NEW_VIEW), message)
        return Sent(to.view)

    async def _send(self, to: Address, message: Message) -> telegram.Message:
        chat, text, file = _recipient(to), to_html(message), message.file
        options: dict[str, Any] = {
            "parse_mode": "HTML",
            "message_thread_id": int(to.topic) if to.topic and not to.view else None,
        }
        if message.aside and to.handle and not to.view:
            options["reply_parameters"] = telegram.ReplyParameters(
                int(to.handle), allow_sending_without_reply=True
            )
        if file is None:
            return await self.bot.send_message(
                chat,
                text,
                reply_markup=keyboard(message, to.chat if to.view else ""),
                link_preview_options=_NO_PREVIEW,
                **options,
            )
        upload = self.bot.send_photo if message.picture else self.bot.send_document
        return await upload(chat, file.data, caption=text or None, filename=file.name, **options)

    async def edit(self, chat: str, id: str, message: Message) -> None:
        with suppress(Moved, Gone):  # the card may be in the group as it was before an upgrade
            await self._edit(id, message)

    async def _edit(self, id: str, message: Message, team: str = "") -> None:
        try:
            with meaning():
                await self.bot.edit_message_text(
                    to_html(message),
                    *message_numbers(id),
                    parse_mode="HTML",
                    reply_markup=keyboard(message, team),
                    link_preview_options=_NO_PREVIEW,
                )
        except SendError as error:
            if "not modified" not in str(error):
                raise

    async def delete(self, chat: str, id: str) -> None:
        with meaning():
            await self.bot.delete_message(*message_numbers(id))

    async def fetch(self, file: Attachment) -> bytes:
        with meaning():
            found = await self.bot.get_file(file.handle)
            return bytes(await found.download_as_bytearray())

    async def is_copy(self, chat: str, id: str, card: Message) -> bool:
        """A bot can't read a message, but is told when an edit would leave its own unchanged."""
        if id in self._sent_ids:  # we know what it is, and the edit would take its buttons away
            return False
        try:
            with meaning():
                await self.bot.edit_message_reply_markup(*message_numbers(id), None, keyboard(card))
        except SendError as error:
            return "not modified" in str(error)
        with meaning():  # it was some other message of ours
            await self.bot.edit_message_reply_markup(*message_numbers(id))
        return False
