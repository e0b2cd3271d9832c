"""A place's position, walk, price and hours: as typed, in lists, and on its card."""

import json
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.lists.details import EXPORTED, read_details, write_details
from bot.core.reading.hours import is_shut, read_hours
from bot.core.reading.positions import position, read_position
from bot.core.reading.prices import read_price
from bot.core.reading.replies import read_meal_reply
from bot.core.reading.walks import read_walk
from bot.core.state.details import Details, Position, Price, reach
from tests.team import MONDAY, Team

TOKYO = Position(35.681, 139.767)


def details(team):
    return {place.name: place.details for place in team.chat.listed}


@pytest.mark.parametrize(
    "text",
    [
        "35.681,139.767",
        " (35.681, 139.767) ",
        "35.681 139.767",
        "35,681, 139,767",
        "３５．６８１、１３９．７６７",
        "35.681° N, 139.767° E",
        "35°40'51.6\"N 139°46'01.2\"E",
        "35°40′51.6″N 139°46′01.2″E",
        "geo:35.681,139.767",
        "https://www.google.com/maps/@35.681,139.767,17z",
        "https://www.google.com/maps/place/X/@35.6,139.7,17z/data=!8m2!3d35.681!4d139.767!16z",
        "https://www.google.com/maps/search/?api=1&query=35.681%2C139.767",
        "https://www.google.com/maps/search/35.681,+139.767?entry=tts",
        "https://maps.apple.com/?ll=35.681,139.767&q=Soba",
        "https://www.openstreetmap.org/?mlat=35.681&mlon=139.767#map=5/30.0/130.0",
        "https://www.openstreetmap.org/#map=18/35.681/139.767",
        "https://www.bing.com/maps?cp=35.681~139.767",
    ],
)
def test_a_position_is_read_as_maps_give_it(text):
    assert read_position(text) == TOKYO


@pytest.mark.parametrize(
    "text",
    [
        "139.767,35.681",
        "35,139",
        "0.000,0.000",
        "12.30",
        "Tokyo",
        "4.5, 3.5",
        "https://www.google.com/maps/dir/35.1,139.1/35.681,139.767/@35.4,139.4,10z",
        "https://maps.app.goo.gl/abc",
        "https://yandex.com/maps/?ll=37.617,55.755",
    ],
)
def test_what_is_no_sure_position_is_none(text):
    assert read_position(text) is None


def test_south_and_west_are_negative():
    assert (
        read_position("33.45°S 70.66°W")
        == read_position("-33.45, -70.66")
        == Position(-33.45, -70.66)
    )


def test_a_walk_is_estimated_from_the_straight_line():
    assert Position(0, 179.9995).metres_to(Position(0, -179.9995)) == pytest.approx(111.2, abs=0.1)
    assert Position(60, 25).metres_to(Position(60, 25.01)) == pytest.approx(556, abs=1)
    assert (Position(60, 25).minutes_to(Position(60, 25.01)), reach(10)) == (10, 615)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        *[
            (text, 10)
            for text in ("10", "10min", "a ten-minute walk", "~10 mins", "800 m", "0,8km")
        ],
        *[(text, 10) for text in ("徒歩10分", "１０分くらい", "歩いて十分", "8-12 min")],
        ("0", 0),
        *[(text, None) for text in ("", "far", "10:30", "1/2", "10 by car", "9999", "1-2-3")],
    ],
)
def test_a_walk_is_read_in_minutes(text, minutes):
    assert read_walk(text) == minutes


@pytest.mark.parametrize(
    ("text", "price"),
    [
        *[(text, Price(12.5, 12.5)) for text in ("12.5", "$12.50", "12,50 €", "about CHF 12.50")],
        *[
            (text, Price(1000, 1000))
            for text in ("1,000円", "1.000", "1 000 kr", "1k", "千円", "〜￥1000")
        ],
        *[(text, Price(10, 15)) for text in ("10-15", "$10–$15", "10 to 15 euros", "€10 - 15")],
        ("￥1,000～￥1,999", Price(1000, 1999)),
        ("1.234,50", Price(1234.5, 1234.5)),
        *[(text, Price(signs="$$")) for text in ("$$", "$$ - $$$", "＄＄")],
        *[(text, None) for text in ("", "cheap", "15-10", "12:30", "$€", "1,2,3", "9" * 20)],
    ],
)
def test_a_price_is_read_in_any_money(text, price):
    assert read_price(text) == price


@pytest.mark.parametrize(
    ("hours", "shut"),
    [
        ("Mo-Fr 11:00-15:00", False),
        ("Mo 13:59-22:00", False),
        ("Mo 07:00-12:01", False),
        ("Mo 14:00-22:00", True),
        ("Mo 07:00-12:00", True),
        ("Tu-Su 11:00-26:00", True),
        ("Jun-Aug 10:00-18:00", True),
        ("closed", True),
        ("Mo off", True),
        ("Su off", False),
        ("2019 Mo-Fr 10:00-15:00", False),
        ("unknown", False),
        ("ring first", False),
        ("Mo (dusk+24:00)-(dusk+24:00)", False),
    ],
)
def test_only_hours_that_surely_say_so_are_shut(hours, shut):
    noon = datetime.fromisoformat("2027-01-04 12:00")
    assert is_shut(hours, noon, noon + timedelta(hours=2), "XX") is shut


@given(
    st.builds(
        Details,
        position=st.builds(position, st.floats(-90, 90), st.floats(1, 180)),
        walk=st.none() | st.integers(0, 999),
        price=st.none()
        | st.builds(Price, signs=st.sampled_from(["$", "€€€"]))
        | st.lists(st.integers(0, 10**9), min_size=2, max_size=2).map(
            lambda cents: Price(min(cents) / 100, max(cents) / 100)
        ),
        hours=st.sampled_from([None, "24/7", "Mo-Fr 11:00-15:00; PH off"]),
        map_id=st.sampled_from([None, "way/7"]),
    )
)
def test_any_details_read_back_as_they_were_written(written):
    cells = zip(EXPORTED, write_details(written), strict=True)
    assert read_details(tuple((column, cell) for column, cell in cells if cell)) == (written, [])


def test_every_detail_is_exported():
    assert {detail.field for detail in EXPORTED.values()} == set(Details.__struct_fields__)


def feature(east, north, **properties):
    geometry = {"type": "Point", "coordinates": [east, north]}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("店名,徒歩,予算\nSoba,5分,800円", Details(walk=5, price=Price(800, 800))),
        ("店名,営業時間\nSoba,11:00～15:00", Details(hours="11:00-15:00")),
        ("name;lat;lng;Distance (km)\nSoba;35,681;139,767;0,4", Details(TOKYO, walk=5)),
        ('name,location\nSoba,"35.681,139.767"', Details(TOKYO)),
        (
            "name,website,map\nSoba,https://a.example,https://m.example/@35.681,139.767,17z",
            Details(TOKYO),
        ),
        ("Soba (15 min walk, $$)", Details(walk=15, price=Price(signs="$$"))),
        ("Soba（予算1,000円）", Details(price=Price(1000, 1000))),
        ("- Name: Soba\n- Price: $", Details(price=Price(signs="$"))),
        ("Soba\n5 min walk", Details(walk=5)),
        (json.dumps({"features": [feature(139.767, 35.681, name="Soba")]}), Details(TOKYO)),
        (json.dumps({"features": [feature("139.767", "35.681", name="Soba")]}), Details(TOKYO)),
        ("name,lat,lon\nSoba,35,139.5", Details(Position(35, 139.5))),
        (json.dumps({"features": [feature(0, 0, name="Soba")]}), Details()),
        (
            "<kml><Placemark><name>Soba</name><Point><coordinates>\n139.767,35.681,0\n"
            "</coordinates></Point></Placemark></kml>",
            Details(TOKYO),
        ),
    ],
)
def test_a_list_brings_details_with_no_question(team, data, expected):
    team.upload(data.encode())
    assert details(team) == {"Soba": expected}


def test_a_cell_or_a_column_that_cannot_be_read_is_named(team):
    preview = team.upload(b"name,walk,distance,hours\nA,5,400,lunchtime\nB,far,300,\nTotal,5,700,")
    assert "Left out (1): Total" in preview.text
    assert "A (“lunchtime”), B (“far”)" in preview.text
    assert "Columns not used (1): distance" in preview.text


def test_an_export_of_the_map_is_places_whatever_else_mappers_wrote(team):
    tags = {"amenity": "cafe", "name": "Soba", "date": "2008-08-29", "floor": "1", "@id": "way/7"}
    tags |= {"cuisine": "noodle;gluten_free", "diet:vegan": "only", "diet:halal": "no"}
    team.bring(json.dumps({"features": [feature(139.767, 35.681, **tags)]}).encode())
    (place,) = team.chat.listed
    assert place.tags == ("noodles", "vegan", "no-halal")
    assert (place.details, team.chat.lunches) == (Details(TOKYO, map_id="way/7"), [])


def test_branches_are_told_apart_by_position_within_a_list_and_between_lists(team):
    team.bring(b"name,lat,lon\nSubway,35.681,139.767\nSubway,35.685,139.767")
    for _again in range(2):
        team.bring(b"name,address,lat,lon\nSubway,High St,35.69,139.767")
    team.bring(b"name,lat,lon,price\nSubway,35.6811,139.767,8")
    assert team.places() == ["Subway", "Subway (2)", "Subway (High St)"]
    assert details(team)["Subway"].price == Price(8, 8)


def test_an_export_keeps_every_detail_and_the_teams_corrections(team, tmp_path):
    team.bring(
        b'name,walk,price,hours,position\nA,5,10-15,Tu-Fr 11:00-15:00,"-33.45,-70.66"\nB,,$$'
    )
    team.say("/lunch closed A not mon")
    team.say("/lunch export")
    with Team(tmp_path / "other") as other:
        other.upload(team.new[-1].message.file.data)
        hours = "Tu-Fr 11:00-15:00; Mo open"
        assert details(other) == {
            "A": Details(Position(-33.45, -70.66), 5, Price(10, 15), hours),
            "B": Details(price=Price(signs="$$")),
        }
        assert other.say("/lunch go A").place == "A"


def test_the_card_has_one_line_of_details_and_a_map_for_want_of_a_link(team):
    team.bring(b'name,tags,price,lat,lon\nSoba,"vegan, cheap, noodles, shrimp",12,35.684,139.767')
    card = team.say("/lunch")
    assert card.message.text.splitlines()[0] == "about 12 · noodles"
    assert "mlat=35.68400&mlon=139.76700" in card.message.link

    team.say("/lunch office 35.681,139.767")
    assert card.message.text.splitlines()[0] == "6 min walk · about 12 · noodles"
    team.say("/lunch walk Soba 9")
    assert card.message.text.startswith("9 min walk")
    team.say("/lunch undo")
    assert card.message.text.startswith("6 min walk")


def test_a_stored_map_link_gives_a_walk(team):
    team.say("/lunch add Soba https://www.google.com/maps/@35.684,139.767,17z")
    team.say("/lunch office 35.681,139.767")
    assert "Soba · 6 min walk" in team.say("/lunch places").text


def test_figures_are_set_for_several_places_cleared_and_merged(team):
    team.say("/lunch add Soba, Curry, Cafe 21")
    team.say("/lunch walk soba 5, curry 400m, cafe 21 7")
    team.say("/lunch price soba, curry 1,200")
    team.say("/lunch walk soba none")
    assert [d.walk for d in details(team).values()] == [None, 5, 7]
    team.say("/lunch rename Curry -> Cafe 21")
    assert details(team)["Cafe 21"] == Details(walk=7, price=Price(1200, 1200))
    assert "“lots”" in team.say("/lunch price Soba lots").text


def test_a_walk_and_a_price_are_set_by_tap_in_the_teams_money(team):
    team.say("/lunch add Soba")
    team.say("/lunch schedule Tokyo")
    screen = team.open("Team settings", "Places", "Soba", "Walk and price", "3", "1,200")
    assert details(team) == {"Soba": Details(walk=3, price=Price(1200, 1200))}
    assert {"✓ 3", "✓ 1,200"} <= screen.buttons.keys()
    assert "12,000" in team.tap("✓ 3", "× 10").buttons
    assert details(team)["Soba"].walk is None


HOURS = b"name,hours\nDinner,17:00-23:00\nLunch,Mo-Fr 11:00-15:00; PH off"


def test_a_place_that_is_shut_for_the_two_hours_after_the_post_is_never_picked(team):
    team.bring(HOURS)
    assert {team.lunch_tomorrow().place for _ in range(4)} == {"Lunch"}
    assert "2 not open for lunch" in team.lunch_tomorrow().text
    team.say("/lunch schedule 15:30")
    assert team.say("/lunch").place == "Dinner"


def test_hours_know_the_holidays_of_the_teams_zone(team):
    team.bring(HOURS)
    team.say("/lunch schedule Tokyo")
    team.now = MONDAY + timedelta(7)
    assert "No place fits" in team.say("/lunch").text


@pytest.mark.parametrize(
    "correction",
    ["/lunch closed Dinner never", "/lunch closed Dinner not mon", "Dinner is open on Mondays"],
)
def test_what_the_team_says_beats_the_hours_and_can_be_undone(team, correction):
    team.bring(HOURS)
    team.say("/lunch remove Lunch")
    team.say(correction, addressed=True)
    card = team.say("/lunch")
    assert card.place == "Dinner"
    team.say("/lunch undo")
    assert "not open for lunch today" in card.text


def test_the_screen_shows_the_days_that_the_hours_rule_out_and_a_tap_corrects_one(team):
    team.bring(HOURS)
    screen = team.open("Team settings", "Places", "Dinner")
    assert "Hours: 17:00-23:00" in screen.text
    assert "Mon" in team.tap("✓ Mon").buttons
    assert team.say("/lunch go Dinner").place == "Dinner"


@pytest.mark.parametrize("text", ["35.681, 139.767", "15 or 20 min walk", "it was $15"])
def test_a_position_a_walk_or_a_price_is_no_score(text):
    assert read_meal_reply(text).rating is None


def test_a_score_beside_a_walk_is_asked_about_before_the_walk(team, card):
    team.press(team.say("85, it's a 10 min walk", to=card), "85/100")
    assert team.ratings() == [(card.place, "u1", "85")]


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("Mo-Fr 11:00-26:00; PH off", "Mo-Fr 11:00-26:00; PH off"),
        ("Mon-Wed 11:00-15:00", "Mo,Tu,We 11:00-15:00"),
        ("11-15 sat & sun", "Sa,Su 11:00-15:00"),
        ("5-10pm", "17:00-22:00"),
        ("11-3", "11:00-15:00"),
        ("9am - 5.30pm", "09:00-17:30"),
        ("9-5pm", "09:00-17:00"),
        ("1:00-3:00", "13:00-15:00"),
        ("noon to midnight", "12:00-00:00"),
        ("11:30am-2pm, 5pm-10pm, closed Mondays", "11:30-14:00,17:00-22:00; Mo off"),
        ("Mon-Tue 8-19 Sat 9-19", "Mo,Tu 08:00-19:00, Sa 09:00-19:00"),
        ("月〜水 11:00〜14:00", "Mo,Tu,We 11:00-14:00"),
        ("11時半〜15時 月曜休", "11:30-15:00; Mo off"),
        ("17:00～翌2:00", "17:00-02:00"),
        *[
            (text, text)
            for text in ("5pm-late", "11-15 in summer", "Mon Tue", "99-100", "11-15 off")
        ],
    ],
)
def test_hours_are_read_as_people_type_them_or_kept_as_they_are(typed, hours):
    assert read_hours(typed) == hours


def test_hours_are_set_and_cleared_by_command(team):
    team.say("/lunch add Soba")
    assert "Hours: 17:00-22:00" in team.say("/lunch hours soba 5-10pm").text
    assert "No place fits" in team.say("/lunch").text
    assert "Mo open" in team.say("/lunch open soba mon").text
    assert "“late”" in team.say("/lunch hours soba late").text
    team.say("/lunch hours soba none")
    assert details(team) == {"Soba": Details()}
    assert "Post at" not in team.say("Soba opens at 5pm", addressed=True).text


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Name,Price per person\nSoba,12", Details(price=Price(12, 12))),
        ("Name,Price level\nSoba,2", Details(price=Price(signs="$$"))),
        ("Name,Minutes away\nSoba,5", Details(walk=5)),
        ("Name,Walk\nSoba,10m", Details(walk=10)),
        ("Name,Distance (m)\nSoba,30", Details(walk=1)),
        ("Name,X,Y\nSoba,139.767,35.681", Details(TOKYO)),
        ("Soba $12\nPho $9", Details(price=Price(12, 12))),
        ("Soba 徒歩5分 900円\nPho 徒歩3分 500円", Details(walk=5, price=Price(900, 900))),
        ("Soba - 5 min - $12\nPho - 8 min - $9", Details(walk=5, price=Price(12, 12))),
        ("Soba, 5 min, $12\nPho, 8 min, $9", Details(walk=5, price=Price(12, 12))),
    ],
)
def test_figures_are_never_taken_for_ratings_or_names(team, data, expected):
    team.bring(data.encode())
    assert (details(team)["Soba"], team.ratings()) == (expected, [])


def test_a_figure_that_ends_a_name_may_be_part_of_it(team):
    preview = team.say("/lunch add Route 66, Pizza $1")
    team.press(team.press(preview, "Kept in the name"), "Import")
    assert team.places() == ["Route 66", "Pizza $1"]
    team.say("/lunch price Route 66")
    assert details(team)["Route 66"] == Details()


def test_a_list_that_would_change_a_figure_says_so_first(team):
    team.upload(b"name,price\nSoba,12")
    team.say("/lunch price Soba 15")
    assert (
        "different walk, price or hours (1): Soba"
        in team.upload(b"name,price\nSoba,12\nPho,9").text
    )
    assert details(team)["Soba"].price == Price(15, 15)


def test_the_maps_cuisines_clear_no_allergen_but_the_teams_own_tags_do(team):
    team.bring(b"name,cuisine,tags\nA,gluten_free,\nB,thai,gluten-free")
    assert [place.tags for place in team.chat.listed] == [(), ("gluten-free", "thai")]


@pytest.mark.parametrize("text", ["👎 too expensive", "too far 👎", "👎 高すぎ"])
def test_a_thumb_beside_a_request_counts(team, card, text):
    assert team.say(text, to=card).text.startswith("Pick a")
    assert team.ratings() == [(card.place, "u1", "down")]
