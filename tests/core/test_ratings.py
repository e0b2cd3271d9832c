import pytest

from bot.core.conversation.events import Reacted, Reread, Said
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.replies import read_meal_reply
from tests.benchmarks.replies import fates
from tests.team import disk


def read_rating(text):
    return read_meal_reply(text).rating


CLEAR = {
    85.0: [
        "85",
        "８５",
        "85点",
        "85/100",
        "85%",
        "85!",
        "85, great noodles",
        "85点 うまい",
        " 85. ",
    ],
    80.0: [
        "8/10",
        "4/5",
        "4 / 5 would go again",
        "8 out of 10",
        "８／１０",
        "80 👍",
        "80 pts",
        "10点満点中8点",
        "solid 8/10",
        "おいしかった 80点",
        "★★★★",
        "星4",
    ],
    70.0: ["100点満点で70点", "~70", "七十点", "3.5 stars", "seventy, bit dry"],
    90.0: ["great, 90", "90 great noodles", "星4.5"],
    72.5: ["72.5", "72,5"],
    0.0: ["0", "0/10"],
    100.0: ["100", "10/10"],
}


@pytest.mark.parametrize(("text", "score"), [(t, s) for s, texts in CLEAR.items() for t in texts])
def test_a_clear_score(text, score):
    assert read_rating(text) == score
    assert type(read_rating(text)) is float


@pytest.mark.parametrize(
    "text", ["👍", "👍👍", "+1", ":thumbsup:", ":+1::skin-tone-2:", "👍🏽 yes", "loved it 👍"]
)
def test_a_thumb_up(text):
    assert read_rating(text) is True


@pytest.mark.parametrize("text", ["👎", "-1", "－１", "👎🏿", ":thumbsdown:", ":-1:"])
def test_a_thumb_down(text):
    assert read_rating(text) is False


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("4", [80, 40, 4]),
        ("7.5", [75, 7.5]),
        ("10", [100, 10]),
        ("5点", [100, 50, 5]),
        ("85 zzz", [85]),
        ("100%", [100]),
        ("70 or 80", [70, 80]),
        ("14, counting the interns", [14]),
    ],
)
def test_an_unclear_number(text, scores):
    rating = read_rating(text)
    assert isinstance(rating, Options)
    assert [score for _, score in rating.values] == scores


@pytest.mark.parametrize("text", ["101", "-20", "6/5"])
def test_a_score_off_the_scale_is_refused(team, card, text):
    assert isinstance(read_rating(text), Unread)
    assert "outside 0-" in team.say(text, to=card).text
    assert team.ratings() == []


@pytest.mark.parametrize(
    "text",
    [
        "12:30",
        "back in 10",
        "¥900",
        "900円",
        "nan",
        "inf",
        "1,200",
        "2027-01-04",
        "👍👎",
        "1pm",
        "12.30",
        "12.15, lobby",
        "100% agree",
        "20% off today!",
        "3/5 of us are out",
        "👍 see you there",
        "",
    ],
)
def test_talk_is_ignored_and_not_stored(team, card, text):
    before = disk(team.folder)
    assert team.say(text, to=card) is None
    assert disk(team.folder) == before


def test_one_person_counts_once(team, card):
    team.press(card, "👍")
    team.react(card, "👍")
    team.press(card, "👎")
    team.say("80", to=card)
    assert team.ratings() == [(card.place, "u1", "80")]


def test_a_score_of_zero_is_not_a_thumb_down(team, card):
    team.say("-1", to=card)
    team.edit(team.said, "0")
    assert team.ratings() == [(card.place, "u1", "0")]


def test_twelve_ratings_change_the_tally_and_send_nothing(team, card):
    for n in range(12):
        assert team.say("👍" if n % 2 else "80", f"u{n}", to=card) is None
    assert "12 ratings: 👍 6 · average 80 from 6 scores" in card.text
    assert "u1" not in card.text


def test_editing_a_reply_changes_it_and_editing_it_to_talk_withdraws_it(team, card):
    team.say("85", to=card)
    team.edit(team.said, "60")
    assert team.ratings() == [(card.place, "u1", "60")]
    team.edit(team.said, "never mind")
    assert team.ratings() == []


def test_an_edit_that_changes_nothing_does_not_outrank_a_later_vote(team, card):
    team.say("85", to=card)
    team.press(card, "👎")
    team.edit(team.said, "85")
    assert team.ratings() == [(card.place, "u1", "down")]


def test_removing_a_reaction_withdraws_only_what_it_gave(team, card):
    team.react(card, "👍", "u1")
    team.react(card, "👍", "u2")
    team.press(card, "👎", "u2")
    for who in ("u1", "u2"):
        team.react(card, "👍", who, added=False)
    assert team.ratings() == [(card.place, "u2", "down")]


def test_an_unclear_number_counts_once_its_author_answers(team, card):
    question = team.say("4", to=card)
    said = team.said
    assert "someone else" in team.press(question, "4/5", "u2").text
    assert team.ratings() == []
    team.press(question, "4/5")
    assert team.edit(said, "4") is None
    assert team.ratings() == [(card.place, "u1", "80")]


def test_not_a_rating_stores_none(team, card):
    team.press(team.say("10, zzz", to=card), "Not a rating")
    assert team.ratings() == []


def test_a_bare_rating_counts_only_in_private_and_its_edit_stays_with_its_card(team, card):
    team.say("85")
    assert team.ratings() == []
    team.say("85", private=True)
    said = team.said
    team.say("/highball")
    team.edit(said, "70")
    assert team.ratings() == [(card.place, "u1", "70")]


def test_a_late_rating_belongs_to_its_card_after_a_restart(team, card):
    for _ in range(5):
        team.lunch_tomorrow()
    team.restart()
    team.press(card, "👍")
    assert [c.id for c in team.chat.lunches if c.ratings] == [team.chat.lunches[0].id]


def test_a_redelivered_batch_changes_nothing(team, card):
    events = []
    for text in ("/lunch remove Pho", "/lunch add Pho", "/lunch another", "85", "/lunch forget me"):
        team.say(text, to=card)
        events.append(team.said)
    before = disk(team.folder)
    team.restart()
    assert team.do(*events) is None
    assert disk(team.folder) == before


def test_a_button_from_another_chat_touches_nothing(team, card):
    ours = team.id
    team.id = "test:2"
    team.say("/lunch add Soba, Curry")
    team.say("/lunch")
    for data in (*card.buttons.values(), "up|../test_1", "", "|||||||", "is|x"):
        assert "no longer works" in team.do(team.pressed(data, message=card.id)).text
    team.say("85", to=card)
    assert team.ratings() == []
    team.id = ours
    assert team.ratings() == []
    assert len(team.chat.lunches) == 1


def test_reading_back_does_not_restore_someone_who_was_forgotten(team, card):
    found = [team.event(Reacted, who, about=card.id, added=("👍",)) for who in ("u1", "u2")]
    team.do(*found)
    team.say("/lunch forget me")
    team.do(team.event(Reread, "", card=team.chat.lunches[0].id, known=1, found=tuple(found)))
    assert team.ratings() == [(card.place, "u2", "up")]


def test_a_bare_rating_belongs_to_the_card_that_it_was_sent_after(team, card):
    monday = team.event(Said, text="15", private=True, rank=2 * len(team.board.sent) + 1)
    team.lunch_tomorrow()
    team.do(monday)
    assert [bool(card.ratings) for card in team.chat.lunches] == [True, False]


def test_the_rating_that_was_sent_last_wins_whichever_arrives_last(team, card):
    now = team.now.timestamp()
    team.say("85", to=card, sent=now - 10)
    team.say("8.5/100", to=card, sent=now - 20)
    assert team.ratings() == [(card.place, "u1", "85")]


def test_a_command_belongs_to_the_day_that_it_was_sent(team, card):
    monday = team.now.timestamp() + 6 * 3600
    tuesday = team.lunch_tomorrow()
    assert "earlier day" in team.say("/lunch another", sent=monday).text
    assert "On Mon 4 Jan we ate at: Pho" in team.say("/lunch ate Pho", sent=monday).text
    assert "Replaced" not in tuesday.text


def test_in_the_corpus_no_talk_counts_and_nearly_every_rating_does():
    found = fates()
    assert found["talk", "counted"] == found["rating", "wrong"] == []
    missed = found["rating", "asked"] + found["rating", "ignored"]
    assert len(missed) <= len(found["rating", "counted"]) / 9


@pytest.mark.parametrize("text", ["15, maybe 20 minutes", "20, yesterday was awful", "12, great"])
def test_a_doubt_leaves_the_earlier_rating_standing(team, card, text):
    team.say("85", to=card)
    first = team.said
    team.say(text, to=card)
    team.edit(first, "85 zzz or 4")
    assert team.ratings() == [(card.place, "u1", "85")]


@pytest.mark.parametrize(("emoji", "value"), [("❤️", "up"), (":fire:", "up"), ("🤮", "down")])
def test_other_reactions_are_thumbs_too(team, card, emoji, value):
    team.react(card, "👀")
    team.react(card, emoji)
    team.react(card, "😍", added=False)
    assert team.ratings() == [(card.place, "u1", value)]


@pytest.mark.parametrize(
    ("said", "answer", "stored"),
    [("4", "5", "80"), ("4", "out of 10", "40"), ("85 zzz", "yes", "85"), ("👍 zzz", "y", "up")],
)
def test_a_typed_reply_settles_an_unclear_rating(team, card, said, answer, stored):
    team.say(answer, to=team.say(said, to=card))
    assert team.ratings() == [(card.place, "u1", stored)]


@pytest.mark.parametrize(("text", "to_card"), [("45", True), ("45", False), ("4/10", True)])
def test_a_rating_is_not_taken_for_the_answer_to_an_open_question(team, card, text, to_card):
    assert "4/5" in team.say("/lunch rate Soba 4").buttons
    team.say(text, to=card if to_card else None, private=True)
    assert [rating.score for rating in team.chat.lunches[0].ratings] == [40 if "10" in text else 45]
    assert team.chat.opinions() == []
