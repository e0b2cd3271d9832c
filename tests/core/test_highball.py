import pytest

from bot.core.asking.recipes import take_recipe
from bot.core.highball.model import counterparts
from bot.core.highball.sheet import write_recipe
from bot.core.reading.recipes.printed import read_recipe
from bot.core.state.recipe import BUILT_IN, DEFAULT_RECIPE
from tests.team import amounts

ARTICLE = [
    (50, 15, 68), (0, 0, 44), (25, 15, 58), (50, 0, 85),
    (45, 0, 94), (25, 6, 50), (50, 6, 90), (0, 15, 46),
]  # fmt: skip
COFFEE = "coffee: beans 12-20 g step 2, water 180-260 step 20, heat 85-95°C step 5"


def pour_the_article(team):
    for cola, lemon, score in ARTICLE:
        team.say(str(score), to=team.say(f"/highball poured cola {cola} lemon {lemon}"))


def test_the_first_card_is_the_house_mix_with_all_that_a_taster_needs(team):
    text = team.say("/highball").text
    for part in ("whisky 15 ml, cola 35 ml, lemon 3 ml", "11% alcohol", "pint"):
        assert part in text
    assert "Predicted" not in text


def test_the_default_recipe_is_always_a_highball():
    recipe = BUILT_IN[DEFAULT_RECIPE]
    for mix in map(recipe.mix, recipe.grid):
        assert 0 < mix["whisky"] <= mix["cola"]
    assert len(BUILT_IN["article"].grid) == 66
    assert not any(i.abv for i in BUILT_IN["lemon-soda"].ingredients)


def test_the_same_mix_until_it_is_rated_in_any_glass(team):
    first = team.say("/highball")
    assert team.say("/highball").buttons == first.buttons
    big = team.say("/highball 318ml")
    assert amounts(big) == {name: 6 * x for name, x in amounts(first).items()}
    team.say("30", to=big)
    assert team.ratings() == [("whisky-and-cola: whisky 15, cola 35, lemon 3", "u1", "30")]
    assert "Next mix" not in big.text
    following = team.say("/highball")
    assert amounts(following) != amounts(big)
    assert sum(amounts(following).values()) == pytest.approx(318, abs=5)
    assert "pint" not in following.text


def test_skipping_never_goes_back_and_two_presses_skip_once(team):
    cards = [team.say("/highball")]
    buttons = cards[0].buttons
    mixes = {cards[0].message.title}
    for _ in range(5):
        cards.append(team.press(cards[-1], "Another"))
        mixes.add(cards[-1].message.title)
    assert len(mixes) == 6
    assert "Skipped" in cards[0].text
    assert "newer mix" in team.do(team.pressed(buttons["Another"])).text


def test_ard_names_the_articles_best_mix(team):
    team.say("/highball recipe article")
    team.say("/highball model ard")
    pour_the_article(team)
    assert "whisky 5 ml, cola 45 ml, no lemon" in team.say("/highball best").text
    stats = team.say("/stats highball").text
    assert "What matters most: cola" in stats
    assert "cola length 0.18" in stats
    assert team.new[1].message.file.data.startswith(b"\x89PNG")


def test_after_the_articles_scores_it_pours_real_highballs_and_owns_up_to_repeats(team):
    pour_the_article(team)
    tasted, repeats = {(45, 0), (25, 6), (25, 15)}, 0
    while "Your recipe" not in (card := team.say("/highball")).text:
        mix = amounts(card)
        assert 0 < mix["whisky"] <= mix["cola"]
        repeat = (mix["cola"], mix.get("lemon", 0)) in tasted
        assert ("A repeat: " in card.text) == repeat
        repeats += repeat
        tasted.add((mix["cola"], mix.get("lemon", 0)))
        team.say(str(int(2 * mix["cola"] - mix.get("lemon", 0))), to=card)
    assert repeats


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("cola 40 lemon 3", "whisky 10, cola 40, lemon 3"),
        ("Lemon: 1.5ml, COLA 38 ml", "whisky 12, cola 38, lemon 1.5"),
        ("whisky 30 cola 120 lemon 9", "whisky 10, cola 40, lemon 3"),
        ("40ml cola, 3 ml of lemon", "whisky 10, cola 40, lemon 3"),
        ("cola 37,5 lemon 1,5", "whisky 12.5, cola 37.5, lemon 1.5"),
        ("4 cl coke, no lemon", "whisky 10, cola 40, lemon 0"),
        ("1:3", "whisky 12.5, cola 37.5, lemon 0"),
        ("ウイスキー30ml コーラ120ml レモン小さじ3", "whisky 10, cola 40, lemon 5"),
        ("col 42", "whisky 8, cola 42, lemon 0"),
    ],
)
def test_what_was_poured_is_what_is_rated(team, text, stored):
    team.say("/highball 300")
    team.press(team.say(f"/highball poured {text}"), "👍")
    assert team.ratings() == [(f"whisky-and-cola: {stored}", "u1", "up")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("poured cola 200", "how much whisky"),
        ("poured colla 40", "Did you mean cola?"),
        ("poured lemon 3", "How much cola?"),
        ("poured cola -4", "like this"),
        ("poured cola 40 g", "unit"),
        ("poured 1:2:3:4", "order"),
        ("for 500", "1 to 100"),
        ("more salt", "salt"),
        ("stronger", "no mix"),
        ("recipe x: gin 2 oz, lime 3/4", "measured in"),
        ("5", "20 to 2,000 ml"),
        ("best", "Nobody has rated"),
        ("recipe big: a 1-1000 step 1, b 1-1000 step 1, c 1-1000 step 1", "1,000,000,000 mixes"),
        ("recipe one: a 1-5", "two ingredients"),
        ("recipe x: a 9-1, b 1-2", "low to high"),
        ("recipe x: a 1-5 step 0, b 1-2", "step"),
        ("recipe x: a fills 9, b fills 9, c 1-2", "Only one"),
        ("recipe x: a fills 9, b 10-20", "no choice"),
        ("recipe x: a lots, b 1-2", "can't read “a lots”"),
        ("recipe whisky 1-5", "no adjustable ingredient"),
    ],
)
def test_a_bad_request_names_its_cause(team, text, cause):
    assert cause in team.say(f"/highball {text}").text
    assert team.chat.recipes == BUILT_IN
    assert not team.chat.cards


@pytest.mark.parametrize("recipe", [*BUILT_IN.values(), take_recipe(read_recipe(COFFEE))])
def test_a_recipe_as_shown_can_be_typed_back(recipe):
    assert take_recipe(read_recipe(write_recipe(recipe))) == recipe


def test_a_recipe_of_ones_own_keeps_its_own_history(team):
    team.say("70", to=team.say("/highball"))
    team.say(f"/highball recipe {COFFEE}")
    card = team.say("/highball 440")
    assert card.message.title == "🥤 Next mix: beans 32 g, water 440 ml, heat 90 °C"
    team.say("90", to=card)
    team.restart()
    assert "after 1 tasting" in team.say("/highball best").text
    assert "choose another name" in team.say("/highball recipe coffee: tea 1-2, milk 1-2").text
    assert "1 tasting" in team.say("/highball recipe whisky and cola").text


def test_narrowing_keeps_the_tastings_and_can_be_undone(team):
    pour_the_article(team)
    team.say("/highball")
    assert "4 mixes, 8 tastings" in team.say("/highball recipe cola 30-35, lemon 9-12").text
    mix = amounts(team.say("/highball"))
    assert mix["cola"] in (30, 35)
    assert mix["lemon"] in (9, 12)
    assert "30 mixes, 8 tastings" in team.say("/highball recipe reset").text


@pytest.mark.parametrize(("ideal_cola", "ideal_lemon"), [(25, 15), (45, 15), (45, 0)])
def test_taste_carries_from_cola_to_soda(team, ideal_cola, ideal_lemon):
    def score(mixer, lemon):
        return f"{95 - 2 * abs(mixer - ideal_cola) - 3 * abs(lemon - ideal_lemon)}/100"

    for cola in (25, 35, 45):
        for lemon in (0, 6, 15):
            team.say(score(cola, lemon), to=team.say(f"/highball poured cola {cola} lemon {lemon}"))
    team.say("/highball recipe whisky-and-soda")
    team.say(score(35, 3), to=team.say("/highball"))
    mix = amounts(team.say("/highball"))
    assert abs(mix["soda"] - ideal_cola) <= 5
    assert abs(mix.get("lemon", 0) - ideal_lemon) <= 3


def test_a_drink_without_alcohol_borrows_nothing_from_a_highball():
    assert counterparts(BUILT_IN[DEFAULT_RECIPE], BUILT_IN["lemon-soda"]) == {}


@pytest.mark.parametrize(
    "recipe",
    ["a 0-50, b fills 100", "a 0-9, b 0-9, c 0-9, 김 0-9, e 5", "a 0-80, b 0-80, c fills 90"],
)
def test_stats_draws_any_recipe(team, recipe):
    team.say(f"/highball recipe mine: {recipe}")
    for score in (40, 70, 55):
        team.say(str(score), to=team.say("/highball"))
    assert "after 3 tastings" in team.say("/stats highball").text
    assert team.new[1].message.file.data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("recipe", "glass", "poured"),
    [
        ("gin 1 1/2 oz, lime ¾ oz, 1½ tsp sugar", "", "gin 1.5 oz, lime 0.75 oz, sugar 1.5 tsp"),
        (
            "2 oz bourbon, 3/4 oz lemon, 2 dashes of bitters",
            "for 4",
            "bourbon 8 oz, lemon 3 oz, bitters 8 dashes (for 4)",
        ),
        ("15g coffee, water 250 g, 90-96C", "", "coffee 15 g, water 250 g, heat 93 °C"),
        ("ウイスキー30〜50ml、ソーダ120ml", "", "ウイスキー 40 ml, ソーダ 120 ml"),
        ("gin 1.5-2.5 oz, syrup 10-20", "150", "gin 4 oz, syrup 27.5 ml"),
        ("beans 15-21 g, water 220-300 g, grind 10-30", "520", "beans 36 g, water 520 g, grind 20"),
        (
            "beans 18 g, water 300 ml, grind 10-30 clicks",
            "600ml",
            "beans 36 g, water 600 ml, grind 20 clicks",
        ),
        ("gin 1-2 oz, tonic fills 8 oz", "", "gin 1.5 oz, tonic 6.5 oz"),
        ("gin 1-2 oz, tonic fills 240", "", "gin 1.5 oz, tonic 195 ml"),
        ("gin 1-2 oz, tonic fills 8 oz", "a pint", "gin 3 oz, tonic 13 oz"),
        ("rye 2 oz, bitters 1 dash", "", "rye 2 oz, bitters 1 dash"),
        ("gin:tonic 1:3", "", "gin 1 part, tonic 3 parts"),
        ("1 part gin, 3 parts tonic", "20cl", "gin 50 ml, tonic 150 ml"),
    ],
)
def test_a_recipe_as_people_write_it_is_poured_in_its_own_units(team, recipe, glass, poured):
    assert "Now mixing mine" in team.say(f"/highball recipe mine: {recipe}").text
    card = team.say(f"/highball {glass}")
    assert card.message.title.partition(": ")[2] == poured
    assert "pint" not in card.text
    assert (
        take_recipe(read_recipe(write_recipe(team.chat.recipe))).ingredients
        == team.chat.recipe.ingredients
    )


def test_every_mix_of_a_bar_recipe_can_be_poured_and_a_batch_has_its_strength(team):
    shown = team.say(
        "/highball recipe rye 45% 1.5-2.5 oz, vermouth 16% 0.5-1 oz, bitters 1-4 dashes"
    )
    assert "rye-vermouth" in shown.text
    grid = team.chat.recipe.grid
    assert not (grid[:, :2] % 0.125).any()
    assert set(grid[:, 2]) == {1, 2, 3, 4}
    batch = team.say("/highball 600")
    assert "% alcohol" in batch.text
    assert 29.6 * (amounts(batch)["rye"] + amounts(batch)["vermouth"]) == pytest.approx(590, abs=15)


def test_a_single_recipe_becomes_a_range_around_it(team):
    shown = team.say("/highball 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup").text
    for part in ("bourbon 1.25-2.75 oz", "lemon 0.5-1 oz", "syrup 0.25-0.75 oz"):
        assert part in shown


def test_the_glass_is_remembered_for_its_recipe_until_undone(team):
    team.say("/highball 12oz")
    team.restart()
    assert sum(amounts(team.say("/highball another")).values()) == pytest.approx(355, abs=5)
    team.say("/highball recipe lemon-soda")
    assert sum(amounts(team.say("/highball")).values()) == 100
    for _ in range(3):
        team.say("/highball undo")
    assert amounts(team.say("/highball"))["cola"] == 35


def test_a_recipe_is_renamed_and_removed_with_its_tastings_kept(team):
    team.say("/highball recipe mule: vodka 20-50, lime 0-20")
    team.say("80", to=team.say("/highball"))
    team.say("/highball recipe rename mule -> moscow")
    assert "0 tastings" in team.say("/highball recipe mule: rum 20-50, cola 0-99").text
    assert team.ratings()[0][0].startswith("moscow: vodka")
    assert "Now mixing whisky-and-cola" in team.say("/highball recipe remove mule, moscow").text
    assert "moscow" not in team.say("/highball recipe").text
    assert "1 tasting" in team.say("/highball recipe moscow").text


def test_nothing_is_claimed_for_an_ingredient_that_was_never_varied(team):
    for lemon, score in ((0, 40), (6, 80), (15, 30)):
        team.say(str(score), to=team.say(f"/highball poured cola 35 lemon {lemon}"))
    text = team.say("/stats").text
    assert "Not varied yet: cola" in text
    assert "What matters" not in text


def test_a_flat_taste_is_called_one(team):
    for n in range(24):
        poured = f"/highball poured cola {25 + 5 * (n % 5)} lemon {3 * (n % 6)}"
        team.say(str(70 + n * 7 % 5 - 2), to=team.say(poured))
    assert "about the same" in team.say("/highball best").text


def test_history_and_ones_own_best(team):
    for cola, mine, theirs in ((25, 90, 20), (45, 20, 90)) * 2:
        card = team.say(f"/highball poured cola {cola}")
        team.say(str(mine), to=card)
        team.say(f"{theirs}, too sweet", "u2", to=card)
    assert "cola 25 ml" in team.say("/highball best me").text
    assert "not rated" in team.say("/highball best me", "u3").text
    lines = team.say("/highball history").message.text.splitlines()
    assert len(lines) == 4
    assert lines[0].endswith("cola 45 ml, no lemon · average 55 from 2 scores · Wanted: less cola")


def test_a_range_with_no_step_reaches_its_top(team):
    said = team.say("/highball recipe gt: gin 30-60 ml, tonic 90-180 ml").text
    assert "gin 30-60 ml step 5, tonic 90-180 ml step 10" in said


@pytest.mark.parametrize(
    ("typed", "named"), [("cola 40 | lemon | 3 |", "“| lemon |”"), ("cola 40 cola 30", "“cola”")]
)
def test_a_pour_that_cannot_be_read_whole_names_the_word(team, typed, named):
    assert named in team.say(f"/highball poured {typed}").text
    assert team.chat.drinks == []
