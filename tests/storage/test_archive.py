import threading
from datetime import timedelta

import pytest

from bot.core.conversation.events import Address, Renumbered
from bot.errors import SetupError
from bot.storage import archive
from bot.storage import ledger as ledgers
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from tests.team import Team
from tests.world import visible


def test_one_process_owns_the_folder(tmp_path):
    with (
        Archive.owned(Disk(tmp_path)),
        pytest.raises(SetupError, match="Another"),
        Archive.owned(Disk(tmp_path)),
    ):
        pass


def test_chats_that_leave_memory_come_back_whole(team, monkeypatch):
    monkeypatch.setattr(archive, "UNPACKED", 0)
    cards = []
    for n in range(5):
        team.id = f"test:{n}"
        cards.append(team.say(f"/lunch ate 'Place {n}'"))
    for n, card in enumerate(cards):
        team.id = f"test:{n}"
        team.press(card, "👍")
        assert team.ratings() == [(f"Place {n}", "u1", "up")]


def test_a_move_takes_in_what_the_new_id_already_had(team):
    team.say("80", to=team.say("/lunch ate Soba"))
    team.say("/lunch schedule Asia/Tokyo")
    team.id = "test:2"
    team.now = team.now.replace(day=5)
    team.say("60", to=team.say("/lunch ate Curry"))
    for _ in range(2):
        team.do(Renumbered(at=Address("test:1"), to="test:2"))
    team.restart()
    assert team.hub.archive.ids() == ["test:2"]
    assert team.ratings() == [("Soba", "u1", "80"), ("Curry", "u1", "60")]
    assert team.chat.settings.zone == "Asia/Tokyo"


def test_a_chat_in_use_is_locked_and_stays_in_memory(team, monkeypatch):
    monkeypatch.setattr(archive, "UNPACKED", 0)
    team.say("/lunch add Soba")
    chats, seen = team.hub.archive, []

    def second_user():
        with chats.open("test:1") as ledger:
            seen.append(ledger)

    with chats.open("test:1") as first:
        for n in range(2, 8):
            with chats.open(f"test:{n}"):
                pass
        (other := threading.Thread(target=second_user)).start()
        other.join(0.05)
        assert seen == []
    other.join()
    assert seen == [first]


def test_a_packed_chat_posts_at_noon_with_no_replay(team, card, monkeypatch):
    team.say("85", to=card)
    for _day in range(2):
        with team.hub.archive.open(team.id) as ledger:
            ledger.pack()
        with monkeypatch.context() as patch:
            patch.setattr(ledgers, "_replay", None)
            assert "Lunch today" in team.tick(team.now.replace(hour=12) + timedelta(1)).text
        assert visible(team.chat) == visible(team.hub.archive.read(team.id))


def test_a_packed_chat_is_read_again_if_the_store_has_moved_on(team, card):
    with team.hub.archive.open(team.id) as ledger:
        ledger.pack()
    with Team(team.folder, seed=1) as other:
        other.say("/lunch add Pho")
    assert "4 places" in team.say("/lunch places").text


def test_the_largest_chat_stays_ready_while_small_ones_come_and_go(team, monkeypatch):
    monkeypatch.setattr(archive, "UNPACKED", 0)
    monkeypatch.setattr(archive, "PACKED", 0)
    team.say("/lunch add " + ", ".join(f"Place {n}" for n in range(50)))
    large = team.chat
    for n in range(2, 8):
        team.id = f"test:{n}"
        team.say("/lunch add Soba")
    assert len(team.hub.archive._shelves) == 2
    team.id = "test:1"
    assert team.chat is large
