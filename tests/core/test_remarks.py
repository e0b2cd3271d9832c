import pytest

from bot.core.highball.model import mixer
from tests.team import amounts, disk, stored


@pytest.fixture
def glass(team):
    return team.say("/highball")


def wishes(team):
    cards = stored(team.folder, team.id).drinks
    return [
        f"{'+-'[wish.direction < 0]}{wish.ingredient}"
        for card in cards
        for _, wish in card.wishes()
    ]


@pytest.mark.parametrize(
    ("text", "rating", "wanted"),
    [
        ("70, too sweet", "70", ["-cola"]),
        ("way too strong", None, ["-whisky"]),
        ("60 more lemon", "60", ["+lemon"]),
        ("weak and sour, 4/10", "40", ["+whisky", "-lemon"]),
        ("it's a bit watery 👎", "down", ["+whisky"]),
        ("not sweet enough", None, ["+cola"]),
        ("could be stronger, less coke please", None, ["+whisky", "-cola"]),
        ("too much lemon", None, ["-lemon"]),
        ("needs more sugar", None, ["+cola"]),
        ("70点、甘すぎ", "70", ["-cola"]),
        ("ちょっと濃い", None, ["-whisky"]),
        ("もっと濃くして、レモン多めで", None, ["+whisky", "+lemon"]),
        ("酸味が足りない", None, ["+lemon"]),
        ("90, nice and strong", "90", []),
        ("85, not too sweet", "85", []),
        ("sweet! 95", "95", []),
        ("甘くておいしい 90点", "90", []),
        ("stronger than the last one", None, []),
        ("more people are coming", None, []),
        ("濃い方がいい", None, ["+whisky"]),
        ("薄いほうが好き", None, ["-whisky"]),
        ("レモン多いほうがいい", None, ["+lemon"]),
        ("I like it sweet", None, ["+cola"]),
        ("ちょっと濃いめかな", None, ["-whisky"]),
        ("濃いめだった", None, ["-whisky"]),
        ("レモン多めは無理", None, ["-lemon"]),
        ("lemon is too strong", None, ["-lemon"]),
        ("レモン強い", None, ["-lemon"]),
        ("酸味が強い", None, ["-lemon"]),
        ("not too sweet", None, []),
        ("no longer too sour", None, []),
        ("wouldn't want it any sweeter", None, []),
        ("甘すぎず濃すぎず", None, []),
        ("80, still a bit sour", "80", ["-lemon"]),
        ("甘さ控えめで", None, ["-cola"]),
        ("not quite sweet enough", None, ["+cola"]),
        ("delicious, not too sweet", "up", []),
        ("濃くてうまい", "up", []),
    ],
)
def test_words_in_a_reply(team, glass, text, rating, wanted):
    assert team.say(text, to=glass) is None
    assert ([value for *_, value in team.ratings()], wishes(team)) == (
        [rating] * bool(rating),
        wanted,
    )


def test_lunch_takes_no_remarks(team, card):
    before = disk(team.folder)
    team.say("too sweet", to=card)
    assert disk(team.folder) == before


def test_a_button_steers_the_next_mix_which_says_why(team, glass):
    assert list(glass.buttons)[3:] == ["Too strong", "Too weak", "Too sweet", "Too sour"]
    team.say("50", to=glass)
    for label in ("Too weak", "Too strong"):
        assert team.press(glass, label) is None
    assert "Wanted: less whisky" in glass.text
    following = team.say("/highball")
    assert amounts(following)["whisky"] < 15
    assert "As you asked: less whisky." in following.text
    assert [rating.score for rating in mixer(team.chat).tastings[0].ratings] == [50]


@pytest.mark.parametrize(
    ("command", "ingredient", "sign"),
    [
        ("stronger", "whisky", 1),
        ("weaker", "whisky", -1),
        ("more lem", "lemon", 1),
        ("薄く", "whisky", -1),
    ],
)
def test_a_command_remarks_and_deals_and_is_one_undo(team, glass, command, ingredient, sign):
    before = amounts(glass)
    assert sign * (amounts(team.say(f"/highball {command}"))[ingredient] - before[ingredient]) > 0
    team.say("/highball undo")
    assert wishes(team) == []
    assert amounts(team.say("/highball")) == before


def test_the_end_of_a_range_is_owned_up_to(team):
    team.say("/highball poured cola 25")
    assert "range ends here" in team.say("/highball stronger").text


def test_a_taste_with_no_plain_source_is_asked_about_once(team, glass):
    question = team.say("55, too bitter", to=glass)
    assert len(team.ratings()) == 1
    team.press(question, "less lemon")
    team.restart()
    assert team.say("bitter", "u2", to=glass) is None
    assert (wishes(team), len(team.ratings())) == (["-lemon"] * 2, 1)


def test_remarks_are_edited_undone_and_forgotten_like_ratings(team, glass):
    team.say("70, too sweet", "leaver", to=glass)
    team.edit(team.said, "70, too sour")
    assert wishes(team) == ["-lemon"]
    team.say("/highball undo", "leaver")
    assert wishes(team) == ["-cola"]
    team.say("/highball stronger", "leaver")
    team.say("/lunch forget me", "leaver")
    assert wishes(team) == []
    assert not any(b"leaver" in data for data in disk(team.folder).values())


@pytest.mark.parametrize(
    "text",
    ["it was sweeter", "more cola is a mistake", "more cola, sorry, less", "cola zzz too much"],
)
def test_a_remark_that_comes_close_is_proposed_both_ways(team, glass, text):
    proposal = team.say(f"{text}", to=glass)
    said = team.said
    assert wishes(team) == []
    team.press(proposal, next(label for label in proposal.buttons if label.startswith("less")))
    assert team.edit(said, f"{text}!") is None
    assert wishes(team) == ["-cola"]


@pytest.mark.parametrize(
    ("recipe", "text", "wanted"),
    [
        ("whisky-and-soda", "炭酸が弱い", "+soda"),
        ("sour: 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup", "more whiskey", "+bourbon"),
        ("v60: 15g coffee, 250g water, temp 93C, grind 24 clicks", "finer", "-grind"),
        ("v60: 15g coffee, 250g water, temp 93C, grind 24 clicks", "grind coarser", "+grind"),
        ("v60: 15g coffee, 250g water, temp 93C, grind 24 clicks", "a bit hotter", "+temp"),
    ],
)
def test_a_remark_goes_to_the_thing_named(team, recipe, text, wanted):
    team.say(f"/highball recipe {recipe}")
    assert team.say(text, to=team.say("/highball")) is None
    assert wishes(team) == [wanted]


def test_the_question_about_a_taste_is_about_what_was_said(team):
    team.say("/highball recipe brew: alpha 10-30, beta 10-30")
    question = team.say("too weak", to=team.say("/highball"))
    assert "make it stronger" in question.text
    team.press(question, "more beta")
    team.say("too strong", "u2", to=team.say("/highball"))
    assert wishes(team) == ["+beta", "-beta"]
