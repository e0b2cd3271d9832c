"""The screens, through the core: what their buttons change, and for whom."""

import re
from datetime import time

import pytest

from bot.core.conversation.events import NEW_VIEW, Address, Joined, MembersChanged, Opened
from bot.core.router import FEATURES
from tests.team import ODD, Team, disk

# Presses that change what the walk would find, or how it is worded.
ONE_WAY = ("forget", "remove", "set|language")


@pytest.fixture(autouse=True)
def added(team):
    team.say("/lunch add Aoba, Curry Leaf, Tacos")


@pytest.mark.parametrize("code", ["en", "ja"])
def test_every_button_on_every_screen_works(team, code):
    """Telegram leaves 48 bytes of a button for us, and takes 100 buttons."""
    team.say(f"/lunch language {code}")
    team.say("/lunch add " + "\n".join(ODD))
    team.say("/lunch me avoid spicy")
    todo, seen, kinds = [team.open()], set(), set()
    while todo:
        screen = todo.pop()
        rows = [row for section in screen.message.sections for row in section.buttons]
        buttons = [button for row in (*rows, *screen.message.buttons) for button in row]
        assert 0 < len(buttons) + len(screen.message.sections) <= 100
        for button in buttons:
            assert len(button.data.encode()) <= 48
            kind = button.data if FEATURES.screen(button.data) else button.data.split("|")[:2]
            if str(kind) not in seen and not button.data.startswith(ONE_WAY):
                seen.add(str(kind))
                kinds.add(button.action.verb)
                team.do(team.pressing(screen, button.data))
                assert not re.search("no longer|wrong|使えません", team.screen().text)
                todo += [team.screen()] if FEATURES.screen(button.data) else []
    assert FEATURES.screens.keys() - kinds == {"menu", "where"}


def test_my_lunch_sets_what_the_commands_set_and_says_nothing_in_the_group(team):
    team.open(who="tapper")
    count = len(team.public())
    team.tap("Tue", "Thu", "Diet and allergies", "sesame", "vegan", "pork", who="tapper")
    assert len(team.public()) == count
    for text in ("days tue thu", "allergic to sesame", "vegan", "avoid pork"):
        team.say(f"/lunch me {text}", "typist")
    typed, tapped = (team.open(who=who) for who in ("typist", "tapper"))
    assert typed.message == tapped.message
    team.tap("Diet and allergies", "✓ sesame", who="tapper")
    assert "allergic" not in team.screen("tapper").text
    team.say("/lunch undo", "tapper")
    assert "allergic to sesame" in team.open(who="tapper").text


def test_twenty_places_take_a_tap_each_and_a_page_turn(team):
    team.say("/lunch add " + ", ".join(f"Place {n:02}" for n in range(17)))
    team.open("Places")
    for _page in range(2):
        for section in team.screen().message.sections:
            team.tap("Can eat", "👍", under=section.label)
        team.tap("▶")
    assert (len(team.chat.setup.person("u1").marks), len(team.ratings())) == (20, 20)


def test_the_teams_settings_change_by_tap_and_the_group_can_undo_them(team):
    team.open("Team settings", "Time and days", "11:30", "✓ Fri")
    assert (team.chat.settings.time, team.chat.settings.days) == (time(11, 30), (0, 1, 2, 3))
    team.press(team.public()[-1], "Undo", "u2")
    assert team.chat.settings.days == (0, 1, 2, 3, 4)
    assert "model" not in team.say("/lunch settings").text


def test_a_place_is_tagged_closed_and_removed_by_tap(team):
    team.open("Team settings", "Places", "Aoba", "vegan", "Wed", "Free of", "egg", "‹ Back")
    aoba = team.chat.listed[0]
    assert (aoba.tags, aoba.closed) == (("vegan", "no-egg"), (2,))
    assert len(team.public()) == 2  # the list, and the way to the screen
    team.tap("Remove")
    assert team.places() == ["Curry Leaf", "Tacos"]


def test_forget_me_asks_first(team):
    team.open("Diet and allergies", "sesame", "‹ Back", "Forget me", who="leaver")
    assert team.chat.setup.rules["leaver"]
    team.tap("Erase them", who="leaver")
    assert not any(b"leaver" in data for data in disk(team.folder).values())


@pytest.mark.parametrize("who", ["stranger", "leaver"])
def test_only_a_member_sees_or_changes_anything(team, who):
    team.say("/lunch me vegan", "leaver")
    screen = team.open("Team settings", "Time and days", who="leaver")
    team.do(MembersChanged(at=Address(team.id), gone=("leaver",)))
    before = disk(team.folder)
    link = Opened(at=Address(team.id, who, view=NEW_VIEW), data="me")
    for event in (link, team.pressing(screen, screen.buttons["11:30"], who)):
        answer = team.do(event)
        assert (answer.to.person, answer.buttons, answer.message.names_team) == (who, {}, False)
        assert answer.text.startswith("That is for the members")
    assert disk(team.folder) == before


def test_a_link_can_open_a_screen_and_do_nothing_else(team):
    answer = team.do(Opened(at=Address(team.id, "u1", view=NEW_VIEW), data="set|time|13:00"))
    assert ("no longer works" in answer.text, team.chat.settings.time) == (True, time(12))


def test_nobody_else_is_a_member_of_a_private_chat(team):
    team.write("/lunch me vegan", "u2")
    link = Opened(at=Address("test:dm-u2", "u1", view=NEW_VIEW), data="me")
    assert "vegan" not in team.do(link).text


def test_an_anonymous_admin_gets_a_button_and_no_screen(team):
    answer = team.say("/lunch me", "-100", anonymous=True)
    assert (team.new, list(answer.buttons), answer.to.view) == ([answer], ["Open"], "")


def test_a_new_chat_posts_only_once_it_has_chosen_a_zone(tmp_path):
    with Team(tmp_path / "other", locale="ja") as team:
        team.hub.writer.zone_is_given = False
        welcome = team.do(team.event(Joined))
        team.press(team.say("そば、カレー", to=welcome), "追加する")
        assert team.tick(team.now.replace(hour=12)) is None
        team.press(welcome, "東京 18:00")
        assert f"{team.chat.next_post(team.now):%d %H:%M}" == "05 03:00"


def test_forget_me_in_a_private_chat_that_is_in_use_leaves_the_team_alone(team):
    team.say("/lunch rate Aoba 80")
    for text in ("/highball", "70", "/lunch forget me"):
        team.write(text)
    assert team.ratings() == [("Aoba", "u1", "80")]
