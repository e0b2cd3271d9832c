"""Whether a place suits a diet, and who is told what."""

from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.reading.foods import broader, listed
from bot.core.reading.locales import Words
from bot.core.reading.tags import facts, meaning
from bot.core.rules.diets import Fit, fit
from bot.core.saying.language import LANGUAGES, speaking

CAUTION = "Not checked for everyone's diet"
FOODS = sorted({food for kind, foods in facts()["kinds"].items() for food in (kind, *foods)})


def add(team, **places):
    rows = (f"{name.replace('_', ' ')},{tags}" for name, tags in places.items())
    team.bring("\n".join(["name,tags", *rows]).encode())


def picks(team, days):
    return Counter(team.lunch_tomorrow().place for _ in range(days))


@pytest.mark.parametrize(
    ("rule", "tags"),
    [
        ("need shellfish-free", "vegetarian shellfish"),
        ("avoid shellfish", "clams"),
        ("avoid shellfish", "seafood"),
        ("avoid peanuts", "nuts"),
        ("avoid peanuts", "peanut-sauce"),
        ("avoid dairy", "milk"),
        ("allergic to shellfish", "あさり"),
        ("allergic to nuts and eggs", "mayonnaise"),
        ("peanut allergy", "satay"),
        ("lactose intolerant", "dairy"),
        ("gluten free", "ramen"),
        ("celiac", "wheat"),
        ("allergic to coriander", "coriander"),
        ("halal", "bacon"),
        ("no pork", "tonkatsu"),
        ("えびアレルギー", "shrimp"),
        ("そばアレルギー", "buckwheat"),
        ("avoid そば", "buckwheat"),
        ("milk allergy", "cheese"),
        ("avoid spicy", "spicy"),
    ],
)
def test_a_place_that_conflicts_is_never_picked(team, rule, tags):
    add(team, Risky=tags, Other="near")
    team.say(f"/lunch me {rule}", "u2")
    assert picks(team, 4) == {"Other": 4}


@pytest.mark.parametrize(
    ("kind", "tag", "tags", "expected"),
    [
        ("avoid", "shellfish", "vegetarian", Fit.UNCHECKED),
        ("allergy", "egg", "vegan", Fit.DOUBTFUL),
        ("allergy", "coriander", "", Fit.DOUBTFUL),
        ("allergy", "wheat", "pizza", Fit.CONFLICT),
        ("allergy", "wheat", "pizza gluten-free", Fit.SUITS),
        ("allergy", "wheat", "wheat gluten-free", Fit.CONFLICT),
        ("allergy", "shrimp", "seafood shellfish-free", Fit.SUITS),
        ("allergy", "shellfish", "no-shrimp", Fit.DOUBTFUL),
        ("allergy", "milk", "lactose-free", Fit.DOUBTFUL),
        ("allergy", "lactose", "lactose-free", Fit.SUITS),
        ("avoid", "shrimp", "clams", Fit.UNCHECKED),
        ("need", "vegetarian", "vegan pork", Fit.SUITS),
        ("need", "vegan", "vegetarian", Fit.DOUBTFUL),
        ("need", "near", "", Fit.CONFLICT),
        ("avoid", "spicy", "", Fit.SUITS),
    ],
)
def test_a_place_suits_conflicts_or_is_not_checked(kind, tag, tags, expected):
    assert fit(kind, tag, tuple(tags.split())) is expected


@given(st.sampled_from(FOODS), st.lists(st.sampled_from([*FOODS, *listed("diets")]), max_size=4))
def test_a_narrower_or_a_broader_food_conflicts_whatever_else_is_tagged(food, others):
    for kind in broader(food):
        assert fit("allergy", kind, (food, *others)) is Fit.CONFLICT
        assert fit("allergy", food, (kind, *others)) is Fit.CONFLICT


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_names_every_food(code):
    with speaking(code):
        for name in (*FOODS, *listed("diets"), *listed("allergens"), *facts()["dishes"]):
            assert meaning(str(Words(f"tag_name.{name}"))) == name


def test_a_misspelt_allergy_is_asked_about(team):
    add(team, Risky="clams", Other="near")
    team.say("/lunch me allergic to shelfish")
    team.press(team.public()[-1], "My lunch")  # as the question may never have reached them
    team.tap("shellfish")
    assert picks(team, 3) == {"Other": 3}


def test_an_unchecked_pick_says_so_and_its_person_is_asked_once(team):
    add(team, Aoba="")
    team.say("/lunch me need halal", "u2")
    card = team.say("/lunch")
    assert CAUTION in card.text
    question = team.screen("u2")
    assert "Aoba, which is not checked" in question.text
    assert CAUTION in team.lunch_tomorrow().text
    assert len(team.new) == 1
    assert "Aoba, which is not checked" in team.open(who="u2").text
    team.press(question, "I can eat here", "u2")
    assert CAUTION not in team.lunch_tomorrow().text


def test_an_unchecked_place_comes_only_while_the_checked_ones_rest(team):
    add(team, A1="vegetarian", A2="vegan", **{f"B{n}": "" for n in range(8)})
    team.say("/lunch me vegetarian", "u2")
    eaten = [team.lunch_tomorrow().place for _ in range(20)]
    for n, place in enumerate(eaten):
        assert place[0] == "A" or {"A1", "A2"} <= set(eaten[max(n - 4, 0) : n])
    assert sum(place[0] == "A" for place in eaten) == 8
    team.open("Diet and allergies", "Checked places only", who="u2")
    assert set(picks(team, 6)) == {"A1", "A2"}


@pytest.mark.parametrize(
    ("later", "suits"),
    [
        ("tag Aoba near", "1 of 1"),
        ("tag Aoba clams", "0 of 1"),
        ("me allergic to sesame", "0 of 1"),
    ],
)
def test_a_mark_beats_the_tags_until_something_new_conflicts(team, later, suits):
    add(team, Aoba="seafood")
    team.say("/lunch me allergic to shellfish")
    team.open("Places", "Can eat")
    team.say(f"/lunch {later}")
    team.restart()
    assert suits in team.open().text


def test_a_new_tag_on_todays_pick_is_told_to_its_person_alone(team):
    add(team, Aoba="shellfish-free", Other="")
    team.say("/lunch me allergic to shellfish", "u2")
    card = team.say("/lunch")
    before = card.text
    team.say("/lunch tag Aoba lobster")
    assert card.text == before
    assert "Aoba, doesn't suit you" in team.screen("u2").text
    team.tap("Another", who="u2")
    assert (team.public()[-1].place, team.public()[-1].message.by) == ("Other", "")


def test_joining_with_a_diet_changes_nothing_that_the_group_sees_but_the_name(team):
    add(team, Aoba="pork")
    for text in ("me avoid pork", "me days fri"):
        team.say(f"/lunch {text}", "u2")
    card = team.say("/lunch")
    before, count = card.text, len(team.public())
    team.press(card, "I'm in", "u2")
    assert (card.text, len(team.public())) == (f"{before}\nGoing: 1", count)
    assert list(team.screen("u2").buttons) == ["Another"]


def test_avoiding_a_place_is_about_that_place(team):
    add(team, Chipotle="", Other="")
    team.say("/lunch me avoid chipotle", "u2")
    assert picks(team, 3) == {"Other": 3}
    team.say("/lunch out 2 weeks", "u2")
    assert "Chipotle" in picks(team, 2)


def test_the_group_hears_nothing_of_personal_rules(team):
    add(team, Aoba="clams near", Other="")
    for text in ("me allergic to shellfish", "me", "stats me", "rate Aoba 10", "me blah"):
        team.say(f"/lunch {text}", "u2")
    refusal = team.say("/lunch another near")
    assert (refusal.text, "Choose a place" in refusal.buttons) == ("No place fits today.", True)
    team.say("/lunch settings")
    for sent in team.public()[1:]:
        assert not any(word in sent.text for word in ("shellfish", "personal", "Aoba", "blah"))


def test_the_answer_counts_the_places_that_suit(team):
    add(team, A="clams", B="shellfish-free", C="")
    team.say("/lunch me avoid shellfish")
    assert "1 of 3 places suit you. 1 is not checked." in team.screen().text


def test_a_rule_sent_in_private_holds_in_the_team(team):
    add(team, Lobster_Bar="lobster", Other="")
    team.press(team.say("/lunch"), "👍", "u2")
    count = len(team.public())
    team.write("/lunch me avoid shellfish", "u2")
    assert len(team.public()) == count
    assert picks(team, 3) == {"Other": 3}


def test_someone_with_two_teams_is_asked_which(team):
    for team.id in ("test:1", "test:2"):
        add(team, Lobster_Bar="lobster", Other="")
    team.press(team.write("I'm allergic to shellfish"), "2. test:2")
    assert picks(team, 3) == {"Other": 3}
    team.id = "test:1"
    assert "Lobster Bar" in picks(team, 2)


def test_a_rule_from_before_the_team_is_offered_to_it_once(team):
    assert "this chat only" in team.write("/lunch me avoid shellfish").text
    add(team, Lobster_Bar="lobster", Other="")
    team.id = "test:dm-u1"
    offer = team.tick()
    assert team.tick(team.now + timedelta(minutes=1)) is None
    team.id = "test:1"
    team.press(offer, "Use in test:1")
    assert picks(team, 3) == {"Other": 3}


@pytest.mark.parametrize("answers", [True, False])
def test_a_few_marks_do_not_shut_the_other_places_out_for_good(team, answers):
    add(team, **{f"{letter}{n}": "" for letter in "AB" for n in range(6)})
    team.open("Diet and allergies", "vegan", "Check the places", who="u2")
    for n in range(6):
        team.tap("Can eat", who="u2", under=f"A{n}")
    eaten, asked = set(), 0
    for _ in range(25):
        eaten.add(team.lunch_tomorrow().place[0])
        if "some day" in team.new[0].text:
            asked += 1
            if answers:
                team.tap("I can eat here", who="u2")
    assert (eaten, asked) == (({"A", "B"}, 6) if answers else ({"A"}, 3))


def test_a_private_message_that_is_not_understood_says_so(team):
    add(team, Aoba="")
    answer = team.write("prawns make my throat swell")
    assert "nothing has changed" in answer.text
    assert team.press(answer, "Diet and allergies").to.chat == team.id
