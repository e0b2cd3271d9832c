"""On Telegram, an update that its chat is slow to store is parked, and then confirmed."""

import zipfile

import pytest
from tinydb import TinyDB

from bot.storage.backup import back_up
from bot.storage.disk import Disk
from tests.running import Room, serving
from tests.team import disk, full_disk


@pytest.fixture
def platform():
    return "telegram"


@pytest.fixture
def refused(monkeypatch):
    """Files whose names hold any of these can't be written."""
    parts, write = [], Disk.write

    def write_unless_refused(store, name, *rest):
        return full_disk() if any(part in name for part in parts) else write(store, name, *rest)

    monkeypatch.setattr(Disk, "write", write_unless_refused)
    monkeypatch.setattr("bot.app.GOODBYE", 0.1)
    return parts


async def test_talk_in_another_chat_does_not_pile_up_behind_a_stuck_one(server, room, hub, refused):
    card, other = await room.card(), Room(server, room.folder)
    await hub.idle()
    refused.append(room.chat)
    room.say("85", reply_to=card.id)
    for n in range(110):
        other.say(f"talk {n}")
    assert "Added" in (await other.ask("/lunch add Pho")).text
    refused.clear()
    await room.has({room.me: "85"})


async def test_ratings_that_wait_outlast_a_stop_and_count_once(server, folder, refused):
    room, people = Room(server, folder), [server.new_person() for _ in range(20)]
    async with serving(folder, server) as hub:
        card = await room.card()
        await hub.idle()
        refused.append(room.chat)
        for n, person in enumerate(people):
            room.say("85", person, reply_to=card.id) if n % 2 else room.press(card, "👍", person)
        await server.settled()
        await server.until(lambda: "catch up" in room.messages[-1].text)
    refused.clear()
    async with serving(folder, server):
        await room.has({person: "85" if n % 2 else "up" for n, person in enumerate(people)})
    assert len(room.state().lunches[0].given) == 20
    assert sum("catch up" in message.text for message in room.messages) == 1


async def test_every_kind_of_update_comes_back_as_it_was(server, folder, refused):
    room = Room(server, folder)
    async with serving(folder, server) as hub:
        card = await room.card()
        await hub.idle()
        refused.append(room.chat)
        room.react(card, "👎", room.people[1])
        server.edit(room.chat, room.say("40", reply_to=card.id), "70")
        server.upload(room.chat, room.me, "a.csv", b"Pho", "/lunch add")
        server.leave(room.chat, room.people[1])
        server.remove_bot(room.chat)
        server.add_bot(room.chat, room.me)
        room.chat = server.move(room.chat)
        await server.settled()
    refused.clear()
    async with serving(folder, server):
        await room.has({room.me: "70", room.people[1]: "down"})
    chat = room.state()
    assert (len(chat.listed), chat.roster.departed, chat.presence.active) == (
        4,
        {room.people[1]},
        True,
    )


async def test_only_what_is_meant_for_the_bot_is_parked_with_no_names_and_in_no_backup(
    server, room, hub, refused, tmp_path
):
    card, folder = await room.card(), room.folder
    await hub.idle()
    refused.append(room.chat)
    room.say("85", reply_to=card.id)
    room.say("a secret plan", reply_to=room.say("another secret"))
    room.react(card, "🎉")
    await server.settled()
    (file,) = folder.glob("parked/*")
    with TinyDB(file) as stock:
        assert [document["fields"]["text"] for document in stock.all()] == ["85"]
    assert not any(word in str(disk(folder)) for word in ("secret", "User ", "Team "))
    assert back_up(Disk(folder), tmp_path / "copy.zip")[1] == []
    assert not any("parked" in name for name in zipfile.ZipFile(tmp_path / "copy.zip").namelist())
    refused.clear()
    await room.has({room.me: "85"})


async def test_what_cannot_be_parked_either_stays_unconfirmed(server, room, hub, refused):
    card, other = await room.card(), Room(server, room.folder)
    await hub.idle()
    refused += [room.chat, "parked"]
    room.say("85", reply_to=card.id)
    assert "Added" in (await other.ask("/lunch add Pho")).text
    assert "Lunch today" in (await other.ask("/lunch")).text
    assert len(server._waiting()) == 3
    refused.remove("parked")
    await server.settled()
    refused.clear()
    await room.has({room.me: "85"})


async def test_a_damaged_file_is_named_and_stops_nothing(server, folder, caplog):
    (folder / "parked").mkdir(parents=True)
    (folder / "parked/1.json").write_text("{")
    (folder / "parked/2.tmp").write_text("what a kill left")
    async with serving(folder, server):
        assert "Added" in (await Room(server, folder).ask("/lunch add Pho")).text
    assert "1.json is damaged" in caplog.text
    assert not (folder / "parked/2.tmp").exists()
