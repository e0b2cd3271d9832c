from dataclasses import replace
from datetime import timedelta

from bot.core.conversation.events import Reacted, Reread, Said
from bot.core.state.records import Forgot
from bot.storage.upgrades import upgrade
from tests.team import disk, save


def read_back(team, *found, **fields):
    card = team.chat.lunches[0]
    team.do(team.event(Reread, "", card=card.id, known=len(card.given), found=found, **fields))
    return [rating[1:] for rating in team.ratings()]


def reply(team, card, who, text):
    fields = {"text": text, "message": f"m{text}", "sent": team.now.timestamp()}
    return team.event(Said, who, about=card.id, **fields)


def test_an_erasure_holds_through_a_new_zone_a_new_day_and_a_restart(team, card):
    old = reply(team, card, "leaver", "40")
    thumb = team.event(Reacted, "leaver", about=card.id, added=("👎",))
    team.do(old, thumb)
    team.now += timedelta(minutes=1)
    assert "Honolulu" in team.say("/lunch schedule 12:00 Pacific/Honolulu").text
    team.say("/lunch forget me", "leaver")
    team.now += timedelta(1)
    team.restart()
    assert read_back(team, thumb, old) == []
    team.do(replace(old, key="a late delivery"))
    assert "leaver" not in str(disk(team.folder))
    assert read_back(team, thumb, old, reply(team, card, "leaver", "70")) == [("leaver", "70")]


def test_a_reaction_that_came_after_an_erasure_stands(team, card):
    team.say("/lunch forget me")
    thumb = team.event(Reacted, about=card.id, added=("👍",))
    team.do(thumb)
    assert read_back(team, thumb) == [("u1", "up")]


def test_after_an_erasure_in_format_1_only_known_people_are_read_back(team, card):
    team.press(card, "👍", "known")
    day = team.now.date()
    stored = {"type": "configured", "changes": {"forgot_on": day.isoformat()}}
    assert upgrade([stored], 1) == [{"type": "forgot", "day": day.isoformat()}]
    with team.hub.archive.open(team.id) as ledger:
        save(ledger, [Forgot(day)])
    found = reply(team, card, "leaver", "40"), reply(team, card, "known", "70")
    assert read_back(team, *found) == [("known", "70")]


def test_only_a_whole_reading_withdraws_a_rating(team, card):
    team.say("85", to=card)
    assert read_back(team, partial=True) == [("u1", "85")]
    assert read_back(team) == []
