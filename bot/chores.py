"""What an operator does from the command line: check, import, export and back up."""

import os
import sys
import zipfile
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np

from bot import app
from bot.adapters.terminal import Terminal
from bot.chats import Chats
from bot.config import Config
from bot.core import export as ratings
from bot.core import limits
from bot.core.conversation import respond
from bot.core.events import Address, Uploaded
from bot.core.schedule import next_post_line
from bot.core.turn import Turn
from bot.core.wording import count
from bot.errors import Damaged, SetupError


async def check(config: Config) -> None:
    folder, problems = config.data_dir, []
    chats = Chats(folder)
    print(f"Data folder: {folder}\nZone for new chats: {config.zone()}")
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        problems.append(f"DATA_DIR {folder} can't be written.")
    for adapter in app.connect(config, chats):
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
    for id in chats.ids():
        try:
            chat = chats[id]
        except Damaged as error:
            problems.append(str(error))
            continue
        when = (
            next_post_line(chat.settings, app.now())
            if chat.settings.active
            else "The bot has left."
        )
        print(f"Chat {id}: {count(len(chat.listed), 'place')}. {when}")
    _report(problems)


def import_places(config: Config, file: Path, typed: str | None) -> None:
    with file.open("rb") as source:
        data = source.read(limits.FILE + 1)
    with Chats.owned(config.data_dir) as chats:
        id = _chat_id(chats, typed or Terminal.name)
        event = Uploaded(at=Address(id), data=data)
        turn = Turn(chats[id], event, app.now(), np.random.default_rng())
        respond(turn, config.zone())
        (answer,) = turn.answers
        if answer.aside:
            raise SetupError(f"{file}: {answer.text}")
        if turn.records:
            chats.save(id, turn.records)
        print(answer.text)


def export(config: Config, typed: str | None) -> None:
    chats, problems = Chats(config.data_dir), []
    days = defaultdict(list)
    date = ratings.COLUMNS.index("date")
    for id in [_chat_id(chats, typed)] if typed else chats.ids():
        try:
            for day, rows in groupby(ratings.rows(chats[id]), lambda row: row[date]):
                days[day].append(ratings.as_csv(rows))
        except Damaged as error:
            problems.append(str(error))
    sys.stdout.write(ratings.as_csv([ratings.COLUMNS]))
    for day in sorted(days):
        sys.stdout.writelines(days[day])
    sys.stdout.flush()
    _report(problems)


def backup(config: Config, file: Path) -> None:
    """Safe while the bot runs: files are replaced whole, and only a chat's last one grows."""
    folder = config.data_dir
    if not (paths := [*folder.glob("index/*.json"), *folder.glob("chats/*/*.json")]):
        raise SetupError(f"DATA_DIR {folder} holds no data.")
    os.umask(0o077)
    with zipfile.ZipFile(file, "x", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(folder))
    print(f"Saved {count(len(paths), 'file')} from {folder} in {file}")


def _chat_id(chats: Chats, typed: str) -> str:
    """A stored chat, named with or without its platform."""
    known = {*chats.ids(), Terminal.name}
    for id in map(chats.current_id, (typed, f"telegram:{typed}", f"slack:{typed}")):
        if id in known:
            return id
    raise SetupError(f"There is no chat {typed}. `noonshot check` lists them.")


def _report(problems: list[str]) -> None:
    if problems:
        raise SetupError("\nnoonshot: ".join(problems))
