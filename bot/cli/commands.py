"""Runs each command that needs the settings. It is slow to import, and `--help` is not."""

import asyncio
import os
import sys
from argparse import Namespace

from bot import app, hosts, logs
from bot.cli import backup, chats, check, data
from bot.config import Config, load
from bot.errors import SetupError

NO_TOKEN = "No TELEGRAM_BOT_TOKEN, SLACK_BOT_TOKEN or SLACK_APP_TOKEN is set"


def run(arguments: Namespace) -> None:
    config = load(os.environ)
    logs.start(config.secrets)
    if arguments.command not in ("export", "backup") and not config.bucket:
        hosts.require_volume(config.data_dir, os.environ)
    match arguments.command:
        case "check":
            asyncio.run(check.check(config))
        case "invite":
            asyncio.run(check.invite(config, new=arguments.new))
        case "chats":
            _act_on_chats(config, arguments)
        case "import":
            data.import_file(config, arguments.file, arguments.chat, arguments.answer)
        case "export":
            data.export(config, arguments.chat)
        case "backup":
            backup.backup(config, arguments.file)
        case "restore":
            backup.restore(config, arguments.source)
        case "serve" if not config.has_token:
            raise SetupError(f"{NO_TOKEN}. Put yours in .env, or try `noonshot chat`.")
        case None if not config.has_token:
            print(f"{NO_TOKEN}, so this is a chat in the terminal.", file=sys.stderr)
            asyncio.run(app.run(config, terminal=True))
        case command:
            asyncio.run(app.run(config, terminal=command == "chat"))


def _act_on_chats(config: Config, arguments: Namespace) -> None:
    match arguments.action:
        case "move":
            chats.move(config, arguments.source, arguments.target)
        case "remove" | "allow":
            chats.bar(config, arguments.id, barred=arguments.action == "remove")
        case "forget":
            chats.forget(config, arguments.id, arguments.person)
        case _:
            chats.show(config)
