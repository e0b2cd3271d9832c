"""HTTP for python-telegram-bot, with any answer that is not the Bot API's as a network error."""

from typing import Any

import aiohttp
import msgspec
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

from bot.adapters.network import NOT_CONNECTED, open_session


class _User(msgspec.Struct):
    id: int
    first_name: str
    is_bot: bool
    username: str


class _Update(msgspec.Struct):
    update_id: int


class _Message(msgspec.Struct):
    message_id: int
    date: int
    chat: dict[str, Any]


_RESULTS: dict[str, Any] = {
    "getMe": _User,
    "getUpdates": list[_Update],
    "sendMessage": _Message,
    "sendPhoto": _Message,
    "sendDocument": _Message,
}


READ_TIMEOUT, CONNECT_TIMEOUT = 10, 5  # seconds


class Unanswered(NetworkError):
    """The request may have been carried out."""


class Requests(BaseRequest):
    """Over aiohttp, which answers a press sooner than the default, httpx, does."""

    def __init__(self, url: str) -> None:
        self._session, self._proxy = open_session(url)

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(  # type: ignore[override]
        self, url: str, method: str, request_data: RequestData | None = None, **timeouts: Any
    ) -> tuple[int, bytes]:
        asked = timeouts.get("read_timeout")
        patience = asked if isinstance(asked, int | float) else READ_TIMEOUT
        timeout = aiohttp.ClientTimeout(
            total=6 * patience, connect=CONNECT_TIMEOUT, sock_read=patience
        )
        try:
            async with self._session.request(
                method, url, data=_form(request_data), timeout=timeout, proxy=self._proxy
            ) as response:
                status, body = response.status, await response.read()
        except NOT_CONNECTED as error:
            raise NetworkError(type(error).__name__) from None
        except (aiohttp.ClientError, OSError) as error:
            raise Unanswered(type(error).__name__) from None
        if "/file/bot" not in url:
            _check(url.rpartition("/")[2], status, body)
        return status, body


def _form(request: RequestData | None) -> aiohttp.FormData | None:
    if request is None:
        return None
    form = aiohttp.FormData(request.json_parameters, charset="utf-8")
    for field, (name, content, kind) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form


def _check(method: str, status: int, body: bytes) -> None:
    try:
        answer = msgspec.json.decode(body, type=dict[str, Any])
        if status == 200:
            msgspec.convert(answer["result"], _RESULTS.get(method, dict | bool))
    except (ValueError, KeyError):
        if status == 504:
            raise Unanswered("Gateway Timeout (504)") from None
        raise NetworkError(f"not the Bot API's answer ({status})") from None
