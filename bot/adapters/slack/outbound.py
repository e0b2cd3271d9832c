"""Messages out to Slack: Block Kit, limits, and what its errors mean."""

import html
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_client import AsyncWebClient

from bot.core.events import Address
from bot.core.language import _, speaking
from bot.core.messages import Message
from bot.core.wording import host, lines, shorten
from bot.runtime.ports import Gone, SendError, Sent, Unsent, Unsure

Json = dict[str, Any]

ABSENT = {"not_in_channel", "channel_not_found"}
_GONE = {*ABSENT, "is_archived"}
_UNSURE = {"internal_error", "fatal_error", "request_timeout"}
_SECTION = 1_400  # characters; under Slack's 3,000 even if each counts as two


def channel(chat: str) -> str:
    return chat.removeprefix("slack:")


def rank(ts: str) -> int:
    return round(float(ts) * 10**6)


def _plain(text: str) -> Json:
    """Plain text has no markup and no mentions, so no name can ping or break anything."""
    return {"type": "plain_text", "text": text, "emoji": False}


def _sections(text: str) -> Iterator[str]:
    while len(text) > _SECTION:
        cut = text.rfind("\n", 1, _SECTION)
        yield text[: cut if cut > 0 else _SECTION]
        text = text[cut + 1 if cut > 0 else _SECTION :]
    if text:
        yield text


def content(message: Message) -> Json:
    blocks: list[Json] = []
    if message.title:
        kind = "header" if len(message.title) <= 70 else "section"
        blocks.append({"type": kind, "text": _plain(message.title)})
    blocks += [{"type": "section", "text": _plain(part)} for part in _sections(message.text)]
    if message.link:
        url, label = (_escape(t).replace("|", "%7C") for t in (message.link, host(message.link)))
        link = {"type": "mrkdwn", "text": f"<{url}|{label}>"[:3_000], "verbatim": True}
        blocks.append({"type": "context", "elements": [link]})
    for r, row in enumerate(message.buttons):
        buttons = [
            {
                "type": "button",
                "text": _plain(shorten(b.label, 35)),
                "value": b.data,
                "action_id": f"b{r}{i}",
            }
            for i, b in enumerate(row)
        ]
        blocks.append({"type": "actions", "elements": buttons})
    return {"text": _escape(shorten(lines(message.title, message.text), 600)), "blocks": blocks}


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def first_button(message: Json) -> str:
    rows = (block["elements"] for block in message.get("blocks", ()) if block["type"] == "actions")
    return next((row[0].get("value", "") for row in rows), "")


@contextmanager
def meaning() -> Iterator[None]:
    """Turn the SDK's errors into those that the courier acts on."""
    try:
        yield
    except SlackApiError as error:
        response = error.response
        status = getattr(response, "status_code", None) or response.status
        data = getattr(response, "data", None)
        code = data.get("error", "") if isinstance(data, dict) else ""
        if status == 429:
            raise Unsent("rate limit", float(response.headers.get("Retry-After", 1))) from None
        if code in _UNSURE or status == 504:
            raise Unsure(code or "gateway timeout") from None
        if status >= 500 or code in ("service_unavailable", "ratelimited"):
            raise Unsent(code or f"HTTP {status}") from None
        raise (Gone if code in _GONE else SendError)(code or f"HTTP {status}") from None
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
        raise Unsent(type(error).__name__) from None
    except SlackClientError as error:  # the bytes of an upload were not taken
        raise Unsent(type(error).__name__) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unsure(type(error).__name__) from None


class Outbound:
    name = "slack"
    edit_gap = 1.5
    shared = True

    def __init__(self, token: str, url: str) -> None:
        timeout = aiohttp.ClientTimeout(total=30, connect=5, sock_read=10)
        self.http = aiohttp.ClientSession(timeout=timeout)
        # Without the SDK's retry, which would double a post after a dropped connection.
        self.web = AsyncWebClient(token, base_url=url, session=self.http, retry_handlers=[])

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

    async def _send(self, to: Address, message: Message) -> Sent:
        where: Json = {"channel": channel(to.chat), "thread_ts": to.thread or None}
        if file := message.file:
            comment = _escape(message.text) or None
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
        return bool(card.buttons) and first_button(found["messages"][0]) == card.buttons[0][0].data

    async def ask_for_invitation(self, to: Address, language: str) -> None:
        """A command's own address reaches its sender even where the bot can't post."""
        with speaking(language):
            text = _("I'm not in this conversation. In a channel, invite me with /invite @noonshot")
        await self.respond(
            to, {"text": text, "response_type": "ephemeral", "replace_original": False}
        )

    async def respond(self, to: Address, body: Json) -> None:
        with suppress(aiohttp.ClientError, TimeoutError):
            (await self.http.post(to.handle, json=body, proxy=self.web.proxy)).release()
