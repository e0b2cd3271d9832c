"""Plain words: what is wholly understood is done, and what comes close is proposed."""

import asyncio
from datetime import timedelta

import pytest

from bot.core.state.attendance import who_is_in
from bot.runtime import fleeting
from tests.benchmarks import talk
from tests.core.test_undo import state
from tests.team import disk


def values(team):
    return [value for *_, value in team.ratings()]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, "up") for text in ("loved it", "delicious", "not bad at all", "うまかった", "◎")),
        *((text, "down") for text in ("wasn't great", "微妙", "まずい", "おいしくなかった", "×")),
        ("90点だけど高い", "90"),
    ],
)
def test_a_verdict_in_words_counts_without_a_message(team, card, text, value):
    assert team.say(text, to=card) is None
    assert values(team) == [value]


@pytest.mark.parametrize(
    "text",
    [
        "looks delicious",
        "hope it's good",
        "is it tasty",
        "perfect, see you downstairs",
        "yesterday's was awful",
        "great job on the demo",
        "is it closed?",
        "got another meeting at 1:30",
        "おいしそう",
        "おいしかったら教えて",
        "まずい、会議忘れてた",
    ],
)
def test_talk_draws_nothing(team, card, text):
    before = disk(team.folder)
    assert team.say(text, to=card) is None
    assert disk(team.folder) == before


@pytest.mark.parametrize("text", ["tasty but overpriced", "great", "the soba was delicious zzz"])
def test_a_verdict_that_comes_close_is_proposed(team, card, text):
    proposal = team.say(text, to=card)
    assert values(team) == []
    team.press(proposal, "👍")
    assert values(team) == ["up"]


def test_a_verdict_on_another_place_is_not_this_cards(team, card):
    team.say("/lunch add Noodle Bar")
    team.say("noodle bar was delicious", to=card)
    assert values(team) == []


@pytest.mark.parametrize(
    "text", ["another", "not today", "something closer", "we had this yesterday", "it's closed"]
)
def test_what_concerns_everyone_is_proposed_from_a_card(team, card, text):
    before = state(team)
    proposal = team.say(text, to=card)
    assert state(team) == before
    assert "someone else" in team.press(proposal, "Yes", "u2").text
    team.press(proposal, "Yes")
    assert "Replaced" in card.text
    assert team.chat.lunch_on(team.now.date()).of.card != team.chat.lunches[0].id
    team.say("/lunch undo")
    assert "Replaced" not in card.text


@pytest.mark.parametrize("how", [{"addressed": True}, {"private": True}])
@pytest.mark.parametrize("text", ["somewhere else please", "it's closed", "別の店がいい"])
def test_said_to_the_bot_it_is_done(team, card, text, how):
    team.say(text, **how)
    assert "Replaced" in card.text


def test_ones_own_days_change_at_once(team, card):
    today = team.now.date()
    team.say("I'm in", to=card)
    assert "Tue 5 Jan" in team.say("I'm out tomorrow", "u1", addressed=True).text
    assert [who_is_in(team.chat, today + timedelta(n)) for n in (0, 1)] == [{"u1"}, set()]


def test_a_confirmation_of_days_shows_no_diet(team, card):
    team.say("/lunch me avoid shellfish")
    assert "shellfish" not in team.say("I'm out tomorrow", to=card).text


def test_a_diet_limits_everyones_lunch_and_so_is_proposed(team, card):
    team.press(team.say("I'm vegetarian", to=card), "Yes")
    assert [(rule.kind, rule.tags) for rule in team.chat.setup.rules["u1"]] == [
        ("need", ("vegetarian",))
    ]


@pytest.mark.parametrize("prefix", ["", "/lunch "])
def test_japanese_word_order(team, prefix):
    team.say("/lunch add 松屋、大戸屋")
    for text in ("吉野家を追加", "昨日は松屋で食べた", "大戸屋は月曜定休", "自分 明日休み"):
        team.say(prefix + text, addressed=not prefix)
    chat, today = team.chat, team.now.date()
    assert [(p.name, p.closed) for p in chat.listed] == [
        ("松屋", ()),
        ("大戸屋", (0,)),
        ("吉野家", ()),
    ]
    assert [(chat.places[v.place].name, v.day) for v in chat.visits()] == [
        ("松屋", today - timedelta(1))
    ]
    assert [rule.when.first for rule in chat.setup.rules["u1"]] == [today + timedelta(1)]


def test_a_weekday_in_a_sentence_is_the_coming_one_unless_it_says_otherwise(team, card):
    for text in ("Soba is closed friday", "Curry is closed on fridays"):
        team.say(text, addressed=True)
    soba, curry = team.chat.listed[:2]
    assert (soba.closed, [when.first.day for when in soba.shut], curry.closed) == ((), [8], (4,))


def test_a_time_after_lunch_is_proposed(team, card):
    proposal = team.say("/lunch at 11:30")
    assert proposal.text == "Post at 11:30 from now on?"
    team.press(proposal, "Yes")
    assert f"{team.chat.settings.time:%H:%M}" == "11:30"


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("add Five Guys to the list please", ["Five Guys"]),
        ("add Five Guys", ["Five Guys"]),
        ("add Next Door, Pass Cafe", ["Next Door", "Pass Cafe"]),
        ("add Deli https://example.com", ["Deli"]),
        ("add me", []),
        ("add me for the party lunch", []),
    ],
)
def test_a_sentence_that_starts_like_a_command(team, card, text, added):
    before = team.places()
    team.say(text, addressed=True)
    assert team.places() == before + added


def test_a_rating_counts_beside_a_proposal(team, card):
    proposal = team.say("20, awful. never pick this again", to=card)
    assert (proposal.text, values(team)) == (f"Stop picking {card.place}?", ["20"])


def test_an_edit_asks_for_nothing(team, card):
    team.say("zzz", to=card)
    before = state(team)
    assert team.edit(team.said, "I'm out tomorrow") is None
    assert state(team) == before


def test_another_on_a_drinks_card_skips_the_mix(team, card):
    glass = team.say("/highball")
    assert team.say("I'm out tomorrow", to=glass) is None
    team.press(team.say("another", to=glass), "Yes")
    assert ("Skipped" in glass.text, "Replaced" in card.text) == (True, False)


def test_in_public_a_person_gets_one_unasked_proposal_a_card(team, card):
    first = team.say("another", to=card)
    assert team.say("it's closed", to=card) is None
    assert team.say("it's closed", "u2", to=card) is not None
    team.press(first, "Yes")
    assert "Replaced" in card.text
    assert team.say("great", to=card) is None
    assert team.say("4", to=card) is not None  # a bare number is meant for the bot
    assert team.say("great", to=team.lunch_tomorrow()) is not None


def test_where_a_proposal_is_private_there_is_no_limit(team, card):
    assert all(team.say("another", to=card, discreet=True) for _ in range(3))


def test_a_public_proposal_goes_once_it_is_answered_in_words_or_overtaken(team, card):
    first, second = (team.say("another", who, to=card) for who in ("u1", "u2"))
    team.say("no", to=first)
    assert (first.deleted, second.deleted) == (True, False)
    team.say("/lunch places", "u2")
    assert second.deleted


def test_a_public_proposal_goes_once_it_is_stale(team, card, monkeypatch):
    monkeypatch.setattr(fleeting, "STALE", 0)
    proposal = team.say("another", to=card)
    team.wait(asyncio.sleep(0.01))
    assert proposal.deleted


def test_the_blind_corpus():
    """The one line says "shrimp and crab", and the bot avoids just those two."""
    found = talk.fates("blind")
    assert found["wrong"] == ["/lunch me avoid shellfish: エビとカニがだめなので覚えておいて"]
    counted, requested, proposed = talk.shares(found).values()
    assert (counted >= 0.85, requested >= 0.85, proposed <= 0.02) == (True, True, True)
