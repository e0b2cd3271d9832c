"""Where the bytes go."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

ABSENT = ""  # the version of a file that does not exist


class Stored(NamedTuple):
    data: bytes
    version: str


class Stale(Exception):
    """A file is not as it was read: another process wrote it, or it was restored."""


class Doubtful(OSError):
    """A write may have landed, or may yet, and that can't be checked now."""


class Store(Protocol):
    """Files by name, with "/" between folders. Any failure is an OSError."""

    remote: bool  # each call is a round trip, and another process may be writing too
    keeps_versions: bool  # what is replaced or deleted stays; known after `check` or `owned`

    def read(self, name: str) -> Stored: ...

    def read_all(self, names: Sequence[str]) -> Iterator[Stored]: ...

    def version(self, name: str) -> str: ...

    def write(self, name: str, data: bytes, over: str) -> str:
        """Replace the version `over` and return the new one, or raise `Stale`.

        The file is the old one or the new one, whatever happens, and lasts once this returns.
        After `Doubtful` it may be either. After any other error, this write did not land.
        A store that turns out to be unsafe raises SetupError, as `check` would.
        """

    def list(self, folder: str) -> list[str]:
        """The files and folders directly in a folder."""

    def delete(self, name: str) -> None: ...

    def where(self, name: str = "") -> str:
        """A name as the operator would look for it."""

    def check(self) -> None:
        """SetupError unless it can be written safely."""

    def owned(self) -> AbstractContextManager[None]:
        """Take it for writing, or raise SetupError."""
