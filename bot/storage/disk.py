"""A store in a local folder, which only its owner can read and one process at a time can write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError


class Disk:
    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str) -> bytes:
        return (self.root / name).read_bytes()

    def write(self, name: str, data: bytes) -> None:
        path = self.root / name
        draft = path.with_suffix(".tmp")
        make_folder(path.parent)
        try:
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise
        _sync(path.parent)

    def list(self, folder: str) -> list[str]:
        paths = (self.root / folder).glob("*")
        return sorted(path.name for path in paths if path.suffix or any(path.glob("*")))

    def delete(self, name: str) -> None:
        path = self.root / name
        path.unlink(missing_ok=True)
        if not any(path.parent.iterdir()):
            path.parent.rmdir()

    def where(self, name: str) -> str:
        return str(self.root / name)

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
            raise SetupError(f"DATA_DIR {self.root} can't be written: {error.strerror}.") from None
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


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
