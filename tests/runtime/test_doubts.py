"""A write lands, or does not, and the store can't say which for a while."""

import asyncio

import pytest

from tests.running import Room, serving, stand_in
from tests.world import World


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("bot.runtime.retry.FIRST_WAIT", 0.02)


@pytest.mark.parametrize("platform", ["telegram", "slack"])
async def test_a_noon_card_that_was_stored_unanswered_is_posted_late(
    s3, tmp_path, platform, caplog
):
    async with stand_in(platform) as server, serving(tmp_path, server, **s3.settings) as hub:
        room = Room(server, s3.store(tmp_path))
        await room.ask("/lunch add Soba")
        await hub.idle()
        s3.fail_after_next_write()
        room.make_it_noon(hub)
        await server.until(lambda: "Not saved" in caplog.text, 20)
        s3.recover()
        await server.until(lambda: "Lunch today" in room.messages[-1].text, 20)
        await hub.idle()
        assert (len(room.messages), len(room.state().lunches)) == (2, 1)


async def test_on_slack_the_person_hears_the_truth_once_it_is_known(s3, tmp_path):
    async with stand_in("slack") as server, serving(tmp_path, server, **s3.settings) as hub:
        room = Room(server, s3.store(tmp_path))
        await room.ask("/lunch add Soba")
        await room.ask("/lunch add Pho")
        await hub.idle()
        s3.fail_after_next_write()
        assert "can't tell yet" in (await room.ask("/lunch undo")).text
        assert "was not saved" in (await room.ask("/lunch undo")).text
        assert "saved after all" in (await room.answer(s3.recover)).text
        await server.until(lambda: "Undone: adding Pho" in room.messages[-1].text)
        assert [place.name for place in room.state().listed] == ["Soba"]


def test_a_write_that_never_landed_is_owned_up_to(tmp_path):
    with World(tmp_path / "data") as team:
        team.say("/lunch add Soba")
        team.folder.faults.append("unsure")
        assert "can't tell yet" in team.say("/lunch add Pho").text
        assert "not saved after all" in team.new[1].text
        assert team.places() == ["Soba"]


@pytest.mark.parametrize("platform", ["telegram", "slack"])
@pytest.mark.parametrize("way", ["press", "react"])
async def test_eight_at_once_share_writes_on_a_store_that_takes_one_a_second(
    s3, tmp_path, platform, way
):
    async with stand_in(platform) as server, serving(tmp_path, server, **s3.settings) as hub:
        room = Room(server, s3.store(tmp_path))
        card, people = await room.card(), [server.new_person() for _ in range(8)]
        await hub.idle()
        s3.write_gap, landed = 1, []
        s3.after_write = lambda: landed.append(1)
        for person in people:
            getattr(room, way)(card, "👍", person)
            await asyncio.sleep(0.005)
        await room.has(dict.fromkeys(people, "up"))
        assert len(landed) < len(people)
        assert not any("saved" in message.text for message in room.messages)


def test_a_question_is_closed_once_its_answer_turns_out_to_have_landed(tmp_path):
    with World(tmp_path / "data") as team:
        team.say("/lunch add Soba, Sobaya")
        question = team.say("/lunch tag so cheap")
        team.folder.faults.append("after")
        team.press(question, "Soba")
        assert "no longer open" in team.press(question, "Sobaya").text
