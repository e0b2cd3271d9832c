"""Getting data in and out from the command line: import and export."""

import shlex
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from bot import app
from bot.adapters.terminal import Terminal, own_profile
from bot.cli.chats import fail_with, find_chat
from bot.config import Config
from bot.core import limits
from bot.core.conversation.effects import Answer, Asked, Failed, Refused, every, last
from bot.core.conversation.events import Address, Attachment, Said
from bot.core.lists.exports import COLUMNS
from bot.core.places import export as ratings
from bot.errors import Damaged, SetupError
from bot.storage.archive import Archive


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
        effects = app.writer(config, archive).play(event)
    if failed := last(Failed, effects):
        raise SetupError(f"Nothing was imported: {failed.error}")
    text = every(Answer, effects)[0].message.text
    if asked := last(Asked, effects):
        raise SetupError(f"{file}: {text}\n\n{_how_to_answer(asked.options, answers)}")
    if last(Refused, effects):
        raise SetupError(f"{file}: {text}")
    print(text)


def _how_to_answer(options: Sequence[str], given: Sequence[str]) -> str:
    if not options:
        return "Write that into the file, and run the command again."
    same = "the same command, with its answers so far," if given else "the same command"
    choices = (f"  --answer {shlex.quote(option)}" for option in options)
    return "\n".join([f"To go on, run {same} and add one of these:", *choices])


def export(config: Config, typed: str | None) -> None:
    archive, problems = Archive(app.store(config)), []
    days = defaultdict(list)
    date = COLUMNS.index("date")
    for id in [find_chat(archive, typed)] if typed else archive.ids():
        try:
            for day, rows in groupby(ratings.rows(archive.read(id)), lambda row: row[date]):
                days[day].append(ratings.as_csv(rows))
        except Damaged as error:
            problems.append(str(error))
    sys.stdout.buffer.write(ratings.as_csv([COLUMNS]))
    for day in sorted(days):
        sys.stdout.buffer.writelines(days[day])
    sys.stdout.flush()
    fail_with(problems)
