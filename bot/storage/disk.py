"""A store in a local folder, which only its owner can read and one process at a time can write."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError, unwritable
from bot.storage.store import ABSENT, Doubtful, Stale, Stored


class Disk:
    remote = False
    keeps_versions = False

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str) -> Stored:
        with (self.root / name).open("rb") as file:
            return Stored(file.read(), _version(os.fstat(file.fileno())))

    def read_all(self, names: Sequence[str]) -> Iterator[Stored]:
        return map(self.read, names)

    def version(self, name: str) -> str:
        try:
            return _version((self.root / name).stat())
        except FileNotFoundError:
            return ABSENT

    def write(self, name: str, data: bytes, over: str) -> str:
        if self.version(name) != over:
            raise Stale(self.where(name))
        path = self.root / name
        draft = path.with_suffix(".tmp")
        try:
            make_folder(path.parent)
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(data)
                file.flush()
                _flush(file.fileno())
            _rename(draft, path)
        except OSError:
            with suppress(OSError):
                self.delete(name.replace(path.suffix, draft.suffix))
            raise
        try:
            _sync(path.parent)
            return self.version(name)
        except OSError as error:
            raise Doubtful(error.errno, error.strerror, str(path)) from error

    def list(self, folder: str) -> list[str]:
        try:
            return sorted(path.name for path in (self.root / folder).iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []

    def delete(self, name: str) -> None:
        path = self.root / name
        path.unlink(missing_ok=True)
        if not any(path.parent.iterdir()):
            path.parent.rmdir()

    def where(self, name: str = "") -> str:
        return str(self.root / name)

    def check(self) -> None:
        nearest = next(path for path in (self.root, *self.root.parents) if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise SetupError(f"DATA_DIR {self.root} can't be written.")

    @contextmanager
    def owned(self) -> Iterator[None]:
        lock = FileLock(self.root / "lock", mode=0o600, timeout=0, thread_local=False)
        try:
            make_folder(self.root)
            lock.acquire()
            for part in ("index", "chats"):
                make_folder(self.root / part)
                (self.root / part).chmod(0o700)  # a restored copy may have lost its modes
        except Timeout:
            raise SetupError(
                f"Another noonshot is using DATA_DIR {self.root}. Stop it first."
            ) from None
        except OSError as error:
            raise unwritable(self.where(), error) from None
        try:
            yield
        finally:
            lock.release()


def make_folder(folder: Path) -> None:
    """Create a folder that only its owner can read, and that survives a power cut."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        _sync(folder.parent)


def _rename(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except OSError as error:
        if error.errno == errno.EIO:  # the one failure after which POSIX allows either file
            raise Doubtful(error.errno, error.strerror, str(path)) from error
        raise


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # network volumes have no such call
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _version(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns} {status.st_size}"
