"""An append-only log of documents, kept in small TinyDB files that are replaced whole."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from tinydb import Storage, TinyDB

from bot.errors import Damaged, Newer, unreadable
from bot.storage import upgrades
from bot.storage.store import ABSENT, Stale, Store, Stored
from bot.storage.upgrades import Document

FILE_SIZE = 250  # documents; a write costs one file, whatever the length of the log
Tables = dict[str, dict[str, Any]]


class LogFile(Storage):
    """TinyDB's view of one file: always in today's format, whichever it was stored in."""

    def __init__(self, store: Store, name: str, stored: Stored | None = None) -> None:
        self.store, self.name = store, name
        self.format, self.tables, self.version = upgrades.current(), _tables([]), ABSENT
        if stored:
            self._load(stored)

    @cached_property
    def db(self) -> TinyDB:
        return TinyDB(storage=lambda: self)

    @property
    def continued(self) -> bool:
        """Another file follows it, which is how the loss of the newest one shows."""
        return bool(self.tables["meta"]["1"].get("continued"))

    def is_stale(self) -> bool:
        return self.store.version(self.name) != self.version

    def seal(self) -> None:
        self.db.table("meta").update({"continued": True})

    def rewrite(self, edit: Callable[[Document], Document]) -> None:
        documents = self.tables["_default"]
        if (edited := {n: edit(document) for n, document in documents.items()}) != documents:
            self.write(self.tables | {"_default": edited})

    def read(self) -> Tables:
        return dict(self.tables)

    def write(self, data: Tables) -> None:
        encoded = msgspec.json.encode(data)
        if not encoded.isascii():  # stock TinyDB opens files in the locale's encoding
            encoded = json.dumps(data, separators=(",", ":")).encode()
        self.version = self.store.write(self.name, encoded, self.version)
        self.format, self.tables = upgrades.current(), data

    def _load(self, stored: Stored) -> None:
        where, self.version = self.store.where(self.name), stored.version
        try:
            self.tables = msgspec.json.decode(stored.data)
            self.format = self.tables["meta"]["1"]["format"]
            if self.format > upgrades.current():
                raise Newer(
                    f"{where} has format {self.format}, from a newer Noonshot. Upgrade to read it."
                )
            documents = self.tables["_default"].values()
            if self.format < upgrades.current():
                continued = self.continued
                self.tables = _tables(upgrades.upgrade(list(documents), self.format))
                if continued:
                    self.tables["meta"]["1"]["continued"] = True
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise unreadable(where, error) from None


def _tables(documents: Sequence[Document]) -> Tables:
    numbered = {str(n): document for n, document in enumerate(documents, 1)}
    return {"meta": {"1": {"format": upgrades.current()}}, "_default": numbered}


class Log:
    """The files 000001.json, 000002.json and so on in one folder. Only the last one grows.

    A write builds on the last file as it was read, and raises `Stale` if that has changed since.
    """

    def __init__(self, store: Store, folder: str) -> None:
        self.store, self.folder = store, folder
        found = {int(name[:6]) for name in store.list(folder) if re.fullmatch(r"\d{6}\.json", name)}
        self.length = len(found)  # in files
        if missing := set(range(1, self.length + 1)) - found:
            raise self.missing(min(missing))
        self._last: LogFile | None = None
        self._released: str | None = None  # the last file's version, while it is not in memory

    def __iter__(self) -> Iterator[Document]:
        for documents in self.pages():
            yield from documents

    def pages(self) -> Iterator[Sequence[Document]]:
        """Each file's documents, which the caller may change."""
        file = None
        for name, stored in self._files():
            file = LogFile(self.store, name, stored)
            # Only the last file is kept, so the others' documents need no copying.
            kept = name == self._name(self.length)
            yield file.db.all() if kept else list(file.tables["_default"].values())
        while file and file.continued:  # it has grown since it was listed, or lost its end
            file = self._open(self.length + 1)
            self.length += 1
            yield file.db.all()
        self._last = file

    def is_current(self) -> bool:
        """Whether its last file is stored in today's format."""
        return (last := self._end()) is not None and last.format == upgrades.current()

    def is_fresh(self) -> bool:
        """Whether the store still has it as it was read."""
        last = self._end()
        if last and last.is_stale():
            return False
        return _has_room(last) or self.store.version(self._name(self.length + 1)) == ABSENT

    def require_fresh(self) -> None:
        if not self.is_fresh():
            raise Stale(self.store.where(self.folder))

    def append(self, documents: Sequence[Document]) -> None:
        """Store all of the documents or none of them."""
        last = self._end()
        if last and _has_room(last):
            last.db.insert_multiple(documents)
            return
        if last and last.is_stale():
            raise Stale(self.store.where(last.name))
        fresh = LogFile(self.store, self._name(self.length + 1))
        fresh.db.insert_multiple(documents)
        self._last, self.length = fresh, self.length + 1
        if last:
            with suppress(OSError, Stale):  # the documents are stored either way
                last.seal()

    def erase(self, value: str, edit: Callable[[Document], Document]) -> None:
        """Edit every file that holds a value, oldest first, and drop the drafts that kills left."""
        self.require_fresh()
        for name in self.store.list(self.folder):
            if name.endswith(".tmp"):
                self.store.delete(f"{self.folder}/{name}")
        for name, stored in self._files():
            if json.dumps(value)[1:-1].encode() in stored.data:
                (file := LogFile(self.store, name, stored)).rewrite(edit)
                if self._last and (name, stored.version) == (self._last.name, self._last.version):
                    self._last = file

    def release(self) -> None:
        """Let go of the last file's documents. They must be the same when they are next needed."""
        if self._last:
            self._released, self._last = self._last.version, None

    def delete(self) -> None:
        for name in reversed(self.store.list(self.folder)):
            self.store.delete(f"{self.folder}/{name}")

    def _files(self) -> Iterator[tuple[str, Stored]]:
        names = [self._name(number) for number in range(1, self.length + 1)]
        return zip(names, self.store.read_all(names), strict=True)

    def _end(self) -> LogFile | None:
        if self._last is None and self.length:
            self._last = self._open(self.length) if self._released is None else self._reopen()
        return self._last

    def _reopen(self) -> LogFile:
        with suppress(Damaged):
            if (last := self._open(self.length)).version == self._released:
                return last
        raise Stale(self.store.where(self.folder))

    def _open(self, number: int) -> LogFile:
        try:
            return LogFile(self.store, self._name(number), self.store.read(self._name(number)))
        except FileNotFoundError:
            raise self.missing(number) from None

    def _name(self, number: int) -> str:
        return f"{self.folder}/{number:06}.json"

    def missing(self, number: int) -> Damaged:
        where = self.store.where(self._name(number))
        return Damaged(f"{where} is missing. Restore it from a backup.")


def _has_room(file: LogFile | None) -> bool:
    return file is not None and len(file.db) < FILE_SIZE and not file.continued
