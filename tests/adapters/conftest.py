import pytest

from bot.runtime import retry
from tests.running import Room, platform_of, serving, stand_in
from tests.standins import specs


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(retry, "FIRST_WAIT", 0.02)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def server(platform):
    """Whatever a test does, the bot must ping nobody and keep to the platform's rules."""
    async with stand_in(platform, limits=False) as server:
        yield server
    assert server.violations == []
    assert server.pings == []
    if specs.SPECS.is_dir():
        getattr(specs, f"check_{platform_of(server)}_calls")(server.calls)


@pytest.fixture
async def hub(server, folder):
    async with serving(folder, server) as hub:
        yield hub


@pytest.fixture
def room(server, folder, hub):
    return Room(server, folder)
