"""Messages out to Slack, and a word to the person when one can't be posted."""

from contextlib import suppress

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.network import proxy_for, tls_context
from bot.adapters.slack.blocks import Json, content, escape, first_button
from bot.adapters.slack.failures import ABSENT, Forbidden, meaning
from bot.core.conversation.events import Address
from bot.core.saying.language import _, speaking
from bot.core.saying.messages import Message
from bot.runtime.ports import Gone, SendError, Sent


def channel(chat: str) -> str:
    return chat.removeprefix("slack:")


def rank(ts: str) -> int:
    return round(float(ts) * 10**6)


class Outbound:
    name = "slack"
    edit_gap = 1.5
    shared = True

    def __init__(self, token: str, url: str) -> None:
        timeout = aiohttp.ClientTimeout(total=30, connect=5, sock_read=10)
        self.http = aiohttp.ClientSession(
            timeout=timeout, connector=aiohttp.TCPConnector(ssl=tls_context())
        )
        # Without the SDK's retry, which would double a post after a dropped connection.
        self.web = AsyncWebClient(
            token, base_url=url, session=self.http, ssl=tls_context(), retry_handlers=[]
        )
        self.web.proxy = proxy_for(url)

    def lists(self, chat: str) -> bool:
        return True

    async def send(self, to: Address, message: Message) -> Sent:
        try:
            with meaning():
                return await self._send(to, message)
        except Gone as gone:
            if to.handle and str(gone) in ABSENT:
                await self.ask_for_invitation(to, message.language)
            raise
        except Forbidden:
            with speaking(message.language):
                text = _("I'm not allowed to post here. A workspace admin can change that.")
            await self._tell(to, text)
            raise

    async def _send(self, to: Address, message: Message) -> Sent:
        where: Json = {"channel": channel(to.chat), "thread_ts": to.thread or None}
        if file := message.file:
            comment = escape(message.text) or None
            await self.web.files_upload_v2(
                content=file.data, filename=file.name, initial_comment=comment, **where
            )
            return Sent("")
        if message.aside and to.person:
            await self.web.chat_postEphemeral(user=to.person, **where, **content(message))
            return Sent("")
        options: Json = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        sent = await self.web.chat_postMessage(**where, **options, **content(message))
        return Sent(sent["ts"], rank(sent["ts"]))

    async def edit(self, chat: str, id: str, message: Message) -> None:
        with meaning():
            await self.web.chat_update(
                channel=channel(chat), ts=id, parse="none", **content(message)
            )

    async def is_copy(self, chat: str, id: str, card: Message) -> bool:
        with meaning():
            found = await self.web.conversations_replies(channel=channel(chat), ts=id, limit=1)
            shown = first_button(found["messages"][0])
        return bool(card.buttons) and shown == card.buttons[0][0].data

    async def ask_for_invitation(self, to: Address, language: str) -> None:
        with speaking(language):
            text = _("I'm not in this conversation. In a channel, invite me with /invite @noonshot")
        await self._tell(to, text)

    async def _tell(self, to: Address, text: str) -> None:
        """A command's own address reaches its sender even where the bot can't post."""
        if to.handle:
            body = {"text": text, "response_type": "ephemeral", "replace_original": False}
            await self.respond(to, body)
        elif to.person:
            with suppress(SendError), meaning():
                await self._send(to, Message(text, aside=True))

    async def respond(self, to: Address, body: Json) -> None:
        with suppress(aiohttp.ClientError, TimeoutError):
            (await self.http.post(to.handle, json=body, proxy=proxy_for(to.handle))).release()
