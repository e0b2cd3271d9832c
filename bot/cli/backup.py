"""`noonshot backup` and `noonshot restore`."""

from pathlib import Path

from bot import app
from bot.cli.chats import fail_with
from bot.config import Config
from bot.errors import SetupError
from bot.storage.archive import Archive
from bot.storage.backup import back_up
from bot.storage.disk import Disk
from bot.storage.store import ABSENT
from bot.storage.zipped import open_zip


def backup(config: Config, file: Path) -> None:
    store = app.store(config)
    if not Archive(store).files():
        raise SetupError(f"DATA_DIR {store.where()} holds no data.")
    count, problems = back_up(store, file)
    if count:
        print(f"Saved {count:,} files from {store.where()} in {file}")
    fail_with(problems)


def restore(config: Config, source: Path) -> None:
    if source.is_dir():
        _copy(config, Archive(Disk(source)), source)
        return
    with open_zip(source) as zipped:
        _copy(config, Archive(zipped), source)


def _copy(config: Config, source: Archive, shown: Path) -> None:
    """It overwrites no chat, and carries on from where an interrupted one stopped."""
    if not source.ids():
        raise SetupError(f"{shown} holds no chats. Give a backup, or a folder that has chats/.")
    store, names = app.store(config), source.files()
    with store.owned():
        there = Archive(store).files()
        for name, stored in zip(there, store.read_all(there), strict=True):
            same = name in names and stored.data == source.store.read(name).data
            if name.startswith("chats/") and not same:
                raise SetupError(
                    f"DATA_DIR {store.where()} already holds other data. Restore into an empty one."
                )
        for name in names:
            over = store.version(name) if name in there else ABSENT
            store.write(name, source.store.read(name).data, over)
    print(f"Restored {len(names):,} files from {shown} into {store.where()}")
    fail_with(source.problems())
