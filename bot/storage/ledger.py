"""One chat's log, and the state that replaying it gives."""

import pickle
import zlib
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from bot.core.state import personal
from bot.core.state.chat import Chat
from bot.core.state.records import Record, Seen
from bot.errors import unreadable
from bot.storage.log import Log
from bot.storage.upgrades import Document

KEYS = 1_000  # of the latest events, by which a redelivery is known
UNWRITTEN_KEYS = 100  # no platform repeats more events than this at once
LONGEST_TAIL = 500  # records since the snapshot, past which a new one is worth its cost


def encode(record: Record, key: str = "") -> Document:
    """The first document of a turn carries the key of its event."""
    document: Document = msgspec.to_builtins(record)
    return document | {"key": key} if key else document


class _Entry(NamedTuple):
    """One turn."""

    records: Sequence[Record]
    key: str


class _State(NamedTuple):
    chat: Chat
    keys: deque[str]


class Ledger:
    """Turns are staged one by one, and then committed in one write or rolled back together.

    The state is only ever a cache. It is dropped to undo a turn or to save memory, and comes back
    from a snapshot in memory if there is one, and otherwise from the log.
    """

    def __init__(self, id: str, log: Log) -> None:
        self.id, self.log = id, log
        self._state: _State | None = _replay(id, log)
        self.size = self._state.chat.size  # in records, staged ones included
        self.snapshot = b""  # it never leaves this process, which is what makes pickle safe
        self._tail: list[_Entry] = []  # committed since the snapshot
        self._staged: list[_Entry] = []
        # A turn with no records is not written. But if a later turn is, a redelivery would meet
        # another chat and might do something, so its key goes along with that write.
        self._unwritten: list[str] = []

    @property
    def chat(self) -> Chat:
        return self._restored().chat

    @property
    def unpacked(self) -> bool:
        return self._state is not None

    def knows(self, key: str) -> bool:
        staged = any(entry.key == key for entry in self._staged)
        return staged or key in self._unwritten or key in self._restored().keys

    def stage(self, records: Sequence[Record], key: str = "") -> None:
        """End a turn. Whatever it applied to the chat but does not keep here is undone."""
        if records or key:
            self._staged.append(_Entry(records, key))
        self.size += len(records)
        if self._state and self._state.chat.size != self.size:
            self._state = None

    def abandon_turn(self) -> None:
        """Undo whatever has been applied to the chat and is not staged."""
        self.stage(())

    @property
    def has_changes(self) -> bool:
        return any(entry.records for entry in self._staged)

    def commit(self) -> None:
        """Raises `Stale` if the turns were played on a chat that has changed in the store."""
        entries = [*(_Entry((), key) for key in self._unwritten), *self._staged]
        if not self.has_changes:
            self._unwritten, self._staged = [entry.key for entry in entries][-UNWRITTEN_KEYS:], []
            return
        documents = []
        for records, key in entries:
            first, *rest = records or [Seen()]
            documents += [encode(first, key), *map(encode, rest)]
        self.log.append(documents)
        self._unwritten, self._staged = [], []
        if self._state:
            self._state.keys.extend(entry.key for entry in entries if entry.key)
        if self.snapshot:
            self._tail += entries
        if sum(len(entry.records) or 1 for entry in self._tail) > LONGEST_TAIL:
            self.snapshot, self._tail = b"", []

    def roll_back(self) -> None:
        self.size -= sum(len(entry.records) for entry in self._staged)
        self._staged = []
        self.abandon_turn()

    def pack(self) -> None:
        """Keep only a snapshot, which is about a twentieth of the size."""
        if self._state and not self.snapshot:
            self._take_snapshot(self._state)
        self._state = None
        self.log.release()

    def finish_erasing(self) -> None:
        if person := self.chat.presence.erasing:
            self.snapshot, self._tail = b"", []
            self.log.erase(person, partial(_without, person, self.id))
            self.chat.presence.erasing = ""

    def _take_snapshot(self, state: _State) -> None:
        for card in state.chat.lunches:
            card.ratings  # noqa: B018  (worked out now, and not again for each pick)
        self.snapshot = zlib.compress(pickle.dumps(state, pickle.HIGHEST_PROTOCOL), 1)

    def _restored(self) -> _State:
        if self._state:
            return self._state
        state: _State
        if self.snapshot:
            state = pickle.loads(zlib.decompress(self.snapshot))
        else:
            state = _replay(self.id, Log(self.log.store, self.log.folder))
            self.log.require_fresh()
            self._take_snapshot(state)  # a store that failed once will fail again
        state.keys.extend(entry.key for entry in self._tail if entry.key)
        for entry in (*self._tail, *self._staged):
            for record in entry.records:
                state.chat.apply(record)
        self._state, self.size = state, state.chat.size
        return state


def _replay(id: str, log: Log) -> _State:
    chat, keys = state = _State(Chat(id), deque(maxlen=KEYS))
    try:
        for documents in log.pages():
            keys.extend([document.pop("key") for document in documents if "key" in document])
            for record in msgspec.convert(documents, list[Record]):
                chat.apply(record)
        chat.setup  # noqa: B018  (built now, so that damage to it is found now)
    except (LookupError, TypeError, ValueError) as error:
        raise unreadable(log.store.where(log.folder), error) from None
    return state


def _without(person: str, chat: str, document: Document) -> Document:
    """The key stays, or a redelivery would bring back what was erased."""
    if not any(isinstance(value, str) and person in value for value in document.values()):
        return document
    fields = {name: value for name, value in document.items() if name != "key"}
    record = msgspec.convert([fields], list[Record])[0]
    left = personal.without(record, person, chat)
    return document if left is record else encode(left or Seen(), document.get("key", ""))
