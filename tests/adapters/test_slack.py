import asyncio
import os
from datetime import timedelta

import pytest
from slack_sdk.models.blocks import Block

from bot.adapters.slack import connection
from bot.adapters.slack.inbound import as_typed
from bot.core import ratings
from tests.running import SCOPES, Room, serving, stand_in
from tests.standins import specs
from tests.team import disk, full_disk


@pytest.fixture
def platform():
    return "slack"


@specs.needs_specs
def test_the_manifest_passes_slacks_schema():
    specs.check_slack_manifest(connection.MANIFEST)


async def test_the_manifest_asks_for_no_scope_that_goes_unused(server, folder, hub):
    for options in ({}, {"kind": "group"}, {"private": True}):
        room = Room(server, folder, **options)
        card = await room.card()
        room.react(card, "👍")
        room.say("85", reply_to=card.id)
        await room.answer(lambda r=room: server.upload(r.chat, r.me, "a", b"Pho", "@noonshot add"))
        await room.ask("/lunch export")
    assert server.used_scopes == set(SCOPES)


async def test_cards_are_valid_block_kit(room):
    await room.ask("/lunch add Soba https://example.com/a|b")
    blocks = (await room.ask("/lunch")).raw["blocks"]
    for block in Block.parse_all(blocks):
        block.validate_json()
    assert [block["type"] for block in blocks] == [
        "header",
        "section",
        "context",
        "actions",
        "actions",
    ]


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("A &amp; B &lt;2F&gt; &amp;lt;", "A & B <2F> &lt;"),
        ("Soba <https://a.example/?x=1&amp;y=2>", "Soba https://a.example/?x=1&y=2"),
        ("<http://eat.example|eat.example>", "eat.example"),
        ("<https://a.example|Soba>", "Soba https://a.example"),
        ("<!here> <#C1|food>", "@here #food"),
    ],
)
def test_text_is_read_as_it_was_typed(sent, typed):
    assert as_typed(sent) == typed


async def test_a_mention_works_in_a_thread_and_is_answered_once(server, room, hub):
    card = await room.card()
    answer = await room.ask("@noonshot lunch places", reply_to=card.id)
    assert (answer.thread, "3 places" in answer.text) == (card.id, True)
    another = await room.ask("@noonshot another", reply_to=card.id)
    assert another.thread is None
    assert "Rate a card" in (await room.ask("@noonshot help")).text
    await server.settled()
    await hub.idle()
    assert len(room.messages) == 5


async def test_errors_go_only_to_the_person_concerned(room):
    card = await room.card()
    assert (await room.ask("/lunch remove Pizza")).only_for == room.me
    assert (await room.ask("101", reply_to=card.id)).only_for == room.me


async def test_outside_its_channels_it_says_how_to_invite_it(server, folder, hub):
    before = disk(folder)
    for kind in ("channel", "group"):
        room = Room(server, folder, joined=False, kind=kind)
        answer = await room.ask("/lunch add Soba")
        assert ("/invite @noonshot" in answer.text, answer.only_for) == (True, room.me)
    assert disk(folder) == before


async def test_the_token_is_not_sent_to_another_server_for_a_file(server, folder, hub):
    room = Room(server, folder, private=True)
    async with stand_in("slack") as other:
        file = {"size": 4, "url_private_download": f"{other.url}auth.test"}
        shared = {"type": "message", "subtype": "file_share", "ts": "1.0", "files": [file]}
        event = shared | {"channel": room.chat, "user": room.me}
        assert "could not fetch" in (await room.answer(lambda: server.push(event))).text
        assert other.calls == []


async def test_an_event_that_was_not_stored_comes_again(server, room, hub, monkeypatch):
    card = await room.card()
    await server.settled()
    await hub.idle()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        await room.ask("85", reply_to=card.id)
        assert not room.stored()
    monkeypatch.setattr(ratings, "REREAD_AGE", timedelta(-1))  # so that only a retry can bring it
    server.drop_socket()
    await room.has({room.me: "85"})


async def test_skin_tones_count_and_a_deleted_reply_does_not(server, room):
    card, (a, b, c) = await room.card(), room.people
    room.react(card, "+1::skin-tone-2", a)
    room.react(card, "thumbsdown", b)
    server.delete(room.chat, room.say("85", c, reply_to=card.id))
    await room.has({a: "up", b: "down"})


async def test_a_new_channel_takes_the_zone_of_whoever_set_it_up(server, folder):
    async with serving(folder, server, TIMEZONE=""):
        room, person = Room(server, folder, joined=False), server.new_person(tz="Asia/Tokyo")
        assert (
            "12:00 Asia/Tokyo"
            in (await room.answer(lambda: server.add_bot(room.chat, person))).text
        )


async def test_an_archived_channel_stops_the_posts(server, room, hub):
    await room.ask("/lunch add Soba")
    server.archive(room.chat)
    room.make_it_noon(hub)
    await hub.idle()
    chat = room.state()
    assert (chat.presence.active, len(chat.listed), chat.visits()) == (False, 1, [])


@pytest.mark.parametrize("fault", ["drop_socket", "go_silent"])
async def test_a_dead_socket_is_replaced(server, folder, monkeypatch, fault):
    monkeypatch.setattr(connection, "PING", 0.4)
    async with serving(folder, server):
        room = Room(server, folder)
        card = await room.card()
        getattr(server, fault)()
        room.react(card, "👍")
        await server.until(lambda: "👍 1" in card.text, 20)


async def test_when_slack_asks_for_a_new_socket_ratings_go_on(server, room):
    card = await room.card()
    server.push('{"type": "disconnect", "reason": "refresh_requested"}')
    for person in room.people:
        await asyncio.sleep(0.3)
        room.say("85", person, reply_to=card.id)
    await server.until(lambda: "3 ratings" in card.text, 20)
    await server.until(lambda: len(server.socket.links) == 1)


async def test_a_second_instance_on_the_same_token_says_so(server, hub, tmp_path, caplog):
    assert "Another instance" not in caplog.text
    async with serving(tmp_path / "other", server):
        await server.until(lambda: "Another instance" in caplog.text)


async def test_after_an_outage_it_catches_up(server, room):
    card, (a, b, c) = await room.card(), room.people
    d, e, bot = server.new_person(), server.new_person(), server.new_person(bot=True)
    room.react(card, "👍", a)
    edited, deleted = (room.say("50", person, reply_to=card.id) for person in (b, c))
    room.say("20", e, reply_to=card.id)
    await server.settled()
    room.press(card, "👍", e)
    await room.has({a: "up", b: "50", c: "50", e: "up"})
    await server.go_down()
    server.page_size = 2
    room.react(card, "👍", a, added=False)
    server.edit(room.chat, edited, "90")
    server.delete(room.chat, deleted)
    room.react(card, "👎", d)
    room.react(card, "👍", bot)
    await asyncio.sleep(0.3)
    await server.come_up()
    await server.until(lambda: room.stored() == {b: "90", d: "down", e: "up"}, 20)
