"""The screens and private messages, over the real SDK of each platform."""

import asyncio
import time
from datetime import timedelta

import pytest

from bot.adapters.telegram.private import Remote
from bot.core.conversation.events import Address, Tick
from bot.storage.disk import Disk
from tests.members import Member
from tests.running import Room, serving
from tests.team import ODD, disk

both = pytest.mark.parametrize("platform", ["telegram", "slack"])
telegram = pytest.mark.parametrize("platform", ["telegram"])
slack = pytest.mark.parametrize("platform", ["slack"])


def seen_by_all(room):
    return [(m.text, list(m.buttons)) for m in room.messages if not m.only_for]


def rules(room, person):
    return [(r.kind, r.tags or r.when.days) for r in room.state().setup.rules.get(person, ())]


async def newcomer(room, hub):
    member = Member(room, hub, room.server.new_person())
    room.server.join(room.chat, member.id)
    await member.settle()
    return member


@both
async def test_a_newcomer_saves_an_allergy_and_their_days_in_eight_taps_unseen(room, hub):
    card, member = await room.card(), await newcomer(room, hub)
    before = seen_by_all(room)
    await member.open(card, "My lunch")
    for label in ("Mon", "Tue", "Thu", "Diet and allergies", "shellfish"):
        await member.tap(label)
    assert rules(room, member.id) == [("days", (0, 1, 3)), ("allergy", ("shellfish",))]
    assert member.taps <= 8
    assert seen_by_all(room) == before


@both
async def test_a_screen_changes_in_place_and_keeps_odd_names_as_text(room, hub):
    await room.ask("/lunch add " + "\n".join(ODD))
    member = Member(room, hub)
    screen = await member.open(await room.ask("/lunch"), "My lunch")
    assert await member.tap("Places") is screen
    assert {row for row in screen.rows if isinstance(row, str)} == set(ODD)
    await member.tap("👎", under="@here")
    assert "✓ 👎" in screen.under("@here")
    assert room.stored() == {member.id: "down"}


@both
async def test_a_stale_screen_does_nothing_once_its_person_has_left(server, room, hub):
    member = Member(room, hub)
    await member.open(await room.card(), "Team settings")
    await member.tap("Time and days")
    server.leave(room.chat, member.id)
    await member.settle()
    before = disk(room.folder)
    assert (await member.tap("11:30")).text.startswith("That is for the members")
    assert disk(room.folder) == before


@telegram
async def test_a_forwarded_link_or_a_forged_button_shows_and_changes_nothing(server, room, hub):
    await room.card()
    owner, stranger = Member(room, hub), Member(room, hub, server.new_person())
    await owner.write("/lunch add Secret")
    before = disk(room.folder)
    for chat in (room.id, f"telegram:{owner.id}", "telegram:-5"):
        server.follow(stranger.id, Remote(chat, "places|0").link(server.username))
        await stranger.settle()
        server.tap(stranger.id, stranger.screen, str(Remote(chat, "set|time|13:00")))
        await stranger.settle()
    (answer,) = {message.text for message in server.messages(stranger.id)}
    assert answer.startswith("That is for the members")
    assert disk(room.folder) == before


@telegram
async def test_a_press_in_the_group_admits_a_private_chat_with_no_invitation(server, folder):
    server.hides_members = True
    room = Room(server, folder, admin=False)
    async with serving(folder, server, ALLOWED_CHATS=room.chat) as hub:
        member, stranger = Member(room, hub, room.people[1]), Member(room, hub, server.new_person())
        await member.open(await room.card(), "My lunch")
        assert "allergic to shrimp" in (await member.write("I'm allergic to shrimp")).text
        assert rules(room, member.id) == [("allergy", ("shrimp",))]
        assert "This bot is private" in (await stranger.write("/lunch me")).text


@telegram
@pytest.mark.parametrize("has_blocked_it", [False, True])
async def test_failing_to_reach_someone_leaves_the_team_alone(server, room, hub, has_blocked_it):
    await room.ask("/lunch add Aoba")
    if has_blocked_it:
        server.remove_bot(server.direct(room.me), room.me)
    await room.ask("/lunch me vegan")
    card = await room.ask("/lunch")
    await hub.idle()
    assert sum(call.status == 403 for call in server.calls) == 2
    assert room.state().presence.active
    if not has_blocked_it:
        assert "I can eat here" in (await Member(room, hub).open(card, "My lunch")).buttons


@both
async def test_a_reminder_comes_in_private_and_takes_the_rating(server, room, hub):
    card, member = await room.card(), Member(room, hub)
    server.direct(member.id)
    await member.press(card, "I'm in")
    await server.until(lambda: f"Going: {'User ' * member.id.isdecimal()}" in card.text)
    later = hub.writer.clock() + timedelta(minutes=91)
    hub.writer.clock = lambda: later
    await hub.receive(Tick(at=Address(room.id)))
    await member.settle()
    await member.tap("👎")
    assert room.stored() == {member.id: "down"}


@telegram
async def test_a_reply_to_a_reminder_rates_its_own_card(server, room, hub):
    card, member, now = await room.card(), Member(room, hub), hub.writer.clock()
    for text in ("/lunch add Home", "/lunch"):
        await member.write(text)
    await member.press(card, "I'm in")
    hub.writer.clock = lambda: now + timedelta(minutes=91)
    await hub.receive(Tick(at=Address(room.id)))
    await member.settle()
    reminder, first = member.screen, room.state().lunches[0].id
    await room.ask("/lunch another")
    server.say(member.id, member.id, "85", reply_to=reminder.id)
    await member.settle()
    assert [card.id for card in room.state().rated_by(member.id)] == [first]


@slack
async def test_home_is_my_lunch_in_the_team_that_the_person_chooses(server, folder, room, hub):
    member = Member(room, hub)
    server.open_home(member.id)
    await member.settle()
    assert member.screen.text.startswith("That is for the members")
    other = Room(server, folder)
    server.join(other.chat, member.id)
    await room.card(), await other.card()
    server.open_home(member.id)
    await member.settle()
    home = await member.tap(f"2. #team-{other.chat.lower()}")
    await member.tap("Wed")
    assert (home.raw["type"], "✓ Wed" in home.buttons) == ("home", True)
    assert (rules(room, member.id), rules(other, member.id)) == ([], [("days", (2,))])


@slack
async def test_a_modal_opens_while_the_store_is_slow(server, room, hub, monkeypatch):
    await room.card()
    await hub.idle()
    member, write = Member(room, hub, room.people[1]), Disk.write
    server.trigger_seconds = server.socket.ack_seconds = 0.6
    monkeypatch.setattr(Disk, "write", lambda *args: (time.sleep(1), write(*args))[1])
    room.say("/lunch me", member.id)
    await server.until(lambda: member.screen and "Diet and allergies" in member.screen.buttons)
    assert member.screen.raw["type"] == "modal"


@slack
async def test_without_a_modal_the_screen_is_shown_in_the_channel_to_its_person(server, room):
    await room.card()
    server.trigger_seconds = 0
    screen = await room.ask("/lunch me")
    assert screen.only_for == room.me
    room.press(screen, "Wed")
    await server.until(lambda: "✓ Wed" in screen.buttons)


@both
async def test_quick_taps_all_count_and_end_on_the_last_state(server, room, hub):
    await room.ask("/lunch add " + ", ".join(f"Place {n}" for n in range(10)))
    member = Member(room, hub)
    await member.open(await room.ask("/lunch"), "My lunch")
    screen = await member.tap("Places")
    for n in range(10):
        server.tap(member.id, screen, screen.under(f"Place {n}")["Can eat"])
    await asyncio.sleep(0.1)
    await member.settle()
    assert all("✓ Can eat" in screen.under(f"Place {n}") for n in range(10))


@both
async def test_a_member_who_has_never_spoken_can_send_an_allergy_in_private(room, hub):
    await room.card()
    before, member = seen_by_all(room), await newcomer(room, hub)
    await member.write("allergic to sesame")
    assert (rules(room, member.id), seen_by_all(room)) == ([("allergy", ("sesame",))], before)
