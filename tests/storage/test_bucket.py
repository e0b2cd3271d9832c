import shutil
import threading
import zipfile
from pathlib import Path

import pytest
from tinydb import TinyDB

from bot.core.conversation.effects import Failed, last
from bot.core.conversation.events import Address, Renumbered
from bot.errors import SetupError
from bot.storage import log
from bot.storage.archive import Archive
from tests.benchmarks.bucket import deploys, kills
from tests.running import Room, noonshot, serving, settings, stand_in
from tests.standins.s3 import Relay
from tests.team import Team


@pytest.fixture
def old(s3, tmp_path):
    with Team(s3.store(tmp_path)) as team:
        team.say("/lunch add Soba, Curry")
        yield team


@pytest.fixture
def new(old, s3, tmp_path):
    """A second process, which has read the chat and talks in the same room."""
    with Team(s3.store(tmp_path), seed=1) as team:
        team.board, team._ids = old.board, old._ids
        team.restart()
        assert len(team.chat.listed) == 2
        yield team


def test_a_rating_is_one_request_and_the_file_is_tinydbs(old, s3, tmp_path):
    card = old.say("/lunch")
    s3.requests.clear()
    old.say("85", to=card)
    assert s3.requests == {"PUT": 1}
    (copy := tmp_path / "copy.json").write_bytes(old.folder.read("chats/test_1/000001.json").data)
    with TinyDB(copy) as stock:
        assert stock.all()[-1]["value"] == 85


def test_a_process_counts_a_reply_to_a_card_that_the_other_posted(old, new):
    new.say("85", to=(card := old.say("/lunch")))
    old.say("60", "u2", to=card)
    assert old.ratings() == [(card.place, "u1", "85"), (card.place, "u2", "60")]


def test_two_processes_at_once_lose_nothing_across_files(old, new, monkeypatch):
    monkeypatch.setattr(log, "FILE_SIZE", 7)
    card = old.say("/lunch")

    def rate(team, name):
        for n in range(10):
            event = team.pressed(card.buttons["👍"], f"{name}{n}")
            while last(Failed, team.hub.writer.play(event)):
                pass

    both = [threading.Thread(target=rate, args=pair) for pair in [(old, "a"), (new, "b")]]
    for thread in both:
        thread.start()
    for thread in both:
        thread.join()
    assert len(Archive(old.folder).read(old.id).lunches[0].given) == len(old.ratings()) == 20


def test_an_erasure_by_one_process_is_not_undone_by_the_other(old, new):
    old.say("85", "u2", to=(card := old.say("/lunch")))
    new.say("60", to=card)
    old.say("/lunch forget me", "u2")
    new.say("70", "u3", to=card)
    assert [rater for _, rater, _ in old.ratings()] == ["u1", "u3"]
    assert b'"u2"' not in old.folder.read("chats/test_1/000001.json").data


def test_a_chat_that_one_process_renumbered_is_the_same_to_the_other(old, new):
    old.do(Renumbered(at=Address("test:1"), to="test:2"))
    new.id = "test:2"
    new.say("/lunch add Pho")
    assert len(new.chat.listed) == 3


def test_a_write_whose_answer_was_lost_counts_once(old, s3):
    s3.lose_answers = 1
    assert "Added" in old.say("/lunch add Pho").text
    assert len(Archive(old.folder).read(old.id).changes) == 2


@pytest.mark.parametrize("header", ["if-match", "if-none-match"])
def test_a_store_that_ignores_a_condition_is_refused(s3, tmp_path, header):
    s3.ignored = [header]
    with pytest.raises(SetupError, match="no conditional"), Archive.owned(s3.store(tmp_path)):
        pass


async def test_a_rating_waits_for_the_bucket_before_it_is_confirmed(s3, tmp_path):
    async with stand_in("telegram") as server, serving(tmp_path, server, **s3.settings) as hub:
        room = Room(server, s3.store(tmp_path))
        card = await room.card()
        await hub.idle()
        s3.down = True
        assert "catch up" in (await room.ask("85", reply_to=card.id)).text
        assert server._waiting()
        s3.down = False
        await room.has({room.me: "85"})


async def test_kills_and_an_overlapping_deploy_lose_and_double_nothing(port, tmp_path):
    with Relay(port) as one, Relay(port) as other:
        assert await kills(one, tmp_path, 2)
        assert await deploys(other, tmp_path, "slack", 1)


async def test_a_folder_moves_into_a_bucket_and_out_again(s3, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "data/format-1", tmp_path / "data")
    there = settings(folder, **s3.settings, XDG_DATA_HOME=str(folder), DYNO="worker.1")
    ratings = await noonshot(settings(folder), "export")
    assert (await noonshot(there, "restore", folder))[0] == 0
    assert await noonshot(there, "export") == ratings
    code, said = await noonshot(there, "check")
    assert (code, s3.url in said, "Chat test:2: 2 places" in said) == (0, True, True)
    assert (await noonshot(there, "backup", "copy.zip"))[0] == 0
    assert "index/000001.json" in zipfile.ZipFile(tmp_path / "copy.zip").namelist()
    back = settings(tmp_path / "back")
    assert (await noonshot(back, "restore", "copy.zip"))[0] == 0
    assert await noonshot(back, "export") == ratings


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"DATA_DIR": "s3://nowhere/x"}, "NoSuchBucket"),
        ({"AWS_ENDPOINT_URL": "http://127.0.0.1:1"}, "can't be reached"),
        ({"AWS_SECRET_ACCESS_KEY": ""}, "AWS_SECRET_ACCESS_KEY is missing"),
        ({"DATA_DIR": "gs://lunch"}, "s3://bucket/prefix"),
    ],
)
async def test_a_wrong_setting_is_one_line(s3, tmp_path, wrong, cause):
    there = settings(tmp_path, **s3.settings | wrong, XDG_DATA_HOME=str(tmp_path / "home"))
    code, said = await noonshot(there, "chat")
    assert (code, cause in said, said.count("\n")) == (1, True, 1), said
