"""A consistent copy of a store in a zip file, made while the bot writes and verified by replay."""

import os
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import tenacity

from bot.storage.archive import Archive
from bot.storage.index import id_of, moves_in_chats
from bot.storage.log import Log
from bot.storage.store import Store, Stored
from bot.storage.zipped import open_zip

ATTEMPTS = 20  # to catch a log, or the set of chats, at rest
PAUSE = 2.0  # seconds for a change that spans several files to finish


class _Changed(Exception):
    """What was being copied changed. The argument says where."""


def back_up(store: Store, file: Path) -> tuple[int, list[str]]:
    """Copy the store into a new zip file. Gives the number of files in it, and its problems.

    Damaged files are copied as they are. A copy that can't be finished leaves no zip.
    """
    file.touch(0o600, exist_ok=False)
    try:
        return _copy_and_verify(store, file)
    except _Changed as changed:
        file.unlink()
        return 0, [f"{changed} kept changing, so nothing was saved. Try again."]
    except BaseException:
        file.unlink()
        raise


def _copy_and_verify(store: Store, file: Path) -> tuple[int, list[str]]:
    """A renumbering or a move that is half done looks like damage, so problems get a second try."""

    def attempt() -> tuple[int, list[str]]:
        with file.open("wb") as target:
            count = _copy_store(store, target)
            target.flush()
            os.fsync(target.fileno())
        with open_zip(file, where=store.where) as copy:
            return count, _problems(Archive(copy), store)

    return tenacity.Retrying(
        retry=tenacity.retry_if_result(lambda result: bool(result[1])),
        stop=tenacity.stop_after_attempt(2),
        wait=tenacity.wait_fixed(PAUSE),
        retry_error_callback=lambda state: state.outcome and state.outcome.result(),
    )(attempt)


@tenacity.retry(
    retry=tenacity.retry_if_exception_type((_Changed, FileNotFoundError)),
    stop=tenacity.stop_after_attempt(ATTEMPTS),
    reraise=True,
)
def _copy_store(store: Store, target: BinaryIO) -> int:
    """Only a renumbering or a move spans logs. One changes the index, the other drops a chat."""
    target.seek(0)
    target.truncate()
    index = _snapshot(store, "index")
    archive = Archive(store)
    chats = set(archive.ids())
    folders = {name.rpartition("/")[0] for name in archive.files()}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as zipped:
        for folder in sorted(folders):
            for name, stored in _snapshot(store, folder).items():
                zipped.writestr(name, stored.data)
    if _snapshot(store, "index") != index:
        raise _Changed(store.where("index"))
    if not chats.issubset(archive.ids()):
        raise _Changed(store.where("chats"))
    return len(zipped.namelist())


def _snapshot(store: Store, folder: str) -> dict[str, Stored]:
    """A log's files as they were at the moment when its newest one was read.

    That holds if it is still the newest afterwards, and the older ones are the same before and
    after. Only sealing and erasing rewrite those.
    """
    older: dict[str, Stored] = {}
    names = _names(store, folder)
    for _ in range(ATTEMPTS):
        if not names:
            return {}
        older |= _read(store, [name for name in names[:-1] if name not in older])
        newest = _read(store, names[-1:])
        listed, names = names, _names(store, folder)
        if names == listed:
            before, older = older, _read(store, names[:-1])
            if older == before:
                return older | newest
            names = _names(store, folder)
    raise _Changed(store.where(folder))


def _names(store: Store, folder: str) -> list[str]:
    return [f"{folder}/{name}" for name in store.list(folder) if name.endswith(".json")]


def _read(store: Store, names: Sequence[str]) -> dict[str, Stored]:
    return dict(zip(names, store.read_all(names), strict=True))


def _problems(copy: Archive, source: Store) -> list[str]:
    return [*copy.problems(), *_unindexed_moves(copy), *_emptied_chats(copy, source)]


def _unindexed_moves(copy: Archive) -> Iterator[str]:
    if copy.index.damage:  # a problem already
        return
    for folder, new in moves_in_chats(copy.store):
        if copy.current_id(new) != copy.current_id(id_of(folder)):
            index, chat = copy.store.where("index"), copy.store.where(f"chats/{folder}")
            yield f"{index} does not say that {chat} became {new}."


def _emptied_chats(copy: Archive, source: Store) -> Iterator[str]:
    """A folder that has lost all of its files leaves no trace in a zip."""
    copied = set(copy.ids())
    for name in source.list("chats"):
        left_out = "." not in name and copy.current_id(id_of(name)) not in copied
        if left_out and not _names(source, folder := f"chats/{name}"):
            yield str(Log(source, folder).missing(1))
