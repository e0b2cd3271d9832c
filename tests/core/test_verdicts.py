"""A drink's card from the first glass to the recipe."""

import random
import re

import numpy as np
import pytest

from tests.team import amounts

SOUR = "/highball recipe fizz: gin 30-60 step 5, lemon 10-30 step 5, soda 60-180 step 20"


def taste(team, card):
    """The taster likes 40 of cola and 6 of lemon."""
    mix = team.chat.drinks[-1].of.mix
    team.say(f"{95 - 3 * abs(mix['cola'] - 40) - 4 * abs(mix['lemon'] - 6):.0f}", to=card)


def sit(team):
    """Each card's text, and then the verdict."""
    cards = []
    while "Your recipe" not in (card := team.say("/highball")).text:
        cards.append(card.text)
        taste(team, card)
    return cards, card


def test_a_sitting_says_how_far_along_it_is_and_ends_with_the_recipe_in_the_glass(team):
    team.say("/highball 280")
    earlier, verdict = sit(team)
    assert ("Early days" in earlier[1], len(earlier) < 20) == (True, True)
    assert re.search("halfway|Nearly there", earlier[-1])
    assert amounts(verdict) == {"whisky": 50, "cola": 200, "lemon": 30}
    assert "the one to keep" in verdict.text
    assert "Your recipe" in team.say("/highball for 4").text


def test_keep_exploring_leaves_the_recipe_and_goes_on_for_the_day(team):
    _, verdict = sit(team)
    taste(team, team.press(verdict, "Keep exploring"))
    card = team.say("/highball")
    assert "Next mix" in card.text
    taste(team, card)
    assert "Your recipe" in verdict.text
    team.lunch_tomorrow()
    assert amounts(team.say("/highball")) == amounts(verdict)


def test_one_tap_widens_a_range_that_a_remark_presses_on_and_can_be_undone(team):
    team.say("/highball poured cola 35 lemon 15")
    card = team.say("/highball more lemon")
    assert amounts(card)["lemon"] == 15
    wider = team.press(card, "Allow more lemon")
    assert (amounts(wider)["lemon"], team.chat.recipe.house_mix["lemon"]) == (18, 3)
    team.press(wider, "Undo")
    assert team.chat.recipe.grid[:, 1].max() == 15


def test_no_range_is_widened_below_nothing(team):
    team.say("/highball poured cola 35 lemon 0")
    assert not any("Allow" in label for label in team.say("/highball less lemon").buttons)


def test_a_best_mix_at_the_end_of_a_range_offers_to_widen_it(team):
    for cola in (25, 35, 45):
        for lemon in (0, 9, 12, 15):
            card = team.say(f"/highball poured cola {cola} lemon {lemon}")
            team.say(str(30 + 4 * lemon - 2 * abs(cola - 35)), to=card)
    assert "Allow more lemon" in team.say("/highball").buttons


def test_tasters_who_pull_opposite_ways_are_pointed_to_their_own_best(team):
    card = team.say("/highball")
    team.say("60, too strong", to=card)
    assert "best me" not in team.say("/highball best").text
    team.say("60, too weak", "u2", to=card)
    assert "/highball best me" in team.say("/highball").text


@pytest.mark.parametrize("glass", ["", "330", "taster"])
def test_a_card_claims_only_the_changes_that_its_amounts_show(team, glass):
    rng, claims = random.Random(0), 0
    team.say(SOUR)
    card = team.say(f"/highball {glass}")
    for _ in range(25):
        before, name = amounts(card), rng.choice(["gin", "lemon", "soda"])
        team.say(f"{rng.randrange(30, 90)}, {rng.choice(['more', 'less'])} {name}", to=card)
        card = team.say("/highball")
        claimed = re.findall(r"(?:As you asked|Since the last glass): (.*)", card.text)
        for way, name in re.findall(r"(more|less) (\w+)", " ".join(claimed)):
            assert np.sign(amounts(card)[name] - before[name]) == (1 if way == "more" else -1)
            claims += 1
    assert claims > 20


def test_a_chart_is_level_along_an_ingredient_that_was_never_varied(team):
    for cola, score in (25, 40), (35, 80), (45, 60):
        team.say(str(score), to=team.say(f"/highball poured cola {cola} lemon 6"))
    team.say("/stats highball")
    by_cola = team.new[1].message.picture.mean.reshape(5, 6)
    assert (np.ptp(by_cola, axis=1).max() < 1e-3, np.ptp(by_cola) > 10) == (True, True)
