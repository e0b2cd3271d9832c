"""Every chat in the data folder. Those in use stay in memory; the rest are replayed on demand."""

import re
import shutil
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.core.chat import Chat
from bot.core.records import Record, Seen, encode
from bot.errors import Damaged, SetupError
from bot.store import Document, Log, make_folder

IN_MEMORY = 250_000  # records, at about 250 bytes each
OVERHEAD = 500  # what an empty chat weighs, in records


class Chats:
    """A chat's folder keeps the name of its first id. The `index` log lists later ones."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._index = Log(folder / "index")
        self._first: dict[str, str] = {}  # by later id
        self._current: dict[str, str] = {}  # by first id
        self._loaded: OrderedDict[str, tuple[Chat, Log]] = OrderedDict()  # by first id
        for document in self._index:
            if "moved" in document:
                self._link(document["moved"], document["to"])

    @classmethod
    @contextmanager
    def owned(cls, folder: Path) -> Iterator["Chats"]:
        """Open the folder for writing, which one process at a time may do."""
        cls(folder)  # refuses a newer format before anything is touched
        lock = FileLock(folder / "lock", mode=0o600, timeout=0)
        try:
            make_folder(folder)
            lock.acquire()
            chats = cls(folder)
            if not chats._index.files:
                chats._index.append([{"product": "noonshot"}])
            for part in ("index", "chats"):
                make_folder(folder / part)
                (folder / part).chmod(0o700)  # a restored copy may have lost its modes
        except Timeout:
            raise SetupError(
                f"Another noonshot is using DATA_DIR {folder}. Stop it first."
            ) from None
        except OSError as error:
            raise SetupError(f"DATA_DIR {folder} can't be written: {error.strerror}.") from None
        try:
            yield chats
        finally:
            lock.release()

    def ids(self) -> list[str]:
        names = (path.parent.name for path in self.folder.glob("chats/*/*.json"))
        return sorted({self.current_id(name.replace("_", ":", 1)) for name in names})

    def first_id(self, id: str) -> str:
        return self._first.get(id, id)

    def current_id(self, id: str) -> str:
        return self._current.get(self.first_id(id), id)

    def __getitem__(self, id: str) -> Chat:
        """Valid until the next `await`. An unknown chat is empty, and has no folder."""
        return self._open(id)[0]

    def save(self, id: str, records: Sequence[Record], key: str = "") -> None:
        """Store records that the chat in memory already reflects."""
        chat, log = self._open(id)
        try:
            log.append([encode(records[0], key), *map(encode, records[1:])])
        except OSError:
            self.discard(id)
            raise
        if key:
            chat.keys.append(key)

    def record(self, id: str, *records: Record) -> None:
        for record in records:
            self[id].apply(record)
        self.save(id, records)

    def discard(self, id: str) -> None:
        """Forget whatever was applied to a chat but not saved."""
        self._loaded.pop(self.first_id(id), None)

    def forget(self, id: str, rater: str) -> None:
        def blank(document: Document) -> None:
            key = document.get("key", "")  # kept, or a redelivery would bring the vote back
            document.clear()
            document.update(encode(Seen(), key))

        self._open(id)[1].erase("rater", rater, blank)

    def move(self, old: str, new: str) -> None:
        """Give a chat a new id, taking in anything that was already stored under that id."""
        if not self[old].size or self.first_id(old) == self.first_id(new):
            return
        early, key = Log(self._path(new)), f"move {new}"
        if early.files and key not in self[old].keys:
            # Its first record only gave it the default zone.
            self._open(old)[1].append([encode(Seen(), key), *list(early)[1:]])
        self._index.append([{"moved": old, "to": new}])
        self.discard(old)
        self.discard(new)
        self._link(old, new)
        shutil.rmtree(early.folder, ignore_errors=True)

    def _link(self, old: str, new: str) -> None:
        self._first[new] = self.first_id(old)
        self._current[self._first[new]] = new

    def _path(self, id: str) -> Path:
        if not re.fullmatch(r"[a-z]+(:[A-Za-z0-9_-]{1,40})?", id):
            raise Damaged(f"{id!r} is not a chat id.")
        return self.folder / "chats" / id.replace(":", "_")

    def _open(self, id: str) -> tuple[Chat, Log]:
        first = self.first_id(id)
        if first not in self._loaded:
            log = Log(self._path(first))
            self._loaded[first] = _replay(self.current_id(id), log), log
            weight = sum(chat.size + OVERHEAD for chat, _ in self._loaded.values())
            while weight > IN_MEMORY and len(self._loaded) > 2:
                weight -= self._loaded.popitem(last=False)[1][0].size + OVERHEAD
        self._loaded.move_to_end(first)
        return self._loaded[first]


def _replay(id: str, log: Log) -> Chat:
    chat = Chat(id)
    try:
        chat.replay(log)
    except (LookupError, TypeError, ValueError) as error:
        raise Damaged(f"{log.folder} is damaged ({error!r}). Restore it from a backup.") from None
    return chat
