"""Lets chats in by the invite code, and only so many a day, in case the code has leaked."""

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core.conversation.events import Event, Joined
from bot.core.limits import NEW_CHATS_A_DAY
from bot.core.state.records import Invited, Record
from bot.storage.invites import Invites

log = logging.getLogger(__name__)


class Admissions:
    def __init__(self, invites: Invites) -> None:
        self._invites = invites
        self._admitted: deque[datetime] = deque(maxlen=NEW_CHATS_A_DAY)

    def examine(self, event: Event, now: datetime) -> Event:
        if not (isinstance(event, Joined) and event.code and self._invites.accepts(event.code)):
            return event
        if sum(now - at < timedelta(days=1) for at in list(self._admitted)) < NEW_CHATS_A_DAY:
            return replace(event, invited=True)
        log.warning("Too many new chats today. If the code has leaked: noonshot invite --new")
        return replace(event, too_many=True)

    def note(self, chat: str, records: Sequence[Record], now: datetime, *, first: bool) -> None:
        """Once these are stored. They may be the chat's `first`."""
        if any(isinstance(record, Invited) for record in records):
            self._admitted.append(now)
            log.info("Let in %s, by the invite code", chat)
        elif first and records and ":" in chat:  # the terminal's id has no colon
            log.info("Let in %s", chat)
