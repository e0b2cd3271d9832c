from datetime import date, timedelta

import pytest

from bot.core import limits
from bot.core.places.closures import is_closed
from tests.team import Team, disk


def test_spellings_of_one_name_are_one_place(team):
    team.say(
        '/lunch add Soba Aoba, SOBA  AOBA, Ｓｏｂａ　Ａｏｂａ, "Soba Aoba", SobaAoba, ｿﾊﾞ, ソバ'
    )
    assert team.places() == ["Soba Aoba", "ｿﾊﾞ"]


def test_a_place_is_named_by_any_unambiguous_part(team):
    team.say("/lunch add Soba, Soba Aoba, Curry House, Noodle House")
    assert "could be Curry House, Noodle House" in team.say("/lunch remove house").text
    assert "Did you mean Curry House?" in team.say("/lunch remove cury").text
    team.say("/lunch remove soba")
    team.say("/lunch remove CURR")
    assert team.places() == ["Soba Aoba", "Noodle House"]


def test_a_removed_place_is_not_picked_and_its_ratings_return(team):
    team.say("/lunch add A, B")
    card = team.say("/lunch ate A")
    for n in range(20):
        team.say("90", f"u{n}", to=card)
    team.say("/lunch remove A")
    assert {team.lunch_tomorrow().place for _ in range(5)} == {"B"}
    team.say("/lunch add a")
    assert "average 90 from 20 scores" in team.say("/stats A").text


def test_renaming_keeps_history_and_frees_the_old_name(team):
    team.say("80", to=team.say("/lunch ate Soba"))
    team.say("/lunch rename soba -> Aoba")
    team.say("/lunch add Soba")
    assert team.ratings() == [("Aoba", "u1", "80")]
    assert team.places() == ["Aoba", "Soba"]


def test_renaming_onto_a_place_merges_them(team):
    old = team.say("/lunch ate Aoba")
    team.say("80", to=old)
    team.say("/lunch closed Aoba mon")
    team.now = team.now.replace(day=5)
    team.say("60", to=team.say("/lunch ate Soba House"))
    team.say("/lunch rename Aoba → soba house")
    team.press(old, "👍", "u2")
    assert [rating[0] for rating in team.ratings()] == ["Soba House"] * 3
    assert "Soba House · closed Mon" in team.say("/lunch places").text


def test_names_that_end_like_days_or_tags(team):
    team.say("/lunch add Rising Sun, Rising Moon, Green Vegan")
    team.say("/lunch closed Rising Sun mon tue")
    team.say("/lunch tag green vegan cheap quick")
    team.say("/lunch untag green quick")
    assert "its days" in team.say("/lunch closed Rising Sun").text
    listing = team.say("/lunch places").text
    assert "Rising Sun · closed Mon, Tue" in listing
    assert listing.count("Green Vegan · cheap\n") == 1


def test_need_takes_every_tag_and_can_be_undone(team):
    team.say("/lunch add A, B, C")
    team.say("/lunch tag A vegan cheap")
    team.say("/lunch tag B vegan")
    assert "Did you mean vegan?" in team.say("/lunch need vegn").text
    assert "1 of 3" in team.say("/lunch need Vegan, cheap").text
    assert {team.lunch_tomorrow().place for _ in range(4)} == {"A"}
    team.say("/lunch need none")
    assert team.lunch_tomorrow().place != "A"


def test_three_hundred_places_are_paged_and_none_is_left_out(team):
    names = [f"{n:03} {'🍜' * 90}" for n in range(300)]
    team.say("/lunch add " + "\n".join(names))
    seen, command = [], "/lunch places"
    while command:
        text = team.say(command).text
        assert len(text.encode("utf-16-le")) // 2 < 3_500
        assert "of 300" in text
        seen += [line[2:] for line in text.splitlines() if line.startswith("• ")]
        command = text.partition("More: ")[2]
    assert seen == names


def test_the_log_grows_with_what_was_said_up_to_a_limit(team, monkeypatch):
    def size():
        return sum(map(len, disk(team.folder).values()))

    def sheet(day):
        rows = (f"P{n},https://example.com/{'x' * 900},{day}" for n in range(100))
        return "\n".join(["name,link,closed", *rows]).encode()

    monkeypatch.setattr(limits, "PLACE_CHANGES_A_DAY", 250)
    team.upload(sheet("mon"))
    before = size()
    assert "Already listed (100)" in team.upload(sheet("mon")).text
    assert size() == before
    assert "Updated (100)" in team.upload(sheet("tue")).text
    assert "250 places a day" in team.upload(sheet("wed")).text


def closed_days(team, days):
    """Of the first place, from 4 January on, as month/day."""
    ahead = (date(2027, 1, 4) + timedelta(n) for n in range(days))
    shut = (day for day in ahead if is_closed(team.chat.listed[0], day, holiday=False))
    return " ".join(f"{day.month}/{day.day}" for day in shut)


@pytest.mark.parametrize(
    "text",
    ["11-15 Jan", "Jan 11–15", "from 11 Jan for 5 days", "1月11日〜15日", "the 11th to the 15th"],
)
def test_a_range_that_is_under_way_is_this_years(team, text):
    team.say("/lunch add Soba")
    team.now += timedelta(9)
    assert "through Fri 15 Jan" in team.say(f"/lunch closed Soba {text}").text
    assert closed_days(team, 400) == "1/11 1/12 1/13 1/14 1/15"


@pytest.mark.parametrize(
    ("text", "days", "closed"),
    [
        ("第2・第4水曜", 50, "1/13 1/27 2/10"),
        ("第2,4水曜日", 50, "1/13 1/27 2/10"),
        ("2nd and 4th wed", 50, "1/13 1/27 2/10"),
        ("月曜と第三火曜", 16, "1/4 1/11 1/18 1/19"),
        ("the last friday of the month", 60, "1/29 2/26"),
        ("年末年始", 370, "12/29 12/30 12/31 1/1 1/2 1/3"),
        ("every 14 Feb", 800, "2/14 2/14 2/14"),
    ],
)
def test_days_of_the_month_and_year_survive_an_export(team, tmp_path, text, days, closed):
    team.say("/lunch add Soba")
    team.say(f"/lunch closed Soba {text}")
    team.restart()
    assert closed_days(team, days) == closed
    team.say("/lunch export")
    with Team(tmp_path / "exported") as exported, Team(tmp_path / "listed") as listed:
        exported.upload(team.new[-1].message.file.data)
        listed.upload(f'name,closed\nSoba,"{text}"'.encode())
        assert exported.chat.places == listed.chat.places == team.chat.places


@pytest.mark.parametrize("text", ["for good", "permanently", "down", "閉店しました"])
def test_a_place_that_closed_for_good_is_removed_once_that_is_agreed(team, text):
    team.say("/lunch add Soba, Curry")
    question = team.say(f"/lunch closed Soba {text}")
    assert team.places() == ["Soba", "Curry"]
    removed = team.press(question, "Remove")
    assert team.places() == ["Curry"]
    team.press(removed, "Undo")
    assert team.places() == ["Soba", "Curry"]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("15 min walk", "15-min-walk"),
        ("cheap 5 minutes away spicy", "cheap 5-minutes-away spicy"),
        ("good for groups, under $10", "good-for-groups under-$10"),
        ("2nd floor fast food", "2nd-floor fast-food"),
        ("徒歩 15 分 安い", "徒歩15分 安い"),
        ("sauce with peanuts", "sauce with peanuts"),
        ("Japanese / Sushi 24/7", "japanese sushi 24/7"),
    ],
)
def test_a_phrase_is_one_tag_unless_it_would_hide_another(team, text, tags):
    team.say("/lunch add Soba")
    team.say(f"/lunch tag Soba {text}")
    assert team.chat.listed[0].tags == tuple(tags.split())
    team.say(f"/lunch untag Soba {text}")
    assert team.chat.listed[0].tags == ()


def test_a_closure_with_no_end_is_shown(team):
    team.say("/lunch add Soba")
    assert team.say("/lunch closed Soba from today").text == "Soba is closed from today."
