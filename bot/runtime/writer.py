"""The one door to a chat's log: an event goes to the core, and its records to the store."""

import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from numpy.random import Generator

from bot.core import router
from bot.core.conversation.events import (
    Erased,
    Event,
    NeedsFile,
    NeedsProfile,
    Pressed,
    Renumbered,
    Said,
)
from bot.core.conversation.turn import Outcome, Question, Turn
from bot.core.saying.language import _, speaking
from bot.core.state.chat import Chat
from bot.core.state.records import Seen
from bot.errors import Damaged
from bot.runtime.gate import Gate
from bot.storage.archive import Archive
from bot.storage.ledger import Ledger
from bot.storage.store import Stale

log = logging.getLogger(__name__)

ATTEMPTS = 8  # at a chat that another process is writing too


class Writer:
    """It blocks, so the hub calls it on worker threads."""

    def __init__(
        self, archive: Archive, zone: str, clock: Callable[[], datetime], rng: Generator, gate: Gate
    ) -> None:
        self.archive = archive
        self.zone = zone  # for a new chat whose platform offers none
        self.clock = clock
        self.rng = rng
        self.gate = gate
        self._questions: dict[str, dict[str, Question]] = {}  # by chat; they end with the process

    def play(self, event: Event, *, listed: bool = True, kept: bool = False) -> Outcome:
        """When this returns, the event is stored, or the outcome says why not.

        An event that is `kept` will be played again for as long as the store fails.
        """
        for _attempt in range(ATTEMPTS):
            turn = Turn(Chat(event.at.chat), event, self.clock(), self.rng)
            try:
                if isinstance(event, Renumbered):
                    self.archive.move(event.at.chat, event.to)
                turn.event = self.gate.examine(event, turn.now)
                with self.archive.open(event.at.chat) as ledger:
                    turn.chat = ledger.chat
                    self._play(ledger, turn, listed)
                return turn.outcome
            except Stale as changed:
                log.info("%s has changed; reading it again", changed)
            except (NeedsProfile, NeedsFile):
                raise
            except Exception as error:
                return self._apologise(turn, error, kept)
        return self._apologise(turn, OSError("another process keeps writing this chat"), kept)

    def _play(self, ledger: Ledger, turn: Turn, listed: bool) -> None:
        ledger.finish_erasing()
        key = turn.event.key and hashlib.blake2b(turn.event.key.encode(), digest_size=6).hexdigest()
        if key in ledger.keys:
            turn.outcome.next_post = turn.chat.next_post(turn.now)
            return
        turn.questions = dict(self._questions.get(turn.chat.id, {}))
        router.respond(turn, self.zone, listed=listed)
        self._store(ledger, turn, key)
        self._questions.pop(turn.chat.id, None)
        if turn.questions:
            self._questions[turn.chat.id] = turn.questions

    def _store(self, ledger: Ledger, turn: Turn, key: str) -> None:
        """Raises `Stale` if the turn was played on a chat that has changed in the store."""
        if turn.records:
            ledger.save(turn.records, key)
            turn.outcome.stored = True
            self.gate.note(turn)
            return
        with suppress(OSError):  # a question can be answered without the disk
            if key and turn.outcome.heard and turn.chat.size:
                ledger.save([Seen()], key)
            else:
                ledger.log.require_fresh()

    def _apologise(self, failed: Turn, error: Exception, kept: bool) -> Outcome:
        event, known = failed.event, isinstance(error, Damaged | OSError)
        log.error("Not saved in %s: %s", event.at.chat, error, exc_info=not known)
        turn = Turn(failed.chat, event, failed.now, self.rng)
        turn.outcome.error = error
        to_a_card = isinstance(event, Said) and event.about_buttons
        meant = failed.outcome.heard or router.demand(event) or isinstance(event, Pressed | Erased)
        if event.at.person and (meant or to_a_card):
            with speaking(router.language_of(failed.chat, event)):
                if kept and isinstance(error, OSError):
                    turn.say(_("I can't write to my disk. I will catch up as soon as I can."))
                else:
                    turn.aside(_apology(event, error))
        return turn.outcome


def _apology(event: Event, error: Exception) -> str:
    if isinstance(event, Erased):
        return _("Your ratings no longer count. I will erase them as soon as my disk lets me.")
    if isinstance(error, Damaged):
        return _("This chat's data is damaged, so nothing was saved. The bot's log names the file.")
    if isinstance(error, OSError):
        return _("That was not saved: I can't write to my disk. Please try again later.")
    return _("Something went wrong, and that was not saved. The bot's log has the details.")
