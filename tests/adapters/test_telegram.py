import asyncio
import os
import re
from contextlib import suppress
from copy import copy

import pytest

from bot.storage.disk import Disk
from tests.running import Room, noonshot, serving, settings, stand_in
from tests.team import disk, full_disk


@pytest.fixture
def platform():
    return "telegram"


async def test_a_stranger_gets_one_line_and_nothing_is_stored(server, folder):
    async with serving(folder, server, ALLOWED_CHATS="") as hub:
        room, before = Room(server, folder, joined=False), disk(folder)
        server.add_bot(room.chat, room.me, code="guess")
        room.say("/lunch add Soba")
        room.chat, old = server.move(room.chat), room.chat
        await server.settled()
        await hub.idle()
        assert len(server.messages(old) + room.messages) <= 1
        other = Room(server, folder, private=True)
        assert f"Chat id: {other.chat}" in (await other.ask("/start")).text
        assert disk(folder) == before


@pytest.mark.parametrize("private", [False, True])
async def test_the_printed_link_lets_a_chat_in_for_good(server, folder, capsys, private):
    room = Room(server, folder, joined=False, private=private)
    async with serving(folder, server, ALLOWED_CHATS=""):
        link = capsys.readouterr().out.partition("?startgroup=")[2].split()[0]
        code, _, admin = link.partition("&")
        assert admin == "admin=manage_chat"
        welcome = await room.answer(lambda: server.add_bot(room.chat, room.me, code=code))
        assert "I pick where you eat" in welcome.text
    async with serving(folder, server, ALLOWED_CHATS=""):
        assert "Added" in (await room.ask("/lunch add Soba")).text


async def test_an_allowed_chat_stays_in_after_an_upgrade_until_it_is_taken_off(server, folder):
    room = Room(server, folder)
    async with serving(folder, server, ALLOWED_CHATS=f"1, {room.chat}"):
        await room.card()
        room.chat = server.move(room.chat)
        assert "3 places" in (await room.ask("/lunch places")).text
    async with serving(folder, server, ALLOWED_CHATS="1"):
        assert "private" in (await room.ask("/lunch places")).text


async def test_an_upgrade_is_also_learned_from_a_failed_send(server, room, hub):
    await room.ask("/lunch add Soba")
    await server.settled()
    old = copy(room)
    room.chat = server.move(room.chat)
    server.updates.queue.clear()
    await room.answer(lambda: old.make_it_noon(hub))
    assert hub.archive.ids() == [room.id]


async def test_a_forum_topic_gets_its_answers_and_the_noon_post(server, folder, hub):
    room = Room(server, folder, forum=True)
    assert (await room.ask("/lunch add Soba, Curry", topic="7")).thread == "7"
    card = await room.answer(lambda: room.make_it_noon(hub))
    assert card.thread == "7"
    room.say("40", room.people[1], topic="7")
    room.say("85", reply_to=card.id, topic="7")
    await room.has({room.me: "85"})


async def test_a_post_for_a_deleted_topic_goes_to_the_general_one(server, folder, hub):
    room = Room(server, folder, forum=True)
    await room.ask("/lunch add Soba", topic="7")
    server.fail("sendMessage", "Bad Request: message thread not found")
    assert (await room.answer(lambda: room.make_it_noon(hub))).thread is None


async def test_only_our_own_commands_are_answered(server, room):
    room.say("/stats@OtherBot")
    assert "Added" in (await room.ask(f"/LUNCH@{server.username} add Soba")).text
    assert len(room.messages) == 1


async def test_the_menu_is_set_and_every_press_is_answered(server, room):
    card = await room.card()
    room.press(card, "👍")
    server.press(room.chat, room.me, card.id, data="junk")
    await server.until(lambda: len(server.toasts) == 2)
    assert set(server.toasts) == {"Saved: 👍", "That button no longer works."}
    calls = [call.params for call in server.calls if call.method == "setMyCommands"]
    menus = {call.get("language_code"): call["commands"] for call in calls}
    assert [entry["command"] for entry in menus[None]] == ["lunch", "highball", "stats", "help"]
    assert [entry["description"].isascii() for entry in menus["ja"]] == [False] * 4


async def test_a_reply_can_import_a_file_that_is_already_in_the_group(server, room):
    file = server.upload(room.chat, room.me, "places.csv", b"Soba\nPho")
    assert "Added (2)" in (await room.ask("/lunch add", reply_to=file)).text


async def test_tallies_keep_within_the_rate_limits(folder):
    async with stand_in("telegram") as server, serving(folder, server) as hub:
        del hub.platforms.of("telegram").edit_gap
        room = Room(server, folder)
        card = await room.card()
        for _ in range(40):
            room.press(card, "👍", server.new_person())
            await server.settled()
        await server.until(lambda: "40 ratings" in card.text)
    assert server.violations == []


async def test_a_chat_whose_link_lost_its_code_is_told_the_way_in_after_each_add(
    server, folder, capsys
):
    room = Room(server, folder, joined=False)
    async with serving(folder, server, ALLOWED_CHATS=""):
        way_in = re.search(r"/start@\S+ \w+", capsys.readouterr().out)[0]
        unasked = await room.answer(lambda: server.add_bot(room.chat, room.me))
        assert f"/start@{server.username} CODE" in unasked.text
        for _ in range(2):
            assert f"/start@{server.username} CODE" in (await room.ask("/lunch")).text
            server.remove_bot(room.chat)
            server.add_bot(room.chat, room.me)
        assert "I pick where you eat" in (await room.ask(way_in)).text


async def test_while_the_disk_is_full_updates_wait_and_the_chat_is_told_once(
    server, room, hub, monkeypatch
):
    card, (a, b, c) = await room.card(), room.people
    await server.settled()
    await hub.idle()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        room.say("85", a, reply_to=card.id)
        room.react(card, "👍", b)
        room.press(card, "👎", c)
        old, room.chat = room.chat, server.move(room.chat)
        room.say("/lunch add Pho")
        await asyncio.sleep(1.5)
        assert len(server._waiting()) >= 5
    await room.has({a: "85", b: "up", c: "down"})
    await hub.idle()
    assert len(room.state().listed) == 4
    assert sum("disk" in message.text for message in server.messages(old) + room.messages) <= 2


async def test_an_anonymous_admins_reply_does_not_count_a_second_time(room):
    card = await room.card()
    room.press(card, "👍")
    assert "anonymous" in (await room.ask("85", reply_to=card.id, anonymous=True)).text
    await room.has({room.me: "up"})
    assert "Added" in (await room.ask("/lunch add Pho", anonymous=True)).text


@pytest.mark.parametrize("nonsense", [b"<html>", b"{}", b'{"ok": true, "result": 5}', b"[]"])
@pytest.mark.parametrize("method", ["getMe", "getUpdates", "sendMessage"])
async def test_nonsense_from_the_server_is_one_line_and_passes(
    server, folder, caplog, method, nonsense
):
    server.fail(method, nonsense)
    async with serving(folder, server):
        room = Room(server, folder)
        room.say("/lunch add Soba")
        await server.until(lambda: room.messages)
    assert "Traceback" not in caplog.text


async def test_one_chat_that_cannot_be_written_does_not_stop_the_others(
    server, room, hub, monkeypatch
):
    other = Room(server, room.folder)
    card, elsewhere, write = await room.card(), await other.card(), Disk.write
    await hub.idle()

    def refuse_one_chat(store, name, *rest):
        return full_disk() if str(room.chat) in name else write(store, name, *rest)

    people = [server.new_person() for _ in range(120)]
    with monkeypatch.context() as patch:
        patch.setattr(Disk, "write", refuse_one_chat)
        room.say("85", reply_to=card.id)
        for person in people:
            other.say("60", person, reply_to=elsewhere.id)
        await server.until(lambda: other.stored() == dict.fromkeys(people, "60"), 20)
    await server.until(lambda: room.stored() == {room.me: "85"}, 20)


async def test_a_socks_proxy_is_used(server, folder, monkeypatch):
    asked = []

    async def pipe(source, sink):
        with suppress(OSError):
            while data := await source.read(65_536):
                sink.write(data)
        sink.close()

    async def proxy(reader, writer):
        await reader.readexactly(3)
        writer.write(b"\5\0")
        asked.append(port := int.from_bytes((await reader.readexactly(10))[-2:]))
        there, onward = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(pipe(reader, onward), pipe(there, writer))

    socks = await asyncio.start_server(proxy, "127.0.0.1", 0)
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{socks.sockets[0].getsockname()[1]}")
    async with serving(folder, server):
        assert "Added" in (await Room(server, folder).ask("/lunch add Soba")).text
    socks.close()
    assert {f"http://127.0.0.1:{port}" for port in asked} == {server.url}


async def test_a_proxy_of_no_known_kind_is_one_line(server, folder):
    code, said = await noonshot(settings(folder, server, ALL_PROXY="socks4://127.0.0.1:1"))
    assert (code, said.count("\n"), "ALL_PROXY" in said) == (1, 1, True)


async def test_an_undone_rule_of_ones_own_is_named_only_in_a_toast(server, room):
    await room.ask("/lunch add Soba")
    await room.ask("/lunch me avoid peanut")
    undone = await room.ask("/lunch undo")
    assert undone.text == "Undone: changing your own settings."
    for person in (room.people[1], room.me):
        room.press(undone, "Show me", person)
    await server.until(lambda: len(server.toasts) == 2)
    assert sorted("peanut" in toast for toast in server.toasts) == [False, True]


async def test_a_name_is_looked_up_when_an_old_card_is_redrawn(server, folder):
    room = Room(server, folder)
    async with serving(folder, server):
        card = await room.ask("/lunch ate Soba")
        await server.settled()
    async with serving(folder, server):
        room.press(card, "👍", room.people[1])
        await server.until(lambda: "1 rating" in card.text)
    assert card.text.endswith(f"By User {room.me}")
    assert "User" not in str(disk(folder))


async def test_a_proposal_that_is_answered_in_words_leaves_the_group(server, room):
    proposal = await room.ask("another", reply_to=(await room.card()).id)
    room.say("no", reply_to=proposal.id)
    await server.until(lambda: proposal not in room.messages)
