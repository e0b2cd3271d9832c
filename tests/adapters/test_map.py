"""The real map client against a stand-in, alone and with each platform's real SDK."""

import asyncio
import json
import socket

import pytest

from bot import config
from bot.adapters import overpass
from bot.adapters.overpass import Overpass, read_answer
from bot.core import limits
from bot.core.conversation.events import MapFault
from bot.core.state.details import Position
from bot.errors import SetupError
from bot.runtime.ports import MapError
from tests.members import Member
from tests.running import Room, noonshot, serving, settings
from tests.standins.overpass import OFFICE, OverpassServer, answer, element
from tests.standins.specs import SPECS, needs_specs
from tests.team import ODD

both = pytest.mark.parametrize("platform", ["telegram", "slack"])
CENTRE = Position(*OFFICE)
SOBA = element(1, "Soba", cuisine="soba")


@pytest.fixture
async def map_server():
    async with OverpassServer([SOBA, element(2, "Curry", 200, kind="way")]) as server:
        yield server
    assert server.violations == []


@pytest.fixture
async def hub(server, folder, map_server):
    async with serving(folder, server, OVERPASS_URL=map_server.url) as hub:
        yield hub


async def fault(client):
    with pytest.raises(MapError) as raised:
        await client.search(CENTRE, 600)
    return raised.value.fault


async def test_a_search_is_one_request_that_holds_the_position_and_no_more(map_server):
    found = await Overpass(map_server.url).search(CENTRE, 600)
    assert [(place.id, round(CENTRE.metres_to(place.position))) for place in found] == [
        ("node/1", 100),
        ("way/2", 200),
    ]
    ((form, headers, _at),) = map_server.requests
    assert "(around:600,35.68100,139.76700)" in form["data"]
    assert not {"Cookie", "Authorization", "Referer"} & headers.keys()


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        (429, MapFault.BUSY),
        (504, MapFault.BUSY),
        (400, MapFault.REFUSED),
        (307, MapFault.REFUSED),
        ("hang", MapFault.SLOW),
        ("cut", MapFault.PARTIAL),
        (answer([SOBA], remark="runtime error: Query timed out"), MapFault.PARTIAL),
        (b" " * (limits.MAP_ANSWER + 1), MapFault.HUGE),
        (answer([SOBA] * (limits.MAP_PLACES + 1)), MapFault.HUGE),
        (b"", MapFault.NONSENSE),
        (b"<html>Sign in</html>", MapFault.NONSENSE),
        (b'{"elements": 5}', MapFault.NONSENSE),
        (b'{"elements": [], "x": ' + b"[" * 100_000, MapFault.NONSENSE),
        (answer([element(1, "\ud83c")]), MapFault.NONSENSE),
        (answer([SOBA]).replace(b"Soba", b"\xff"), MapFault.NONSENSE),
    ],
    ids=lambda value: f"{len(value)} bytes" if isinstance(value, bytes) else None,
)
async def test_each_bad_answer_is_named_and_never_retried(map_server, monkeypatch, how, expected):
    monkeypatch.setattr(overpass, "PATIENCE", 0.3 if how == "hang" else 20)
    map_server.next.append(how)
    assert (await fault(Overpass(map_server.url)), len(map_server.requests)) == (expected, 1)


async def test_a_server_that_is_down_is_unreachable(map_server):
    await map_server.go_down()
    assert await fault(Overpass(map_server.url)) is MapFault.UNREACHABLE


def test_an_element_with_no_sound_position_is_skipped():
    odd = [{"type": "relation", "id": 2}, SOBA | {"id": 3, "lat": 91}]
    assert [place.id for place in read_answer(answer([SOBA, *odd]))] == ["node/1"]


async def test_searches_go_one_at_a_time_and_rest_after_a_429(map_server, monkeypatch):
    monkeypatch.setattr(overpass, "REST", 0.3)
    client = Overpass(map_server.url)
    map_server.next.append(429)
    busy, *found = await asyncio.gather(fault(client), *(client.search(CENTRE, 9) for _ in "ab"))
    assert (busy, list(map(len, found))) == (MapFault.BUSY, [2, 2])
    assert map_server.requests[1][2] - map_server.requests[0][2] >= 0.3


async def test_a_search_waits_only_so_long_for_its_turn(map_server, monkeypatch):
    monkeypatch.setattr(overpass, "QUEUE", 0.1)
    client = Overpass(map_server.url)
    map_server.answering.clear()
    first = asyncio.create_task(client.search(CENTRE, 9))
    await map_server.until(lambda: map_server.requests)
    assert await fault(client) is MapFault.BUSY
    map_server.answering.set()
    assert len(await first) == len(await client.search(CENTRE, 9)) == 2


def test_the_setting_is_an_address_or_off(tmp_path):
    def host(value):
        return config.load({"OVERPASS_URL": value}, tmp_path / ".env").map_server

    assert (host(" OFF "), host("")) == ("", "overpass-api.de")
    assert host("https://me:key@map.example:8443/key/api") == "map.example"
    with pytest.raises(SetupError, match="OVERPASS_URL should be"):
        host("map.example")


def test_no_test_can_look_up_a_server():
    with pytest.raises(socket.gaierror, match="a test may not"):
        socket.getaddrinfo("map.invalid", 443)


@needs_specs
def test_a_real_servers_answers_are_read_and_the_stand_ins_have_their_form():
    real = {path.stem: path.read_bytes() for path in (SPECS / "overpass").glob("*.json")}
    assert (len(read_answer(real["helsinki"])), read_answer(real["nothing-near"])) == (304, ())
    with pytest.raises(MapError, match="PARTIAL"):
        read_answer(real["out-of-memory"])

    theirs = json.loads(real["helsinki"])
    ours = json.loads(answer([SOBA, element(2, "Curry", kind="way")]))
    assert ours.keys() == theirs.keys()
    assert set(map(frozenset, ours["elements"])) == set(map(frozenset, theirs["elements"]))


async def board_from(room, saved):
    room.press(saved, "Find places nearby")
    return await room.server.until(
        lambda: next((m for m in room.messages if "Add all" in m.buttons), None)
    )


@both
async def test_the_office_and_two_taps_give_a_list(platform, server, room, hub, map_server):
    map_server.elements += [element(n, name, 300 + n) for n, name in enumerate(ODD, 10)]
    map_server.elements += [element(n, "長" * 99 + chr(0x4E00 + n), 500) for n in range(50, 80)]
    welcome = await room.ask("/lunch help" if platform == "slack" else "/start")
    if platform == "telegram":
        saved = await room.answer(
            lambda: server.pin(room.chat, room.me, *OFFICE, reply_to=welcome.id)
        )
    else:
        saved = await room.ask("/lunch office https://www.google.com/maps/@35.681,139.767,17z")
    board = await board_from(room, saved)
    assert "© OpenStreetMap contributors" in board.text
    await Member(room, hub).press(board, "Add all")
    await server.until(lambda: "✓ Soba" in board.buttons)
    assert [place.name for place in room.state().listed][:11] == ["Soba", "Curry", *ODD]
    assert "2 min walk · soba" in (await room.ask("/lunch go Soba")).text


@both
async def test_every_chat_goes_on_while_the_server_is_slow(server, folder, room, hub, map_server):
    card = await room.card()
    saved = await room.ask("/lunch office 35.681,139.767")
    map_server.answering.clear()
    map_server.next.append(504)
    room.press(saved, "Find places nearby")
    await map_server.until(lambda: map_server.requests)

    room.press(card, "👍")
    await server.until(lambda: room.stored() == {room.me: "up"})
    await Room(server, folder).card()
    assert "still looking" in (await room.ask("/lunch nearby")).text
    busy = await room.answer(map_server.answering.set)
    assert ("busy" in busy.text, len(map_server.requests)) == (True, 1)
    room.press(busy, "Try again")
    await server.until(lambda: any("Fill in ours from the map" in m.buttons for m in room.messages))


@both
async def test_a_search_from_a_screen_is_answered_in_the_teams_chat(room, hub):
    await room.ask("/lunch add Home")
    await room.ask("/lunch office 35.681,139.767")
    member = Member(room, hub)
    await member.open(await room.ask("/lunch"), "Team settings")
    for label in ("Places", "Find places nearby", "Find places nearby"):
        await member.tap(label)
    assert any("Add all" in message.buttons and not message.only_for for message in room.messages)


@pytest.mark.parametrize("platform", ["telegram"])
async def test_a_venue_has_a_name_and_may_be_a_place(server, room, hub):
    added = await room.ask("/lunch add Home")
    question = await room.answer(lambda: server.pin(room.chat, room.me, *OFFICE, "Pho", added.id))
    await Member(room, hub).press(question, "A place to eat")
    assert room.state().listed[-1].name == "Pho"


async def test_the_terminal_does_it_by_letters(folder, map_server):
    typed = "35.681, 139.767\na\nb\nadd all\n/lunch places\n"
    environment = settings(folder, OVERPASS_URL=map_server.url)
    code, output = await noonshot(environment, "chat", typed=typed)
    assert (code, "2 places\n• Curry · 4 min walk\n• Soba · 2 min walk · soba" in output) == (
        0,
        True,
    )
