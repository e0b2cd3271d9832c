import asyncio
from datetime import timedelta

import pytest

from tests.running import Room, serving, stand_in


async def flood(room, hub, seconds_to_noon):
    """Forty answers are asked for, shortly before the chat's post."""
    await room.ask("/lunch add Soba, Curry")
    await hub.idle()
    noon = room.state().next_post(hub.writer.clock())
    hub.writer.clock = lambda: noon - timedelta(seconds=seconds_to_noon)
    for _ in range(40):
        room.say("/lunch places", room.server.new_person())
    await room.server.settled()


async def test_a_busy_group_keeps_room_for_its_card(tmp_path):
    async with stand_in("telegram", limits=False) as server, serving(tmp_path, server) as hub:
        room = Room(server, tmp_path)
        await flood(room, hub, 10)
        await server.until(lambda: len(room.messages) >= 16)
        await asyncio.sleep(0.5)
        assert len(room.messages) == 16
        assert "👍" in (await room.answer(lambda: room.make_it_noon(hub))).buttons
        await hub.idle()
        assert sum("2 places" in message.text for message in room.messages) > 20


@pytest.mark.parametrize(
    ("platform", "private", "seconds"),
    [("telegram", False, 90), ("telegram", True, 10), ("slack", False, 10)],
)
async def test_no_other_answers_are_held_back(tmp_path, platform, private, seconds):
    async with stand_in(platform, limits=False) as server, serving(tmp_path, server) as hub:
        room = Room(server, tmp_path, private=private)
        await flood(room, hub, seconds)
        await asyncio.wait_for(hub.idle(), 10)
        assert len(room.messages) > 20
