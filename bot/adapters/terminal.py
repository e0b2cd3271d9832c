"""The terminal: a private chat with one person, whose buttons are letters."""

import asyncio
import os
import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from string import ascii_lowercase

from bot.core.conversation.events import NEW_VIEW, Address, Event, Joined, Pressed, Profile, Said
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.buttons import Action, TurnTo, Undo
from bot.core.saying.language import _, speaking
from bot.core.saying.messages import Button, Message, Section
from bot.core.saying.screens import Menu
from bot.runtime.ports import Inbox, Platform, SendError, Sent
from bot.storage.disk import make_folder

QUIT = Words("quit")
OWN_KEYS: dict[type[Action], str] = {Undo: "u", Menu: "?"}
A_LINE = 8  # buttons
PROMPT = "> "


def own_profile() -> Profile:
    locales = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return Profile(locale=next(filter(None, locales), "").partition(":")[0])


class Terminal(Platform):
    name = "terminal"
    person = "me"
    edit_gap = 0.0
    shared = False

    def __init__(self, folder: Path, zone: str) -> None:
        self._zone = zone  # the host's, which is also this person's
        self.folder = folder  # for charts and exports
        self._buttons: dict[str, Action] = {}  # by letter and by label
        self._shown: dict[str, Message] = {}
        self._on_a_screen: list[Action] = []
        self._prompting = False

    def lists(self, chat: str) -> bool:
        return True

    async def profile(self, at: Address) -> Profile:
        return replace(own_profile(), zone=self._zone)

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
            on_a_screen = replace(at, view=NEW_VIEW) if action in self._on_a_screen else at
            return Pressed(at=on_a_screen, data=action.data, private=True)
        return Said(at=at, text=line, message=secrets.token_hex(4), private=True)

    async def send(self, to: Address, message: Message) -> Sent:
        self._show(id := secrets.token_hex(4), message)
        if to.view:
            self._on_a_screen = [button.action for _label, row in _rows(message) for button in row]
        return Sent(id)

    def _show(self, id: str, message: Message) -> None:
        """Undo and Help have keys of their own, so that they leave a card's letters working."""
        letters, keys, rows = _letters(), dict[str, Button](), []
        for label, buttons in _rows(message):
            row = {OWN_KEYS.get(type(b.action)) or next(letters): b for b in buttons}
            rows += [label, "  ".join(f"[{key}] {button.label}" for key, button in row.items())]
            keys |= row
        if others := [button for key, button in keys.items() if key not in OWN_KEYS.values()]:
            # A typed rating goes to the latest card, even while a question offers it as a label.
            words = {plain(button.label.lstrip("‹✓ ")): button.action for button in others}
            labels = {word: action for word, action in words.items() if word[:1].isalpha()}
            self._buttons = {
                k: v for k, v in self._buttons.items() if k in OWN_KEYS.values()
            } | labels
            self._shown = {**dict([*self._shown.items()][-20:]), id: message}
        self._buttons |= {key: button.action for key, button in keys.items()}
        with speaking(message.language):
            saved = self._save(message.file.name, message.file.data) if message.file else ""
        self._print(message.title, message.text, message.link, saved, *rows)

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


def _rows(message: Message) -> list[tuple[str, tuple[Button, ...]]]:
    """Each line of buttons, with any words above it. A short message has one line."""
    if not message.sections and sum(map(len, message.buttons)) <= A_LINE:
        return [("", sum(message.buttons, ()))]
    sections = (*message.sections, Section("", message.buttons))
    return [("" if n else s.label, row) for s in sections for n, row in enumerate(s.buttons)]


def _letters() -> Iterator[str]:
    """After the single letters come a1, b1 and so on, which are no words."""
    usable = [letter for letter in ascii_lowercase if letter not in OWN_KEYS.values()]
    return (f"{letter}{n or ''}" for n in count() for letter in usable)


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
