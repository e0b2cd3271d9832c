import threading

import pytest

from bot.core.conversation.events import Address, Renumbered
from bot.errors import SetupError
from bot.storage import archive
from bot.storage.archive import Archive
from bot.storage.disk import Disk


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
