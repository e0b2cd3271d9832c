"""From a pin to a list of places."""

from datetime import timedelta

import pytest

from bot.core import limits
from bot.core.conversation.events import MapFault, Pin
from bot.core.rules.diets import Fit, fit
from bot.core.state.details import Position, Price
from tests.standins.overpass import OFFICE, element
from tests.team import ODD, Team, disk

HERE = Pin(Position(*OFFICE))
STREET = [
    element(5, "Soba", 300, cuisine="noodle;japanese", opening_hours="Tu-Fr 11:00-15:00"),
    element(4, "Curry", 100, diet_vegan="yes", diet_halal="no", contact_website="curry.example"),
    element(3, "Tacos", 200, kind="way", amenity="fast_food", cuisine="Mexican, tex-mex"),
]


@pytest.fixture(autouse=True)
def street(team):
    team.map.elements = list(STREET)


def look(team, *more):
    """The board, or else the last word on why there is none."""
    team.map.elements += more
    if team.chat.setup.office:
        team.say("/lunch nearby")
    else:
        team.press(team.say("/lunch office 35.681,139.767"), "Find places nearby")
    return team.new[-1]


def offered(board):
    return [line[2:].split(" · ")[0] for line in board.text.splitlines() if line[0] == "•"]


def test_one_pin_and_two_taps_give_a_list_with_cuisines_diets_and_hours(team):
    saved = team.say("", to=team.say("/start"), pin=HERE)
    assert ("map.example" in saved.text, team.map.searches) == (True, [])
    team.press(saved, "Find places nearby")
    board = team.new[-1]
    assert board.text.splitlines()[2:] == [
        "• Curry · 2 min walk · vegan, no-halal",
        "• Tacos · 4 min walk · mexican, tex-mex, fast-food",
        "• Soba · 5 min walk · noodles, japanese",
        "© OpenStreetMap contributors",
    ]
    assert "Pick now" in team.press(board, "Add all").buttons
    team.restart()
    curry, _tacos, soba = team.chat.listed
    assert (curry.link, soba.details.hours) == ("https://curry.example", "Tu-Fr 11:00-15:00")
    assert team.map.searches == [(HERE.position, 615)]


def test_nothing_is_sent_before_the_chat_is_told_where_it_goes(team):
    team.say("/lunch office 35.681,139.767")
    notice = team.say("/lunch nearby 5 min")
    assert ("map.example" in notice.text, team.map.searches) == (True, [])

    team.map.host = "other.example"
    team.restart()
    again = team.press(notice, "Find places nearby")
    assert ("other.example" in again.text, team.map.searches) == (True, [])
    team.press(again, "Find places nearby")
    team.say("/lunch nearby")
    assert [metres for _centre, metres in team.map.searches] == [307, 615]


def test_with_the_map_off_nothing_offers_it(team):
    team.map = None
    team.restart()
    for text in ("/start", "/lunch", "/lunch office 35.681,139.767"):
        assert "nearby" not in str(team.say(text).message)
    assert "turned the map off" in team.say("/lunch nearby").text


def test_pins_that_people_share_with_each_other_are_left_alone(team, card):
    before = disk(team.folder)
    assert team.say("", pin=HERE) is None
    assert team.say("", to=card, pin=HERE) is None
    assert team.say("35.681, 139.767", to=card) is None
    team.say("/lunch office")
    assert team.say("", "u2", pin=HERE) is None
    assert disk(team.folder) == before
    team.say("", pin=HERE)
    assert team.chat.setup.office == HERE.position


def test_a_second_pin_asks_first_and_the_office_can_be_undone_or_cleared(team):
    team.say("", private=True, pin=HERE)
    question = team.say("", private=True, pin=Pin(Position(1, 2)))
    assert team.chat.setup.office == HERE.position
    team.press(question, "Yes")
    assert "35.68100,139.76700" in team.say("/lunch undo").text
    team.say("/lunch office none")
    assert team.chat.setup.office is None


def test_a_named_spot_may_be_a_place_to_eat(team):
    team.press(team.say("", private=True, pin=Pin(HERE.position, "Soba")), "A place to eat")
    (soba,) = team.chat.listed
    assert (soba.name, soba.details.position, team.chat.setup.office) == (
        "Soba",
        HERE.position,
        None,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("https://maps.app.goo.gl/abc", "no coordinates"), ("1 Main St", "don't look up addresses")],
)
def test_what_has_no_coordinates_is_told_how_to_copy_them(team, text, cause):
    answer = team.say(f"/lunch office {text}").text
    assert cause in answer
    assert "right-click" in answer


def test_only_places_in_reach_that_do_lunch_are_offered(team):
    board = look(
        team,
        element(10, "Dinner", opening_hours="17:00-23:00"),
        element(11, "Weekends", opening_hours="Sa,Su 10:00-16:00"),
        element(12, "Coffee", cuisine="coffee_shop;cake"),
        element(13, "Mall", 5_000, kind="way"),
        element(14, "Curry", 110, kind="way"),
        element(15, " \u200b"),
        element(16, "Unreadable", 400, opening_hours="ask", cuisine="coffee_shop;sandwich"),
    )
    assert offered(board) == ["Curry", "Tacos", "Soba", "Unreadable"]


def test_branches_are_told_apart(team):
    team.map.elements = [
        element(1, "Subway", 100, branch="Station"),
        element(2, "Subway", 200, addr_street="High St", addr_housenumber="1"),
        element(3, "Subway", 300, addr_street="High St", addr_housenumber="9"),
        element(4, "Subway", 400),
        element(5, "Subway", 500),
    ]
    team.press(look(team), "Add all")
    branches = ["(Station)", "(High St)", "(High St 9)", "", "(2)"]
    assert team.places() == [f"Subway {branch}".strip() for branch in branches]


def test_names_and_tags_are_in_the_chats_language(tmp_path):
    with Team(tmp_path, locale="ja") as team:
        team.map.elements = [
            element(1, "Matsuya", name_ja="松屋", cuisine="ramen", diet_halal="yes")
        ]
        team.press(team.say("/lunch オフィス 35.681,139.767"), "近くのお店を探す")
        assert "• 松屋 · 徒歩2分 · ラーメン、ハラール" in team.new[-1].text


def test_places_are_added_singly_with_no_message_to_the_group(team, card):
    team.say("/lunch remove Soba, Curry, Tacos")
    team.say("/lunch add Home")
    board = look(team, element(7, "Pho"), element(8, "Deli"))
    team.do(team.pressed(board.buttons["Pho"], "u2", toasts=True))
    assert (team.new, team.places(), board.message.by) == ([], ["Home", "Pho"], "u2")
    assert "already" in team.press(board, "✓ Pho").text
    team.press(board, "Undo")
    assert (team.places(), offered(board)) == (["Home"], ["Pho", "Deli"])


def test_a_long_street_comes_in_pages_and_asking_again_brings_the_rest(team):
    team.map.elements = [element(n, f"Place {n}", 5 * n) for n in range(1, 71)]
    board = look(team)
    for label in ("Add all", "Further", "Add all", "Further", "Add all"):
        team.press(board, label)
    assert team.places() == [f"Place {n}" for n in range(1, 61)]
    assert offered(look(team)) == [f"Place {n}" for n in range(61, 71)]


def test_asking_again_keeps_the_teams_edits_and_removals(team):
    old_board = look(team, element(6, "Pho", 400), element(7, "Deli", 500))
    team.press(look(team), "Add all")
    for edit in ("remove Tacos", "rename Soba -> Aoba", "untag Curry vegan", "rename Pho -> Deli"):
        team.say(f"/lunch {edit}")
    edited = dict(team.chat.places)

    assert "nothing new" in look(team).text
    team.map.elements[2] = element(99, "Tacos", 205)  # it has been mapped anew
    assert offered(look(team, element(8, "Udon"))) == ["Udon"]
    team.press(old_board, "Add all")
    assert team.chat.places == edited


def test_what_was_undone_is_offered_again_but_not_what_was_typed_and_removed(team):
    team.say("/lunch add tacos")
    team.say("/lunch remove tacos")
    team.press(look(team, element(9, "Tacos", 500)), "Add all")
    team.say("/lunch undo")
    team.press(look(team), "Add all")
    assert team.places() == ["Curry", "Soba"]
    assert len(team.chat.places) == 3


def test_the_map_fills_in_only_what_the_team_has_not_said(team):
    team.bring(b"name,tags,closed,price,link\nsoba,quick,wed,9,https://ours.example\nCURRY,,,,")
    board = look(team)
    assert offered(board) == ["Tacos"]
    team.press(board, "Fill in ours from the map")
    soba, curry = team.chat.listed
    assert (soba.tags, soba.link, soba.details.hours) == (("quick",), "https://ours.example", None)
    assert (soba.details.price, bool(soba.details.position)) == (Price(9, 9), True)
    assert (curry.name, curry.tags) == ("CURRY", ("vegan", "no-halal"))
    team.say("/lunch undo")
    assert not any(place.details.position for place in team.chat.listed)


@pytest.mark.parametrize("locale", ["en", "ja"])
@pytest.mark.parametrize("food", ["gluten", "wheat", "pork", "beef", "nuts", "dairy", "egg"])
def test_the_map_never_clears_an_allergen(tmp_path, locale, food):
    diets = {f"diet_{diet}": "only" for diet in ("vegan", "halal", "gluten_free", "dairy_free")}
    with Team(tmp_path, locale=locale) as team:
        team.map.elements = [element(1, "Pure", cuisine="gf;nut_free;no_egg;卵なし", **diets)]
        saved = team.say("/lunch office 35.681,139.767")
        team.press(saved, next(iter(saved.buttons)))
        team.press(team.new[-1], "Pure")
        assert fit("allergy", food, team.chat.listed[0].tags) is Fit.DOUBTFUL


def test_a_strangers_words_stay_text_and_within_the_limits(team):
    links = ["javascript:alert(1)", "https://a.example/\x00", "https://a.example/" + "x" * 2_000]
    team.map.elements = [
        *(element(n, name, n, website=links[n % 3]) for n, name in enumerate(ODD, 1)),
        element(
            20, "two\nlines\u202e" + "x" * 999, 50, cuisine="<b>@a</b>;" + "y" * 99 + ";z" * 99
        ),
    ]
    team.press(look(team), "Add all")
    *odd, long = team.chat.listed
    assert [(place.name, place.link) for place in odd] == [(name, "") for name in ODD]
    assert (long.name[:11], len(long.name), long.tags) == (
        "two linesxx",
        limits.NAME,
        ("b-a-b", "z"),
    )


@pytest.mark.parametrize("fault", MapFault)
def test_each_fault_adds_nothing_and_can_be_tried_again(team, fault):
    team.map.faults = [fault]
    told = look(team)
    assert told.text.endswith("Nothing was added.")
    assert (team.chat.cards, team.chat.places) == ({}, {})
    team.press(told, "Try again")
    assert len(offered(team.new[-1])) == 3


def test_an_empty_neighbourhood_offers_a_longer_walk(team):
    team.map.elements = [element(1, "Far", 1_000)]
    team.press(look(team), "Look within 20 min")
    assert offered(team.new[-1]) == ["Far"]
    assert "1 to 30" in team.say("/lunch nearby 2 hours").text


def test_a_chat_may_ask_only_so_often_even_across_a_restart(team):
    for _ in range(limits.SEARCHES_AN_HOUR):
        look(team)
    team.restart()
    team.now += timedelta(minutes=20)
    refusal = look(team)
    assert "try again in 40 min" in refusal.text
    assert len(team.map.searches) == limits.SEARCHES_AN_HOUR
    team.now += timedelta(minutes=40)
    team.press(refusal, "Try again")
    assert offered(team.new[-1])


def test_names_can_still_be_typed_after_a_look_at_the_map(team):
    welcome = team.say("/start")
    look(team)
    assert "Add all" in team.say("/lunch add all").text
    team.press(team.say("Pho, Deli", to=welcome), "Add")
    assert team.places() == ["Pho", "Deli"]


def test_a_place_is_known_by_its_former_names(team):
    for command in (
        "add Soba, Tacos, Ours",
        "rename Soba -> Aoba",
        "remove Aoba",
        "rename Tacos -> Ours",
    ):
        team.say(f"/lunch {command}")
    assert offered(look(team)) == ["Curry"]


def test_what_a_member_sends_in_private_is_for_their_team(team, card):
    team.write("/lunch budget 10")
    question = team.write("35.681,139.767")
    assert ("Everyone in the team" in question.text, team.chat.setup.office) == (True, None)
    team.press(question, "Yes")
    assert (team.chat.setup.office, team.chat.setup.rules[""][0].most) == (HERE.position, 10)

    team.open("Team settings", "Walk and budget", "Set the office")
    team.write("1.25, 2.25")
    assert team.chat.setup.office == Position(1.25, 2.25)
    team.write("/lunch office google.com/maps/@35.9,139.767,17z")
    assert team.chat.setup.office == Position(35.9, 139.767)
