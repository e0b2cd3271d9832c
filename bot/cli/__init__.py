"""The `noonshot` command."""

import argparse
import asyncio
import os
import signal
import sys
from pathlib import Path

from bot import logs
from bot.errors import SetupError

NO_TOKEN = (
    "No TELEGRAM_BOT_TOKEN, SLACK_BOT_TOKEN or SLACK_APP_TOKEN is set. "
    "Put yours in .env, or try the bot here with `noonshot chat`."
)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="noonshot",
        description="A lunch bot that learns. With no command, serves every platform with a token.",
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("chat", help="talk to the bot in this terminal")
    commands.add_parser("check", help="test the set-up, and show the invite link and next posts")
    add = commands.add_parser("import", help="add places or past ratings from a file")
    add.add_argument("file", type=Path)
    add.add_argument("--chat", metavar="ID", help="as `check` shows it; the terminal's by default")
    add.add_argument("--answer", action="append", default=[], help="to a question about the file")
    export = commands.add_parser("export", help="print the ratings as CSV")
    export.add_argument("--chat", metavar="ID", help="only this chat's")
    backup = commands.add_parser("backup", help="copy the data into a new zip file")
    backup.add_argument("file", type=Path)
    simulate = commands.add_parser("simulate", help="run the experiments and save their plots")
    simulate.add_argument("--out", type=Path, default=Path("simulation"), metavar="FOLDER")
    simulate.add_argument("--seed", type=int, default=0)
    return top


def main() -> None:
    arguments = parser().parse_args()
    for stream in (sys.stdin, sys.stdout):
        if stream:
            stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # until the bot is up and takes over
    try:
        run(arguments)
    except SetupError as error:
        sys.exit(f"noonshot: {error}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"noonshot: {error.filename or 'error'}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)


def run(arguments: argparse.Namespace) -> None:
    if arguments.command == "simulate":
        from bot.cli import simulate

        simulate.run(arguments.out, abs(arguments.seed))
        return

    from bot import app, config, hosts
    from bot.cli import chores

    settings = config.load(os.environ)
    logs.start(settings.secrets)
    if arguments.command not in ("export", "backup"):
        hosts.require_volume(settings.data_dir, os.environ)
    match arguments.command:
        case "check":
            asyncio.run(chores.check(settings))
        case "import":
            chores.import_file(settings, arguments.file, arguments.chat, arguments.answer)
        case "export":
            chores.export(settings, arguments.chat)
        case "backup":
            chores.backup(settings, arguments.file)
        case None if not settings.secrets and not (sys.stdin and sys.stdin.isatty()):
            raise SetupError(NO_TOKEN)
        case command:
            asyncio.run(app.run(settings, terminal=command == "chat" or not settings.secrets))
