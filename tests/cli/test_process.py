"""The real `noonshot` process, against the stand-in servers with their rate limits on."""

import asyncio
import json
import random
import resource
import signal
import zipfile

import pytest
from tinydb import TinyDB

from tests.running import SCOPES, Process, Room, noonshot, settings, stand_in
from tests.team import Team, disk, read_csv


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


async def prepare(room):
    """The chat was set up on Monday morning."""

    def add_places():
        with Team(room.folder, id=room.id) as team:
            team.say("/lunch add Soba, Curry, Tacos")

    await asyncio.to_thread(add_places)


async def test_a_day_on_both_platforms_with_a_kill_in_the_middle(folder):
    async with stand_in("telegram") as telegram, stand_in("slack") as slack:
        rooms, environment = (
            [Room(telegram, folder), Room(slack, folder)],
            settings(folder, telegram, slack),
        )
        for room in rooms:
            await prepare(room)
        async with Process(environment, at="2027-01-04T11:59:56Z"):
            for room in rooms:
                (card,) = await room.server.until(lambda room=room: room.messages, 60)
                a, b, c = room.people
                room.press(card, "👍", a)
                room.say("85", b, reply_to=card.id)
                room.react(card, "👍", c)
                await room.has({a: "up", b: "85", c: "up"})
        async with Process(environment, at="2027-01-04T12:00:20Z") as bot:
            for room in rooms:
                await room.server.connected(60)
                card = room.messages[0]
                await room.server.until(lambda card=card: "3 ratings" in card.text)
                assert "Next mix" in (await room.ask("/highball")).text
                assert (await room.ask("/stats", nth=2)).file.data.startswith(b"\x89PNG")
                place = card.text.splitlines()[0].partition(": ")[2]
                assert f"1. {place}: " in room.messages[2].text
                assert len(room.messages) == 4
            code, exported = await noonshot(environment, "export")
            assert (code, len(read_csv(exported))) == (0, 6)
            assert await bot.stop() == 0
        assert telegram.violations == slack.violations == []
    assert "Traceback" not in bot.output
    for path in folder.rglob("*.json"):
        with TinyDB(path) as stock:
            assert stock.all()
            assert stock.table("meta").all() == [{"format": 5}]
    assert all(path.stat().st_mode & 0o077 == 0 for path in (folder, *folder.rglob("*")))


async def kill_repeatedly(folder, platform, kills, seed):
    """Kill the bot under a stream of ratings, each from a new person. Returns their number."""
    rng, expected = random.Random(seed), {}
    async with stand_in(platform, limits=False) as server:
        room, environment = Room(server, folder), settings(folder, server)
        async with Process(environment) as bot:
            await server.connected(60)
            card = await room.card()
            await bot.stop()
        for _ in range(kills):
            presses = {}
            async with Process(environment) as bot:
                await server.until(lambda bot=bot: "@noonshot" in bot.output, 60)
                for _ in range(rng.randrange(1, 80)):
                    person = server.new_person()
                    if rng.random() < 0.5:
                        presses[room.press(card, "👍", person)] = person
                    else:
                        room.say(expected.setdefault(person, "85"), person, reply_to=card.id)
                    await asyncio.sleep(rng.uniform(0, 0.004))
            # Slack never repeats a press, so there only one that was acknowledged must be kept.
            acknowledged = {person for press, person in presses.items() if press in server.acked}
            stored = room.stored()
            assert acknowledged <= stored.keys()
            kept = (p for p in presses.values() if platform == "telegram" or p in stored)
            expected |= dict.fromkeys(kept, "up")
        async with Process(environment):
            if platform == "telegram":  # replaying the chat at each step would starve the stand-in
                await server.settled(120)
            await server.until(lambda: room.stored().keys() >= expected.keys(), 120)
    found = room.stored()
    assert {person: found[person] for person in expected} == expected
    documents = [
        d
        for path in folder.glob("chats/*/*")
        if path.suffix == ".json"
        for d in json.loads(path.read_text())["_default"].values()
    ]
    assert sum(document["type"] == "rated" for document in documents) == len(found)
    return len(found)


@pytest.mark.parametrize("platform", ["telegram", "slack"])
async def test_kills_lose_no_rating_and_double_none(folder, platform):
    assert await kill_repeatedly(folder, platform, kills=4, seed=0) > 50


async def test_a_card_that_a_kill_left_unsent_goes_out_after_the_restart(folder):
    async with stand_in("telegram") as server:
        room, environment = Room(server, folder), settings(folder, server)
        await prepare(room)
        server.fail("sendMessage", 429, retry_after=60)
        async with Process(environment, at="2027-01-04T12:10:00Z"):
            await server.until(lambda: [c for c in server.calls if c.status == 429], 60)
        async with Process(environment, at="2027-01-04T12:11:00Z"):
            (card,) = await server.until(lambda: room.messages, 60)
        first_try = next(call for call in server.calls if call.status == 429)
        assert card.text.splitlines()[0] in first_try.params["text"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_disk_that_takes_no_more_bytes(folder):
    async with stand_in("telegram") as server, Process(settings(folder, server)) as bot:
        await server.connected(60)
        room = Room(server, folder)
        card = await room.card()
        room.say("85", reply_to=card.id)
        await server.settled()
        before, unlimited = disk(folder), resource.RLIM_INFINITY
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (100, unlimited))
        room.press(card, "👎")
        await server.until(lambda: "my disk" in room.messages[-1].text)
        await server.until(lambda: disk(folder) == before)  # between two tries, there is no draft
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        await room.has({room.me: "down"})


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_one_platform_being_down_stops_neither_the_other_nor_a_clean_exit(folder, number):
    async with stand_in("telegram") as telegram, stand_in("slack") as slack:
        up, down = (telegram, slack) if number == signal.SIGTERM else (slack, telegram)
        await down.go_down()
        async with Process(settings(folder, telegram, slack)) as bot:
            await up.connected(60)
            await Room(up, folder).card()
            await down.come_up()
            await down.connected(60)
            assert await bot.stop(number) == 0
    assert "Traceback" not in bot.output
    assert "Unclosed" not in bot.output
    assert not any(t in bot.output for t in (telegram.token, slack.bot_token, slack.app_token))


async def test_a_second_instance_on_the_same_folder_or_token_says_so(folder):
    async with stand_in("telegram") as server, Process(settings(folder, server)) as first:
        await server.connected(60)
        code, said = await noonshot(settings(folder, server))
        assert (code, "Another noonshot is using DATA_DIR" in said) == (1, True)
        await asyncio.sleep(5)
        code, said = await noonshot(settings(folder.with_name("other"), server))
        assert (code, "Another instance is using this TELEGRAM_BOT_TOKEN" in said) == (1, True)
        assert "Added" in (await Room(server, folder).ask("/lunch add Soba")).text
        assert "Another instance" in first.output


@pytest.mark.parametrize("command", [(), ("check",)])
@pytest.mark.parametrize(
    ("name", "token"),
    [
        ("TELEGRAM_BOT_TOKEN", "1:hush"),
        ("SLACK_BOT_TOKEN", "xoxb-hush"),
        ("SLACK_APP_TOKEN", "xapp-hush"),
    ],
)
async def test_a_rejected_token_is_named_and_never_shown(folder, command, name, token):
    async with stand_in(name.partition("_")[0].lower()) as server:
        code, said = await noonshot(settings(folder, server, **{name: token}), *command)
    assert code == 1
    assert f"rejects {name}" in said.splitlines()[-1]
    assert "hush" not in said
    assert "Traceback" not in said


async def test_check_shows_the_link_and_next_posts_and_names_a_missing_scope(folder):
    scopes = [scope for scope in SCOPES if scope != "reactions:read"]
    async with stand_in("telegram") as telegram, stand_in("slack", scopes=scopes) as slack:
        await prepare(room := Room(telegram, folder))
        code, said = await noonshot(settings(folder, telegram, slack), "check")
    assert code == 1
    for part in (
        str(folder),
        "?startgroup=",
        f"{room.id}: 3 places. Next post",
        "scope reactions:read",
    ):
        assert part in said


async def test_a_backup_made_while_ratings_arrive_restores(folder, tmp_path):
    async with stand_in("telegram", limits=False) as server:
        room = Room(server, folder)
        async with Process(settings(folder, server)):
            await server.connected(60)
            card = await room.card()
            room.press(card, "👍")
            await server.settled()
            backup = asyncio.create_task(noonshot(settings(folder), "backup", "copy.zip"))
            while not backup.done():
                room.press(card, "👎", server.new_person())
                await asyncio.sleep(0.005)
            await server.settled(30)
        assert backup.result()[0] == 0
        everything, room.folder = room.stored(), tmp_path / "restored"
        zipfile.ZipFile(tmp_path / "copy.zip").extractall(room.folder)
        restored = list(room.stored().items())
        assert len(restored) > 1
        assert restored == list(everything.items())[: len(restored)]
        async with Process(settings(room.folder, server)):
            room.press(card, "👎")
            await server.until(lambda: room.stored()[room.me] == "down", 60)
