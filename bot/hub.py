"""The one way in: an event goes to the core, its records to disk, and only then its answers out."""

import hashlib
import logging
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from numpy.random import Generator

from bot.chats import Chats
from bot.core import limits
from bot.core.cards import render
from bot.core.chat import Chat
from bot.core.conversation import read_command, respond
from bot.core.events import Event, Pressed, Reacted, Said, Uploaded
from bot.core.ratings import read_thumb
from bot.core.records import Configured, Owed, Posted, Seen
from bot.core.turn import Turn
from bot.courier import Courier
from bot.errors import Damaged
from bot.platform import SendError

log = logging.getLogger(__name__)

NOT_SAVED = "That was not saved: I can't write to my disk. Please try again later."
DAMAGED = "This chat's data is damaged, so nothing was saved. The bot's log names the file."
BROKEN = "Something went wrong, and that was not saved. The bot's log has the details."
TOO_FAST = f"That is over {limits.COMMANDS_A_MINUTE} commands a minute. Please wait a moment."


class Hub:
    def __init__(
        self, courier: Courier, zone: str, clock: Callable[[], datetime], rng: Generator
    ) -> None:
        self.courier = courier
        self.chats: Chats = courier.chats
        self.zone = zone  # for a new chat whose platform offers none
        self.clock = clock
        self.rng = rng
        self.on_settings: Callable[[str], None] = lambda chat: None
        self._apologised: deque[str] = deque(maxlen=1_000)  # keys, as Slack retries an event
        self._minute = 0
        self._commands: Counter[tuple[str, str]] = Counter()

    async def receive(self, event: Event) -> Turn:
        """Handle what a person did. Once this returns, the event may be acknowledged."""
        with suppress(Damaged, OSError):  # `handle` meets these too, and reports them
            await self._recognise_stray(event)
        return self.handle(event)

    def handle(self, event: Event) -> Turn:
        turn = self._turn(Chat(event.at.chat), event)
        try:
            turn.chat = self.chats[event.at.chat]
            self._respond(turn)
        except Exception as error:
            self.chats.discard(event.at.chat)
            turn = self._apologise(turn, error)
        for message in turn.answers:
            self.courier.answer(event.at, message)
        for record in turn.records:
            if isinstance(record, Owed):
                self.courier.post(event.at, record.card, fresh=True)
        for card in turn.stale:
            self.courier.redraw(turn.chat.id, card)
        if any(isinstance(record, Configured) for record in turn.records):
            self.on_settings(turn.chat.id)
        return turn

    def _turn(self, chat: Chat, event: Event) -> Turn:
        return Turn(chat, event, self.clock(), self.rng)

    def _respond(self, turn: Turn) -> None:
        event, id = turn.event, turn.chat.id
        key = hashlib.blake2b(event.key.encode(), digest_size=6).hexdigest() if event.key else ""
        if (key and key in turn.chat.keys) or self._too_fast(turn):
            return
        respond(turn, event.zone or self.zone)
        if turn.forget:
            self.chats.forget(id, event.at.person)
        if turn.records:
            self.chats.save(id, turn.records, key)
        elif key and turn.heard and turn.chat.size:
            with suppress(OSError):  # a question can be answered without the disk
                self.chats.save(id, [Seen()], key)

    def _too_fast(self, turn: Turn) -> bool:
        at = turn.event.at
        if not _is_command(turn.event) or not self.courier.platform(at.chat).shared:
            return False
        if self._minute != turn.stamp // 60:
            self._minute = turn.stamp // 60
            self._commands.clear()
        self._commands[at.chat, at.person] += 1
        over = self._commands[at.chat, at.person] - limits.COMMANDS_A_MINUTE
        if over == 1:
            turn.aside(TOO_FAST)
        return over > 0

    def _apologise(self, failed: Turn, error: Exception) -> Turn:
        event, known = failed.event, isinstance(error, Damaged | OSError)
        log.error("Not saved in %s: %s", event.at.chat, error, exc_info=not known)
        turn = self._turn(failed.chat, event)
        turn.unsaved = isinstance(error, OSError)
        if event.key in self._apologised:
            return turn
        if event.key:
            self._apologised.append(event.key)
        meant = failed.heard or _is_command(event) or isinstance(event, Pressed)
        if event.at.person and (meant or (isinstance(event, Said) and "|" in event.about_button)):
            turn.aside(DAMAGED if isinstance(error, Damaged) else NOT_SAVED if known else BROKEN)
        return turn

    async def _recognise_stray(self, event: Event) -> None:
        """A send that got no answer may have left a card whose message id we never learned."""
        match event:
            case Pressed(data=data, message=message) if message:
                pass
            case Said(about_button=data, about=message) if message and event.text:
                pass
            case Reacted(about=message) if any(read_thumb(e) is not None for e in event.added):
                data = ""
            case _:
                return
        chat = self.chats[event.at.chat]
        if message in chat.posted:
            return
        for id, card in [(card.id, render(chat, card)) for card in chat.recent(10) if card.strays]:
            if data:
                found = any(data == button.data for row in card.buttons[:1] for button in row)
            else:
                try:
                    found = await self.courier.platform(chat.id).is_copy(chat.id, message, card)
                except SendError:
                    continue
            if found and message not in self.chats[chat.id].posted:
                self.chats.record(chat.id, Posted(id, message))


def _is_command(event: Event) -> bool:
    return isinstance(event, Uploaded) or (isinstance(event, Said) and bool(read_command(event)))
