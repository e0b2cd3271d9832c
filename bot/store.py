"""An append-only log of documents, kept in small TinyDB files that are replaced atomically."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tinydb import Storage, TinyDB, where

from bot.errors import Damaged

FORMAT = 1
FILE_SIZE = 250  # documents; a write costs one file, whatever the length of the log
Document = dict[str, Any]
Tables = dict[str, dict[str, Any]]


class AtomicStorage(Storage):
    """After a kill, a power cut or a full disk, the file is the old one or the new one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tables = _load(path) if path.exists() else {"meta": {"1": {"format": FORMAT}}}

    def read(self) -> Tables:
        return dict(self.tables)

    def write(self, data: Tables) -> None:
        draft = self.path.with_suffix(".tmp")
        try:
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(json.dumps(data, separators=(",", ":")).encode("ascii"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise
        _sync(self.path.parent)
        self.tables = data


def _load(path: Path) -> Tables:
    try:
        tables: Tables = json.loads(path.read_bytes())
        if (version := tables["meta"]["1"]["format"]) > FORMAT:
            raise Damaged(
                f"{path} has format {version}, from a newer Noonshot. Upgrade to read it."
            )
        tables["_default"].keys()
    except (ValueError, LookupError, TypeError, AttributeError, OSError) as error:
        raise Damaged(f"{path} is damaged ({error!r}). Restore it from a backup.") from None
    return tables


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Create a folder that only its owner can read, and that survives a power cut."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(0o700)
        _sync(folder.parent)


class Log:
    """The files 000001.json, 000002.json and so on in one folder. Only the last one grows."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        numbers = {int(path.stem) for path in folder.glob("[0-9]" * 6 + ".json")}
        self.files = len(numbers)
        if missing := set(range(1, self.files + 1)) - numbers:
            raise Damaged(f"{self._path(min(missing))} is missing. Restore it from a backup.")
        self._last: TinyDB | None = None

    def __iter__(self) -> Iterator[Document]:
        for number in range(1, self.files + 1):
            yield from _load(self._path(number))["_default"].values()

    def append(self, documents: Sequence[Document]) -> None:
        """Store all of the documents or none of them. They are on disk when this returns."""
        if self._last is None and self.files:
            self._last = self._open(self.files)
        if self._last is not None and len(self._last) < FILE_SIZE:
            self._last.insert_multiple(documents)
            return
        make_folder(self.folder)
        fresh = self._open(self.files + 1)
        fresh.insert_multiple(documents)
        self._last, self.files = fresh, self.files + 1

    def erase(self, field: str, value: str, blank: Callable[[Any], None]) -> None:
        """Overwrite the documents with this value, and drop any draft that a kill left behind."""
        self._last = None
        for draft in self.folder.glob("*.tmp"):
            draft.unlink()
        for number in range(1, self.files + 1):
            if json.dumps(value).encode() in self._path(number).read_bytes():
                self._open(number).update(blank, where(field) == value)

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:06}.json"

    def _open(self, number: int) -> TinyDB:
        return TinyDB(self._path(number), storage=AtomicStorage)
