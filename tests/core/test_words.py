"""Commands as hurried people type them: every word is used, or nothing changes."""

from datetime import date, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.asking.tags import take_wishes
from bot.core.reading.clock import read_schedule
from bot.core.reading.dates import read_date
from bot.core.reading.sentences import Sentence
from bot.core.reading.tags import known_spellings, meaning
from bot.core.reading.when import read_closures, read_when, write_when
from bot.core.rules.filters import Day
from bot.core.state.when import Monthly, When, Yearly
from tests.core.test_undo import state
from tests.parsers import TODAY, readings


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


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("on friday", jan(8, 8)),
        ("on mondays", When((0,))),
        ("this week", jan(4, 10)),
        ("all next week", jan(11, 17)),
        ("for the rest of the week", jan(4, 10)),
        ("until the end of the week", jan(4, 10)),
        ("until monday", jan(4, 10)),
        ("tue and thu", jan(5, 7, (1, 3))),
        ("tue and thu next week", jan(11, 17, (1, 3))),
        ("friday next week", jan(15, 15)),
        ("from the 18th to the 22nd", jan(18, 22)),
        ("this afternoon", jan(4, 4)),
        ("for lunch today", jan(4, 4)),
        ("this month", jan(4, 31)),
        ("明日", jan(5, 5)),
        ("来週いっぱい", jan(11, 17)),
        ("毎週月曜", When((0,))),
        ("毎日", When(tuple(range(7)))),
        ("金曜まで", jan(4, 8)),
        ("火曜と木曜", jan(5, 7, (1, 3))),
        ("来週の火曜と木曜", jan(11, 17, (1, 3))),
        ("15日", jan(15, 15)),
        ("11〜15日", jan(11, 15)),
        ("11-15日", jan(11, 15)),
        ("1月18日の月曜日", jan(18, 18)),
        ("13日と15日", jan(13, 15, (2, 4))),
        ("1/13-1/15", jan(13, 15)),
    ],
)
def test_a_when_of_a_sentence_is_read_by_the_commands(text, when):
    assert Sentence(text).whole("when")
    assert read_when(text, TODAY, once=True) == when


@pytest.mark.parametrize(
    ("text", "ago"),
    [("yesterday", 1), ("on monday", 0), ("last friday", 3), ("昨日", 1), ("先週の月曜", 7)],
)
def test_a_past_day_of_a_sentence_is_read_by_the_commands(text, ago):
    assert Sentence(text).whole("past_day")
    assert read_date(text, TODAY, past=True) == TODAY - timedelta(ago)


@pytest.mark.parametrize(
    ("text", "clock"),
    [("11:30", time(11, 30)), ("noon", time(12)), ("1pm", time(13)), ("11時半", time(11, 30))],
)
def test_a_time_of_a_sentence_is_read_by_the_commands(text, clock):
    assert Sentence(text).whole("time_of_day")
    assert read_schedule(text, (0,)) == (clock, None, None)


@pytest.mark.parametrize("text", ["we", "85", "may", "2nd", "the week", "明日は"])
def test_talk_is_no_day_or_time(text):
    assert not any(map(Sentence(text).whole, ("when", "past_day", "time_of_day")))


WEEKDAY = st.integers(0, 6)
MONTH_DAY = st.dates().map(lambda day: (day.month, day.day))
AHEAD = st.dates(TODAY, TODAY + timedelta(3_000))


def some(things):
    return st.sets(things, max_size=3).map(sorted).map(tuple)


@given(
    some(WEEKDAY),
    some(st.builds(Monthly, WEEKDAY, st.sampled_from([-1, 1, 2, 3, 4, 5]))),
    st.tuples(st.builds(Yearly, MONTH_DAY, MONTH_DAY)) | st.just(()),
    st.booleans(),
    st.tuples(AHEAD, AHEAD).map(sorted) | st.just([date.min, date.max]),
)
def test_any_closure_reads_back(days, monthly, yearly, holidays, stretch):
    when = When(days, holidays, *stretch, monthly, yearly)
    assert read_closures(write_when(when), TODAY) == ([when] * (when != When()), [])


@given(st.dates(date(2027, 1, 1), date(2027, 12, 31)), st.integers(0, 100), st.integers(1, 100))
def test_a_range_is_the_one_that_today_is_in(today, before, after):
    first, last = today - timedelta(before), today + timedelta(after)
    text = f"{first.month}月{first.day}日から{last.month}月{last.day}日まで"
    found = read_when(text, today)
    assert When(first=first, last=last) in readings(found)


def test_each_known_spelling_is_one_tag_to_need():
    for spelling in known_spellings():
        (tag,), avoided = take_wishes(spelling, [spelling.replace(" ", "-")])
        assert (meaning(tag), avoided) == (meaning(spelling), ())


@pytest.mark.parametrize("pair", ["cheap 安い", "spicy 辛い", "Noodles 麺", "near 近い"])
def test_a_common_tag_translates(pair):
    assert len(set(map(meaning, pair.split()))) == 1


def test_a_need_says_what_it_replaced_and_can_keep_both(team):
    assert "Keep both" not in team.say("/lunch need pork").buttons
    answer = team.say("/lunch need near")
    assert "replaces the need for pork" in answer.text
    assert allowed(team) == "SoSu"
    team.restart()
    both = team.press(answer, "Keep both", "u2")
    assert allowed(team) == "So"
    team.press(both, "Undo")
    assert allowed(team) == "SoSu"
    assert "Keep both" not in team.say("/lunch need near, pork").buttons
    assert "no longer works" in team.press(answer, "Keep both").text


def test_another_adds_to_what_is_needed_today(team):
    team.say("/lunch need pork today")
    assert team.say("/lunch another near").place == "Soba"
    assert allowed(team) == "So"
