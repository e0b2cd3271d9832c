"""What a store promises, on a disk and on object stores as they really behave."""

import errno
import os
import stat
from pathlib import Path

import pytest

from bot import app, config
from bot.errors import SetupError
from bot.storage.disk import Disk
from bot.storage.invites import Invites
from bot.storage.store import ABSENT, Doubtful, Stale
from tests.running import noonshot, settings, stand_in
from tests.team import Team

NAME = "chats/test_1/000001.json"
WARNING = "`forget me` can't erase"


@pytest.fixture
def bucket(s3, tmp_path):
    return s3.store(tmp_path)


@pytest.fixture
def environment(s3, tmp_path):
    return lambda *servers: settings(
        tmp_path, *servers, **s3.settings, XDG_DATA_HOME=str(tmp_path / "home")
    )


def failure(store, over):
    """The kind of error that a write ends in."""
    with pytest.raises((OSError, Stale)) as raised:
        store.write(NAME, b"new", over)
    return raised.type


def broken(*_):
    raise OSError(errno.EIO, "Input/output error")


@pytest.mark.parametrize(
    ("is_kind", "error", "left"),
    [(stat.S_ISREG, OSError, b"old"), (stat.S_ISDIR, Doubtful, b"new")],
)
def test_a_disk_is_doubtful_only_after_the_rename(tmp_path, monkeypatch, is_kind, error, left):
    disk = Disk(tmp_path)
    version = disk.write(NAME, b"old", ABSENT)
    monkeypatch.setattr(os, "fsync", lambda file: is_kind(os.fstat(file).st_mode) and broken())
    assert failure(disk, version) is error
    assert (disk.read(NAME).data, disk.list("chats/test_1")) == (left, ["000001.json"])


def test_a_rename_that_fails_after_taking_effect_is_doubtful(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "replace", lambda draft, path: broken(draft.rename(path)))
    assert failure(Disk(tmp_path), ABSENT) is Doubtful


def test_a_write_that_lands_just_before_an_outage_is_doubtful(s3, bucket):
    version = bucket.write(NAME, b"old", ABSENT)
    s3.fail_after_next_write()
    assert failure(bucket, version) is Doubtful
    s3.recover()
    assert bucket.read(NAME).data == b"new"


def test_a_refused_retry_does_not_prove_that_the_first_try_was_refused(s3, bucket):
    version = bucket.write(NAME, b"old", ABSENT)
    s3.lose_answers, s3.after_write = 1, lambda: setattr(s3, "down", True)
    assert failure(bucket, version) is Doubtful


def test_a_lost_answer_is_doubtful_once_another_process_has_written(s3, bucket, tmp_path):
    other = s3.store(tmp_path)
    version = other.write(NAME, b"old", ABSENT)
    bucket.check()

    def build_on_it():
        s3.recover()
        other.write(NAME, b"new and newer", other.version(NAME))

    s3.lose_answers, s3.after_write = 1, build_on_it
    assert failure(bucket, version) is Doubtful


def test_a_lost_answer_is_settled_by_reading_back(s3, bucket):
    version = bucket.write(NAME, b"old", ABSENT)
    s3.lose_answers = 1
    version = bucket.write(NAME, b"new", version)
    assert bucket.read(NAME) == (b"new", version)


@pytest.mark.parametrize(("status", "error"), [(400, OSError), (503, OSError), (504, Doubtful)])
def test_an_unchanged_file_settles_it_unless_the_write_may_be_on_its_way(s3, bucket, status, error):
    version = bucket.write(NAME, b"old", ABSENT)
    s3.write_status = status
    assert failure(bucket, version) is error


def test_a_refusal_is_certain_without_reading_back(s3, bucket):
    version = bucket.write(NAME, b"old", ABSENT)
    s3.down = True
    assert failure(bucket, version) is OSError


def test_a_write_that_reaches_no_server_is_not_doubtful(s3, bucket):
    s3.keep_alive = False
    version = bucket.write(NAME, b"old", ABSENT)
    s3.shutdown()
    s3.server_close()
    assert failure(bucket, version) is OSError


@pytest.mark.parametrize("blank", ["", " ", '""'])
@pytest.mark.parametrize(
    "name",
    [
        "AWS_REGION",
        "AWS_DEFAULT_REGION",
        "AWS_ENDPOINT_URL",
        "AWS_ENDPOINT_URL_S3",
        "AWS_SERVER_SIDE_ENCRYPTION",
        "AWS_REQUEST_PAYER",
    ],
)
def test_a_blank_aws_variable_is_unset(s3, tmp_path, monkeypatch, name, blank):
    """One of the two endpoint variables always has the stand-in's address."""
    given = s3.settings | {"AWS_ENDPOINT_URL_S3": s3.settings["AWS_ENDPOINT_URL"]}
    del given["AWS_REGION"]
    for variable, value in (given | {name: blank}).items():
        monkeypatch.setenv(variable, value)
    bucket = app.store(config.load(os.environ, tmp_path / "no .env"))
    bucket.write(NAME, b"new", ABSENT)
    assert bucket.read(NAME).data == b"new"


def test_a_blank_endpoint_does_not_reach_obstore(s3, tmp_path, monkeypatch):
    """It makes no request, as there is no endpoint."""
    for variable, value in (s3.settings | {"AWS_ENDPOINT_URL": ""}).items():
        monkeypatch.setenv(variable, value)
    options = app.store(config.load(os.environ, tmp_path / "no .env"))._s3.config
    assert (options["region"], "endpoint" in options) == ("us-east-1", False)


def test_a_store_that_takes_only_unquoted_etags_works(s3, bucket):
    s3.etags = "unquoted"
    with bucket.owned():
        first = bucket.write(NAME, b"old", ABSENT)
        bucket.write(NAME, b"newer", first)
        assert failure(bucket, first) is Stale
    assert bucket.read(NAME).data == b"newer"


def test_deleting_is_repeatable_and_reports_a_refusal(s3, bucket):
    bucket.write(NAME, b"old", ABSENT)
    for _ in range(2):
        bucket.delete(NAME)
        assert bucket.version(NAME) == ABSENT
    s3.down = True
    with pytest.raises(OSError, match="AccessDenied"):
        bucket.delete(NAME)


def test_a_store_where_no_conditional_write_succeeds_is_refused(s3, bucket):
    s3.etags = "none"
    with pytest.raises(SetupError, match="no conditional writes"), bucket.owned():
        pass


def test_a_store_that_does_not_implement_conditions_is_refused(s3, bucket):
    s3.write_status = 501
    with pytest.raises(SetupError, match="no conditional writes"):
        bucket.check()


async def test_invite_new_works_with_unquoted_etags(s3, bucket, environment):
    s3.etags = "unquoted"
    async with stand_in("telegram") as server:
        (invites := Invites(bucket, server.token)).replace()
        old = invites.code()
        code, said = await noonshot(environment(server), "invite", "--new")
        assert (code, invites.code() in said, old in said) == (0, True, False), said


async def test_invite_new_refuses_an_unsafe_store(s3, bucket, environment):
    s3.ignored = ["if-match"]
    async with stand_in("telegram") as server:
        code, said = await noonshot(environment(server), "invite", "--new")
    assert (code, "no conditional writes" in said, bucket.list("invites")) == (1, True, [])


def test_a_store_that_allows_one_write_a_second_is_waited_for(s3, bucket):
    s3.write_gap = 1
    with bucket.owned():
        assert s3.throttled <= 1
        version = bucket.write(NAME, b"0", ABSENT)
        for data in (b"1", b"2"):
            version = bucket.write(NAME, data, version)
    assert bucket.read(NAME) == (b"2", version)
    assert s3.throttled <= 3  # one wait a write is enough


def test_a_throttled_write_that_lost_the_race_is_stale(s3, bucket):
    bucket.check()
    s3.write_gap = 1
    bucket.write(NAME, b"theirs", ABSENT)
    assert failure(bucket, ABSENT) is Stale


def test_a_rating_is_stored_at_one_write_a_second(s3, bucket):
    with Team(bucket) as team:
        card = team.say("/lunch ate Soba")
        s3.write_gap = 1
        team.press(card, "👍")
        team.press(card, "👎", "u2")
        assert team.ratings() == [("Soba", "u1", "up"), ("Soba", "u2", "down")]


def test_a_versioned_bucket_serves_with_a_warning(s3, tmp_path, caplog):
    s3.use_versioned_bucket()
    with (bucket := s3.store(tmp_path)).owned():
        bucket.write(NAME, b"new", ABSENT)
    assert (bucket.keeps_versions, caplog.text.count(WARNING)) == (True, 1)


async def test_check_warns_of_versioning(s3, environment):
    s3.use_versioned_bucket()
    code, said = await noonshot(environment(), "check")
    assert (code, said.count(WARNING)) == (0, 1)


@pytest.mark.parametrize("false_version_ids", [False, True])
def test_other_stores_keep_no_versions(s3, bucket, tmp_path, caplog, false_version_ids):
    s3.false_version_ids = false_version_ids
    for store in (bucket, Disk(tmp_path)):
        with store.owned():
            assert store.keeps_versions is False
    assert WARNING not in caplog.text
