"""Events that their platform has handed over, and that their chat's log has not taken yet."""

import secrets
import time
from collections.abc import Sequence

import msgspec

from bot.core.conversation import events
from bot.core.conversation.events import Event
from bot.errors import Damaged
from bot.storage.log import LogFile
from bot.storage.store import ABSENT, Store

FOLDER = "parked"
_KINDS: dict[str, type[Event]] = {  # these names are part of the data format
    "said": events.Said,
    "pressed": events.Pressed,
    "opened": events.Opened,
    "reacted": events.Reacted,
    "joined": events.Joined,
    "left": events.Left,
    "members_changed": events.MembersChanged,
    "renumbered": events.Renumbered,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


class Parked:
    """One file for each batch. An event names people by their ids alone."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def new_name(self) -> str:
        return f"{FOLDER}/{time.time_ns():020}-{secrets.token_hex(4)}.json"

    def names(self) -> list[str]:
        """Oldest first. It drops the drafts that kills left, so call it between writes."""
        names = [f"{FOLDER}/{name}" for name in self.store.list(FOLDER)]
        for name in names:
            if name.endswith(".tmp"):
                self.store.delete(name)
        return [name for name in names if name.endswith(".json")]

    def read(self, name: str) -> list[Event]:
        try:
            documents = LogFile(self.store, name, self.store.read(name)).db.all()
            return [msgspec.convert(d["fields"], _KINDS[d["event"]]) for d in documents]
        except FileNotFoundError:  # the process before this one has just finished with it
            return []
        except (LookupError, ValueError) as error:
            raise Damaged(f"{self.store.where(name)} is damaged ({error!r}).") from None

    def write(self, name: str, waiting: Sequence[Event]) -> None:
        """Make the file hold just these events. With none, there is no file."""
        version = self.store.version(name)
        if waiting:
            file = LogFile(self.store, name)
            file.version = version
            file.db.insert_multiple(
                {"event": _NAMES[type(event)], "fields": msgspec.to_builtins(event)}
                for event in waiting
            )
        elif version != ABSENT:
            self.store.delete(name)
