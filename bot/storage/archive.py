"""Every chat in a store. Those in use stay in memory; the rest are replayed on demand."""

import re
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from bot.core.state.chat import Chat
from bot.core.state.records import Seen
from bot.errors import Damaged, SetupError
from bot.storage.disk import Disk
from bot.storage.ledger import Ledger, encode
from bot.storage.log import Log
from bot.storage.store import Store

IN_MEMORY = 250_000  # records, at about 200 bytes each
OVERHEAD = 500  # what an empty chat weighs, in records


@dataclass
class _Shelf:
    """A chat's place in memory. It stays while anyone holds its lock or waits for it."""

    lock: Lock = field(default_factory=Lock)
    pins: int = 0
    ledger: Ledger | None = None

    @property
    def weight(self) -> int:
        return OVERHEAD + (ledger.chat.size if (ledger := self.ledger) else 0)


class Archive:
    """A chat's folder keeps the name of its first id. The `index` log lists later ones.

    Any thread may use it.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._index = Log(store, "index")
        self._first: dict[str, str] = {}  # by later id
        self._current: dict[str, str] = {}  # by first id
        self._shelves: OrderedDict[str, _Shelf] = OrderedDict()  # by first id, the latest used last
        self._shelving, self._moving = Lock(), Lock()
        for document in self._index:
            if "moved" in document:
                self._link(document["moved"], document["to"])

    @classmethod
    @contextmanager
    def owned(cls, folder: Path) -> Iterator["Archive"]:
        """Open a folder to write. Its index takes today's format, so older versions refuse it."""
        disk = Disk(folder)
        cls(disk)  # refuses a newer format before anything is touched
        with disk.owned():
            archive = cls(disk)
            try:
                if not archive._index.is_current():
                    archive._index.append([{"product": "noonshot"}])
            except OSError as error:
                raise SetupError(f"DATA_DIR {folder} can't be written: {error.strerror}.") from None
            yield archive

    def ids(self) -> list[str]:
        names = (name for name in self.store.list("chats") if "." not in name)
        return sorted({self.current_id(name.replace("_", ":", 1)) for name in names})

    def first_id(self, id: str) -> str:
        return self._first.get(id, id)

    def current_id(self, id: str) -> str:
        return self._current.get(self.first_id(id), id)

    def files(self) -> list[str]:
        folders = ["index", *(self._folder(self.first_id(id)) for id in self.ids())]
        names = (f"{folder}/{name}" for folder in folders for name in self.store.list(folder))
        return [name for name in names if name.endswith(".json")]

    def read(self, id: str) -> Chat:
        """A copy of one's own, as it is stored now. An unknown chat is empty."""
        return self._load(id).chat

    @contextmanager
    def open(self, id: str) -> Iterator[Ledger]:
        """Lock a chat and pin it in memory. An error drops whatever was applied but not saved."""
        with self._locked(id) as shelf:
            ledger = shelf.ledger = shelf.ledger or self._load(id)
            size = ledger.chat.size
            try:
                yield ledger
            except BaseException:
                if ledger.chat.size != size:
                    shelf.ledger = None
                raise

    def move(self, old: str, new: str) -> None:
        """Give a chat a new id, taking in anything that was already stored under that id."""
        with self._moving:
            if self.first_id(old) == self.first_id(new):
                return
            with self._locked(old) as ours, self._locked(new) as theirs:
                ours.ledger = theirs.ledger = None
                ledger, early = self._load(old), Log(self.store, self._folder(new))
                if not ledger.chat.size:
                    return
                if early.length and (key := f"move {new}") not in ledger.keys:
                    # Its first record only gave it a default zone and language.
                    ledger.log.append([encode(Seen(), key), *map(dict, list(early)[1:])])
                self._index.append([{"moved": old, "to": new}])
                self._link(old, new)
                early.delete()

    @contextmanager
    def _locked(self, id: str) -> Iterator[_Shelf]:
        first = self.first_id(id)
        with self._shelving:
            shelf = self._shelves.setdefault(first, _Shelf())
            self._shelves.move_to_end(first)
            shelf.pins += 1
        cold = shelf.ledger is None
        try:
            with shelf.lock:
                if self.first_id(id) == first:
                    yield shelf
                    return
            with self._locked(id) as moved:  # it was renumbered while we waited
                yield moved
        finally:
            with self._shelving:
                shelf.pins -= 1
                if cold:
                    self._make_room()

    def _make_room(self) -> None:
        weight = sum(shelf.weight for shelf in self._shelves.values())
        for id, shelf in list(self._shelves.items())[:-2]:
            if weight > IN_MEMORY and not shelf.pins:
                weight -= self._shelves.pop(id).weight

    def _load(self, id: str) -> Ledger:
        return Ledger(self.current_id(id), Log(self.store, self._folder(self.first_id(id))))

    def _link(self, old: str, new: str) -> None:
        first = self.first_id(old)
        self._current[first] = new
        self._first[new] = first

    def _folder(self, id: str) -> str:
        if not re.fullmatch(r"[a-z]+(:[A-Za-z0-9_-]{1,40})?", id):
            raise Damaged(f"{id!r} is not a chat id.")
        return f"chats/{id.replace(':', '_')}"
