"""Opinions, personal rules, who is in, and the vote."""

from datetime import timedelta

import pytest

from bot.core.conversation.events import Address, MembersChanged
from bot.core.lunch.model import picker
from bot.core.places import export
from bot.core.state.attendance import who_is_in
from tests.team import Team, disk, stored


@pytest.fixture(autouse=True)
def added(team):
    return team.upload(b"name,tags\nSoba,shrimp\nCurry,vegan\nTacos,pork\nPho,pork\n")


def kinds(team):
    return [
        (row[1], row[3], row[4], row[5] or row[6])
        for row in export.rows(stored(team.folder, team.id))
    ]


def picks(team, days):
    return {team.lunch_tomorrow().place for _ in range(days)}


def is_in(team, days=0):
    return who_is_in(team.chat, team.now.date() + timedelta(days))


def test_an_opinion_is_no_visit_and_the_latest_counts(team):
    answer = team.say("/lunch rate Soba 20, Curry, Pho 👍")
    team.say("/lunch rate soba 9/10")
    assert kinds(team) == [
        ("opinion", "Curry", "u1", "up"),
        ("opinion", "Pho", "u1", "up"),
        ("opinion", "Soba", "u1", "90"),
    ]
    assert team.chat.visits() == []
    assert "Only the person" in team.do(team.pressed(answer.buttons["Undo"], "u2")).text
    team.say("/lunch undo")
    assert ("opinion", "Soba", "u1", "20") in kinds(team)


def test_opinions_steer_the_first_pick_and_follow_a_merge(team):
    for who in "abcdef":
        team.say("/lunch rate Pho 95, Soba 25, Curry 25, Tacos 25", who)
    team.say("/lunch add Viet")
    team.say("/lunch rename Pho -> Viet")
    assert team.say("/lunch").place == "Viet"


def test_opinions_come_back_from_an_export(team, tmp_path):
    for who in ("u1", "u2"):
        team.say("/lunch rate Soba 80", who)
    data = team.say("/lunch export").message.file.data
    assert "Nothing new" in team.upload(data).text
    with Team(tmp_path / "other") as other:
        other.upload(data)
        assert [(kind, value) for kind, _, _, value in kinds(other)] == [("opinion", "80")] * 2


def test_the_tour_is_one_message(team):
    assert list(team.say("/lunch add A, B, C, D").buttons) == ["Undo"]
    tour = team.say("/lunch tour")
    assert team.press(tour, "👍 Soba") is team.press(tour, "👎 Soba", "u2") is None
    assert "Soba · 👍 1 · 👎 1" in tour.text
    assert team.press(tour, "Next") is None
    assert "2/2" in tour.text
    team.restart()
    team.press(tour, "👍 D")
    team.say("85", to=tour)
    assert [row[1] for row in kinds(team)] == ["Soba", "Soba", "D"]


@pytest.mark.parametrize(
    ("thumb_after", "another_after", "kind"),
    [(2, 50, "opinion"), (19, 90, "opinion"), (20, 44, "opinion"), (20, 46, "lunch")],
)
def test_a_replaced_pick_was_eaten_only_if_there_was_time(team, thumb_after, another_after, kind):
    card, posted = team.say("/lunch"), team.now
    place = card.place
    team.now = posted + timedelta(minutes=thumb_after)
    team.press(card, "👎", "u2")
    team.now = posted + timedelta(minutes=another_after)
    team.say("/lunch another")
    assert kinds(team) == [(kind, place, "u2", "down")]
    assert len(team.chat.visits()) == 1 + (kind == "lunch")
    team.say("/lunch undo")
    assert kinds(team) == [("lunch", place, "u2", "down")]


def test_skipping_leaves_no_visit_and_no_noon_post(team):
    card = team.say("/lunch")
    assert "Nobody went" in team.say("/lunch skip").text
    assert team.tick(team.now.replace(hour=12)) is None
    team.press(card, "Undo")
    team.lunch_tomorrow()
    assert team.press(card, "Nobody went") is None
    assert len(team.chat.visits()) == 1
    assert "no lunch on" in team.say("/lunch skip yesterday").text


def test_a_personal_rule_holds_when_its_owner_is_in_and_is_never_named(team):
    team.say("/lunch me avoid pork", "u2")
    team.say("/lunch me avoid shellfish", "u2")
    team.say("/lunch me days tue wed", "u2")
    team.say("/lunch variety 3")
    before = len(team.board.sent)
    assert picks(team, 2) == {"Curry"}
    assert "Curry" not in picks(team, 2)
    team.now += timedelta(3)
    team.say("/lunch closed Curry tue")
    refusal = team.lunch_tomorrow().text
    assert refusal == "No place fits today."
    team.say("/lunch settings")
    for sent in team.board.sent[before:]:
        assert not any(word in sent.text for word in ("pork", "shellfish", "u2"))
    own = team.say("/lunch me", "u2")
    assert own.to.view
    assert "pork, shellfish" in own.text


def test_a_card_names_the_chats_rules_that_shaped_it(team):
    team.say("/lunch avoid pork")
    team.say("/lunch avoid nuts")
    assert "No places tagged pork\n" in team.say("/lunch").text


def test_who_is_in(team):
    team.press(team.say("/lunch"), "👍", "rater")
    team.say("/lunch me need vegan", "vegan")
    team.say("/lunch me out 2 weeks", "rater")
    assert [is_in(team, n) for n in (0, 14, 40)] == [{"vegan"}, {"vegan", "rater"}, {"vegan"}]
    team.say("/lunch me in", "rater")
    team.say("/lunch me out wed", "vegan")
    assert [is_in(team, n) for n in (1, 2, 9)] == [
        {"vegan", "rater"},
        {"rater"},
        {"vegan", "rater"},
    ]
    team.do(MembersChanged(at=Address(team.id), gone=("vegan", "stranger")))
    team.restart()
    assert is_in(team) == {"rater"}
    assert not any(b"stranger" in data for data in disk(team.folder).values())
    team.do(MembersChanged(at=Address(team.id), come=("vegan",)))
    assert is_in(team) == {"vegan", "rater"}


def test_the_roll_call_counts_and_brings_a_persons_rules_in(team):
    team.say("/lunch me avoid pork, shrimp", "u2")
    team.say("/lunch me days fri", "u2")
    team.say("/lunch ate Pho yesterday 80", "u4")
    team.say("/lunch avoid vegan today")
    card = team.say("/lunch")
    team.say("/lunch avoid none")
    call = team.say("/lunch who")
    assert team.press(call, "In") is team.press(call, "Out", "u3") is None
    assert "doesn't suit you" in team.press(call, "In", "u2").text
    assert "In: 2 · Out: 1\nI expect 1 more." in call.text
    assert team.say("/lunch").place == "Curry"
    assert "Replaced by another pick" in card.text
    team.say("/lunch undo", "u2")
    assert "In: 1" in call.text
    team.now += timedelta(1)
    assert "over" in team.press(call, "In").text


@pytest.mark.parametrize("ending", ["go", "noon"])
def test_the_vote_makes_its_leader_the_lunch(team, ending):
    ballot = team.say("/lunch vote")
    first, second, third = list(ballot.buttons)[:3]
    assert len({first, second, third}) == 3
    for who, choice in (("u1", first), ("u1", third), ("u2", third), ("u3", second)):
        assert team.press(ballot, choice, who) is None
    assert f"{first}: 0 votes\n{second}: 1 vote\n{third}: 2 votes" in ballot.text
    team.restart()
    stale = ballot.buttons[first]
    card = team.press(ballot, "Go") if ending == "go" else team.tick(team.now.replace(hour=12))
    assert (card.place, len(team.new), ballot.buttons) == (third, 1, {})
    assert "over" in team.do(team.pressed(stale)).text


def test_a_leader_that_no_longer_fits_gives_way_and_go_can_be_undone(team):
    ballot = team.say("/lunch vote")
    leader = next(iter(ballot.buttons))
    team.press(ballot, leader)
    team.say(f"/lunch closed {leader} today")
    card = team.press(ballot, "Go")
    assert card.place != leader
    team.press(card, "Undo")
    assert "Go" in ballot.buttons
    assert team.chat.visits() == []


def test_a_new_place_soon_gets_its_turn(team):
    for _ in range(20):
        team.say("95", to=team.lunch_tomorrow())
    team.say("/lunch add Udon")
    assert "Udon" in picks(team, 5)


def test_forget_me_erases_all_of_a_persons_part(team):
    for text in (
        "me avoid pork",
        "me days mon",
        "me out fri",
        "rate Soba 90",
        "ate Curry 70",
        "add Udon",
    ):
        team.say(f"/lunch {text}", "leaver")
    team.press(team.say("/lunch who"), "In", "leaver")
    team.press(team.say("/lunch tour"), "👍 Pho", "leaver")
    team.say("/lunch me avoid none", "leaver")
    team.say("/lunch me avoid nuts", "leaver")
    ballot = team.say("/lunch vote")
    team.press(ballot, next(iter(ballot.buttons)), "leaver")
    assert "Erased 3 ratings" in team.say("/lunch forget me", "leaver").text
    assert not any(
        word in data for data in disk(team.folder).values() for word in (b"leaver", b"nuts")
    )
    for _ in range(2):
        assert (is_in(team), kinds(team), team.chat.votes(team.chat.boards[-1].id)) == (
            set(),
            [],
            {},
        )
        assert "Udon" in team.places()
        team.restart()
    assert "1 vote\n" not in ballot.text


def test_history_notes_and_ones_own_favourites(team):
    team.say("/lunch note Tacos cash only")
    assert "📝 cash only" in team.say("/lunch ate Tacos yesterday 90").text
    team.say("10/100", "u2", to=team.board.sent[-1])
    team.say("80", "u2", to=team.say("/lunch ate Pho 30"))
    assert team.say("/lunch history").message.text.splitlines() == [
        "Mon 4 Jan: Pho · average 55 from 2 scores",
        "Sun 3 Jan: Tacos · average 50 from 2 scores",
    ]
    assert team.say("/stats me").message.text == "1. Tacos"
    assert team.say("/stats me", "u2").message.text == "1. Pho"
    assert "No favourite yet" in team.say("/stats me", "u3").text


@pytest.mark.parametrize(
    ("topic", "its_own"),
    [
        ("", "/lunch help TOPIC"),
        ("today", "• skip"),
        ("places", "rename"),
        ("rules", "variety"),
        ("me", "forget me"),
        ("settings", "• schedule"),
        ("drinks", "• poured"),
        ("vote", "• vote"),
    ],
)
def test_each_help_is_one_screen_on_its_own_topic(team, topic, its_own):
    text = team.say(f"/lunch help {topic}").text
    assert 5 < len(text.splitlines()) <= 13
    assert its_own in text


def test_votes_teach_the_model_unless_they_are_taken_back(team):
    def gap():
        means = {row.place: row.mean for row in picker(team.chat, []).summary(team.now.date())}
        return means[team.chat.listed[1].id] - means[team.chat.listed[0].id]

    ballot = team.say("/lunch vote Soba, Curry")
    for who in "abc":
        team.press(ballot, "Curry", who)
    assert gap() > 5
    team.say("/lunch forget me", "a")
    for who in "bc":
        team.say("/lunch undo", who)
    assert gap() == pytest.approx(0)


def test_a_few_days_out_are_named_by_their_dates(team):
    assert "You are out: Tue 5 Jan, Thu 7 Jan." in team.say("/lunch me out tue and thu").text
    team.say("/lunch language ja")
    assert "1/5(火)・1/7(木)は不在です" in team.say("/lunch 自分").text
