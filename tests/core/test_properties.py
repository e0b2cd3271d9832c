import csv
import io

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.core.lists.files import read_file
from bot.core.reading import names
from bot.core.reading.replies import read_meal_reply
from bot.core.reading.when import read_weekdays
from bot.core.saying.language import LANGUAGES, speaking
from bot.core.saying.wording import weekday_names
from tests import parsers

VOCABULARY = """
Soba curry -> , , : ; " ' - / % . 0 1 5 40 85 100 0-50 12:30 1e9 ² ٣ 2027-05-06 until May mon fri
daily pm UTC Asia/Tokyo JP none me 👍 点 cola lemon whisky fills step start extra ml name
link closed page no not or and なし pork vegan weeks from through tomorrow 18 Jan 5/6 Tokyo EST
date place score { } [ ] ( ) | # ** = ★ 満点 great
oz 3/4 ¾ 1:3 dashes parts g for more too sweet highball https://example.com
$ 円 min km walk 35.681 -139.767 ° N E Mo-Fr 11:00-15:00 off price hours lat lon
"""
WORDS = VOCABULARY.split()
piece = st.sampled_from(WORDS) | st.sampled_from([" ", " ", "\n", "\t"]) | st.text(max_size=3)
texts = st.builds(str.join, st.sampled_from(["", " "]), st.lists(piece, max_size=14))


@pytest.mark.parametrize("holds", parsers.ALL)
@given(text=texts)
def test_a_parser_gives_a_sound_result_or_a_refusal(holds, text):
    holds(text)


@settings(max_examples=200)
@given(st.lists(st.builds("{} {}".format, st.sampled_from(parsers.VERBS), texts), max_size=5))
def test_any_commands_are_answered_and_replay(commands):
    parsers.commands(*commands)


@given(st.integers(101, 1000), st.sampled_from(["{}", "{}/100", "{}点", "{}%!", " {}, tasty"]))
def test_a_score_reads_back(tenths, form):
    assume((tenths, form) != (1000, "{}%!"))  # it may only agree, so the bot asks
    assert read_meal_reply(form.format(tenths / 10)).rating == tenths / 10


@given(st.sets(st.integers(0, 6), min_size=1, max_size=6), st.sampled_from(LANGUAGES))
def test_weekdays_read_back(days, language):
    with speaking(language):
        assert read_weekdays(weekday_names(sorted(days))) == tuple(sorted(days))


@given(
    st.lists(
        st.text("ab そ,;\"'", min_size=1, max_size=8).map(names.tidy).filter(bool), min_size=1
    ),
    st.sampled_from(",;\t"),
    st.permutations(["Name", "Tags", "Note"]),
)
def test_any_table_of_names_reads_back(places, mark, columns):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=mark)
    writer.writeheader()
    writer.writerows({"Name": name, "Note": "two\nlines"} for name in places)
    listing = read_file(text.getvalue().encode("utf-8-sig"), parsers.TODAY)
    assert [entry.name for entry in listing.entries] == places
