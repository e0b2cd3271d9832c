import os
import re
import socket

import pytest
from hypothesis import HealthCheck, settings

from tests.standins.s3 import Relay, moto
from tests.team import Team

OWN = "(TELEGRAM|SLACK|AWS)_.*|DATA_DIR|ALLOWED_CHATS|.*_PROXY|LANG.*"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """Whoever runs the tests may have real tokens, or a proxy, in their environment."""
    for name in list(os.environ):
        if re.fullmatch(OWN, name.upper()):
            monkeypatch.delenv(name)
    monkeypatch.setenv("OVERPASS_URL", "off")  # for any process that a test starts


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No server's name can be looked up, so no client can reach its default address."""
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host not in (None, "localhost", "127.0.0.1", "::1"):
            raise socket.gaierror(socket.EAI_NONAME, f"a test may not look up {host!r}")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(scope="module")
def port():
    """An S3 server's."""
    with moto() as port:
        yield port


@pytest.fixture
def s3(port):
    with Relay(port) as relay:
        yield relay


@pytest.fixture
def team(tmp_path):
    with Team(tmp_path / "data") as team:
        yield team


@pytest.fixture
def card(team):
    """Today's pick, out of three places."""
    team.say("/lunch add Soba, Curry, Tacos")
    return team.say("/lunch")
