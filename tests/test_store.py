import json
import os
import shutil
from pathlib import Path

import pytest

from bot import chats, store
from bot.chats import Chats
from bot.errors import Damaged, SetupError
from bot.store import Log
from tests.team import Team, disk

FORMAT_1 = Path(__file__).parent / "data" / "format-1"


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "FILE_SIZE", 3)
    log = Log(tmp_path / "log")
    for n in range(8):
        log.append([{"n": n, "name": "蕎麦"}])
    return log


def test_a_log_reads_back_in_order_from_ascii_files(log):
    assert [document["n"] for document in Log(log.folder)] == list(range(8))
    assert [data.isascii() for data in disk(log.folder).values()] == [True] * 3


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("full", [False, True])
def test_a_failed_write_leaves_no_trace_and_the_next_one_works(log, monkeypatch, step, full):
    def fail(*_):
        raise OSError(30, "Read-only file system")

    if full:
        log.append([{"n": 8}])
    before = disk(log.folder)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="Read-only"):
        patch.setattr(os, step, fail)
        log.append([{"n": "lost"}, {"n": "lost too"}])
    assert disk(log.folder) == before
    log.append([{"n": "kept"}])
    assert [document["n"] for document in Log(log.folder)] == [*range(8 + full), "kept"]


@pytest.mark.parametrize(
    "damage", [b"", b"{}", b"[]", b'{"meta":{"1":{"format":1}},"_def', b"\xff\0"]
)
def test_a_damaged_file_is_named_and_never_replaced(log, damage):
    (last := log.folder / "000003.json").write_bytes(damage)
    for use in (list, lambda log: log.append([{}])):
        with pytest.raises(Damaged, match=r"000003\.json is damaged"):
            use(Log(log.folder))
    assert last.read_bytes() == damage


def test_a_missing_file_is_named(log):
    (log.folder / "000002.json").unlink()
    with pytest.raises(Damaged, match=r"000002\.json is missing"):
        Log(log.folder)


def test_one_process_owns_the_folder(tmp_path):
    with Chats.owned(tmp_path), pytest.raises(SetupError, match="Another"), Chats.owned(tmp_path):
        pass


def test_chats_that_leave_memory_come_back_whole(team, monkeypatch):
    monkeypatch.setattr(chats, "IN_MEMORY", 0)
    cards = []
    for n in range(5):
        team.id = f"test:{n}"
        cards.append(team.say(f"/lunch ate Place {n}"))
    for n, card in enumerate(cards):
        team.id = f"test:{n}"
        team.press(card, "👍")
        assert team.ratings() == [(f"Place {n}", "u1", "up")]


def test_a_move_takes_in_what_the_new_id_already_had(team):
    team.say("80", to=team.say("/lunch ate Soba"))
    team.say("/lunch schedule Asia/Tokyo")
    team.id = "test:2"
    team.now = team.now.replace(day=5)
    team.say("60", to=team.say("/lunch ate Curry"))
    for _ in range(2):
        team.hub.chats.move("test:1", "test:2")
    team.restart()
    assert team.hub.chats.ids() == ["test:2"]
    assert team.ratings() == [("Soba", "u1", "80"), ("Curry", "u1", "60")]
    assert team.chat.settings.zone == "Asia/Tokyo"


def test_format_1_opens_whole(tmp_path):
    with Team(shutil.copytree(FORMAT_1, tmp_path / "data"), id="test:2") as team:
        assert team.ratings() == [
            ("蕎麦あおば", "u1", "85"),
            ("蕎麦あおば", "u2", "up"),
            ("Curry", "u1", "down"),
            ("mule: vodka 30, lime 5, ginger beer 165", "u1", "72.5"),
        ]
        settings, (soba, curry) = team.chat.settings, team.chat.listed
        assert (settings.time, settings.zone, settings.holidays) == ("11:30", "Asia/Tokyo", "JP")
        assert (settings.variety, settings.needs, settings.paused_until) == (
            2,
            ["quick"],
            "2027-02-01",
        )
        assert (soba.link, soba.tags, curry.closed) == ("https://example.com/soba", ["quick"], [6])
        assert len(team.chat.visits()) == 2
        assert "after 1 tasting" in team.say("/highball best").text


def test_a_newer_format_is_refused_untouched(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "data")
    for path in folder.rglob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"meta": {"1": {"format": 2}}}))
    before = disk(folder)
    with pytest.raises(SetupError, match="newer Noonshot"), Chats.owned(folder):
        pass
    assert disk(folder) == before
