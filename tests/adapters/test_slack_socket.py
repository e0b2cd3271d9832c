import pytest

from bot import config
from bot.adapters.slack import Slack, connection
from bot.errors import SetupError
from tests.running import SCOPES, Room, serving, settings, stand_in


@pytest.fixture
def platform():
    return "slack"


async def test_a_dead_connection_that_slack_still_counts_is_only_a_warning(server, folder, caplog):
    server.socket.dead_connections = 1
    async with serving(folder, server):
        assert "Added" in (await Room(server, folder).ask("/lunch add Soba")).text
    assert "Another instance may be using this SLACK_APP_TOKEN" in caplog.text
    assert server.socket.connections == 1


async def test_the_only_connection_gets_no_warning(room, caplog):
    assert "Added" in (await room.ask("/lunch add Soba")).text
    assert not [r for r in caplog.get_records("setup") + caplog.records if "Another" in r.message]


async def test_a_pong_that_is_two_seconds_late_keeps_the_socket(server, room):
    socket = server.socket
    await server.until(lambda: socket.pongs)
    socket.pong_delay, prompt = 2, socket.pongs
    await server.until(lambda: socket.pongs > prompt or socket.connections > 1, 60)
    assert "Added" in (await room.ask("/lunch add Soba")).text
    assert socket.connections == 1


async def test_a_silent_socket_is_replaced_though_slack_still_counts_it(
    server, folder, monkeypatch
):
    monkeypatch.setattr(connection, "PING", 1)
    async with serving(folder, server):
        room = Room(server, folder)
        card = await room.card()
        server.go_silent()
        room.react(card, "👍")
        await server.until(lambda: "👍 1" in card.text, 30)
        assert room.stored() == {room.me: "up"}


async def test_the_group_dm_scopes_are_required(folder):
    scopes = [scope for scope in SCOPES if not scope.startswith("mpim")]
    async with stand_in("slack", scopes=scopes) as server:
        slack = Slack(config.load(settings(folder, server), folder / "no .env"))
        try:
            with pytest.raises(SetupError, match="lacks the scope mpim:history, mpim:read"):
                await slack.check()
        finally:
            await slack.close()
