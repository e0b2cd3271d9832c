"""The one door to a chat's log: events go to the core, and their records to the store."""

import hashlib
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from numpy.random import Generator

from bot.core import router
from bot.core.conversation import deliveries, events
from bot.core.conversation.effects import (
    Agenda,
    Answer,
    Effect,
    Failed,
    FollowUp,
    Redraw,
    SearchMap,
    TurnedAway,
    last,
)
from bot.core.conversation.events import Event, NeedsAnswer
from bot.core.conversation.turn import Host, Memory, Turn
from bot.core.saying.language import SOURCE, nearest, speaking
from bot.core.state.records import Record
from bot.errors import Damaged
from bot.runtime import apologies
from bot.runtime.admissions import Admissions
from bot.storage.archive import Archive
from bot.storage.ledger import Ledger
from bot.storage.store import Doubtful, Stale

log = logging.getLogger(__name__)

ATTEMPTS = 8  # at a chat that another process is writing too


@dataclass(frozen=True)
class Request:
    event: Event
    listed: bool = True  # the owner lets its chat in without an invitation
    retried: bool = False  # it will be played again for as long as the store fails


@dataclass
class _Play:
    """A request on its way through the core."""

    request: Request
    key: str  # short, and the same for each delivery of the event
    language: str
    for_us: bool = False
    records: Sequence[Record] = ()
    effects: list[Effect] = field(default_factory=list)


class _Doubt(NamedTuple):
    """A write that may have landed."""

    plays: list[_Play]
    memory: Memory  # if it did


class Writer:
    """It blocks, so it is called on worker threads."""

    def __init__(
        self,
        archive: Archive,
        zone: str,
        clock: Callable[[], datetime],
        rng: Generator,
        admissions: Admissions,
        *,
        zone_is_given: bool = True,
        map_server: str = "",
    ) -> None:
        self.archive = archive
        self.zone = zone  # for a new chat whose platform offers none
        self.zone_is_given = zone_is_given
        self.map_server = map_server  # its host name
        self.clock = clock
        self.rng = rng
        self.admissions = admissions
        self._apologies = apologies.Apologies()
        # All by a chat's first id; they end with the process.
        self._memories: dict[str, Memory] = {}
        self._languages: dict[str, str] = {}  # for an apology, when the chat can't be read
        self._doubts: dict[str, _Doubt] = {}

    def play(self, event: Event) -> list[Effect]:
        return self.play_many([Request(event)])[0]

    def play_many(self, requests: Sequence[Request]) -> list[list[Effect]]:
        """Play one chat's events in order, and store them in one write.

        Returns the effects of as many as it took, or raises `NeedsAnswer` for the first.
        """
        event, late = requests[0].event, list[Effect]()
        chat = self.archive.first_id(event.at.chat)
        for _attempt in range(ATTEMPTS):
            plays = [self._prepare(chat, request) for request in requests]
            try:
                if isinstance(event, events.Renumbered):
                    self.archive.move(event.at.chat, event.to)
                with self.archive.open(event.at.chat) as ledger:
                    self._transact(chat, ledger, plays, late)
                break
            except Stale as changed:
                log.info("%s has changed; reading it again", changed)
            except NeedsAnswer:
                raise
            except Exception as error:
                self._fail(plays, error)
                break
        else:
            self._fail(plays, OSError("another process keeps writing this chat"))
        plays[0].effects[:0] = late
        return [play.effects for play in plays]

    def _prepare(self, chat: str, request: Request) -> _Play:
        event = request.event
        key = event.key and hashlib.blake2b(event.key.encode(), digest_size=6).hexdigest()
        guess = nearest(event.profile.locale) if event.profile else SOURCE
        return _Play(request, key, self._languages.get(chat, guess))

    def _transact(self, chat: str, ledger: Ledger, plays: list[_Play], late: list[Effect]) -> None:
        """Cuts `plays` down to those that it took, and adds to `late` what a doubt held back."""
        doubt, memory = self._doubts.get(chat), self._memories.get(chat, Memory())
        saved = doubt is not None and ledger.knows(doubt.plays[0].key)
        ledger.finish_erasing()
        was_empty = not ledger.size
        if doubt and saved:
            memory = self._memories[chat] = doubt.memory
        memory = self._stage(ledger, plays, memory)
        if doubt:
            late += [effect for play in doubt.plays for effect in _resolve(play, saved=saved)]
            del self._doubts[chat]
        try:
            self._commit(ledger)
        except Doubtful:
            self._doubts[chat] = _Doubt([copy(play) for play in plays if play.records], memory)
            raise
        self._memories.pop(chat, None)
        if memory:
            self._memories[chat] = memory
        if ledger.size:
            self._languages[chat] = plays[-1].language
        records = [record for play in plays for record in play.records]
        if records:
            self._apologies.caught_up(plays[0].request.event.at.chat)
        self.admissions.note(ledger.id, records, self.clock(), first=was_empty)

    def _stage(self, ledger: Ledger, plays: list[_Play], memory: Memory) -> Memory:
        """Returns what the conversation holds afterwards."""
        for n, play in enumerate(plays):
            try:
                memory = self._take_turn(ledger, play, memory)
            except NeedsAnswer:
                ledger.abandon_turn()
                if not n:
                    raise
                del plays[n:]
            if last(FollowUp, play.effects):
                del plays[n + 1 :]  # an erasure is finished before anything else is stored
        return memory

    def _take_turn(self, ledger: Ledger, play: _Play, memory: Memory) -> Memory:
        now, chat = self.clock(), ledger.chat
        play.language = router.language_of(chat, play.request.event)
        if play.key and ledger.knows(play.key):
            play.effects = [deliveries.agenda(chat, now)]
            return memory
        event = self.admissions.examine(play.request.event, now)
        host = Host(
            self.zone,
            self.zone_is_given,
            play.request.listed,
            self.archive.store.keeps_versions,
            self.map_server,
        )
        turn = Turn(chat, event, now, self.rng, router.FEATURES, host, memory.copy())
        try:
            play.records, play.effects = router.respond(turn)
        except NeedsAnswer:
            raise
        except Exception as error:  # a fault in one turn fails no other
            play.for_us = turn.for_us
            ledger.abandon_turn()
            self._fail([play], error)
            return memory
        play.for_us = turn.for_us
        if play.records:  # every write has a key, by which to tell whether it landed
            play.key = play.key or secrets.token_hex(6)
        is_talk = not (play.records or play.for_us or router.demand(event).stores)
        ledger.stage(play.records, "" if is_talk else play.key)
        if last(TurnedAway, play.effects):
            play.effects.append(Agenda(chat.id))
        else:
            play.effects.append(deliveries.agenda(ledger.chat, now, play.records))
        return turn.memory

    def _commit(self, ledger: Ledger) -> None:
        if not ledger.has_changes:
            with suppress(OSError):  # a question can be answered without the store
                ledger.log.require_fresh()
        ledger.commit()

    def _fail(self, plays: Sequence[_Play], error: Exception) -> None:
        chat, known = plays[0].request.event.at.chat, isinstance(error, Damaged | OSError)
        log.error("Not saved in %s: %s", chat, error, exc_info=None if known else error)
        for play in plays:
            event, retried = play.request.event, play.request.retried
            beyond_doubt = isinstance(error, Doubtful) and not play.records
            cause = OSError(*error.args) if beyond_doubt else error
            play.effects = [Failed(cause)]
            if _expects_answer(play):
                with speaking(play.language):
                    play.effects += self._apologies.offer(event, cause, retried=retried)


def _expects_answer(play: _Play) -> bool:
    event = play.request.event
    to_a_card = isinstance(event, events.Said) and event.about_buttons
    request = router.demand(event).limited or isinstance(event, events.Pressed | events.Erased)
    return bool(event.at.person and (play.for_us or request or to_a_card))


def _resolve(play: _Play, *, saved: bool) -> list[Effect]:
    """What follows a doubtful turn, now that its fate is known. Cards follow from the records."""
    held = Answer | Redraw | FollowUp | SearchMap
    effects = [effect for effect in play.effects if saved and isinstance(effect, held)]
    if play.for_us and not play.request.retried:
        with speaking(play.language):
            return [apologies.verdict(play.request.event, saved=saved), *effects]
    return [*effects]
