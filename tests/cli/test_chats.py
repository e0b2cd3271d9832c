import logging
import re

import pytest

from bot.core import limits
from bot.core.conversation.events import Joined, MembersChanged
from tests.running import Room, noonshot, serving, settings, stand_in
from tests.team import Team, disk, ratings


@pytest.fixture
def team(tmp_path):
    with Team(tmp_path / "data", id="telegram:-100") as team:
        team.say("/lunch add Soba, Curry")
        team.say("85", "77123", to=team.say("/lunch"))
        team.now = team.now.replace(day=5)
        team.say("/lunch")
        yield team


def chats(team, *arguments):
    done = team._runner.run(noonshot(settings(team.folder), "chats", *arguments))
    team.restart()
    return done


def test_a_chat_moves_to_another_platform_and_back(team):
    before = team.ratings()
    assert chats(team, "move", "-100", "C0123")[0] == 0
    assert re.fullmatch(r"slack:C0123: 2 places\. .*\n", chats(team)[1])
    assert ratings(team.folder, "slack:C0123") == before
    moved = team.hub.archive.read("slack:C0123")
    assert (len(moved.visits()), moved.deliveries.posted, "77123" in moved.roster.departed) == (
        2,
        {},
        True,
    )
    assert chats(team, "move", "slack:C0123", "telegram:-100")[0] == 0
    assert (team.ratings(), team.chat.roster.departed) == (before, set())


def test_each_platforms_people_count_again_when_the_chat_comes_back(team):
    team.say("/lunch me avoid pork", "5")
    team.do(team.event(MembersChanged, "", gone=("5",)))
    for source, target, departed in [
        ("telegram:-100", "slack:C0123", {"u1", "77123", "5"}),
        ("slack:C0123", "telegram:-200", {"5", "U1"}),
        ("telegram:-200", "slack:C0456", {"u1", "77123", "5"}),
    ]:
        team.id = target
        assert chats(team, "move", source, target)[0] == 0
        assert team.chat.roster.departed == departed
        if target == "slack:C0123":
            team.say("/lunch me avoid fish", "U1")


@pytest.mark.parametrize(("target", "why"), [("-200", "of its own"), ("lunch", "no chat id")])
def test_a_move_that_could_lose_something_is_refused(team, target, why):
    team.id = "telegram:-200"
    team.say("/lunch add Pho")
    before = disk(team.folder / "chats")
    code, said = chats(team, "move", "-100", target)
    assert (code, why in said, disk(team.folder / "chats")) == (1, True, before)


def test_a_chat_is_shut_out_and_let_back(team):
    assert chats(team, "remove", "-100")[0] == 0
    assert "shut this chat out" in team.say("/lunch add Pho").text
    assert team.chat.next_post(team.now) is None
    assert chats(team, "allow", "-100")[0] == 0
    assert "Added" in team.say("/lunch add Pho").text


def test_the_owner_erases_someone_who_has_left(team):
    assert "nothing from 5" in chats(team, "forget", "-100", "5")[1]
    assert chats(team, "forget", "-100", "77123")[0] == 0
    assert b'"77123"' not in b"".join(disk(team.folder).values())


async def test_a_new_invite_code_replaces_the_old_while_the_bot_runs(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    folder = tmp_path / "data"
    async with stand_in("telegram") as server, serving(folder, server, ALLOWED_CHATS=""):
        old, new = [
            re.search(r"/start@.*", (await noonshot(settings(folder, server), *command))[1])[0]
            for command in (["invite"], ["invite", "--new"])
        ]
        room = Room(server, folder)
        assert "not my invite code" in (await room.ask(old)).text
        assert "I pick where" in (await room.ask(new.replace(" ", "  ") + ".")).text
    assert f"Let in {room.id}" in caplog.text


def test_only_so_many_chats_come_in_a_day(team):
    team.board.lists = lambda chat: False
    code = team.hub.writer.admissions._invites.code()

    def knock(n):
        team.id = f"telegram:{n}"
        return team.do(team.event(Joined, code=code)).text

    assert all("I pick" in knock(n) for n in range(limits.NEW_CHATS_A_DAY))
    assert "tomorrow" in knock(99)
    team.now = team.now.replace(day=7)
    assert "I pick" in knock(99)
