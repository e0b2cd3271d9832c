from datetime import UTC, date, datetime, time, timedelta

import pytest

from bot.core.conversation.events import Joined, Left
from bot.core.reading.clock import read_schedule
from bot.core.reading.dates import read_date


def utc(*fields):
    return datetime(2027, *fields, tzinfo=UTC)


def posts(team, start, days):
    """Every post from `start` on, waking whenever the core says that one is due."""
    team.now, found = start, []
    while (due := team.chat.next_post(team.now)) and due < start + timedelta(days):
        assert team.tick(max(due, team.now))
        found.append(due)
    return found


@pytest.fixture(autouse=True)
def places(team):
    team.say("/lunch add Soba, Curry")


@pytest.mark.parametrize(
    ("text", "schedule"),
    [
        ("11:30 mon-fri Asia/Tokyo", (time(11, 30), (0, 1, 2, 3, 4), "Asia/Tokyo")),
        ("america/new_york DAILY", (None, tuple(range(7)), "America/New_York")),
        ("sun-thu", (None, (0, 1, 2, 3, 6), None)),
        ("Tue, Thursday at 1:15 pm", (time(13, 15), (1, 3), None)),
        ("１１：３０ 月〜金", (time(11, 30), (0, 1, 2, 3, 4), None)),
        ("1:15", (time(13, 15), None, None)),
        ("01:15", (time(1, 15), None, None)),
        ("1215 p.m. New York time", (time(12, 15), None, "America/New_York")),
        ("12:00 EST", (time(12), None, "America/New_York")),
        ("PST weekdays except wed", (None, (0, 1, 3, 4), "America/Los_Angeles")),
        ("Tokyo", (None, None, "Asia/Tokyo")),
        ("JST", (None, None, "Asia/Tokyo")),
        ("São Paulo at 1", (time(13), None, "America/Sao_Paulo")),
        ("not friday", (None, (0, 1, 2, 3), None)),
        ("no mondays or fridays", (None, (1, 2, 3), None)),
        ("金曜以外 12時半 日本時間", (time(12, 30), (0, 1, 2, 3), "Asia/Tokyo")),
        ("午後1時 東京", (time(13), None, "Asia/Tokyo")),
        ("noon Etc/GMT+9", (time(12), None, "Etc/GMT+9")),
        ("12:00 UTC+10", (time(12), None, "Etc/GMT-10")),
        ("GMT - 5 half past twelve", (time(12, 30), None, "Etc/GMT+5")),
        ("1pm +05:30", (time(13), None, "Asia/Kolkata")),
        ("UTC+0", (None, None, "UTC")),
        ("毎日 11時半 ニューヨーク", (time(11, 30), tuple(range(7)), "America/New_York")),
        ("平日（水曜を除く）の12時に", (time(12), (0, 1, 3, 4), None)),
    ],
)
def test_a_schedule_is_read(text, schedule):
    assert read_schedule(text, (0, 1, 2, 3, 4)) == schedule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("schedule 11:00 Europe/Berln", "Did you mean Europe/Berlin?"),
        ("schedule 12am", "Which time"),
        ("schedule 6:30", "Which time"),
        ("schedule 12:00 IST", "Which time zone"),
        ("schedule USA", "Name a city"),
        ("schedule 12:00 sharpish", "sharpish"),
        ("schedule not weekdays", "no day"),
        ("pause monday", "No posts when"),
        ("pause fridays", "not friday"),
        ("pause a while", "a while"),
        ("resume Soba", "Soba"),
        ("schedule UTC+19", "Zones look like"),
        ("schedule every other thursday", "same days each week"),
        ("schedule 12:00 隔週木曜", "same days each week"),
        ("schedule 2nd and 4th wed", "same days each week"),
        ("schedule weekdays except holidays", "/lunch holidays"),
        ("pause every other week", "weeks of the month"),
        ("pause 15-11 Jan", "can't be sure"),
        ("pause 20 Feb to 10 Feb", "can't be sure"),
        ("pause 1月15日から11日まで", "can't be sure"),
        ("pause 5 Jan and 20 Jan", "a week or more apart"),
        ("holidays Canada", "Which region"),
        ("schedule 25:00", "not a time"),
        ("schedule 11:30 12:30", "12:30"),
        ("holidays Narnia", "country code"),
        ("holidays DE-XX", "BY"),
        ("pause until 5/6", "can't be sure"),
        ("pause until 2020-01-01", "after today"),
    ],
)
def test_a_bad_setting_is_refused_whole(team, text, cause):
    before = team.chat.settings
    assert cause in team.say(f"/lunch {text}").text
    assert team.chat.settings == before


@pytest.mark.parametrize("text", ["2027-05-06", "2027/5/6", "6 May", "May 6th", "2027年5月6日"])
def test_a_date_is_read(text):
    assert read_date(text, date(2027, 1, 4)) == date(2027, 5, 6)


def test_noon_stays_noon_when_the_clocks_change(team):
    team.say("/lunch schedule Europe/Berlin")
    assert posts(team, utc(3, 26), 5) == [utc(3, 26, 11), utc(3, 29, 10), utc(3, 30, 10)]


@pytest.mark.parametrize(("clock", "start"), [("02:30", utc(3, 13)), ("01:30", utc(11, 6))])
def test_a_skipped_or_repeated_hour_posts_once(team, clock, start):
    team.say(f"/lunch schedule {clock} daily America/New_York")
    assert [post.day - start.day for post in posts(team, start, 3)] == [0, 1, 2]


def test_holidays_are_skipped_until_turned_off(team):
    team.say("/lunch schedule Asia/Tokyo")
    team.say("/lunch holidays jp")
    assert team.chat.next_post(utc(5, 2)) == utc(5, 6, 3)
    team.say("/lunch holidays off")
    assert team.chat.next_post(utc(5, 2)) == utc(5, 3, 3)


@pytest.mark.parametrize(
    ("code", "day"),
    [("DE", 6), ("de-by", 7), ("DE Bayern", 7), ("Bavaria, Germany", 7), ("ドイツ", 6)],
)
def test_a_regions_own_holiday(team, code, day):
    team.say(f"/lunch holidays {code}")
    assert team.chat.next_post(utc(1, 6)) == utc(1, day, 12)


@pytest.mark.parametrize(("days", "expected"), [("sun-thu", {6, 0, 1, 2, 3}), ("tue thu", {1, 3})])
def test_only_the_chosen_days(team, days, expected):
    team.say(f"/lunch schedule {days}")
    assert {post.weekday() for post in posts(team, team.now, 14)} == expected


def test_a_pause_ends_by_itself_after_a_restart(team):
    assert "Next post: Mon 18 Jan, 12:00 UTC" in team.say("/lunch pause until 2027-01-16").text
    team.restart()
    assert posts(team, team.now, 15) == [utc(1, 18, 12)]


def test_an_open_pause_lasts_until_resume(team):
    team.say("/lunch pause")
    assert team.tick(utc(1, 5, 12)) is None
    team.now = utc(1, 5, 12, 30)
    assert "Wed 6 Jan" in team.say("/lunch resume").text


def test_a_restart_does_not_repeat_the_post(team):
    assert team.tick(utc(1, 4, 12))
    team.restart()
    assert team.tick(utc(1, 4, 12, 0, 20)) is None


@pytest.mark.parametrize(
    ("back", "sent"), [(utc(1, 4, 12, 10), 1), (utc(1, 4, 17), 0), (utc(1, 13, 12, 5), 1)]
)
def test_downtime_gives_one_late_post_or_none(team, back, sent):
    before = len(team.board.sent)
    for _ in range(3):
        team.tick(back)
    assert len(team.board.sent) - before == sent


def test_moving_the_time_never_posts_twice_or_for_the_past(team):
    team.now = utc(1, 4, 11, 45)
    team.say("/lunch schedule 11:30")
    assert team.tick() is None
    assert team.tick(utc(1, 5, 11, 30))
    team.say("/lunch schedule 13:00")
    assert team.tick(utc(1, 5, 13)) is None


def test_noon_repeats_a_pick_from_the_morning_unless_it_was_eaten(team):
    early = team.say("/lunch")
    assert team.tick(utc(1, 4, 12)).buttons == early.buttons
    team.now = utc(1, 5, 11)
    team.say("85", to=team.say("/lunch"))
    assert team.tick(utc(1, 5, 12)) is None


def test_with_no_places_the_bot_asks_once(team):
    team.id = "test:2"
    assert "Next post: Mon 4 Jan, 12:00 UTC" in team.do(team.event(Joined)).text
    assert [bool(team.tick(utc(1, day, 12))) for day in (4, 5, 6)] == [True, False, False]


def test_leaving_stops_the_posts_and_keeps_the_places(team):
    team.do(team.event(Left))
    assert team.tick(utc(1, 4, 12)) is None
    team.do(team.event(Joined))
    assert team.tick(utc(1, 5, 12)).place in ("Soba", "Curry")


def test_a_thumb_before_lunch_does_not_cancel_the_post(team):
    team.say("+1", to=team.say("/lunch"))
    assert "Lunch today" in team.tick(utc(1, 4, 12)).text


def test_a_pause_can_start_later(team):
    assert "from Mon 11 Jan through Sun 17 Jan" in team.say("/lunch pause next week").text
    assert [post.day for post in posts(team, team.now, 15)] == [4, 5, 6, 7, 8, 18]


def test_posts_resume_when_a_clock_that_ran_years_ahead_is_put_right(team):
    assert team.tick(utc(1, 4, 12))
    team.say("85", to=team.tick(utc(1, 7, 12).replace(year=2031)))
    team.say("/lunch schedule 12:05")
    assert team.tick(utc(1, 4, 12, 10)) is None
    assert [post.day for post in posts(team, utc(1, 4, 13), 3)] == [5, 6, 7]
    assert len({card.place for card in team.chat.lunches[:2]}) == 2


def test_a_post_from_before_midnight_comes_late_and_leaves_the_next_alone(team):
    team.say("/lunch schedule 23:30")
    team.say("85", to=team.tick(utc(1, 5, 0, 10)))
    assert team.tick(utc(1, 5, 23, 30))
    assert [card.day.day for card in team.chat.visits()] == [4, 5]


def test_an_offset_is_shown_as_it_was_typed(team):
    assert "12:00 UTC+10" in team.say("/lunch schedule 12:00 UTC+10").text
    assert team.chat.next_post(team.now) == utc(1, 5, 2)


def test_a_stray_word_is_not_taken_for_a_far_zone(team):
    assert "Did you mean" not in team.say("/lunch schedule other").text


@pytest.mark.parametrize(
    ("answer", "code", "day"), [("England", "GB-ENG", 30), ("National holidays only", "GB", 29)]
)
def test_the_region_is_asked_where_it_matters(team, answer, code, day):
    team.press(team.say("/lunch holidays UK"), answer)
    assert team.chat.settings.holidays == code
    assert team.chat.next_post(utc(3, 27)) == utc(3, day, 12)


def test_one_of_many_regions_is_typed(team):
    answer = team.say("Bern", to=team.say("/lunch holidays Switzerland"))
    assert "Switzerland (Bern)" in answer.text


def test_a_country_is_named_in_the_chats_language(team):
    team.say("/lunch language ja")
    assert "日本の祝日" in team.say("/lunch 祝日 JP").text


def test_a_pause_that_was_typed_backwards_is_put_right(team):
    team.press(team.say("/lunch pause 15-11 Jan"), "from Mon 11 Jan through Fri 15 Jan")
    assert [post.day for post in posts(team, utc(1, 8), 11)] == [8, 18]


def test_a_pause_for_a_season_is_for_the_coming_one(team):
    team.say("/lunch pause 年末年始")
    assert team.chat.next_post(utc(12, 28, 15)) == datetime(2028, 1, 4, 12, tzinfo=UTC)
