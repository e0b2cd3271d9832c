"""Which ids are the same chat. A chat's folder keeps the name of its first id."""

from collections.abc import Iterator
from contextlib import suppress
from threading import RLock

from bot.errors import Damaged, Newer
from bot.storage.log import Log
from bot.storage.store import Stale, Store


class Index:
    """A renumbered chat also says so in its own log, so a damaged index stops nobody."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, RLock()
        self._first: dict[str, str] = {}  # by later id
        self._current: dict[str, str] = {}  # by first id
        self._log: Log | None = None  # None if it is damaged
        self.damage: Damaged | None = None
        self._read()
        if not (self._log and self._log.length):
            for folder, new in moves_in_chats(store):
                self._link(id_of(folder), new)

    def first_id(self, id: str) -> str:
        return self._first.get(id, id)

    def current_id(self, id: str) -> str:
        return self._current.get(self.first_id(id), id)

    def refresh(self) -> None:
        with self._lock:
            if self._log and not self._log.is_fresh():
                self._read()

    def stamp(self) -> None:
        """Give it today's format, so that older versions refuse the data."""
        if self._log and not self._log.is_current():
            recovered = {} if self._log.length else self._first
            moves = [{"moved": old, "to": new} for new, old in recovered.items()]
            with suppress(Stale):  # another process has just done so
                self._log.append([{"product": "noonshot"}, *moves])

    def add(self, old: str, new: str) -> None:
        with self._lock:
            self.refresh()
            if self._log:
                self._log.append([{"moved": old, "to": new}])
            self._link(old, new)

    def _read(self) -> None:
        try:
            log = Log(self._store, "index")
            for document in log:
                if "moved" in document:
                    self._link(document["moved"], document["to"])
            self._log = log
        except Newer:
            raise
        except Damaged as error:
            self._log, self.damage = None, error

    def _link(self, old: str, new: str) -> None:
        first = self.first_id(old)
        self._current[first] = new
        self._first[new] = first


def id_of(folder: str) -> str:
    return folder.replace("_", ":", 1)


def moves_in_chats(store: Store) -> Iterator[tuple[str, str]]:
    """A chat's folder and its new id, for each renumbering in a log that can be read."""
    for folder in store.list("chats"):
        with suppress(Damaged):
            for document in Log(store, f"chats/{folder}"):
                if document.get("type") == "renumbered":
                    yield folder, document["to"]
