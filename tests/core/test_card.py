"""The card's buttons, `go`, and a vote among named places."""

from datetime import timedelta

import pytest

from bot.core.state.attendance import who_is_in


def test_it_has_five_buttons_and_the_rest_under_more(team, card):
    assert list(card.buttons) == ["👍", "👎", "I'm in", "Another", "More"]
    assert team.press(card, "More") is None
    assert list(card.buttons)[5:] == [
        *("Closed today", "Ate elsewhere", "Nobody went", "Vote", "My lunch", "Team settings")
    ]
    team.press(card, "Vote")
    assert len(card.buttons) == 5


def test_a_second_press_takes_the_name_off_and_leaves_the_person_in(team, card):
    team.say("/lunch out", "u2")
    for going in (("u2",), ()):
        assert team.press(card, "I'm in", "u2") is None
        assert (card.message.going, who_is_in(team.chat, team.now.date())) == (going, {"u2"})


def test_whoever_is_in_and_has_not_rated_is_reminded_once(team, card):
    for who in ("silent", "rater", "opted_out"):
        team.press(card, "I'm in", who)
    team.press(card, "👍", "rater")
    team.open("✓ Remind me to rate", who="opted_out")
    assert team.tick(team.now + timedelta(minutes=89)) is None
    team.restart()
    reminder = team.tick(team.now + timedelta(minutes=1))
    assert [(sent.to.person, sent.text) for sent in team.new] == [
        ("silent", f"How was {card.place}?")
    ]
    assert team.tick(team.now + timedelta(minutes=1)) is None
    team.press(reminder, "👎", "silent")
    assert (card.place, "silent", "down") in team.ratings()


def test_had_it_lately_rests_the_place_for_a_week(team, card):
    place = card.place
    team.say("/lunch variety 0")
    for who in "abcdef":
        team.say(f"/lunch rate {place} 100", who)
    team.press(card, "Another")
    team.press(card, "Had it lately")
    eaten = [team.lunch_tomorrow().place for _ in range(9)]
    assert eaten.index(place) >= 6


def test_not_a_fan_is_a_private_opinion(team, card):
    place = card.place
    team.press(card, "Another")
    before = card.text
    team.press(card, "Not a fan", "u2")
    assert (team.ratings(), card.text) == ([(place, "u2", "down")], before)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("closed {} today", "It is closed today."),
        ("remove {}", "It has been removed"),
        ("need near", "it is not tagged near"),
    ],
)
def test_a_pick_that_is_ruled_out_later_says_so_until_that_is_undone(team, card, change, warning):
    team.say("/lunch " + change.format(card.place))
    assert (warning in card.text, "Another" in card.buttons) == (True, True)
    team.say("/lunch undo")
    assert "⚠️" not in card.text


def test_a_new_chat_rests_four_lunches_but_at_most_half_of_its_places(team):
    team.say("/lunch add A, B, C, D")
    for who in "abcdef":
        team.say("/lunch rate A 95, B 95, C 95, D 5", who)
    eaten = [team.lunch_tomorrow().place for _ in range(12)]
    assert any(eaten[n] == eaten[n + 3] for n in range(9))
    assert all(len(set(eaten[n : n + 3])) == 3 for n in range(10))
    team.say("/lunch add E, F, G, H, I, J")
    eaten = [team.lunch_tomorrow().place for _ in range(12)]
    assert all(len(set(eaten[n : n + 5])) == 5 for n in range(8))


def test_go_replaces_the_pick_and_can_be_undone(team, card):
    picked = card.place
    other = next(name for name in team.places() if name != picked)
    assert team.say(f"/lunch go {other}").place == other
    assert "Replaced" in card.text
    team.say("/lunch undo")
    assert team.say("/lunch").place == picked


def test_go_asks_first_if_a_rule_is_in_the_way(team):
    team.say("/lunch add Aoba, Other")
    team.say("/lunch me avoid Aoba", "u2")
    question = team.say("/lunch go aoba")
    assert question.text == "Aoba doesn't fit today. Go there anyway?"
    assert team.press(question, "Go anyway").place == "Aoba"
    assert "doesn't suit you" in team.screen("u2").text


def test_when_nothing_fits_a_place_can_be_chosen_by_tap(team):
    team.say("/lunch add Aoba, Other")
    team.say("/lunch need near")
    team.press(team.say("/lunch"), "Choose a place")
    team.tap("Aoba", "Go anyway")
    assert team.public()[-1].place == "Aoba"


@pytest.mark.parametrize("typed", ["soba, curry", "soba or curry", "SobaかCurry"])
def test_a_vote_among_named_places(team, card, typed):
    team.say("/lunch closed Tacos today")
    assert "Tacos is closed" in team.say("/lunch vote Soba, Tacos").text
    assert "2 to 8" in team.say("/lunch vote Soba").text
    assert list(team.say(f"/lunch vote {typed}").buttons)[:3] == ["Soba", "Curry", "Go"]


def test_a_roll_call_with_nobody_in_gets_no_post(team):
    team.say("/lunch add Soba")
    team.press(team.say("/lunch who"), "Out")
    assert team.tick(team.now.replace(hour=12)) is None
    assert team.chat.visits() == []


def test_the_chances_in_stats_add_up(team, card):
    team.press(card, "👎")
    assert "chance that one of them is best" in team.say("/stats").text
    team.say("/stats me")
    assert "No favourite yet" in team.screen().text
