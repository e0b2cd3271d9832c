import os

import pytest

from bot.errors import Damaged
from bot.storage import log as logs
from bot.storage.disk import Disk
from bot.storage.log import Log
from tests.team import disk


def again(log):
    return Log(log.store, log.folder)


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "FILE_SIZE", 3)
    log = Log(Disk(tmp_path), "log")
    for n in range(8):
        log.append([{"n": n, "name": "蕎麦"}])
    return log


def test_a_log_reads_back_in_order_from_ascii_files(log):
    assert [document["n"] for document in again(log)] == list(range(8))
    assert [data.isascii() for data in disk(log.store.root).values()] == [True] * 3


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("full", [False, True])
def test_a_failed_write_leaves_no_trace_and_the_next_one_works(log, monkeypatch, step, full):
    def fail(*_):
        raise OSError(30, "Read-only file system")

    if full:
        log.append([{"n": 8}])
    before = disk(log.store.root)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="Read-only"):
        patch.setattr(os, step, fail)
        log.append([{"n": "lost"}, {"n": "lost too"}])
    assert disk(log.store.root) == before
    log.append([{"n": "kept"}])
    assert [document["n"] for document in again(log)] == [*range(8 + full), "kept"]


@pytest.mark.parametrize(
    "damage", [b"", b"{}", b"[]", b'{"meta":{"1":{"format":1}},"_def', b"\xff\0"]
)
def test_a_damaged_file_is_named_and_never_replaced(log, damage):
    (last := log.store.root / "log/000003.json").write_bytes(damage)
    for use in (list, lambda log: log.append([{}])):
        with pytest.raises(Damaged, match=r"000003\.json is damaged"):
            use(again(log))
    assert last.read_bytes() == damage


def test_a_missing_file_is_named(log):
    (log.store.root / "log/000002.json").unlink()
    with pytest.raises(Damaged, match=r"000002\.json is missing"):
        again(log)
