"""An append-only log of documents, kept in small TinyDB files that are replaced whole."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from tinydb import Storage, TinyDB

from bot.errors import Damaged
from bot.storage import upgrades
from bot.storage.store import Store
from bot.storage.upgrades import Document

FILE_SIZE = 250  # documents; a write costs one file, whatever the length of the log
Tables = dict[str, dict[str, Any]]


class LogFile(Storage):
    """TinyDB's view of one file: always in today's format, whichever it was stored in."""

    def __init__(self, store: Store, name: str, *, new: bool) -> None:
        self.store, self.name = store, name
        self.format, self.tables = upgrades.current(), _tables([])
        if not new:
            self._load()

    def read(self) -> Tables:
        return dict(self.tables)

    def write(self, data: Tables) -> None:
        # ASCII, since stock TinyDB opens files in the locale's encoding.
        self.store.write(self.name, json.dumps(data, separators=(",", ":")).encode("ascii"))
        self.format, self.tables = upgrades.current(), data

    def _load(self) -> None:
        where = self.store.where(self.name)
        try:
            self.tables = msgspec.json.decode(self.store.read(self.name))
            self.format = self.tables["meta"]["1"]["format"]
            if self.format > upgrades.current():
                raise Damaged(
                    f"{where} has format {self.format}, from a newer Noonshot. Upgrade to read it."
                )
            documents = self.tables["_default"].values()
            if self.format < upgrades.current():
                self.tables = _tables(upgrades.upgrade(list(documents), self.format))
        except (ValueError, LookupError, TypeError, AttributeError, OSError) as error:
            raise Damaged(f"{where} is damaged ({error!r}). Restore it from a backup.") from None


def _tables(documents: Sequence[Document]) -> Tables:
    numbered = {str(n): document for n, document in enumerate(documents, 1)}
    return {"meta": {"1": {"format": upgrades.current()}}, "_default": numbered}


class Log:
    """The files 000001.json, 000002.json and so on in one folder. Only the last one grows."""

    def __init__(self, store: Store, folder: str) -> None:
        self.store, self.folder = store, folder
        found = {int(name[:6]) for name in store.list(folder) if re.fullmatch(r"\d{6}\.json", name)}
        self.length = len(found)  # in files
        if missing := set(range(1, self.length + 1)) - found:
            where = store.where(self._name(min(missing)))
            raise Damaged(f"{where} is missing. Restore it from a backup.")
        self._last: TinyDB | None = None

    def __iter__(self) -> Iterator[Document]:
        for documents in self.pages():
            yield from documents

    def pages(self) -> Iterator[Sequence[Document]]:
        """Each file's documents, as copies."""
        for name in self.names():
            yield self._open(name).all()

    def names(self) -> list[str]:
        return [self._name(number) for number in range(1, self.length + 1)]

    def is_current(self) -> bool:
        """Whether its last file is stored in today's format."""
        last = self.names()[-1:]
        return any(LogFile(self.store, n, new=False).format == upgrades.current() for n in last)

    def append(self, documents: Sequence[Document]) -> None:
        """Store all of the documents or none of them."""
        if self._last is None and self.length:
            self._last = self._open(self._name(self.length))
        if self._last is not None and len(self._last) < FILE_SIZE:
            self._last.insert_multiple(documents)
            return
        fresh = self._open(self._name(self.length + 1), new=True)
        fresh.insert_multiple(documents)
        self._last, self.length = fresh, self.length + 1

    def erase(self, value: str, edit: Callable[[Any], None]) -> None:
        """Edit every file that holds a value, oldest first, and drop the drafts that kills left."""
        self._last = None
        for name in self.store.list(self.folder):
            if name.endswith(".tmp"):
                self.store.delete(f"{self.folder}/{name}")
        for name in self.names():
            if json.dumps(value).encode() in self.store.read(name):
                self._open(name).update(edit)

    def delete(self) -> None:
        for name in reversed(self.store.list(self.folder)):
            self.store.delete(f"{self.folder}/{name}")

    def _name(self, number: int) -> str:
        return f"{self.folder}/{number:06}.json"

    def _open(self, name: str, *, new: bool = False) -> TinyDB:
        return TinyDB(self.store, name, new=new, storage=LogFile)
