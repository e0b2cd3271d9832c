"""Fetches from a platform what the core needs in order to play an event."""

from contextlib import suppress
from dataclasses import replace

from bot.core.conversation import events
from bot.core.conversation.events import Event
from bot.core.saying.messages import Message
from bot.runtime.members import Members
from bot.runtime.platforms import Platforms
from bot.runtime.ports import SendError


async def answer(
    platforms: Platforms, members: Members, event: Event, need: events.NeedsAnswer
) -> Event | None:
    """The event with the answer in it; None if the bot is not in that conversation."""
    platform = platforms.of(event.at.chat)
    if isinstance(need, events.NeedsIdentifying):
        assert isinstance(event, events.Response)
        return replace(event, copy_of=await _identify(platforms, event, need.suspects))
    if isinstance(need, events.NeedsTeams):
        return replace(event, teams=await members.teams_of(replace(event.at, person=need.person)))
    if isinstance(need, events.NeedsFile):
        assert isinstance(event, events.Said) and event.file
        with suppress(SendError):
            return replace(event, file=replace(event.file, data=await platform.fetch(event.file)))
        return events.Unfetched(at=event.at, profile=event.profile)
    with suppress(SendError):
        return replace(event, profile=await platform.profile(event.at))
    return None


async def _identify(
    platforms: Platforms, event: events.Response, suspects: dict[str, Message]
) -> str:
    chat = event.at.chat
    for card, shown in suspects.items():
        with suppress(SendError):
            async with platforms.limiter(chat).slot(chat):
                if await platforms.of(chat).is_copy(chat, event.about, shown):
                    return card
    return ""
