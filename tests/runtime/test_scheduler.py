import asyncio
import os
import threading

import pytest
import time_machine

from bot.core.conversation.events import Address, Resumed
from bot.core.state.records import Configured, Place, Present
from bot.runtime import scheduler
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from tests.running import Room, serving, stand_in
from tests.team import MONDAY, full_disk, save


@pytest.fixture
async def server():
    with time_machine.travel(MONDAY.replace(hour=12, minute=5)):
        async with stand_in("telegram") as server:
            yield server


def overdue(server, folder, **settings):
    room = Room(server, folder)
    with Archive(Disk(folder)).open(room.id) as ledger:
        save(ledger, [Configured(**settings), Present(active=True), Place("a", "Soba")])
    return room


async def test_unreadable_chats_do_not_stop_the_others_posts(server, tmp_path):
    cut, nonsense = overdue(server, tmp_path), overdue(server, tmp_path, zone="Nowhere")
    (file,) = tmp_path.glob(f"chats/telegram_{cut.chat}/*")
    file.write_bytes(file.read_bytes()[:50])
    sound = overdue(server, tmp_path)
    async with serving(tmp_path, server):
        (card,) = await server.until(lambda: sound.messages)
    assert "Soba" in card.text
    assert cut.messages == nonsense.messages == []


async def test_a_pick_that_the_disk_refused_is_made_once_it_can_be_stored(
    server, tmp_path, monkeypatch, caplog
):
    async with serving(tmp_path, server) as hub:
        room = overdue(server, tmp_path)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            hub.receive(Resumed(at=Address(room.id)))
            await server.until(lambda: caplog.text.count("No space left") > 1)
            assert room.messages == []
        await server.until(lambda: room.messages)
        await asyncio.sleep(0.3)
    assert len(room.messages) == 1


async def test_a_post_planned_by_a_wrong_clock_comes_once_that_is_put_back(
    server, tmp_path, monkeypatch
):
    monkeypatch.setattr(scheduler, "GLANCE", 0.05)
    room = overdue(server, tmp_path)
    with time_machine.travel(MONDAY.replace(year=2031)) as clock:
        async with serving(tmp_path, server):
            await asyncio.sleep(0.2)
            assert room.messages == []
            clock.move_to(MONDAY.replace(hour=12, minute=5))
            assert "Soba" in (await server.until(lambda: room.messages))[0].text


async def test_a_chat_whose_write_hangs_holds_up_no_others_post(server, tmp_path, monkeypatch):
    rooms = sorted((overdue(server, tmp_path) for _ in range(3)), key=lambda room: room.id)
    release, write = threading.Event(), Disk.write

    def hang_for_the_first(store, name, *rest):
        if rooms[0].chat in name:
            release.wait(30)
        return write(store, name, *rest)

    monkeypatch.setattr(Disk, "write", hang_for_the_first)
    async with serving(tmp_path, server):
        try:
            await server.until(lambda: rooms[1].messages and rooms[2].messages)
            assert rooms[0].messages == []
        finally:
            release.set()
        await server.until(lambda: rooms[0].messages)
