"""Unpacks the parts of a workbook or a KMZ, within one allowance for them all."""

import io
import zipfile

from bot.core import limits
from bot.core.lists.entries import too_big_unpacked
from bot.core.lists.markup import MOST_NODES, count_nodes
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal


class Archive:
    """Only what is read counts, so a workbook's pictures don't."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename: part for part in self._zip.infolist()}
        self._size = self._nodes = 0

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def ending(self, *suffixes: str) -> list[str]:
        return [name for name in self._parts if name.lower().endswith(suffixes)]

    def read(self, name: str) -> bytes:
        """No more is unpacked than the archive says that the part holds."""
        part = self._parts[name]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unreadable()
        self._size += part.file_size
        if self._size > limits.UNPACKED:
            raise too_big_unpacked()
        with self._zip.open(part) as source:
            data = source.read(part.file_size)
        self._nodes += count_nodes(data)
        if self._nodes > MOST_NODES:
            raise too_big_unpacked()
        return data


def unreadable() -> Refusal:
    return Refusal(_("I can't read that kind of file. Send CSV, xlsx, JSON, KML, KMZ or text."))
