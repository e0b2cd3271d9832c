"""What an operator does from the command line: check, import, export and back up."""

import os
import shlex
import sys
import zipfile
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from bot import app
from bot.adapters.terminal import Terminal, own_profile
from bot.config import Config
from bot.core import export as ratings
from bot.core import limits
from bot.core.events import Address, Attachment, Said
from bot.core.language import ngettext
from bot.core.lunch.schedule import next_post_line
from bot.errors import Damaged, SetupError
from bot.storage.archive import Archive
from bot.storage.disk import Disk


async def check(config: Config) -> None:
    folder, problems = config.data_dir, []
    archive = Archive(Disk(folder))
    print(f"Data folder: {folder}\nZone for new chats: {config.zone()}")
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        problems.append(f"DATA_DIR {folder} can't be written.")
    for adapter in app.connect(config):
        try:
            print(await adapter.check())
        except SetupError as error:
            problems.append(str(error))
        finally:
            await adapter.close()
    if not config.telegram_token:
        print("Telegram: off, as TELEGRAM_BOT_TOKEN is not set.")
    if not config.slack_bot_token:
        print("Slack: off, as SLACK_BOT_TOKEN and SLACK_APP_TOKEN are not set.")
    for id in archive.ids():
        try:
            chat = archive.read(id)
        except Damaged as error:
            problems.append(str(error))
            continue
        when = next_post_line(chat, app.now()) if chat.presence.active else "The bot has left."
        places = ngettext("{n} place", "{n} places", len(chat.listed))
        print(f"Chat {id}: {places}. {when}")
    _report(problems)


def import_file(config: Config, file: Path, typed: str | None, answers: list[str]) -> None:
    with file.open("rb") as source:
        data = source.read(limits.FILE + 1)
    with Archive.owned(config.data_dir) as archive:
        id = _chat_id(archive, typed or Terminal.name)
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
    archive, problems = Archive(Disk(config.data_dir)), []
    days = defaultdict(list)
    date = ratings.COLUMNS.index("date")
    for id in [_chat_id(archive, typed)] if typed else archive.ids():
        try:
            for day, rows in groupby(ratings.rows(archive.read(id)), lambda row: row[date]):
                days[day].append(ratings.as_csv(rows))
        except Damaged as error:
            problems.append(str(error))
    sys.stdout.buffer.write(ratings.as_csv([ratings.COLUMNS]))
    for day in sorted(days):
        sys.stdout.buffer.writelines(days[day])
    sys.stdout.flush()
    _report(problems)


def backup(config: Config, file: Path) -> None:
    """Safe while the bot runs: files are replaced whole, and only a chat's last one grows."""
    folder = config.data_dir
    archive = Archive(Disk(folder))
    if not (names := archive.files()):
        raise SetupError(f"DATA_DIR {folder} holds no data.")
    os.umask(0o077)
    with zipfile.ZipFile(file, "x", zipfile.ZIP_DEFLATED) as copy:
        for name in names:
            copy.writestr(name, archive.store.read(name))
    print(f"Saved {len(names):,} files from {folder} in {file}")


def _chat_id(archive: Archive, typed: str) -> str:
    """A stored chat, named with or without its platform."""
    known = {*archive.ids(), Terminal.name}
    for id in map(archive.current_id, (typed, f"telegram:{typed}", f"slack:{typed}")):
        if id in known:
            return id
    raise SetupError(f"There is no chat {typed}. `noonshot check` lists them.")


def _report(problems: list[str]) -> None:
    if problems:
        raise SetupError("\nnoonshot: ".join(problems))
