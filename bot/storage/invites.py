"""The invite code: made from the bot's token, and from a salt once it has been replaced."""

import hmac
import secrets

from bot.storage.log import Log
from bot.storage.store import Store

FOLDER = "invites"


class Invites:
    """The bot reads it at each use and never writes it, so it can be replaced while that runs."""

    def __init__(self, store: Store, token: str) -> None:
        self._store, self._token = store, token

    def code(self) -> str:
        salts = ["", *(document["salt"] for document in Log(self._store, FOLDER))]
        signed = hmac.new(self._token.encode(), f"invite{salts[-1]}".encode(), "sha256")
        return signed.hexdigest()[:24]

    def accepts(self, code: str) -> bool:
        return hmac.compare_digest(code, self.code())

    def replace(self) -> None:
        Log(self._store, FOLDER).append([{"salt": secrets.token_hex(8)}])
