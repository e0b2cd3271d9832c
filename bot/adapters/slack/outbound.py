"""Messages out to Slack, and a word to the person when one can't be posted."""

import asyncio
from contextlib import suppress

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.network import proxy_for, tls_context
from bot.adapters.slack.blocks import Json, content, escape, first_button, home, modal
from bot.adapters.slack.failures import ABSENT, Forbidden, meaning
from bot.core.conversation.events import NEW_VIEW, Address
from bot.core.saying.language import _, speaking
from bot.core.saying.messages import Message
from bot.runtime.ports import Gone, SendError, Sent

HOME = "home"  # any other view is a modal's id, or the address that replaces a pressed message
TO_OPEN = 2.5  # seconds
_AS_IT_IS: Json = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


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
        if to.view:
            with meaning():
                await self._show(to, message)
            return Sent("")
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
        sent = await self.web.chat_postMessage(**where, **_AS_IT_IS, **content(message))
        return Sent(sent["ts"], rank(sent["ts"]))

    async def _show(self, to: Address, message: Message) -> None:
        """Someone who has just acted in a channel sees it there. Others get a direct message."""
        team, web = channel(to.chat), self.web
        if to.view == HOME:
            await web.views_publish(user_id=to.person, view=home(message, team))
        elif to.view.isalnum() and to.view != NEW_VIEW:
            await web.views_update(view_id=to.view, view=modal(message, team))
        elif to.view != NEW_VIEW:
            await self.respond(to.view, {"replace_original": True, **content(message, team)})
        elif to.handle:
            await web.chat_postEphemeral(channel=team, user=to.person, **content(message, team))
        else:
            await web.chat_postMessage(channel=to.person, **_AS_IT_IS, **content(message, team))

    async def open_modal(self, trigger: str) -> str:
        """An empty one, as a trigger does not last until the content is known. Returns its id."""
        with suppress(SendError, TimeoutError), meaning():
            opening = self.web.views_open(trigger_id=trigger, view=modal(Message("…"), ""))
            return str((await asyncio.wait_for(opening, TO_OPEN))["view"]["id"])
        return ""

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
            await self.respond(to.handle, body)
        elif to.person:
            with suppress(SendError), meaning():
                await self._send(to, Message(text, aside=True))

    async def respond(self, url: str, body: Json) -> None:
        with suppress(aiohttp.ClientError, TimeoutError):
            (await self.http.post(url, json=body, proxy=proxy_for(url))).release()
