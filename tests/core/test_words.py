"""Commands as hurried people type them: every word is used, or nothing changes."""

from datetime import date, timedelta

import pytest

from bot.core.reading.when import read_when
from bot.core.rules.filters import Day
from bot.core.state.when import When
from tests.core.test_undo import state
from tests.parsers import TODAY


@pytest.fixture(autouse=True)
def places(team):
    rows = ['Soba,"pork, near"', "Curry House,vegan", "Steak House,beef gluten-free", "Café Olé,"]
    team.upload("\n".join(["name,tags", *rows, "Subway,near", "ラーメン二郎,豚"]).encode())


def allowed(team, days=0):
    day = Day.of(team.chat, team.now.date() + timedelta(days))
    return "".join(place.name[:2] for place in team.chat.listed if not day.obstacle(place))


ALL, NO_PORK = "SoCuStCaSuラー", "CuStCaSu"


@pytest.mark.parametrize(
    ("text", "monday", "tuesday"),
    [
        *(
            (t, NO_PORK, NO_PORK)
            for t in ("need no pork", "need not pork", "need 豚 なし", "条件 豚抜き")
        ),
        *(
            (t, NO_PORK, NO_PORK)
            for t in ("avoid pork please", "need pork-free", "need anything but pork")
        ),
        ("need no pork or beef", "CuCaSu", "CuCaSu"),
        ("avoid meat", "CuCaSu", "CuCaSu"),
        ("need near, no pork", "Su", "Su"),
        ("need vegetarian", "Cu", "Cu"),
        ("need gluten free", "St", "St"),
        ("need veg tue thu", ALL, "Cu"),
        ("need today near", "SoSu", ALL),
        ("avoid pork until tomorrow", NO_PORK, ALL),
        ("pause Soba until 18 Jan", ALL[2:], ALL[2:]),
        ("closed soba, cafe ole and らーめん tomorrow", ALL, "CuStSu"),
        ("closed Soba for a fortnight", ALL[2:], ALL[2:]),
        ("remove Soba, Subway", "CuStCaラー", "CuStCaラー"),
    ],
)
def test_a_rule_is_understood(team, text, monday, tuesday):
    assert "Undo" in team.say(f"/lunch {text}").buttons
    assert (allowed(team), allowed(team, 1)) == (monday, tuesday)
    assert team.chat.next_post(team.now).date() == TODAY


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("need near when it rains", "when"),
        ("need vegan or near", "or"),
        ("need no pork, beef", "beef"),
        ("need not", "not"),
        ("need tue thu", "tag"),
        ("avoid no pork", "pork"),
        ("another nice", "nice"),
        ("closed Soba mon probably", "mon probably"),
        ("closed Soba until whenever", "whenever"),
        ("remove Soba, Pizza", "Pizza"),
        ("remove Soba forever", "forever"),
        ("remove tea", "Steak House"),
        ("tag Soba, Cury House hot", "Curry House"),
        ("export everything", "everything"),
        ("undo twice", "twice"),
        ("ate Subwya", "Did you mean Subway?"),
        ("ate Tea", "Steak House"),
        ("ate Subway with the interns", "Subway"),
        ("ate Subway 8", "Out of how many?"),
        ("ate Pho 24", "called"),
        ("ate Soba, Subway", "one place"),
        ("ate Soba tomorrow", "not come"),
    ],
)
def test_a_word_that_fits_nowhere_changes_nothing(team, text, named):
    before = state(team)
    assert named in team.say(f"/lunch {text}").text
    assert state(team) == before


@pytest.mark.parametrize(
    ("text", "place", "days_ago", "rating"),
    [
        ("Subway yesterday", "Subway", 1, None),
        ("Subway 85", "Subway", 0, "85"),
        ("at subway last friday, 4/5", "Subway", 3, "80"),
        ("yesterday Subway 👎", "Subway", 1, "down"),
        ("cafe ole 30 Dec", "Café Olé", 5, None),
        ("昨日らーめん二郎 80点", "ラーメン二郎", 1, "80"),
        ("curry", "Curry House", 0, None),
        ("Pho yesterday 90", "Pho", 1, "90"),
        ('"Pho 24"', "Pho 24", 0, None),
    ],
)
def test_where_when_and_how_it_was(team, text, place, days_ago, rating):
    card = team.say(f"/lunch ate {text}")
    assert (card.place, "A new place" in card.text) == (place, place.startswith("Pho"))
    assert [visit.day for visit in team.chat.visits()] == [TODAY - timedelta(days_ago)]
    assert team.ratings() == ([(place, "u1", rating)] if rating else [])


def test_a_negated_tag_keeps_its_negation(team):
    team.say("/lunch tag Subway, Café no pork, dairy free cheap")
    assert team.chat.listed[3].tags == ("no-pork", "dairy-free", "cheap")
    assert team.chat.listed[4].tags == ("near", "no-pork", "dairy-free", "cheap")


def test_another_with_a_tag_holds_for_the_day(team):
    team.say("/lunch")
    assert team.say("/lunch another vegan").place == "Curry House"
    assert (allowed(team), allowed(team, 1)) == ("Cu", ALL)
    team.say("/lunch undo")
    assert allowed(team) == ALL


@pytest.mark.parametrize(
    ("command", "answer", "place"),
    [
        ("ate Subwya", "yes", "Subway"),
        ("ate Tea", "add", "Tea"),
        ("ate house", "steak house", "Steak House"),
        ("ate", "Soba", "Soba"),
    ],
)
@pytest.mark.parametrize("way", ["reply", "private"])
def test_a_typed_reply_answers_a_question(team, command, answer, place, way):
    question = team.say(f"/lunch {command}")
    assert team.say(answer, "u2", to=question) is None
    how = {"to": question} if way == "reply" else {"private": True}
    assert team.say(answer, **how).place == place


def test_where_did_you_eat_takes_a_reply_from_anyone_even_after_a_restart(team):
    card = team.say("/lunch ate Subway")
    question = team.press(card, "Ate elsewhere")
    team.restart()
    assert "not on the list" in team.say("no idea", "u2", to=question).text
    assert team.say("soba", "u3", to=question).place == "Soba"


def test_in_a_channel_only_a_place_answers_a_question_that_only_its_asker_sees(team):
    team.press(team.say("/lunch ate Subway"), "Ate elsewhere")
    assert team.say("back in a moment") is None
    assert team.say("Soba").place == "Soba"


def test_a_question_is_its_askers_and_closes(team):
    question = team.say("/lunch remove house")
    assert "someone else" in team.press(question, "Curry House", "u2").text
    team.press(question, "Cancel")
    assert "no longer open" in team.press(question, "Curry House").text
    assert allowed(team) == ALL


def jan(first, last, days=()):
    return When(days, first=date(2027, 1, first), last=date(2027, 1, last))


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("today", jan(4, 4)),
        ("on Tuesdays and Thursdays", When((1, 3))),
        ("土日祝", When((5, 6), holidays=True)),
        ("until 18 Jan", jan(4, 17)),
        ("till monday", jan(4, 10)),
        ("through Jan 18th", jan(4, 18)),
        ("1月18日まで", jan(4, 18)),
        ("2 weeks", jan(4, 17)),
        ("for three days", jan(4, 6)),
        ("2週間", jan(4, 17)),
        ("next week", jan(11, 17)),
        ("next friday", jan(8, 8)),
        ("11-15 Jan", jan(11, 15)),
        ("from 11 Jan for a week", jan(11, 17)),
        ("today and tomorrow", jan(4, 5)),
        ("tue until 20/1", jan(4, 19, (1,))),
        ("soon", None),
        ("Tue 18 Jan", None),
    ],
)
def test_when(text, when):
    assert read_when(text, TODAY) == when
