"""Where the bytes go."""

from typing import Protocol


class Store(Protocol):
    """Files by name, with "/" between folders. Any failure is an OSError."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, data: bytes) -> None:
        """The file is the old one or the new one, whatever happens, and lasts once this returns."""

    def list(self, folder: str) -> list[str]:
        """The files directly in a folder, and the folders there that hold any."""

    def delete(self, name: str) -> None: ...

    def where(self, name: str) -> str:
        """A name as the operator would look for it."""
