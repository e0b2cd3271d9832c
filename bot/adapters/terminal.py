"""The terminal: a private chat with one person, whose buttons are letters."""

import asyncio
import secrets
import sys
import threading
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase

from bot.core.events import Address, Event, Joined, Pressed, Said
from bot.core.messages import Message
from bot.core.names import plain
from bot.hub import Hub
from bot.platform import SendError
from bot.store import make_folder

PROMPT = "> "


class Terminal:
    name = "terminal"
    edit_gap = 0.0
    shared = False

    def __init__(self, folder: Path) -> None:
        self.folder = folder  # for charts and exports
        self._buttons: dict[str, str] = {}  # by letter and by label
        self._shown: dict[str, Message] = {}
        self._prompting = False

    def serves(self, chat: str) -> bool:
        return True

    async def check(self) -> str:
        return "Terminal: ready."

    async def close(self) -> None:
        if self._prompting:
            print()

    async def listen(self, hub: Hub) -> None:
        at, lines = Address(self.name, "me"), _lines()
        if sys.stdin.isatty() or self.name not in hub.chats.ids():
            await hub.receive(Joined(at=at, private=True))
        while True:
            await hub.courier.idle()
            if sys.stdin.isatty():
                print(PROMPT, end="", flush=True)
                self._prompting = True
            line = await lines.get()
            if line is None or plain(line) in ("quit", "exit", "/quit", "/exit"):
                return
            self._prompting = False
            if line := line.strip("\ufeff \r\n"):
                turn = await hub.receive(self._event(at, line))
                if not turn.heard and not turn.answers:
                    self._print("That is no rating or command. See /help, or leave with quit")

    def _event(self, at: Address, line: str) -> Event:
        if data := self._buttons.get(plain(line)):
            return Pressed(at=at, data=data, private=True)
        return Said(at=at, text=line, message=secrets.token_hex(4), private=True)

    async def send(self, to: Address, message: Message) -> str:
        buttons = [button for row in message.buttons for button in row]
        keys = dict(zip(ascii_lowercase, buttons, strict=False))
        if keys:
            # A typed rating goes to the latest card, even while a question offers it as a label.
            self._buttons = {plain(b.label): b.data for b in buttons if b.label[0].isalpha()}
            self._buttons |= {letter: button.data for letter, button in keys.items()}
        choices = "  ".join(f"[{letter}] {button.label}" for letter, button in keys.items())
        saved = self._save(message.file.name, message.file.data) if message.file else ""
        self._print(message.title, message.text, message.link, saved, choices)
        id = secrets.token_hex(4)
        if keys:
            self._shown = {**dict([*self._shown.items()][-20:]), id: message}
        return id

    async def edit(self, chat: str, id: str, message: Message) -> None:
        """Printed text can't change, so print the lines that are new."""
        before = self._shown.get(id, Message()).text.splitlines()
        if new := [line for line in message.text.splitlines() if line not in before]:
            self._print(f"✓ {message.title} · {new[-1]}")
        for other, shown in self._shown.items():
            if shown.buttons[:1] == message.buttons[:1]:
                self._shown[other] = message

    async def is_copy(self, chat: str, id: str, card: Message) -> bool:
        return False

    def _save(self, name: str, data: bytes) -> str:
        path = self.folder / name
        try:
            make_folder(self.folder)
            path.touch(0o600)
            path.write_bytes(data)
        except OSError as error:
            return f"Could not save {path}: {error.strerror}."
        return f"Saved {path}"

    def _print(self, *lines: str) -> None:
        start, end = ("\n", f"\n\n{PROMPT}") if self._prompting else ("", "\n\n")
        try:
            print(start + "\n".join(filter(None, lines)), end=end, flush=True)
        except OSError as error:
            raise SendError(error.strerror) from None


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
