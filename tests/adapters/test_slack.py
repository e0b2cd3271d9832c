import asyncio
import os
import ssl
from datetime import timedelta

import certifi
import pytest
from slack_sdk.models.blocks import Block

from bot import config
from bot.adapters import network
from bot.adapters.slack import Slack, connection
from bot.adapters.slack.inbound import as_typed
from bot.core import limits
from bot.errors import SetupError
from tests.running import SCOPES, Room, serving, settings, stand_in
from tests.standins import specs
from tests.team import disk, full_disk, ratings


@pytest.fixture
def platform():
    return "slack"


@specs.needs_specs
def test_the_manifest_passes_slacks_schema():
    specs.check_slack_manifest(connection.MANIFEST)


async def test_the_manifest_asks_for_no_scope_that_goes_unused(server, folder, hub):
    for options in ({}, {"kind": "group"}, {"kind": "mpim"}, {"private": True}):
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
        "rich_text",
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
        (":pizza: Luigi :flag-it: :our-logo:", "🍕 Luigi 🇮🇹 :our-logo:"),
        (":hotdog: :jp: :egg: :female-cook:", "🌭 🇯🇵 🥚 👩\u200d🍳"),
        ("85:+1::skin-tone-3:", "85👍🏼"),
        ("1:100:2 <https://a.example/:pizza:>", "1:100:2 https://a.example/:pizza:"),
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
    # So that only a retry can bring it.
    monkeypatch.setattr("bot.core.ratings.readback.REREAD_AGE", timedelta(-1))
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


async def test_lines_stay_lines_and_emoji_in_names_show(room):
    await room.ask("/lunch add 🍕 Luigi, Soba")
    assert (await room.ask("/lunch places")).text.splitlines()[1:] == ["• Soba", "• 🍕 Luigi"]


async def test_a_slack_connect_file_is_fetched(server, room):
    def upload():
        server.upload(room.chat, room.me, "a.csv", b"Soba", "@noonshot add", connect=True)

    assert "Added (1)" in (await room.answer(upload)).text


@pytest.mark.parametrize("error", ["rate_limited", "team_added_to_org", "org_login_required"])
async def test_a_temporary_error_is_retried(server, room, error):
    server.fail("chat.postMessage", error)
    assert "Added" in (await room.ask("/lunch add Soba")).text


async def test_the_person_is_told_when_posting_is_forbidden(server, room):
    server.fail("chat.postMessage", "restricted_action")
    answer = await room.ask("/lunch add Soba")
    assert ("not allowed to post" in answer.text, answer.only_for) == (True, room.me)


async def test_a_group_dm_is_served(server, folder, hub):
    room = Room(server, folder, kind="mpim")
    room.say("85", reply_to=(await room.card()).id)
    await room.has({room.me: "85"})


async def reconnect(server, meanwhile=lambda: None):
    await server.go_down()
    meanwhile()
    await asyncio.sleep(0.3)
    calls = len(server.calls)
    await server.come_up()
    await server.until(
        lambda: "conversations.replies" in [c.method for c in server.calls[calls:]], 20
    )
    await asyncio.sleep(0.5)


async def test_what_was_erased_stays_erased_and_nobody_else_loses_by_it(server, room):
    card, (leaver, other, _) = await room.card(), room.people
    room.say("40", reply_to=card.id)
    room.react(card, "👎")
    await room.ask("/lunch forget me")
    room.press(await room.ask("/highball"), "👍")
    await server.settled()
    await reconnect(server, lambda: room.say("90", other, reply_to=card.id))
    assert [rating[1:] for rating in ratings(room.folder, room.id)] == [
        (other, "90"),
        (leaver, "up"),
    ]
    await reconnect(server, lambda: room.say("70", reply_to=card.id))
    assert (leaver, "70") in [rating[1:] for rating in ratings(room.folder, room.id)]


async def test_a_card_with_one_copy_deleted_is_read_back_from_the_other(server, room, hub):
    first = await room.card()
    room.say("60", room.people[1], reply_to=first.id)
    second = await room.ask("/lunch")
    await hub.idle()
    server.delete(room.chat, first.id)
    await reconnect(server, lambda: room.say("85", reply_to=second.id))
    assert room.stored() == {room.me: "85", room.people[1]: "60"}


@pytest.mark.parametrize(("reacts_last", "kept"), [(True, "down"), (False, "85")])
async def test_a_reaction_whose_event_comes_late_takes_its_place(server, room, reacts_last, kept):
    card, replies = await room.card(), []

    def meanwhile():
        replies.append(room.say("85", reply_to=card.id))
        room.react(card, "👎")

    await reconnect(server, meanwhile)
    item = {"type": "message", "channel": room.chat, "ts": card.id}
    sent = float(replies[0]) + (0.001 if reacts_last else -0.001)
    event = {"type": "reaction_added", "user": room.me, "reaction": "-1", "item": item}
    server.push(event | {"event_ts": str(sent)})
    await server.until(lambda: all(vote.sent for vote in room.state().lunches[0].given))
    assert room.stored() == {room.me: kept}


async def test_a_reply_that_is_read_back_does_not_outrank_a_later_press(server, room):
    card, events = await room.card(), set(server.events)
    server.events.clear()
    room.say("20", reply_to=card.id)
    server.events = events
    room.press(card, "👍")
    await server.settled()
    await reconnect(server)
    assert (len(room.state().lunches[0].given), room.stored()) == (2, {room.me: "up"})


async def test_reading_back_does_not_store_an_erased_id_again(server, room):
    card = await room.card()
    room.say("40", reply_to=card.id)
    await room.has({room.me: "40"})
    await room.ask("/lunch undo")
    await room.ask("/lunch forget me")
    await reconnect(server)
    assert room.me not in str(disk(room.folder))


async def test_a_slack_connect_file_that_is_too_big_is_refused(server, room):
    def upload(connect):
        data = b"Soba\n" * limits.FILE
        return lambda: server.upload(room.chat, room.me, "a", data, "@noonshot add", None, connect)

    assert (await room.answer(upload(True))).text == (await room.answer(upload(False))).text
    assert not room.state().listed


async def test_a_mention_is_told_too_when_posting_is_forbidden(server, room):
    server.fail("chat.postMessage", "restricted_action_read_only_channel")
    answer = await room.ask("@noonshot add Soba")
    assert ("not allowed to post" in answer.text, answer.only_for) == (True, room.me)


async def check(server, folder):
    slack = Slack(config.load(settings(folder, server), folder / "no .env"))
    try:
        return await slack.check()
    finally:
        await slack.close()


NONSENSE = [b"", b"<html>", b"[1]", b"null", b'"ok"', b"\xff\xfe", b'{"ok": true}']


@pytest.mark.parametrize("answer", NONSENSE)
@pytest.mark.parametrize("method", ["auth.test", "apps.connections.open"])
async def test_check_says_so_when_a_server_answers_nonsense(server, folder, method, answer):
    server.fail(method, answer)
    with pytest.raises(SetupError, match="the answer is not Slack's"):
        await check(server, folder)


async def test_nonsense_while_running_leaves_no_traceback(server, folder, caplog):
    server.fail("auth.test", b"[1]")
    async with serving(folder, server):
        room = Room(server, folder)
        server.push("{garbled")
        for answer in NONSENSE:
            for method in ("users.info", "conversations.info", "chat.postMessage"):
                server.fail(method, answer)
            assert "Soba" in (await room.ask(f"/lunch add Soba {len(room.messages)}")).text
    assert "the answer is not Slack's" in caplog.text
    shown = [record for record in caplog.records if not record.name.startswith("slack_")]
    assert [record for record in shown if record.exc_info] == []


async def test_a_proxy_is_used_unless_no_proxy_names_the_host(server, folder, monkeypatch):
    async with stand_in("slack") as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.root)
        await check(server, folder)
        assert (len(proxy.calls), len(server.calls)) == (2, 0)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        async with serving(folder, server):
            assert "Added" in (await Room(server, folder).ask("/lunch add Soba")).text
        assert (len(proxy.calls), proxy.socket.connections) == (2, 0)


async def test_a_socks_proxy_is_refused_in_a_line(server, folder, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"socks5://me:secret@127.0.0.1:{server.port}")
    with pytest.raises(SetupError, match="SOCKS") as refusal:
        await check(server, folder)
    assert "secret" not in str(refusal.value)


def test_certifis_roots_are_trusted_on_a_system_that_has_none(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    roots = ssl.create_default_context(cafile=certifi.where()).get_ca_certs()
    assert network.tls_context.__wrapped__().get_ca_certs() == roots


async def test_a_command_that_was_said_to_have_failed_does_not_come_again(
    server, room, hub, monkeypatch
):
    await room.ask("/lunch add Soba")
    await hub.idle()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "not saved" in (await room.ask("@noonshot undo")).text
        await server.settled()
    assert len(room.state().listed) == 1
