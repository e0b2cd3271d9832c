"""A zip file as a store that can only be read."""

import errno
import os
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePosixPath

from bot.errors import SetupError
from bot.storage.store import ABSENT, Store, Stored


@contextmanager
def open_zip(file: Path, where: Callable[[str], str] | None = None) -> Iterator[Store]:
    """`where` names its files in messages."""
    try:
        with zipfile.ZipFile(file) as zipped:
            if corrupt := zipped.testzip():
                raise zipfile.BadZipFile(f"{corrupt} is corrupt")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise SetupError(f"{file} is not a whole zip file ({error}).") from None
    with zipfile.ZipFile(file) as zipped:
        yield _ZipStore(zipped, where or (lambda name: str(file / name)))


class _ZipStore:
    remote = False
    keeps_versions = False

    def __init__(self, zipped: zipfile.ZipFile, where: Callable[[str], str]) -> None:
        self._zipped, self._where = zipped, where
        self._files: dict[str, zipfile.ZipInfo] = {}
        self._folders: defaultdict[str, set[str]] = defaultdict(set)
        for member in zipped.infolist():
            parts = PurePosixPath(member.filename.lstrip("/")).parts
            for depth, part in enumerate(parts):
                self._folders["/".join(parts[:depth])].add(part)
            if not member.is_dir():
                self._files["/".join(parts)] = member

    def read(self, name: str) -> Stored:
        if name not in self._files:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), self.where(name))
        return Stored(self._zipped.read(self._files[name]), self.version(name))

    def read_all(self, names: Sequence[str]) -> Iterator[Stored]:
        return map(self.read, names)

    def version(self, name: str) -> str:
        return str(self._files[name].CRC) if name in self._files else ABSENT

    def write(self, name: str, data: bytes, over: str) -> str:
        raise OSError(errno.EROFS, os.strerror(errno.EROFS), self.where(name))

    def list(self, folder: str) -> list[str]:
        return sorted(self._folders.get(folder, ()))

    def delete(self, name: str) -> None:
        raise OSError(errno.EROFS, os.strerror(errno.EROFS), self.where(name))

    def where(self, name: str = "") -> str:
        return self._where(name)

    def check(self) -> None:
        raise SetupError(f"{self._zipped.filename} is a backup, which can't be written.")

    def owned(self) -> AbstractContextManager[None]:
        raise SetupError(f"{self._zipped.filename} is a backup, which can't be written.")
