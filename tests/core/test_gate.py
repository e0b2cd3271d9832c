"""The bot never proposes a place that is ruled out, by whichever path the card comes."""

import pytest

from tests.world import World

RULED_OUT = ["me avoid peanut", "avoid peanut", "closed Thai today", "remove Thai"]


@pytest.fixture
def team(tmp_path, monkeypatch):
    """Thai is today's pick."""
    monkeypatch.setattr("bot.runtime.retry.FIRST_WAIT", 0.001)
    with World(tmp_path / "data") as team:
        team.say("/lunch add Thai")
        team.say("/lunch tag Thai peanut")
        team.card = team.say("/lunch")
        team.say("/lunch add Soba, Curry")
        yield team


def proposed(team):
    return [sent.place for sent in team.board.sent if "Another" in sent.buttons]


@pytest.mark.parametrize("rule", RULED_OUT)
def test_an_undo_does_not_bring_it_back(team, rule):
    team.say("/lunch another", "u2")
    team.say(f"/lunch {rule}")
    team.say("/lunch undo", "u2")
    assert proposed(team) in (["Soba"], ["Curry"])
    assert "Replaced" in team.card.text


@pytest.mark.parametrize("rule", RULED_OUT)
@pytest.mark.parametrize("restart", [False, True])
def test_a_card_that_is_still_owed_is_checked_when_it_goes_out(team, rule, restart):
    team.board.down = True
    team.say("/lunch")
    team.say(f"/lunch {rule}")
    if restart:
        team.stop_and_start()
    team.board.down = False
    team.do()
    assert proposed(team) in (["Soba"], ["Curry"])


@pytest.mark.parametrize("rule", RULED_OUT)
def test_a_vote_that_is_shown_again_leaves_it_out(team, rule):
    ballot = team.say("/lunch vote")
    team.press(ballot, "Thai", "u2")
    stale = team.pressed(ballot.buttons["Thai"], "u3")
    team.say(f"/lunch {rule}")
    again = team.say("/lunch vote")
    assert "Thai" not in again.text + ballot.text + " ".join(again.buttons)
    assert "no longer works" in team.do(stale).text
    assert team.press(again, "Go").place != "Thai"


def test_when_nothing_is_left_it_says_so(team):
    team.say("/lunch remove Soba, Curry")
    team.say("/lunch avoid peanut")
    assert "No place fits" in team.say("/lunch").text
    assert proposed(team) == []


@pytest.mark.parametrize("replaced_first", [False, True])
def test_ate_is_a_fact_whatever_the_rules_say(team, replaced_first):
    team.say("/lunch avoid peanut")
    if replaced_first:
        team.say("/lunch another")
    assert team.say("/lunch ate Thai").message.title == "🍜 We ate at: Thai"
    assert [team.chat.places[card.place].name for card in team.chat.visits()] == ["Thai"]
    assert team.tick(team.now.replace(hour=12)) is None


@pytest.mark.parametrize("rule", RULED_OUT)
def test_a_pick_with_a_score_comes_back_as_a_meal_and_not_as_a_proposal(team, rule):
    team.say("80", "u3", to=team.card)
    team.say("/lunch another", "u2")
    team.say(f"/lunch {rule}")
    team.say("/lunch undo", "u2")
    assert team.new[1].message.title == team.card.message.title == "🍜 We ate at: Thai"


def test_an_import_of_todays_lunch_does_not_get_a_pick_past_it(team):
    pick = team.say("/lunch another")
    team.press(pick, "👍")
    team.upload(team.say("/lunch export").message.file.data, "u2")
    team.say(f"/lunch remove {(gone := pick.place)}")
    assert team.say("/lunch").place not in (gone, "")


def test_a_vote_with_no_place_left_gives_way_to_a_pick(team):
    ballot = team.say("/lunch vote")
    team.say("/lunch remove Thai, Soba, Curry")
    team.say("/lunch add Pho")
    assert (team.say("/lunch vote").place, len(team.new)) == ("Pho", 1)
    assert not ballot.buttons
