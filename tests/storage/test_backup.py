"""A backup is a state that the data was in, whatever the bot does while it is made."""

import shutil
import zipfile
from itertools import count

import pytest

from bot.core.conversation.events import Address, Renumbered
from bot.storage import backup, log
from bot.storage.archive import Archive
from bot.storage.backup import back_up
from bot.storage.disk import Disk
from bot.storage.log import Log
from tests.running import noonshot, settings
from tests.team import Team, disk, full_disk, ratings


class Busy(Disk):
    """Runs `meanwhile(n)` before its nth read or listing."""

    def __init__(self, root, meanwhile):
        super().__init__(root)
        self.meanwhile, self.calls = meanwhile, count()

    def read(self, name):
        self.meanwhile(next(self.calls))
        return super().read(name)

    def list(self, folder):
        self.meanwhile(next(self.calls))
        return super().list(folder)


@pytest.fixture(autouse=True)
def small_files(monkeypatch):
    monkeypatch.setattr(log, "FILE_SIZE", 5)
    monkeypatch.setattr(backup, "PAUSE", 0)


@pytest.fixture
def team(tmp_path):
    with Archive.owned(Disk(tmp_path / "data")), Team(tmp_path / "data") as team:
        team.card = team.say("/lunch ate Soba")
        for n in range(8):
            team.say("85", f"u{n}", to=team.card)
        yield team


def unzipped(file):
    with zipfile.ZipFile(file) as zipped:
        zipped.extractall(folder := file.with_suffix(""))
    return folder


def files(folder):
    return {
        str(p.relative_to(folder)): data for p, data in disk(folder).items() if p.name != "lock"
    }


def copies_interrupted_by(action, folder):
    """A backup for each moment at which the action, given a new copy of the data, could come."""
    for moment in count():
        data, done = shutil.copytree(folder, folder.with_name(f"data{moment}")), []

        def meanwhile(call, moment=moment, data=data, done=done):
            if call == moment:
                done.append(action(data))

        file = folder.with_name(f"copy{moment}.zip")
        assert back_up(Busy(data, meanwhile), file)[1] == [], moment
        if not done:
            assert moment > 5
            return
        yield unzipped(file), data


def test_a_rollover_at_any_moment_leaves_a_whole_prefix(team):
    def rate(data):
        with Team(data) as later:
            later.board.sent += team.board.sent
            for n in range(7):
                later.say("60", f"later{n}", to=team.card)

    for copy, data in copies_interrupted_by(rate, team.folder):
        copied, everything = (list(Log(Disk(f), "chats/test_1")) for f in (copy, data))
        assert copied == everything[: len(copied)]
        assert len(ratings(copy, team.id)) >= 8
        assert Archive(Disk(copy)).problems() == []


def test_a_log_that_never_stops_growing_is_copied(team, tmp_path):
    busy = Busy(team.folder, lambda call: team.say("60", f"later{call}", to=team.card))
    assert back_up(busy, tmp_path / "copy.zip")[1] == []
    copied = ratings(unzipped(tmp_path / "copy.zip"), team.id)
    assert copied == team.ratings()[: max(len(copied), 9)]


def test_an_erasure_at_any_moment_is_whole_or_absent(team):
    team.say("70", "u2", to=team.card)

    def forget(data):
        with Team(data) as later:
            later.board.sent += team.board.sent
            later.say("/lunch forget me", "u2")
            later.say("/lunch add Pho")

    for copy, data in copies_interrupted_by(forget, team.folder):
        assert files(copy) in (files(team.folder), files(data))


def test_a_renumbering_at_any_moment_is_whole_or_absent(team):
    with Team(team.folder, id="test:2") as early:
        early.say("/lunch add Pho")

    def renumber(data):
        with Team(data) as later:
            later.board.sent += team.board.sent
            later.do(Renumbered(at=Address("test:1"), to="test:2"))

    for copy, data in copies_interrupted_by(renumber, team.folder):
        assert files(copy) in (files(team.folder), files(data))


@pytest.mark.parametrize("target", ["test:0", "test:2"])
def test_a_move_at_any_moment_loses_no_chat(team, target):
    def move(data):
        Archive(Disk(data)).carry("test:1", target, [])

    for copy, data in copies_interrupted_by(move, team.folder):
        assert files(copy) in (files(team.folder), files(data))


def test_files_are_copied_byte_for_byte_and_parked_ones_stay_out(team, tmp_path):
    first = team.folder / "chats/test_1/000001.json"
    first.write_bytes(first.read_bytes() + b" \n")
    expected = files(team.folder)
    Log(Disk(team.folder), "parked/test_1").append([{"text": "85"}])
    assert back_up(Disk(team.folder), file := tmp_path / "copy.zip") == (len(expected), [])
    assert files(unzipped(file)) == expected
    assert file.stat().st_mode & 0o077 == 0


def test_an_index_that_lacks_a_renumbering_is_named(team, tmp_path):
    before = (index := team.folder / "index/000001.json").read_bytes()
    team.do(Renumbered(at=Address("test:1"), to="test:2"))
    index.write_bytes(before)
    [problem] = back_up(Disk(team.folder), tmp_path / "copy.zip")[1]
    assert (str(index.parent) in problem, "test:2" in problem) == (True, True)


def test_it_is_the_zip_that_is_verified(team, tmp_path, monkeypatch):
    write = zipfile.ZipFile.writestr

    def cut(zipped, name, data):
        write(zipped, name, data[:-9] if name.endswith("2.json") else data)

    monkeypatch.setattr(zipfile.ZipFile, "writestr", cut)
    [problem] = back_up(Disk(team.folder), tmp_path / "copy.zip")[1]
    assert "chats/test_1/000002.json is damaged" in problem


def test_data_that_never_settles_is_named_and_leaves_no_zip(team, tmp_path):
    first = team.folder / "chats/test_1/000001.json"
    busy = Busy(team.folder, lambda _: first.write_bytes(first.read_bytes() + b" "))
    saved, [problem] = back_up(busy, file := tmp_path / "copy.zip")
    assert (saved, str(first.parent) in problem, file.exists()) == (0, True, False)


def test_a_failure_leaves_no_zip_and_an_older_one_is_never_touched(team, tmp_path):
    with pytest.raises(OSError, match="No space"):
        back_up(Busy(team.folder, lambda call: call > 5 and full_disk()), tmp_path / "copy.zip")
    assert not (tmp_path / "copy.zip").exists()
    (older := tmp_path / "older.zip").write_bytes(b"older")
    with pytest.raises(FileExistsError):
        back_up(Disk(team.folder), older)
    assert older.read_bytes() == b"older"


@pytest.fixture
def data(team):
    return team.folder


async def test_a_folder_zipped_by_hand_restores(data, tmp_path):
    file = shutil.make_archive(tmp_path / "by-hand", "zip", data)
    assert (await noonshot(settings(tmp_path / "back"), "restore", file))[0] == 0
    assert files(tmp_path / "back") == files(data)


@pytest.mark.parametrize("harm", [lambda z: z[:-30], lambda z: z[:70] + bytes(20) + z[90:]])
async def test_a_damaged_zip_restores_nothing(data, tmp_path, harm):
    back_up(Disk(data), file := tmp_path / "copy.zip")
    file.write_bytes(harm(file.read_bytes()))
    code, said = await noonshot(settings(tmp_path / "back"), "restore", file)
    assert (code, f"{file} is not a whole zip" in said) == (1, True), said
    assert files(tmp_path / "back") == {}
