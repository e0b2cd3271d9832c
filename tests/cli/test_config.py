import logging
import os
from pathlib import Path

import pytest

from bot import config, hosts
from bot.errors import SetupError
from bot.logs import Redacting


@pytest.fixture
def load(tmp_path):
    def load(data, **environment):
        (tmp_path / ".env").write_bytes(data if isinstance(data, bytes) else data.encode())
        return config.load(environment, tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "text",
    [
        "TELEGRAM_BOT_TOKEN=1:abc\nTIMEZONE=Asia/Tokyo\nALLOWED_CHATS=-5,7",
        '\ufeffexport TELEGRAM_BOT_TOKEN = "1:abc" # ours\r\n\r\n'
        "TIMEZONE=asia/tokyo \r\nALLOWED_CHATS=-5, 7,\r\n",
        "telegram_bot_token=“1:abc”\nTimezone='Asia/Tokyo'\nALLOWED_CHATS=-5 7\nOTHER=1\nDATA_DIR=",
    ],
)
def test_an_env_file_as_people_save_it(load, text):
    found = load(text)
    assert (found.telegram_token, found.zone()) == ("1:abc", "Asia/Tokyo")
    assert found.allowed_chats == {"-5", "7"}
    assert "abc" not in repr(found)


def test_the_example_loads_and_the_environment_wins(load):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert load(example).secrets == []
    assert load("TIMEZONE=UTC", TIMEZONE="Europe/Berlin").zone() == "Europe/Berlin"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("TELEGRAM_BOT_TOKEN=hush", "TELEGRAM_BOT_TOKEN should"),
        ("TELEGRAM_TOKEN=1:hush", "Did you mean TELEGRAM_BOT_TOKEN?"),
        ("\n\nTELEGRAM_BOT_TOKEN 1:hush", "line 3"),
        ("SLACK_BOT_TOKEN=xapp-hush\nSLACK_APP_TOKEN=xoxb-hush", "swapped"),
        ("SLACK_BOT_TOKEN=xoxb-hush", "SLACK_APP_TOKEN is missing"),
        ("TIMEZONE=Europe/Berln", "TIMEZONE: .* Did you mean Europe/Berlin?"),
        ("ALLOWED_CHATS=@team", "ALLOWED_CHATS"),
        ("SLACK_API_URL=https://example.com", "SLACK_API_URL"),
        ("TIMEZONE=UTC".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(load, text, cause):
    with pytest.raises(SetupError, match=cause) as error:
        load(text)
    assert "\n" not in str(error.value)
    assert "hush" not in str(error.value)


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({"DYNO": "worker.1"}, "Heroku needs a bucket"),
        ({"FLY_APP_NAME": "lunch"}, "fly volumes create"),
        ({"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/volume"}, "Railway"),
    ],
)
def test_a_host_that_wipes_its_disk_needs_a_volume(monkeypatch, environment, advice):
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in ("/", "/app", "/volume"))
    hosts.require_volume(Path("/volume/noonshot"), environment)
    for folder in ("/app/data", "/root/data"):
        hosts.require_volume(Path(folder), {})
        with pytest.raises(SetupError, match=advice):
            hosts.require_volume(Path(folder), environment)


def test_a_token_in_a_traceback_is_hidden():
    error = ValueError("https://example.com/bot1%3Ahush/getMe")
    record = logging.makeLogRecord({"msg": "1:hush", "exc_info": (ValueError, error, None)})
    assert Redacting(["hush"]).format(record).count("<token>") == 2


@pytest.mark.parametrize("folder", ["$HOME/lunch", "${HOME}/lunch", '"%HOME%/lunch"'])
def test_variables_in_the_data_folder_are_filled_in(load, folder):
    assert load(f"DATA_DIR={folder}", HOME="/home/team").data_dir == Path("/home/team/lunch")
    with pytest.raises(SetupError, match="HOME, which is not set"):
        load(f"DATA_DIR={folder}")


@pytest.mark.parametrize("blank", ["", " ", '""'])
def test_a_blank_setting_is_unset_wherever_it_is(load, blank):
    keys = {"AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "secret"}
    text = f"DATA_DIR=s3://lunch\nAWS_REGION=eu-west-1\nAWS_ENDPOINT_URL={blank}"
    assert load(text, **keys, AWS_REGION=blank, AWS_SESSION_TOKEN=blank).s3_options == {
        "access_key_id": "key",
        "secret_access_key": "secret",
        "region": "eu-west-1",
    }
