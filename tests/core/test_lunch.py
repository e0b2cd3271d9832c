from collections import Counter
from datetime import timedelta

import pytest

from tests.team import Team


def visited(team):
    return [team.chat.places[card.place].name for card in team.chat.visits()]


def test_asking_again_shows_the_same_card(team, card):
    again = team.say("／ＬＵＮＣＨ  ")
    assert again.buttons == card.buttons
    team.press(again, "👍")
    assert "👍 1" in card.text
    assert visited(team) == [card.place]


def test_another_makes_a_new_card_and_the_old_one_was_no_visit(team, card):
    first = card.place
    second = team.say("/lunch another")
    assert "Replaced" in card.text
    assert visited(team) == [second.place] != [first]


def test_another_tries_every_place_before_any_comes_back(team, card):
    picks = [card.place] + [team.say("/lunch another").place for _ in range(5)]
    assert len(set(picks[:3])) == 3
    assert picks[3:] == picks[:3]


def test_replacing_a_rated_pick_keeps_the_rating(team, card):
    place = card.place
    team.say("85", to=card)
    team.now += timedelta(hours=1)
    team.press(card, "Another", "u2")
    assert team.ratings() == [(place, "u1", "85")]
    assert place in visited(team)


def test_two_people_pressing_another_together_replace_once(team, card):
    team.do(*(team.pressed(card.buttons["Another"], who) for who in ("u1", "u2")))
    assert len(team.chat.lunches) == 2
    assert [sent.message.aside for sent in team.new] == [False, True]


def test_yesterdays_buttons_do_not_change_today(team, card):
    team.press(card, "More")
    press, today = team.pressed(card.buttons["Closed today"]), team.lunch_tomorrow()
    assert "not today's" in team.do(press).text
    assert "Replaced" not in today.text


def test_a_place_is_never_picked_on_its_closed_day(team):
    team.say("/lunch add A, B")
    team.say("/lunch variety 0")
    team.say("/lunch closed A tue")
    picks = [(team.lunch_tomorrow().place, team.now.weekday()) for _ in range(70)]
    assert ("A", 1) not in picks
    assert "A" in dict(picks)


def test_closed_today_replaces_the_pick_and_it_returns_unharmed(team):
    team.say("/lunch add A, B")
    card = team.say("/lunch")
    shut = card.place
    assert team.press(card, "Closed today").place != shut
    assert "only place" in team.say("/lunch another").text
    assert shut not in visited(team)
    assert team.lunch_tomorrow().place == shut


def test_when_nothing_fits_the_bot_says_why(team):
    team.say("/lunch add A, B, C")
    team.say("/lunch tag A vegan")
    team.say("/lunch need vegan")
    answer = team.press(team.say("/lunch"), "Closed today")
    assert "1 closed today, 2 not tagged vegan" in answer.text
    team.say("/lunch closed A never")
    assert team.say("/lunch").place == "A"


@pytest.mark.parametrize("change", ["remove {}", "closed {} mon", "closed {} today"])
def test_a_pick_that_no_longer_fits_is_replaced(team, card, change):
    place = card.place
    team.say("/lunch " + change.format(place))
    assert team.say("/lunch").place not in (place, "")


@pytest.mark.parametrize("variety", [1, 3])
def test_a_favourite_does_not_repeat(team, variety):
    team.say("/lunch add A, B, C, D, E, F, G, H")
    if variety != 1:
        team.say(f"/lunch variety {variety}")
    picks = []
    for _ in range(40):
        card = team.lunch_tomorrow()
        assert card.place not in picks[-variety:]
        picks.append(card.place)
        team.say("99" if card.place == "A" else "30", to=card)
    assert picks.count("A") > 5


def test_the_only_place_is_still_offered(team):
    team.say("/lunch add A")
    team.say("/lunch variety 3")
    assert [team.lunch_tomorrow().place for _ in range(3)] == ["A"] * 3


def test_unrated_places_tie_evenly(tmp_path):
    picks = Counter()
    for seed in range(200):
        with Team(tmp_path / str(seed), seed) as team:
            team.say("/lunch add A, B, C, D, E")
            picks[team.say("/lunch").place] += 1
    assert len(picks) == 5
    assert all(23 <= n <= 57 for n in picks.values())  # three standard errors


def test_eating_elsewhere_credits_that_place_alone(team, card):
    elsewhere = team.say("/lunch ate Pho, Bar https://example.com/pho")
    team.say("80", to=elsewhere)
    assert team.ratings() == [("Pho, Bar", "u1", "80")]
    assert visited(team) == ["Pho, Bar"]
    assert elsewhere.message.link == "https://example.com/pho"


def test_a_typo_does_not_become_a_new_place(team, card):
    assert "Did you mean Curry?" in team.say("/lunch ate Cury").text
    assert len(team.places()) == 3


def test_ate_elsewhere_offers_the_usual_places_and_keeps_the_cards_day(team):
    team.say("/lunch add A, B, C, D, E, F, G, H, I")
    team.say("/lunch ate I")
    card = team.lunch_tomorrow()
    day = team.now.date()
    team.now += timedelta(1)
    offer = team.press(card, "Ate elsewhere")
    assert next(iter(offer.buttons)) == "I"
    assert team.press(offer, "I").text.startswith("🍜 On Tue 5 Jan we ate at: I")
    assert team.chat.visits()[-1].day == day


def test_an_unrated_lunch_asks_again_on_its_own_card(team, card):
    place = card.place
    following = team.lunch_tomorrow()
    assert len(team.new) == 1
    assert place not in following.text + str(following.buttons)
    assert "Mon 4 Jan" in card.text
    assert "How was it?" in card.text
    team.press(card, "👍")
    assert team.ratings() == [(place, "u1", "up")]


@pytest.mark.parametrize(("model", "parameters"), [("thumbs", "α 2, β 1"), ("scores", "a 1.5")])
def test_the_articles_models_read_the_same_ratings(team, card, model, parameters):
    team.say("85", to=card)
    team.say(f"/lunch model {model}")
    assert parameters in team.say("/stats").text
    assert team.lunch_tomorrow().place in team.places()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("/lunch anoter", "Did you mean /lunch another?"),
        ("/lunch variety lots", "0 to 100"),
        ("/lunch model best", "team, thumbs, scores"),
        ("/lunch forget", "forget me"),
        ("/lunch tag " + "x" * 2000, "too long"),
    ],
)
def test_a_bad_command_is_answered_aside(team, card, text, answer):
    sent = team.say(text)
    assert answer in sent.text
    assert sent.message.aside


def test_another_bots_command_and_an_edited_command_are_ignored(team, card):
    assert team.say("/weather") is None
    assert team.edit(team.said, "/lunch another") is None
