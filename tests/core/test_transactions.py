"""A refusal, a question or a failure leaves no record, and the chat as it was."""

import pytest

from bot.core.conversation.events import Said
from bot.core.lunch import detours
from tests.team import disk, stored
from tests.world import visible


@pytest.fixture
def card(team):
    """Today's pick, which is not Tacos."""
    team.say("/lunch add Soba")
    card = team.say("/lunch")
    team.say("/lunch add Tacos")
    return card


@pytest.mark.parametrize(
    ("text", "fields", "answer"),
    [
        ("/lunch ate Tacos 85", {"anonymous": True}, "did not count"),
        ("/lunch remove Pizza", {}, "no place called"),
        ("/lunch ate Pho 4", {}, "?"),
        ("/highball recipe cola 900-1000", {}, ""),
    ],
)
def test_a_refusal_or_a_question_changes_nothing(team, card, text, fields, answer):
    before = disk(team.folder), visible(team.chat)
    assert answer in team.say(text, **fields).text
    assert (disk(team.folder), visible(team.chat), len(team.new)) == (*before, 1)
    assert "Another" in card.buttons


def test_a_fault_halfway_through_a_turn_changes_nothing(team, card, monkeypatch):
    monkeypatch.setattr(detours, "Recalled", None)
    before = disk(team.folder), visible(team.chat)
    assert "Something went wrong" in team.say("/lunch ate Tacos 85").text
    assert (disk(team.folder), visible(team.chat)) == before


def test_a_chats_first_request_joins_it_only_once_it_goes_through(team):
    question = team.say("/lunch add")
    assert not stored(team.folder, team.id).size
    team.say("Soba, Curry", to=question)
    assert (team.places(), team.chat.presence.active) == (["Soba", "Curry"], True)


def test_a_refused_event_that_comes_again_after_a_kill_is_still_refused(team, card):
    undo = team.event(Said, "u2", text="/lunch undo")
    assert "nothing here" in team.do(undo).text
    team.say("/lunch add Pho", "u2")
    team.restart()
    assert team.do(undo) is None
    assert "Pho" in team.places()


def test_a_reply_that_comes_again_after_a_kill_does_not_undo_its_own_edit(team, card):
    team.say("on my way", to=card)
    original = team.said
    team.edit(original, "85")
    team.restart()
    team.do(original)
    assert team.ratings() == [("Soba", "u1", "85")]
