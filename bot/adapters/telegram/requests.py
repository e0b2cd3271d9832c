"""HTTP for python-telegram-bot, with any answer that is not the Bot API's as a network error."""

from typing import Any

import msgspec
from telegram.error import NetworkError
from telegram.request import HTTPXRequest

from bot.errors import SetupError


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


class Requests(HTTPXRequest):
    def __init__(self) -> None:
        try:
            super().__init__(read_timeout=10, write_timeout=10, pool_timeout=5)
        except Exception as error:
            raise SetupError(
                f"HTTPS_PROXY or ALL_PROXY can't be used ({type(error).__name__}). "
                "It should be an http, https or socks5 address."
            ) from None

    async def do_request(self, url: str, *args: Any, **options: Any) -> tuple[int, bytes]:
        status, body = await super().do_request(url, *args, **options)
        if "/file/bot" in url:
            return status, body
        try:
            answer = msgspec.json.decode(body, type=dict[str, Any])
            if status == 200:
                msgspec.convert(answer["result"], _RESULTS.get(url.rpartition("/")[2], dict | bool))
        except (ValueError, KeyError):
            reason = "Gateway Timeout" if status == 504 else "not the Bot API's answer"
            raise NetworkError(f"{reason} ({status})") from None
        return status, body
