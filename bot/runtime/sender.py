"""Puts one message on a platform: drawn, signed, and within the limits."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot import charts
from bot.core.conversation.events import Address
from bot.core.saying.language import _, speaking
from bot.core.saying.messages import Message
from bot.core.saying.wording import dots, lines, shorten, some
from bot.runtime.limiter import Priority
from bot.runtime.platforms import Platforms, line_of
from bot.runtime.ports import Sent
from bot.storage.archive import Archive

MOST_NAMED = 20  # of those who are going


class Sender:
    def __init__(self, platforms: Platforms, archive: Archive) -> None:
        self._platforms, self._current_id = platforms, archive.current_id
        self._chart_thread = ThreadPoolExecutor(1, "charts")  # matplotlib draws one at a time

    async def drawn(self, message: Message) -> Message:
        if message.file or not message.picture:
            return message
        file = await asyncio.get_running_loop().run_in_executor(
            self._chart_thread, charts.draw, message.picture, message.language
        )
        return replace(message, file=file)

    async def send(self, to: Address, message: Message, priority: Priority) -> Sent:
        chat = self._current_id(to.chat)
        message = await self._signed(chat, message)
        to, platform = replace(to, chat=chat), self._platforms.of(chat)
        if message.names_team:
            message = replace(message, title=dots(message.title, await platform.title_of(chat)))
        async with self._platforms.limiter(chat).slot(line_of(to), priority):
            return await platform.send(to, message)

    async def edit(self, chat: str, id: str, message: Message, priority: Priority) -> None:
        chat = self._current_id(chat)
        message = await self._signed(chat, message)
        async with self._platforms.limiter(chat).slot(chat, priority):
            await self._platforms.of(chat).edit(chat, id, message)

    def warm_up(self) -> None:
        self._chart_thread.submit(charts.load)

    def close(self) -> None:
        self._chart_thread.shutdown(wait=False, cancel_futures=True)

    async def _signed(self, chat: str, message: Message) -> Message:
        """No name is stored, so the platform is asked each time."""
        if not (message.by or message.going):
            return message
        name_of, named = self._platforms.of(chat).name_of, message.going[:MOST_NAMED]
        maker = await name_of(chat, message.by) if message.by else ""
        found = await asyncio.gather(*(name_of(chat, person) for person in named))
        names = [shorten(name, 30) for name in found if name]
        with speaking(message.language):
            going = some(names, MOST_NAMED, total=len(message.going)) if names else len(named)
            text = lines(
                message.text,
                _("Going: {names}", names=going) if named else "",
                _("By {name}", name=shorten(maker)) if maker else "",
            )
        return replace(message, text=text)
