"""Lets chats in by the invite code, and only so many a day, in case the code has leaked."""

import logging
from collections import deque
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core.conversation.events import Event, Joined
from bot.core.conversation.turn import Turn
from bot.core.limits import NEW_CHATS_A_DAY
from bot.core.state.records import Invited
from bot.storage.invites import Invites

log = logging.getLogger(__name__)


class Gate:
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

    def note(self, turn: Turn) -> None:
        """Once a turn is stored."""
        if any(isinstance(record, Invited) for record in turn.records):
            self._admitted.append(turn.now)
            log.info("Let in %s, by the invite code", turn.chat.id)
        elif turn.chat.size == len(turn.records) and ":" in turn.chat.id:
            log.info("Let in %s", turn.chat.id)
