"""Getting data in and out from the command line: import, export, backup and restore."""

import os
import shlex
import sys
import tempfile
import zipfile
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from bot import app
from bot.adapters.terminal import Terminal, own_profile
from bot.cli.chats import fail_with, find_chat
from bot.config import Config
from bot.core import limits
from bot.core.conversation.events import Address, Attachment, Said
from bot.core.places import export as ratings
from bot.errors import Damaged, SetupError
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from bot.storage.store import ABSENT


def import_file(config: Config, file: Path, typed: str | None, answers: list[str]) -> None:
    with file.open("rb") as source:
        data = source.read(limits.FILE + 1)
    with Archive.owned(app.store(config)) as archive:
        id = find_chat(archive, typed or Terminal.name)
        at = Address(id, Terminal.person if id == Terminal.name else "")
        upload = Attachment(
            str(file), len(data), data=data, answers=tuple((None, text) for text in answers)
        )
        event = Said(at=at, text="", file=upload, private=True, profile=own_profile())
        outcome = app.writer(config, archive).play(event)
    if outcome.error:
        raise SetupError(f"Nothing was imported: {outcome.error}")
    (answer,) = outcome.answers
    if outcome.options:
        options = " or ".join(f"--answer {shlex.quote(option)}" for option in outcome.options)
        raise SetupError(f"{file}: {answer.text} Add {options}")
    if answer.aside:
        raise SetupError(f"{file}: {answer.text}")
    print(answer.text)


def export(config: Config, typed: str | None) -> None:
    archive, problems = Archive(app.store(config)), []
    days = defaultdict(list)
    date = ratings.COLUMNS.index("date")
    for id in [find_chat(archive, typed)] if typed else archive.ids():
        try:
            for day, rows in groupby(ratings.rows(archive.read(id)), lambda row: row[date]):
                days[day].append(ratings.as_csv(rows))
        except Damaged as error:
            problems.append(str(error))
    sys.stdout.buffer.write(ratings.as_csv([ratings.COLUMNS]))
    for day in sorted(days):
        sys.stdout.buffer.writelines(days[day])
    sys.stdout.flush()
    fail_with(problems)


def backup(config: Config, file: Path) -> None:
    """Safe while the bot runs: files are replaced whole, and any that appear meanwhile follow."""
    archive = Archive(store := app.store(config))
    if not (names := archive.files()):
        raise SetupError(f"DATA_DIR {store.where()} holds no data.")
    os.umask(0o077)
    with zipfile.ZipFile(file, "x", zipfile.ZIP_DEFLATED) as copy:
        while names:
            for name, stored in zip(names, store.read_all(names), strict=True):
                copy.writestr(name, stored.data)
            names = sorted(set(archive.files()) - set(copy.namelist()))
        print(f"Saved {len(copy.namelist()):,} files from {store.where()} in {file}")
    fail_with(archive.problems())


def restore(config: Config, source: Path) -> None:
    if source.is_dir():
        _copy(config, Archive(Disk(source)), source)
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(source) as zipped:
                zipped.extractall(folder)
        except zipfile.BadZipFile as error:
            raise SetupError(f"{source} is not a whole zip file ({error}).") from None
        try:
            _copy(config, Archive(Disk(Path(folder))), source)
        except SetupError as error:
            raise SetupError(str(error).replace(folder, str(source))) from None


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
