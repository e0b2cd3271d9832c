"""The terminal: a private chat with one person, whose buttons are letters."""

import asyncio
import os
import secrets
import sys
import threading
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase

from bot.core.conversation.events import Address, Event, Joined, Pressed, Profile, Said
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.buttons import Action, TurnTo, Undo
from bot.core.saying.language import _, speaking
from bot.core.saying.messages import Message
from bot.runtime.ports import Inbox, Platform, SendError, Sent
from bot.storage.disk import make_folder

QUIT = Words("quit")
UNDO = "u"
PROMPT = "> "


def own_profile() -> Profile:
    locales = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return Profile(locale=next(filter(None, locales), "").partition(":")[0])


class Terminal(Platform):
    name = "terminal"
    person = "me"
    edit_gap = 0.0
    shared = False

    def __init__(self, folder: Path) -> None:
        self.folder = folder  # for charts and exports
        self._buttons: dict[str, Action] = {}  # by letter and by label
        self._shown: dict[str, Message] = {}
        self._prompting = False

    def lists(self, chat: str) -> bool:
        return True

    async def profile(self, at: Address) -> Profile:
        return own_profile()

    async def check(self) -> str:
        return "Terminal: ready."

    async def close(self) -> None:
        if self._prompting:
            print()

    async def listen(self, inbox: Inbox) -> None:
        at, lines = Address(self.name, self.person), _lines()
        await inbox.receive(Joined(at=at, private=sys.stdin.isatty()))
        while True:
            await inbox.idle()
            if sys.stdin.isatty():
                print(PROMPT, end="", flush=True)
                self._prompting = True
            line = await lines.get()
            if line is None or plain(line).removeprefix("/") in QUIT:
                return
            self._prompting = False
            if line := line.strip("\ufeff \r\n"):
                receipt = await inbox.receive(self._event(at, line))
                if receipt.ignored:
                    with speaking(receipt.ignored.language):
                        self._print(
                            _("That is no rating or command. See /help, or leave with quit")
                        )

    def _event(self, at: Address, line: str) -> Event:
        if action := self._buttons.get(plain(line)):
            return Pressed(at=at, data=action.data, private=True)
        return Said(at=at, text=line, message=secrets.token_hex(4), private=True)

    async def send(self, to: Address, message: Message) -> Sent:
        self._show(id := secrets.token_hex(4), message)
        return Sent(id)

    def _show(self, id: str, message: Message) -> None:
        buttons = [button for row in message.buttons for button in row]
        others = [button for button in buttons if not isinstance(button.action, Undo)]
        keys = dict(zip(ascii_lowercase, others, strict=False))
        if keys:
            # A typed rating goes to the latest card, even while a question offers it as a label.
            labels = {plain(b.label): b.action for b in others if b.label[0].isalpha()}
            self._buttons = {k: v for k, v in self._buttons.items() if k == UNDO} | labels
        # Undo has a letter of its own, so that a confirmation leaves the card's letters working.
        keys.update((UNDO, button) for button in buttons if button not in others)
        self._buttons |= {letter: button.action for letter, button in keys.items()}
        choices = "  ".join(f"[{letter}] {button.label}" for letter, button in keys.items())
        with speaking(message.language):
            saved = self._save(message.file.name, message.file.data) if message.file else ""
        self._print(message.title, message.text, message.link, saved, choices)
        if others:
            self._shown = {**dict([*self._shown.items()][-20:]), id: message}

    async def edit(self, chat: str, id: str, message: Message) -> None:
        """Printed text can't change, so print the lines that are new."""
        before = self._shown.get(id, Message())
        if _pages(message) != _pages(before) and before.buttons:
            self._show(id, message)
        elif new := [
            line for line in message.text.splitlines() if line not in before.text.splitlines()
        ]:
            self._print(" · ".join([f"✓ {message.title}", *new]))
        for other, shown in self._shown.items():
            if other == id or shown.buttons[:1] == message.buttons[:1]:
                self._shown[other] = message

    def _save(self, name: str, data: bytes) -> str:
        path = self.folder / name
        try:
            make_folder(self.folder)
            path.touch(0o600)
            path.write_bytes(data)
        except OSError as error:
            return _("Could not save {path}: {why}.", path=path, why=error.strerror)
        return _("Saved {path}", path=path)

    def _print(self, *lines: str) -> None:
        start, end = ("\n", f"\n\n{PROMPT}") if self._prompting else ("", "\n\n")
        try:
            print(start + "\n".join(filter(None, lines)), end=end, flush=True)
        except OSError as error:
            raise SendError(error.strerror) from None


def _pages(message: Message) -> list[Action]:
    return [b.action for row in message.buttons for b in row if isinstance(b.action, TurnTo)]


def _lines() -> asyncio.Queue[str | None]:
    """Standard input, read in a daemon thread so that the scheduler runs meanwhile."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        # A file object of its own: Python can't exit while a thread holds sys.stdin's lock.
        source = open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        with suppress(RuntimeError):  # the loop has closed
            for line in source:
                loop.call_soon_threadsafe(queue.put_nowait, line)
            loop.call_soon_threadsafe(queue.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return queue
