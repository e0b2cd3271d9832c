"""Which teams a person belongs to. The platform knows best, and the chats' records otherwise."""

import asyncio
from dataclasses import replace

from bot.core.conversation.events import Address, Event, Team
from bot.runtime.platforms import Platforms, name_of

MOST_ASKED = 5  # with no more teams than this, the platform is asked about each


class Members:
    """It follows from each chat's latest turn, and the scheduler plays one in each at the start."""

    def __init__(self, platforms: Platforms) -> None:
        self._platforms = platforms
        self._by_team: dict[str, frozenset[str]] = {}

    def note(self, chat: str, members: frozenset[str] | None) -> None:
        """None for a chat that the bot does not serve."""
        if members is None:
            self._by_team.pop(chat, None)
        elif not self._platforms.of(chat).is_private(chat):
            self._by_team[chat] = members

    async def vouch(self, event: Event, current_id: str) -> Event:
        """With the platform's word on whether its person is in its chat."""
        platform = self._platforms.of(current_id)
        member = await platform.is_member(current_id, event.at.person)
        if platform.is_private(current_id):
            is_own = event.private or member is True
            return replace(event, member=is_own, private=is_own)
        return replace(event, member=member)

    async def teams_of(self, at: Address) -> tuple[Team, ...]:
        """There are none unless the address is a private chat."""
        platform = self._platforms.of(at.chat)
        if not platform.is_private(at.chat):
            return ()
        served = sorted(chat for chat in self._by_team if name_of(chat) == platform.name)
        if (shared := await platform.chats_of(at.person)) is not None:
            served = [chat for chat in served if chat in shared]
        elif len(served) > MOST_ASKED:
            served = [chat for chat in served if at.person in self._by_team[chat]]
        found = await asyncio.gather(*(self._team(chat, at.person) for chat in served))
        return tuple(filter(None, found))

    async def _team(self, chat: str, person: str) -> Team | None:
        platform = self._platforms.of(chat)
        if (is_member := await platform.is_member(chat, person)) is None:
            is_member = person in self._by_team.get(chat, ())
        return Team(chat, await platform.title_of(chat) or chat) if is_member else None
