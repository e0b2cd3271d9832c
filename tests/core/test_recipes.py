"""Recipes as they are printed."""

import random
import re

import pytest

from bot.core import limits
from bot.core.asking.recipes import take_recipe
from bot.core.highball import book
from bot.core.highball.naming import spellings
from bot.core.highball.sheet import write_recipe
from bot.core.highball.tastes import source
from bot.core.reading.amounts import standard
from bot.core.reading.locales import definition
from bot.core.reading.recipes.printed import read_recipe
from bot.core.saying.language import LANGUAGES, speaking
from bot.core.saying.messages import Refusal
from bot.core.state.kinds import KINDS
from bot.core.state.recipe import BUILT_IN, Ingredient
from bot.core.state.records import Configured, Defined
from bot.core.state.units import UNITS
from tests.benchmarks.recipes import cases, faults
from tests.team import Team, save

SLING = """Sling
30 ml gin
15 ml cherry liqueur
7.5 ml Cointreau
120 ml pineapple juice
15 ml lime juice
10 ml grenadine
1 dash Angostura bitters
2 cherries, to garnish
Shake and strain."""
SOUR = "sour: 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup"
V60 = "15g coffee, 250g water, temp 93C, grind 24 clicks"


def recipe(text):
    return take_recipe(read_recipe(text.replace("⏎", "\n")))


def poured(sent):
    return sent.message.title.partition(": ")[2]


def tuned(team):
    return [i.name for i in team.chat.recipe.tuned]


@pytest.mark.parametrize("case", cases("tuning"), ids=lambda case: case["name"])
def test_a_classic_is_taken_as_it_is_printed(team, case):
    assert faults(team, case) == []


@pytest.mark.parametrize(
    ("text", "name", "amounts", "notes"),
    [
        ("V60: 15 g coffee, 250 g water", "v60", "coffee 15 g, water 250 g", ""),
        ("French 75: 1 oz gin, 3 oz champagne", "french 75", "gin 1 oz, champagne 3 oz", ""),
        ("7 and 7⏎2 oz Seagram's 7⏎4 oz 7UP", "7 and 7", "seagram's 7 2 oz, 7up 4 oz", ""),
        ("x: 2 shots espresso, 150 ml 2% milk", "x", "espresso 2 shots, 2% milk 150 ml", ""),
        ("x: 40 gin, 90 ml 100% orange juice", "x", "gin 40 ml, 100% orange juice 90 ml", ""),
        (
            "x: 1 egg white, 2 sugar cubes, 1 bar spoon syrup",
            "x",
            "egg white 1, sugar cubes 2, syrup 1 bar spoon",
            "",
        ),
        ("50 ml gin, top with tonic", "gin", "gin 50 ml", "top with tonic"),
        (
            "x: 1-1/2 oz rye, 1 and 1/2 oz lime (fresh), a splash of soda, few drops bitters",
            "x",
            "rye 1.5 oz, lime 1.5 oz",
            "lime: fresh⏎a splash of soda⏎few drops bitters",
        ),
        (
            "equal parts gin, campari and vermouth, orange peel",
            "gin-campari",
            "gin 1 part, campari 1 part, vermouth 1 part",
            "orange peel",
        ),
        ("x: 40 gin, 3 lemon", "x", "gin 40 ml, lemon 3 ml", ""),
        ("x: 2 x 25ml gin, 6/8 mint leaves", "x", "gin 50 ml, mint leaves 7", ""),
        ("x: ジン 3/4（45ml）、タバスコ 2、3滴", "x", "ジン 45 ml, タバスコ 2滴", ""),
        ("x: ウイスキー：ソーダ＝1：3〜4", "x", "ウイスキー 1 part, ソーダ 3.5 parts", ""),
        ("x: ジン、カンパリ 各30ml", "x", "ジン 30 ml, カンパリ 30 ml", ""),
        ("ウイスキー1:ソーダ3", "ウイスキー-ソーダ", "ウイスキー 1 part, ソーダ 3 parts", ""),
        ("x: 2/3 oz gin, 1/3 oz lime", "x", "gin 2/3 oz, lime 1/3 oz", ""),
        ("x: 1 oz rum (dark), 1 oz rum (white)", "x", "rum (dark) 1 oz, rum (white) 1 oz", ""),
        ("x: 100 ml tempranillo, 30 ml cola", "x", "tempranillo 100 ml, cola 30 ml", ""),
        ("x: 梅酒 大さじ2、砂糖 小さじ1/2", "x", "梅酒 大さじ2, 砂糖 小さじ1/2", ""),
        (
            "Bee⏎For the syrup:⏎1 cup honey⏎For the drink:⏎2 oz gin⏎1 oz honey syrup",
            "bee",
            "gin 2 oz, honey syrup 1 oz",
            "For the syrup:⏎1 cup honey",
        ),
    ],
)
def test_each_line_is_an_amount_or_stays_on_the_card(team, text, name, amounts, notes):
    team.say(f"/highball recipe {text}".replace("⏎", "\n"))
    team.restart()
    card = team.say("/highball")
    assert (team.chat.recipe.name, poured(card)) == (name, amounts)
    assert "⏎".join(note.text for note in team.chat.recipe.notes) == notes
    assert card.message.text.startswith(notes.replace("⏎", "\n"))


def test_strength_is_estimated_only_where_it_can_be(team):
    def first_card(text):
        team.say(f"/highball recipe {text}")
        return team.say("/highball").text

    assert "About 26% alcohol" in first_card(SOUR)
    assert "alcohol" not in first_card("a: 2 shots espresso, 150 ml 2% milk")
    assert "alcohol" not in first_card("b: 30 ml gin, 30 ml zirbenz")
    assert "alcohol" not in first_card("c: 50 ml gin, top with tonic")


def test_a_top_up_leaves_room_in_the_glass(team):
    team.say("/highball 50 ml gin, top with tonic")
    assert poured(team.say("/highball 300")) == "gin 100 ml"


def test_five_are_tuned_and_a_tap_changes_which(team):
    shown = team.say(f"/highball {SLING}")
    first = ["gin", "cherry liqueur", "pineapple juice", "lime juice", "grenadine"]
    assert tuned(team) == first
    assert f"I tune {', '.join(first)}." in shown.text
    team.say("70", to=team.say("/highball"))
    question = team.press(shown, "Tune cointreau")
    assert tuned(team) == first
    assert "1 tasting" in team.press(question, "grenadine").text
    team.restart()
    assert "cointreau" in tuned(team)
    assert "grenadine 10 ml" in poured(team.say("/highball"))
    team.say("/highball undo")
    assert tuned(team) == first


def test_one_amount_stays_tuned_whatever_is_undone(team):
    shown = team.say("/highball x: 50 ml gin, 100 ml tonic")
    team.press(shown, "Hold gin")
    assert "One amount" in team.press(shown, "Hold tonic").text
    again = team.press(team.say("/highball recipe"), "Tune gin")
    team.press(shown, "Hold tonic", "u2")
    assert "can't undo" in team.press(again, "Undo").text
    team.say("/highball recipe article")
    assert "Another recipe" in team.press(shown, "Hold gin").text


def test_what_is_held_is_scaled_poured_and_owned_up_to(team):
    team.say(f"/highball {SLING}")
    batch = team.say("/highball for 4")
    assert "cointreau 30 ml" in poured(batch)
    assert "2 cherries, to garnish → 8\nShake and strain." in batch.text
    assert "which is held" in team.say("/highball more cointreau").text
    amounts = "gin 30 cherry 15 pineapple 120 lime 15 grenadine 10 cointreau 12"
    card = team.say(f"/highball poured {amounts}")
    assert "cointreau 12 ml" in poured(card)
    assert "angostura bitters 1 dash" in poured(card)


@pytest.mark.parametrize(
    ("text", "varied"),
    [
        (V60, ["water", "temp", "grind"]),
        ("15g coffee, ratio 1:15-1:17, time 2:30", ["water", "time"]),
        ("ratio 1:15-1:17, time 2:30, grind 20", ["ratio", "time", "grind"]),
        ("18g in, 36g out, 28s", ["out", "time"]),
        ("コーヒー豆 15g⏎お湯 240ml（92℃）⏎抽出時間 2分30秒", ["お湯", "heat", "抽出時間"]),
    ],
)
def test_coffee_is_tuned_by_its_ratio_and_settings(text, varied):
    assert [i.name for i in recipe(text).tuned] == varied


def test_a_brew_shows_its_ratio_and_its_time(team):
    shown = team.say("/highball v60: 15g coffee, ratio 1:15-1:17, time 2:30")
    assert "water 225-255 g" in shown.text
    card = team.say("/highball")
    assert poured(card) == "coffee 15 g, water 240 g, time 2:30"
    assert "Ratio 1:16." in card.text
    assert poured(team.say("/highball poured water 250 time 3:05")).endswith("250 g, time 3:05")


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        (SOUR, "strong +bourbon, watery -bourbon, sweet +syrup, sour +lemon, bitter, fizzy, hot"),
        ("gin 40, tonic 120, lime 10", "fizzy +tonic, bitter +tonic, sweet +tonic"),
        ("gin 40, lemon 10, lime 10", "sour"),
        (V60, "strong -water, watery +water, fine -grind, hot +temp, bitter -grind, sour +grind"),
        ("beans 14-20 g, water 250 g", "strong +beans"),
        ("ratio 1:2, grind 10", "strong -ratio"),
    ],
)
def test_what_gives_more_of_a_taste(team, text, sources):
    for taste, _space, wanted in (each.partition(" ") for each in sources.split(", ")):
        wish = source(team.chat, recipe(text), taste)
        assert (f"{'+-'[wish.direction < 0]}{wish.ingredient}" if wish else "") == wanted, taste


def test_an_ingredient_goes_by_any_name_that_can_only_mean_it():
    known = spellings(recipe("bourbon 40, cola 90, fresh lime juice 10, soda 20"))
    assert known["whiskey"] == known["ウイスキー"] == "bourbon"
    assert (known["coke"], known["炭酸"], known["lime"]) == ("cola", "soda", "fresh lime juice")
    assert "fresh" not in known
    assert (
        not {"whiskey", "juice"}
        & spellings(recipe("rye 20, bourbon 20, lime juice 9, lemon juice 9")).keys()
    )


@pytest.mark.parametrize(
    ("glass", "amounts"),
    [
        ("taster", "bourbon 30 ml, lemon 12 ml, syrup 7.5 ml"),
        ("1oz", "bourbon 18 ml, lemon 7 ml, syrup 4.5 ml"),
        ("full", "bourbon 2 oz, lemon 0.75 oz, syrup 0.5 oz"),
    ],
)
def test_a_small_glass_is_the_same_drink(team, glass, amounts):
    team.say(f"/highball {SOUR}")
    assert poured(team.say(f"/highball {glass}")) == amounts


def test_a_big_glass_can_be_poured(team):
    assert poured(team.say("/highball 350ml")) == "whisky 100 ml, cola 230 ml, lemon 20 ml"
    assert poured(team.say("/highball taster")) == "whisky 15 ml, cola 35 ml, lemon 3 ml"


@pytest.mark.parametrize(
    ("typed", "name"), [("ハイボール", "whisky-and-soda"), ("ウイスキーコーラ", "whisky-and-cola")]
)
def test_a_built_in_recipe_by_its_usual_name(team, typed, name):
    team.say("/highball recipe article")
    team.say(f"/highball recipe {typed}")
    assert team.chat.recipe == BUILT_IN[name]


def test_a_made_up_name_never_replaces_another_drink(team):
    team.say("/highball 2 oz gin, 1 oz lime")
    team.say("/highball 2 oz gin, 1 oz lime, 1 oz syrup")
    assert {"gin-lime", "gin-lime 2"} <= team.chat.recipes.keys()


def test_a_line_that_cannot_be_read_is_named(team):
    assert "“gin 30 40”" in team.say("/highball recipe x: gin 30 40, rum 9, lime 5").text
    team.say("/highball Odd\n1 oz 2 oz foo 3 oz\n1 oz gin\n1 oz lime")
    assert "“1 oz 2 oz foo 3 oz”" in team.new[1].text


def test_a_long_page_is_taken_and_an_endless_one_is_refused(team):
    page = SLING + "\nStir it well, and then stir it again." * 30
    assert limits.COMMAND < len(page) < limits.RECIPE
    assert "Now mixing sling" in team.say(f"/highball {page}").text
    assert "to fit on a card" in team.say(f"/highball {page}{page[-1_000:]}").text


@pytest.mark.parametrize("text", ["300, for 4", "more lemon, less cola", "70, too sweet", "12oz"])
def test_a_glass_or_a_remark_is_no_recipe(text):
    assert not book.is_recipe(text)


def test_in_japanese_a_recipe_reads_as_a_sentence(tmp_path):
    with Team(tmp_path, locale="ja") as team:
        shown = team.say("/highball レシピ").text
        assert "コーラ 25-45 ml（5刻みで、最初は35）" in shown
        assert "別枠" not in shown
        team.press(team.say("/highball"), "👍")
        assert "点数は予測できません" in team.say("/highball ベスト").text


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    "text",
    [V60.removesuffix(" clicks"), "x: rum 40% 20-60 start 30, lime 0-9 extra, cola fills 200"],
)
def test_a_recipe_can_be_typed_back_in_each_language(code, text):
    with speaking(code):
        assert recipe(write_recipe(recipe(text))) == recipe(text)


def test_a_stored_setting_with_no_unit_stays_one(team):
    team.say("/highball")
    old = (Ingredient("water", 200, 300, 50), Ingredient("grind", 10, 30, 5))
    with team.hub.archive.open(team.id) as ledger:
        save(ledger, [Defined("old", old), Configured(recipe="old")])
    team.restart()
    assert poured(team.say("/highball 500")) == "water 500 ml, grind 20"


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_language_files_name_only_kinds_and_units_that_exist(code):
    for table, known in (
        ("ingredient_name", KINDS),
        ("ingredient_variety", KINDS),
        ("unit", UNITS),
        ("unit_before", UNITS),
    ):
        assert set(definition(code, table)) <= known.keys()


def test_no_ingredient_of_shuffled_lines_is_lost_and_every_mix_is_sound():
    rng = random.Random(0)
    rows = [row for case in cases("tuning") for row in case["text"].splitlines()[1:]]
    taken = 0
    for _ in range(200):
        chosen = rng.sample(rows, rng.randrange(2, 9))
        try:
            found = recipe("\n".join(["Title", *chosen]))
        except Refusal:
            continue
        taken += 1
        assert 1 <= len(found.tuned) <= limits.TUNED
        assert 2 <= len(found.grid) <= limits.MIXES
        assert min(found.mix(found.grid[0]).values()) >= 0
        kept = standard(" ".join([*found.units, *(note.text for note in found.notes)]))
        for word in re.findall("gin|rum|lime|lemon|syrup|ジン|ライム", standard(" ".join(chosen))):
            assert word in kept, chosen
    assert taken > 100
