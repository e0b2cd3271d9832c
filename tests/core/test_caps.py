"""`within`, `budget`, and asking for a pick that is closer or cheaper."""

import pytest

from bot.core.rules.filters import Day

PLACES = b"name,walk,price\nNear,3,20\nMiddle,8,10-14\nFar,15,8\nSigns,,$$$\nUnknown,,"


@pytest.fixture(autouse=True)
def places(team):
    team.upload(PLACES)


def fitting(team):
    day = Day.of(team.chat, team.now.date())
    return {place.name for place in team.chat.listed if not day.obstacle(place)} - {"Unknown"}


def todays(team):
    return team.chat.places[team.chat.lunch_on(team.now.date()).place].name


@pytest.mark.parametrize(
    ("commands", "names"),
    [
        (["within 8 min"], "Near Middle Signs"),
        (["within 300m today"], "Near Signs"),
        (["within 5 tue thu"], "Near Middle Far Signs"),
        (["within 5", "within 10"], "Near Middle Signs"),
        (["within 10 mon", "within 5"], "Near Middle Signs"),
        (["within 20 today", "within 5 mon"], "Near Middle Far Signs"),
        (["within 5", "within none today"], "Near Middle Far Signs"),
        (["within 5", "within 5 mon", "within none"], "Near Middle Far Signs"),
        (["budget 12"], "Middle Far Signs"),
        (["budget $$"], "Near Middle Far"),
        (["budget 12", "budget $$", "budget none"], "Near Middle Far Signs"),
        (["budget 12", "within 10", "undo"], "Middle Far Signs"),
        (["予算 今日 10"], "Far Signs"),
    ],
)
def test_a_cap_rules_out_only_what_is_known_to_be_over_it(team, commands, names):
    for command in commands:
        team.say(f"/lunch {command}")
    assert fitting(team) == set(names.split())


def test_a_cap_says_what_it_leaves_and_what_it_cannot_judge(team):
    assert team.say("/lunch within 10").text.splitlines() == [
        "Within 10 min: 4 of 5.",
        "That includes Signs, Unknown, as I don't know the walk.",
    ]
    assert "“a stone's throw”" in team.say("/lunch within a stone's throw").text


def test_a_posted_pick_is_marked_and_a_dead_end_has_a_way_out(team):
    card = team.say("/lunch go Far")
    team.say("/lunch remove Signs, Unknown")
    team.say("/lunch within 5")
    assert "it is too far" in card.text
    team.say("/lunch budget 10")
    refusal = team.press(card, "Another")
    assert "2 too far, 1 over budget" in refusal.text
    team.press(refusal, "Team settings")
    team.tap("Clear the rules")
    assert fitting(team) == {"Near", "Middle", "Far"}


def test_caps_are_set_by_tap_and_the_group_is_told(team):
    screen = team.open("Team settings", "Walk and budget", "10 min", "15")
    assert {"✓ 10 min", "✓ 15"} <= screen.buttons.keys()
    assert "Budget 15" in team.public()[-1].text
    assert fitting(team) == {"Middle", "Signs"}
    team.tap("Any walk", "Any price")
    assert len(fitting(team)) == 4


@pytest.mark.parametrize(("word", "better"), [("closer", "Near"), ("cheaper", "Far")])
def test_a_better_pick_is_known_to_be_so_and_the_wish_lasts_the_day(team, word, better):
    team.say("/lunch go Middle")
    assert team.say(f"/lunch another {word}").place == better
    assert fitting(team) == {better, "Signs"}
    refusal = team.say(f"/lunch another {word}")
    assert f"is {word} than {better}" in refusal.text
    assert (todays(team), "Another" in refusal.buttons) == (better, True)

    team.say("/lunch undo")
    assert (todays(team), len(fitting(team))) == ("Middle", 4)
    team.say(f"/lunch another {word}")
    team.lunch_tomorrow()
    assert len(fitting(team)) == 4


def test_signs_are_compared_with_signs(team):
    team.say("/lunch price Unknown $")
    team.say("/lunch go Signs")
    assert team.say("/lunch another cheaper").place == "Unknown"


def test_with_no_figure_to_compare_it_says_so_and_picks_from_the_better_half(team):
    team.say("/lunch go Unknown")
    team.say("/lunch another closer")
    assert "I don't know how far Unknown is" in team.new[0].text
    assert todays(team) in ("Near", "Middle")


def test_a_team_that_only_has_tags_still_gets_its_cheap_ones(team):
    team.say("/lunch tag Near cheap")
    team.say("/lunch go Unknown")
    assert team.say("/lunch another cheaper").place == "Near"
    team.say("/lunch undo")
    team.say("/lunch go Middle")
    assert team.say("/lunch another cheap").place == "Near"


@pytest.mark.parametrize(
    ("reason", "then", "ends_at"),
    [("Too far", "Far", "Near"), ("Too far", "Near", "Near"), ("Too pricey", "Near", "Far")],
)
def test_a_reason_on_a_replaced_card_holds_for_today(team, reason, then, ends_at):
    replaced = team.say("/lunch go Middle")
    team.press(replaced, "Another")
    team.say(f"/lunch go {then}")
    cards = len(team.chat.lunches)
    team.press(replaced, reason)
    assert (todays(team), fitting(team)) == (ends_at, {ends_at, "Signs"})
    assert len(team.chat.lunches) - cards == (then != ends_at)
    team.lunch_tomorrow()
    assert "not today's pick" in team.press(replaced, reason).text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Far is 7 minutes away", "Far · 7 min walk"),
        ("Farは徒歩7分", "Far · 7 min walk"),
        ("Far costs about $9", "Far · about 9"),
        ("Farは900円くらい", "Far · about 900"),
        ("our budget is 15", "Budget 15"),
        ("予算は1000円", "Budget 1,000"),
        ("our budget is 15 on Fridays", "Fri · Budget 15"),
        ("keep it under 10", "Today · Budget 10"),
        ("今日の予算は800円", "Today · Budget 800"),
        ("we don't walk more than 10 minutes", "Within 10 min"),
        ("/lunch 徒歩10分以内", "Within 10 min"),
        ("somewhere within 5 minutes", "Today · Within 5 min"),
        ("今日は徒歩5分以内で", "Today · Within 5 min"),
        ("something closer", "🍜 Lunch today: Near"),
        ("もっと近いとこがいい", "🍜 Lunch today: Near"),
        ("/lunch cheaper", "🍜 Lunch today: Far"),
        ("もっと安いとこない？", "🍜 Lunch today: Far"),
        ("our office is at 35.681, 139.767", "I will estimate walks"),
        ("オフィスは35.681,139.767", "I will estimate walks"),
        ("what's nearby?", "I don't know where your office is"),
        ("近くのお店を探して", "I don't know where your office is"),
    ],
)
def test_plain_sentences_do_it(team, text, answer):
    team.say("/lunch go Middle")
    assert team.say(text, addressed=True).text.startswith(answer)


@pytest.mark.parametrize("text", ["too far", "遠い", "closer?"])
def test_a_reply_to_the_card_is_only_proposed(team, text):
    proposal = team.say(text, to=team.say("/lunch go Middle"))
    assert (proposal.text, todays(team)) == ("Pick a closer place?", "Middle")
    assert team.press(proposal, "Yes").place == "Near"


def test_closer_and_cheaper_is_both_or_nothing(team):
    team.say("/lunch go Middle")
    assert (
        "both closer and cheaper" in team.say("something closer and cheaper", addressed=True).text
    )
    team.say("/lunch add Stall (2 min walk, $5)")
    assert team.say("/lunch another cheaper and closer").place == "Stall"


def test_a_proposal_says_when_it_is_only_part_of_the_message(team):
    for text in ("Far is 5 min away and costs 9", "Far is 5 min away and Near is 8 min away"):
        assert team.say(text, addressed=True).text.endswith("only that part of your message.")


def test_a_second_tap_on_a_reason_tells_the_group_nothing(team):
    replaced = team.say("/lunch go Middle")
    team.press(replaced, "Another")
    team.press(replaced, "Too far")
    assert team.do(team.pressed(replaced.buttons["Too far"], "u2", toasts=True)) is None
