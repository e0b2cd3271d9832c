import re

import pytest

from bot.core.highball.model import counterparts
from bot.core.parsing.ingredients import read_recipe, write_recipe
from bot.core.state.recipe import BUILT_IN, DEFAULT_RECIPE

ARTICLE = [
    (50, 15, 68), (0, 0, 44), (25, 15, 58), (50, 0, 85),
    (45, 0, 94), (25, 6, 50), (50, 6, 90), (0, 15, 46),
]  # fmt: skip
COFFEE = "coffee: beans 12-20 g step 2, water 180-260 step 20, heat 85-95°C step 5"


def amounts(sent):
    return {name: float(x) for name, x in re.findall(r"(\w+) ([0-9.]+) ", sent.message.title)}


def pour_the_article(team):
    for cola, lemon, score in ARTICLE:
        team.say(str(score), to=team.say(f"/highball poured cola {cola} lemon {lemon}"))


def test_the_first_card_is_the_house_mix_with_all_that_a_taster_needs(team):
    text = team.say("/highball").text
    for part in ("whisky 15 ml, cola 35 ml, lemon 3 ml", "11% alcohol", "Predicted", "pint"):
        assert part in text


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
    assert amounts(team.say("/highball")) != amounts(first)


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
    for _ in range(10):
        card = team.say("/highball")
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
        ("poured cola 40 lemon 1,5", "like this"),
        ("5", "20 to 2,000 ml"),
        ("best", "Nobody has rated"),
        ("recipe big: a 1-1000 step 1, b 1-1000 step 1, c 1-1000 step 1", "1,000,000,000 mixes"),
        ("recipe one: a 1-5", "two to five"),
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


@pytest.mark.parametrize("recipe", [*BUILT_IN.values(), read_recipe(*COFFEE.split(":"))])
def test_a_recipe_as_shown_can_be_typed_back(recipe):
    assert read_recipe(*write_recipe(recipe).split(":")) == recipe


def test_a_recipe_of_ones_own_keeps_its_own_history(team):
    team.say("70", to=team.say("/highball"))
    team.say(f"/highball recipe {COFFEE}")
    card = team.say("/highball 440")
    assert card.message.title == "🥤 Next mix: beans 32 g, water 440 ml, heat 90 °c"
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
