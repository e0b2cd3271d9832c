"""The `noonshot` command."""

import argparse
import os
import signal
import sys
from pathlib import Path

from bot.errors import SetupError


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="noonshot",
        description="A lunch bot that learns. By default it serves, or chats if it has no token.",
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("serve", help="serve every platform that has a token")
    commands.add_parser("chat", help="talk to the bot in this terminal")
    commands.add_parser("check", help="test the set-up, and show the invite link and next posts")
    invite = commands.add_parser("invite", help="print Telegram's invite links and code")
    invite.add_argument("--new", action="store_true", help="replace them")
    _chat_commands(commands.add_parser("chats", help="list the chats, or act on one"))
    add = commands.add_parser("import", help="add places or past ratings from a file")
    add.add_argument("file", type=Path)
    add.add_argument("--chat", metavar="ID", help="as `chats` shows it; the terminal's by default")
    add.add_argument("--answer", action="append", default=[], help="to a question about the file")
    export = commands.add_parser("export", help="print the ratings as CSV")
    export.add_argument("--chat", metavar="ID", help="only this chat's")
    backup = commands.add_parser("backup", help="copy the data into a new zip file")
    backup.add_argument("file", type=Path)
    restore = commands.add_parser("restore", help="fill an empty DATA_DIR from a zip or a folder")
    restore.add_argument("source", type=Path)
    simulate = commands.add_parser("simulate", help="run the experiments and save their plots")
    simulate.add_argument("--out", type=Path, default=Path("simulation"), metavar="FOLDER")
    simulate.add_argument("--seed", type=int, default=0)
    return top


def _chat_commands(chats: argparse.ArgumentParser) -> None:
    actions = chats.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="list them")
    move = actions.add_parser("move", help="carry one's data to another chat or platform")
    move.add_argument("source", metavar="FROM")
    move.add_argument("target", metavar="TO")
    actions.add_parser("remove", help="shut one out, keeping its data").add_argument("id")
    actions.add_parser("allow", help="let it back in").add_argument("id")
    forget = actions.add_parser("forget", help="erase a person from one, for good")
    forget.add_argument("id")
    forget.add_argument("person", help="their id, as `export` shows it")


def main() -> None:
    arguments = parser().parse_args()
    for stream in (sys.stdin, sys.stdout):
        if stream:
            stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    # Until the bot is up and takes over. Any other command has failed if it is cut short.
    stopped = 0 if arguments.command in (None, "serve", "chat") else 128 + signal.SIGTERM
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(stopped))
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

    from bot.cli import commands

    commands.run(arguments)
