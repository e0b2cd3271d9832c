"""One chat's log, and the state that replaying it gives."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import msgspec

from bot.core.state.chat import Chat
from bot.core.state.records import Record, Seen
from bot.errors import Damaged
from bot.storage.log import Log
from bot.storage.upgrades import Document


def encode(record: Record, key: str = "") -> Document:
    """The first document of a turn carries the key of its event."""
    document: Document = msgspec.to_builtins(record)
    return document | {"key": key} if key else document


class Ledger:
    def __init__(self, id: str, log: Log) -> None:
        self.log = log
        self.chat = Chat(id)
        self.keys: deque[str] = deque(maxlen=1_000)  # of the latest events
        try:
            for documents in log.pages():
                self.keys.extend(document.pop("key") for document in documents if "key" in document)
                for record in msgspec.convert(documents, list[Record]):
                    self.chat.apply(record)
            self.chat.setup  # noqa: B018  (built now, so that damage to it is found now)
        except (LookupError, TypeError, ValueError) as error:
            where = log.store.where(log.folder)
            raise Damaged(f"{where} is damaged ({error!r}). Restore it from a backup.") from None

    def save(self, records: Sequence[Record], key: str = "") -> None:
        """Store records that the chat already reflects."""
        self.log.append([encode(records[0], key), *map(encode, records[1:])])
        if key:
            self.keys.append(key)

    def finish_erasing(self) -> None:
        if person := self.chat.presence.erasing:
            self.log.erase(person, partial(_blank, person))
            self.chat.presence.erasing = ""


def _blank(person: str, document: Document) -> None:
    """Their ratings go. Their changes are the team's, and stay without their name."""
    if document.get("person") == person:
        del document["person"]
    elif document.get("rater") == person:
        key = document.get("key", "")  # kept, or a redelivery would bring the rating back
        document.clear()
        document.update(encode(Seen(), key))
