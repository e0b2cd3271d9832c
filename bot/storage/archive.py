"""Every chat in a store. Those in use are ready in memory; the rest are packed, or left there."""

import re
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock

from bot.core.state.chat import Chat
from bot.core.state.records import Record, Renumbered
from bot.errors import Damaged, unwritable
from bot.storage import invites
from bot.storage.index import Index, id_of
from bot.storage.ledger import Ledger, encode
from bot.storage.log import Log
from bot.storage.store import Doubtful, Stale, Store

UNPACKED = 100_000  # records ready for use, at about 200 bytes each, besides the largest chat's
PACKED = 64_000_000  # bytes of snapshots
OVERHEAD = 1_000  # what a chat's last file and keys weigh, in records


@dataclass
class _Shelf:
    """A chat's place in memory. It stays while anyone holds its lock or waits for it."""

    lock: Lock = field(default_factory=Lock)
    pins: int = 0
    ledger: Ledger | None = None

    @property
    def records(self) -> int:
        return OVERHEAD + ledger.size if (ledger := self.ledger) and ledger.unpacked else 0

    @property
    def bytes(self) -> int:
        return OVERHEAD + (len(ledger.snapshot) if (ledger := self.ledger) else 0)


class Archive:
    """Any thread may use it."""

    def __init__(self, store: Store) -> None:
        self.store, self.index = store, Index(store)
        self.first_id, self.current_id = self.index.first_id, self.index.current_id
        self._shelves: OrderedDict[str, _Shelf] = OrderedDict()  # by first id, the latest used last
        self._shelving, self._moving = Lock(), Lock()
        self.crowded = False  # a chat has come into memory since `make_room`

    @classmethod
    @contextmanager
    def owned(cls, store: Store) -> Iterator["Archive"]:
        """Open a store to write. One in a newer format is refused before anything is touched."""
        archive = cls(store)
        with store.owned():
            try:
                archive.index.refresh()
                archive.index.stamp()
            except OSError as error:
                raise unwritable(store.where(), error) from None
            yield archive

    def ids(self) -> list[str]:
        names = (name for name in self.store.list("chats") if "." not in name)
        return sorted({self.current_id(id_of(name)) for name in names})

    def files(self) -> list[str]:
        folders = ["index", invites.FOLDER, *(self._folder(self.first_id(id)) for id in self.ids())]
        names = (f"{folder}/{name}" for folder in folders for name in self.store.list(folder))
        return [name for name in names if name.endswith(".json")]

    def problems(self, visit: Callable[[Chat], None] = lambda chat: None) -> list[str]:
        """Whatever is damaged or missing, by replaying everything. It visits the readable chats."""
        found = [str(self.index.damage)] if self.index.damage else []
        for id in self.ids():
            try:
                ledger = self._load(id)
            except Damaged as error:
                found.append(str(error))
                continue
            if not ledger.log.length:
                found.append(str(ledger.log.missing(1)))
            visit(ledger.chat)
        return found

    def read(self, id: str) -> Chat:
        """A copy of one's own, as it is stored now. An unknown chat is empty."""
        return self._load(id).chat

    @contextmanager
    def open(self, id: str) -> Iterator[Ledger]:
        """Lock a chat and pin it in memory. Whatever is not committed meanwhile is undone."""
        if self.store.remote and not self._holds(id):  # another process may have renumbered it
            self.index.refresh()
        with self._locked(id) as shelf:
            self.crowded |= not shelf.records
            ledger = shelf.ledger = shelf.ledger or self._load(id)
            try:
                yield ledger
            except (Stale, Doubtful):  # only the store knows what the chat is now
                shelf.ledger = None
                raise
            finally:
                ledger.roll_back()

    def make_room(self) -> None:
        """Pack the chats that were used longest ago, and let the largest of those go altogether.

        Noon visits every chat in turn, so letting the oldest go would replay them all.
        """
        with self._shelving:
            self.crowded, shelves = False, dict(self._shelves)
        sizes = {id: size for id, shelf in shelves.items() if (size := shelf.records)}
        if sizes:
            del sizes[max(sizes, key=sizes.__getitem__)]  # it is the dearest to bring back
        excess = sum(sizes.values()) - UNPACKED
        for id in list(sizes)[:-1]:
            if excess > 0 and shelves[id].lock.acquire(blocking=False):
                try:
                    excess -= sizes[id]
                    if ledger := shelves[id].ledger:
                        ledger.pack()
                finally:
                    shelves[id].lock.release()
        with self._shelving:
            excess = sum(shelf.bytes for shelf in self._shelves.values()) - PACKED
            if excess > 0:
                self._drop_largest(excess)

    def _drop_largest(self, excess: int) -> None:
        for id, shelf in sorted(self._shelves.items(), key=lambda item: -item[1].bytes):
            if excess > 0 and not shelf.pins and not shelf.records:
                excess -= self._shelves.pop(id).bytes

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
                if not ledger.knows(key := f"move {new}"):
                    # Its first record only gave it a default zone and language.
                    ledger.log.append([encode(Renumbered(new), key), *map(dict, list(early)[1:])])
                self.index.add(old, new)
                early.delete()

    def carry(self, old: str, new: str, arrival: Sequence[Record]) -> None:
        """Put one chat's records into another in a single write, and then delete the first."""
        with self._locked(old) as ours, self._locked(new) as theirs:
            ours.ledger = theirs.ledger = None
            (source := self._load(old)).finish_erasing()
            documents = [dict(d) for d in source.log if d["type"] not in ("renumbered", "barred")]
            self._load(new).log.append([*documents, *map(encode, arrival)])
            source.log.delete()

    def _holds(self, id: str) -> bool:
        shelf = self._shelves.get(self.first_id(id))
        return bool(shelf and (ledger := shelf.ledger) and ledger.size)

    @contextmanager
    def _locked(self, id: str) -> Iterator[_Shelf]:
        first = self.first_id(id)
        with self._shelving:
            shelf = self._shelves.setdefault(first, _Shelf())
            self._shelves.move_to_end(first)
            shelf.pins += 1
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

    def _load(self, id: str) -> Ledger:
        return Ledger(self.current_id(id), Log(self.store, self._folder(self.first_id(id))))

    def _folder(self, id: str) -> str:
        if not re.fullmatch(r"[a-z]+(:[A-Za-z0-9_-]{1,40})?", id):
            raise Damaged(f"{id!r} is not a chat id.")
        return f"chats/{id.replace(':', '_')}"
