import shutil

import pytest

from bot.core.conversation.events import Address, Renumbered
from bot.storage import log
from tests.running import noonshot, settings
from tests.team import Team, disk


@pytest.fixture
def team(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "FILE_SIZE", 5)
    with Team(tmp_path / "data") as team:
        team.card = team.say("/lunch ate Soba")
        for n in range(8):
            team.say("85", f"u{n}", to=team.card)
        yield team


def lose_newest(files):
    files[-1].unlink()
    return files[-1]


def truncate(files):
    files[1].write_bytes(files[1].read_bytes()[:-9])
    return files[1]


def lose_all(files):
    for file in files:
        file.unlink()
    return files[0]


@pytest.mark.parametrize("harm", [lose_newest, truncate, lose_all])
@pytest.mark.parametrize("command", [["check"], ["backup", "copy.zip"]])
def test_a_lost_or_cut_file_is_named(team, harm, command):
    team.do(Renumbered(at=Address("test:1"), to="test:2"))
    file = harm(sorted(team.folder.glob("chats/*/*.json")))
    code, said = team._runner.run(noonshot(settings(team.folder), *command))
    assert (code, str(file) in said) == (1, True)


@pytest.mark.parametrize("harm", [lambda file: file.write_text(""), lambda file: file.unlink()])
def test_a_damaged_index_stops_no_chat(team, harm):
    team.do(Renumbered(at=Address("test:1"), to="test:2"))
    harm(team.folder / "index/000001.json")
    team.id = "test:2"
    team.restart()
    team.say("60", "late", to=team.card)
    assert len(team.ratings()) == 9


@pytest.mark.parametrize("later", range(1, 8))
def test_a_chat_restored_under_the_running_bot_is_read_again_first(team, tmp_path, later):
    folder, backup = team.folder / "chats/test_1", tmp_path / "backup"
    shutil.copytree(folder, backup)
    for n in range(later):
        team.say("60", f"later{n}", to=team.card)
    shutil.rmtree(folder)
    shutil.copytree(backup, folder)
    team.say("70", "last", to=team.card)
    assert [value for *_, value in team.ratings()].count("85") == 8
    assert (len(team.ratings()), team.hub.archive.problems()) == (9, [])


def test_restore_overwrites_nothing(team, tmp_path):
    with Team(tmp_path / "other") as other:
        other.say("/lunch add Pho")
    before = disk(team.folder / "chats")
    code, said = team._runner.run(noonshot(settings(team.folder), "restore", other.folder))
    assert (code, "already holds" in said, disk(team.folder / "chats")) == (1, True, before)
