import json
import re
import shutil
from datetime import date, time
from hashlib import blake2b
from pathlib import Path

import msgspec
import pytest
from tinydb import TinyDB

from bot.core.highball.card import forecast
from bot.core.lunch.card import more_buttons
from bot.core.state.records import Ate, Configured, Drink, Rated, Ruled, Suggested
from bot.core.state.setup import Settings
from bot.errors import Damaged, SetupError
from bot.storage import upgrades
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from bot.storage.invites import Invites
from tests.running import noonshot, settings
from tests.team import Team, disk, render, save, stored

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DATA / "format-1", tmp_path / "data")


def formats(folder):
    return {json.loads(path.read_text())["meta"]["1"]["format"] for path in folder.glob("*.json")}


def test_format_1_opens_whole(folder):
    with Team(folder, id="test:2") as team:
        assert team.ratings() == [
            ("蕎麦あおば", "u1", "85"),
            ("蕎麦あおば", "u2", "up"),
            ("Curry", "u1", "down"),
            ("mule: vodka 30, lime 5, ginger beer 165", "u1", "72.5"),
        ]
        found, (soba, curry) = team.chat.settings, team.chat.listed
        assert (found.time, found.zone, found.holidays) == (time(11, 30), "Asia/Tokyo", "JP")
        assert (found.variety, found.paused_until) == (2, date(2027, 2, 1))
        assert team.chat.setup.rules == {"": [Ruled("need", ("quick",))]}
        assert (soba.link, soba.tags) == ("https://example.com/soba", ("quick",))
        assert curry.closed == (6,)
        assert len(team.chat.visits()) == 2
        assert "after 1 tasting" in team.say("/highball best").text


def test_format_1_cards_read_as_they_did_and_can_still_be_rated(folder):
    """The expected words and ratings are what the first release gave for this folder."""
    was = json.loads((DATA / "format-1-as-shown.json").read_text("utf-8"))
    with Team(folder, id="test:3") as team:
        assert team.ratings() == list(map(tuple, was["ratings"]))
        for id, (title, text, buttons) in was["cards"].items():
            now = render(team.chat, team.chat.cards[id])
            text = re.sub(r"scores (\d+) \(1\)", r"score \1", text)
            facts = text.replace(" and quick", ", quick").partition("\nAnd how was")[0].splitlines()
            if team.chat.cards[id].overlooked and "Lunch today" in title:
                assert now.title.endswith(title.partition(": ")[2])
                assert now.text.startswith(facts[0])
                continue
            if isinstance(drink := team.chat.cards[id].of, Drink):
                assert now.title.endswith(title.partition(": ")[2].replace("°c", "°C"))
                assert (
                    not isinstance(drink, Suggested)
                    or forecast(drink.expected) in text
                    or not now.buttons
                )
                assert facts[-1].partition(": 40")[0] in now.text
            else:
                assert (now.title, now.text.splitlines()) == (title, facts)
            ours = [data for data in buttons if data.endswith(id)]
            rows = (*now.buttons, *more_buttons(team.chat, team.chat.cards[id]))
            assert set(ours) <= {button.data for row in rows for button in row}
        for id in was["cards"]:
            team.do(team.pressed(f"down|{id}", "late"))
        assert sum(rater == "late" for _, rater, _ in team.ratings()) == len(was["cards"])


def test_format_2_opens_whole(tmp_path):
    """Its chat holds every kind of record."""
    folder = shutil.copytree(DATA / "format-2", tmp_path / "data")
    assert Invites(Disk(folder), "token").code() == "49fb8a961b3f180a9aaac36f"
    with Team(folder, id="test:2") as team:
        assert team.hub.archive.problems() == []
        assert team.ratings() == [
            ("Pho", "u1", "90"),
            ("Curry", "u1", "85"),
            ("Curry", "u2", "up"),
            ("Pho", "u1", "70"),
            ("whisky-and-cola: whisky 15, cola 35, lemon 3", "u1", "70"),
        ]
        chat = team.chat
        assert {place.name for place in chat.listed} == {"Curry", "Pho", "Tacos", "蕎麦あおば"}
        assert (chat.settings.time, chat.settings.variety, chat.roster.departed) == (
            time(11, 30),
            1,
            {"u2"},
        )
        assert all(render(chat, card).text for card in chat.cards.values())
        assert "moscow: vodka 40% 30-60 ml" in team.say("/highball recipe").text


def test_format_2_keeps_its_undo_history(tmp_path):
    """The expected steps are what the second release gave for this folder."""
    folder = shutil.copytree(DATA / "format-2", tmp_path / "data")
    with Team(folder, id="test:2") as team:
        for expected in json.loads((DATA / "format-2-undone.json").read_text("utf-8")):
            assert "Undone" in team.say("/lunch undo", expected["who"]).text
            chat = team.chat
            assert expected == {
                "who": expected["who"],
                "places": {p.name: [*p.tags, *map(str, p.closed), p.note] for p in chat.listed},
                "rules": [[r.kind, *r.tags] for rules in chat.setup.rules.values() for r in rules],
                "time": f"{chat.settings.time:%H:%M}",
                "recipes": sorted(chat.recipes),
                "ratings": list(map(list, team.ratings())),
            }
        assert "nothing here" in team.say("/lunch undo").text


def test_a_lost_newest_file_still_shows_in_format_2(tmp_path):
    folder = shutil.copytree(DATA / "format-2", tmp_path / "data")
    (folder / "chats/test_1/000002.json").unlink()
    with pytest.raises(Damaged, match=r"000002\.json is missing"):
        stored(folder, "test:2")


def test_a_sheet_that_format_2_took_in_adds_nothing_when_it_comes_again(team):
    team.say("/lunch add Soba")
    old = [Ate("c", date(2026, 12, 1), team.chat.listed[0].id, imported=True)]
    with team.hub.archive.open(team.id) as ledger:
        save(
            ledger,
            [*old, Rated("c", "sheet-" + blake2b(b"sam", digest_size=3).hexdigest(), "", 80.0, 0)],
        )
    assert "Nothing new" in team.bring(b"date,place,Sam\n2026-12-01,Soba,80").text


def test_format_3_opens_whole(tmp_path):
    """It holds the records and fields that format 2 lacks, and two parked events."""
    folder = shutil.copytree(DATA / "format-3", tmp_path / "data")
    with Team(folder) as team:
        team._runner.run(team.hub.resume_parked())
        team.do()
        assert [rating[2] for rating in team.ratings()] == ["80", "85", "down"]
        chat = team.chat
        assert [(p.name, p.tags, p.closed) for p in chat.listed] == [
            ("Soba", (), ()),
            ("Pho", (), (0,)),
        ]
        assert (chat.roster.departed, len(chat.struck), len(chat.lunches[0].confirmations)) == (
            {"u2"},
            1,
            1,
        )
        assert chat.salt
        assert len(chat.recipe.grid) == 3 * 6
        assert not chat.deliveries.owed(int(team.now.timestamp()))


def test_format_4_opens_whole(tmp_path):
    """It holds the records and fields that format 3 lacks."""
    with Team(shutil.copytree(DATA / "format-4", tmp_path / "data")) as team:
        chat, person = team.chat, team.chat.setup.person("u2")
        assert [(rule.kind, rule.tags) for rule in chat.setup.rules["u2"]] == [
            ("allergy", ("egg",))
        ]
        assert [mark.suits for mark in person.marks.values()] == [True, False]
        assert (person.reminders, len(person.going), len(chat.setup.resting)) == (False, 1, 1)
        assert [(c.of.insisted, bool(c.of.passed_over)) for c in chat.lunches] == [
            (False, True),
            (False, False),
            (True, False),
        ]
        assert (chat.settings.at_most_half, len(chat.roster.notified)) == (True, 2)
        assert "It is closed today" in team.say("/lunch").text
        assert "Garnish with lime" in team.say("/highball").text


def test_format_5_opens_whole(tmp_path):
    """It holds the records and fields that format 4 lacks."""
    with Team(shutil.copytree(DATA / "format-5", tmp_path / "data")) as team:
        assert team.say("/lunch places").message.text.splitlines() == [
            "• Curry · 4 min walk · $$ · vegan",
            "• Soba · 2 min walk · 10–15 · soba · not open for lunch Wed–Fri",
            "© OpenStreetMap contributors",
        ]
        assert [(rule.kind, rule.most) for rule in team.chat.setup.rules[""]] == [
            ("budget", 12.5),
            ("signs", 2),
            ("within", 3),
        ]
        assert "it is too far" in render(team.chat, team.chat.lunches[0]).text
        assert "Pho" in render(team.chat, team.chat.boards[0]).text
        assert len(team.chat.presence.searches) == 1


async def test_read_only_commands_leave_format_1_untouched(folder):
    before = disk(folder)
    for command in (["check"], ["export"], ["backup", "copy.zip"]):
        assert (await noonshot(settings(folder), *command))[0] == 0
    assert disk(folder) == before


def test_whatever_is_written_is_stamped_with_todays_format(folder):
    with Archive.owned(Disk(folder)):
        assert formats(folder / "index") == {upgrades.current()}
    with Team(folder, id="test:2") as team:
        before = team.ratings()
        team.say("/lunch variety 3")
        assert team.ratings() == before
    assert formats(folder / "chats/test_1") == {upgrades.current()}
    with TinyDB(folder / "chats/test_1/000001.json") as stock:
        assert stock.all()[-1]["variety"] == 3


def test_forgetting_reaches_into_format_1(folder):
    with Team(folder, id="test:3") as team:
        others = [rating for rating in team.ratings() if rating[1] != "u2"]
        team.say("/lunch forget me", "u2")
        assert team.ratings() == others
    assert b'"u2"' not in b"".join(disk(folder / "chats/test_3").values())


def test_a_later_step_follows_the_earlier_ones(folder, monkeypatch):
    def shout(document):
        return [document | {"name": document["name"].upper()} if "name" in document else document]

    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, shout])
    assert [place.name for place in stored(folder, "test:2").listed] == ["蕎麦あおば", "CURRY"]


def test_a_newer_format_is_refused_untouched(folder):
    meta = {"meta": {"1": {"format": upgrades.current() + 1}}}
    for path in folder.rglob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | meta))
    before = disk(folder)
    with pytest.raises(SetupError, match="newer Noonshot"), Archive.owned(Disk(folder)):
        pass
    assert disk(folder) == before


@pytest.mark.parametrize("wrong", [{"varity": 3}, {"variety": "3"}, {"days": [7]}])
def test_a_misspelt_or_mistyped_setting_is_damage(team, wrong):
    team.say("/lunch add Soba")
    with team.hub.archive.open(team.id) as ledger:
        ledger.log.append([{"type": "configured", **wrong}])
    with pytest.raises(Damaged, match=next(iter(wrong))):
        team.ratings()


def test_every_setting_can_be_stored():
    ours, stored = ({f.name for f in msgspec.structs.fields(k)} for k in (Settings, Configured))
    assert ours == stored - {"change"}
