"""One set of conversations, over the real SDK of each platform."""

import asyncio
import os
import re
import threading

import pytest

from bot.core import limits
from bot.storage.disk import Disk
from tests.running import Room, serving
from tests.team import ODD, disk, full_disk

pytestmark = pytest.mark.parametrize("platform", ["telegram", "slack"])


def posts(server):
    return "sendMessage" if hasattr(server, "token") else "chat.postMessage"


async def test_being_added_brings_one_welcome(server, folder, hub):
    room = Room(server, folder, joined=False)
    welcome = await room.answer(lambda: server.add_bot(room.chat, room.me))
    assert "Next post: " in welcome.text
    assert "12:00 UTC" in welcome.text
    await server.settled()
    await hub.idle()
    assert len(room.messages) == 1


async def test_a_button_a_reply_and_a_reaction_are_stored_and_tallied(server, room):
    card, (a, b, c) = await room.card(), room.people
    room.press(card, "👍", a)
    room.say("85", b, reply_to=card.id)
    room.react(card, "👎", c)
    await room.has({a: "up", b: "85", c: "down"})
    await server.until(lambda: "3 ratings: 👍 1 · 👎 1 · score 85" in card.text)
    assert len(room.messages) == 2


async def test_an_edit_changes_a_rating_and_a_removed_reaction_withdraws_one(server, room):
    card, (a, b, _) = await room.card(), room.people
    reply = room.say("85", a, reply_to=card.id)
    room.react(card, "👍", b)
    server.edit(room.chat, reply, "70")
    room.react(card, "👍", b, added=False)
    await room.has({a: "70"})


async def test_fifteen_votes_at_once_are_all_kept(server, room):
    card, people = await room.card(), [server.new_person() for _ in range(15)]
    for person in people:
        room.press(card, "👍", person)
    await room.has(dict.fromkeys(people, "up"))


async def test_a_bots_reactions_and_other_talk_are_not_stored(server, room, folder, caplog):
    card, bot = await room.card(), server.new_person(bot=True)
    await room.ask("/lunch places")
    before = disk(folder)
    room.react(card, "👍", bot)
    room.react(card, "👎", bot)
    room.say("85")
    room.say("a secret plan", reply_to=card.id)
    server.upload(room.chat, room.me, "staff.csv", b"name\nSomeone")
    await server.settled()
    assert disk(folder) == before
    assert "secret" not in caplog.text


async def test_an_unclear_number_is_settled_in_one_tap(server, room):
    card = await room.card()
    question = await room.ask("4", reply_to=card.id)
    await room.has({})
    room.press(question, "4/5")
    await room.has({room.me: "80"})
    await server.until(lambda: question not in room.messages)


async def test_ate_elsewhere(server, room):
    card = await room.card()
    more = await room.more(card)
    offer = await room.answer(lambda: room.press(more, "Ate elsewhere"))
    place = next(iter(offer.buttons))
    went = await room.answer(lambda: room.press(offer, place))
    assert f"We ate at: {place}" in went.text
    assert went.only_for is None
    await server.until(lambda: "Replaced" in card.text and not card.buttons)


async def test_two_presses_of_another_replace_once(server, room, hub):
    card = await room.card()
    for person in room.people:
        room.press(card, "Another", person)
    await server.settled()
    await hub.idle()
    assert sum("Another" in message.buttons for message in room.messages) == 1


async def test_a_redelivery_changes_nothing(server, room, hub, folder):
    await room.card()
    await room.ask("/lunch another")
    await hub.idle()
    before = disk(folder), len(room.messages)
    server.redeliver()
    await server.settled()
    await hub.idle()
    assert (disk(folder), len(room.messages)) == before


async def test_a_private_chat_takes_bare_ratings_and_files(server, folder, hub):
    room = Room(server, folder, private=True)
    added = await room.answer(lambda: server.upload(room.chat, room.me, "a.csv", b"Name\nSoba"))
    assert "Added (1): Soba" in added.text
    await room.ask("/highball")
    room.say("👍")
    await room.has({room.me: "up"})


@pytest.mark.parametrize(
    ("data", "answer"), [(b"Soba\nPho", "Added (2)"), (b"x" * 2**21, "too big")], ids=[1, 2]
)
async def test_a_file_for_the_bot_in_a_group(server, room, data, answer):
    caption = f"@{server.username} add"
    sent = await room.answer(lambda: server.upload(room.chat, room.me, "a.txt", data, caption))
    assert answer in sent.text


async def test_charts_and_exports_arrive_as_files(room):
    room.press(await room.card(), "👍")
    room.press(await room.ask("/highball"), "👍")
    for command in ("/stats", "/stats highball"):
        assert (await room.ask(command, nth=2)).file.data.startswith(b"\x89PNG")
    assert b"whisky-and-cola" in (await room.ask("/lunch export")).file.data


async def test_odd_names_are_shown_literally(room):
    added = await room.ask("/lunch add " + "\n".join(ODD))
    listing, tour = await room.ask("/lunch places"), await room.ask("/lunch tour")
    assert all(name in tour.text for name in ODD[:5])
    for name in ODD:
        card = await room.ask(f"/lunch ate {name} https://example.com/?a=1&b=2")
        assert all(name in message.text for message in (added, listing, card))


async def test_the_longest_lists_fit(server, room):
    for start in range(0, 300, 20):
        await room.ask(
            "/lunch add " + "\n".join(f"{n} {'🍜&' * 48}" for n in range(start, start + 20))
        )
    assert "of 300" in (await room.ask("/lunch places")).text
    await room.ask("/lunch rate 101, 102, 103, 104, 105, 106, 107 👍")
    assert "of 7" in (await room.ask("/stats")).text
    await server.until(lambda: room.messages[-1].file, 30)
    more = await room.more(await room.ask("/lunch"))
    assert len((await room.answer(lambda: room.press(more, "Ate elsewhere"))).buttons) == 6


async def test_every_command_is_answered(room):
    await room.card()
    for command in (
        "/lunch help", "/lunch closed Soba sun", "/lunch tag Soba vegan", "/lunch need vegan",
        "/lunch need none", "/lunch variety 2", "/lunch schedule 11:30 Asia/Tokyo",
        "/lunch holidays JP", "/lunch pause", "/lunch resume", "/lunch model scores",
        "/lunch rename Soba -> Aoba", "/lunch remove Aoba", "/lunch forget me", "/highball 300",
        "/highball another", "/highball poured cola 40", "/highball recipe", "/highball model ard",
    ):  # fmt: skip
        answer = await room.ask(command)
        assert "don't know" not in answer.text
        assert answer.only_for is None or command in ("/lunch help", "/lunch forget me")


async def test_a_new_process_keeps_the_stats_and_the_old_buttons(server, folder):
    room = Room(server, folder)
    async with serving(folder, server):
        card = await room.card()
        room.say("85", reply_to=card.id)
        stats = (await room.ask("/stats")).text
    async with serving(folder, server):
        assert (await room.ask("/stats")).text == stats
        room.press(card, "👎", room.people[1])
        await room.has({room.me: "85", room.people[1]: "down"})


async def test_a_new_chat_id_keeps_the_history(server, room):
    card = await room.card()
    room.press(card, "👍")
    await server.settled()
    room.chat = server.move(room.chat)
    again = await room.ask("/lunch")
    assert again.buttons == card.buttons
    room.say("70", room.people[1], reply_to=again.id)
    await room.has({room.me: "up", room.people[1]: "70"})


async def test_removal_stops_the_posts_and_keeps_the_data(server, room, hub):
    room.press(await room.card(), "👍")
    server.remove_bot(room.chat)
    await room.has({room.me: "up"})
    assert not room.state().presence.active
    assert "Pick now" in (await room.answer(lambda: server.add_bot(room.chat, room.me))).buttons


@pytest.mark.parametrize(("fault", "times"), [(429, 1), (500, 3), (502, 3), ("drop", 1)])
async def test_a_failed_post_is_retried_with_the_same_pick(server, room, hub, fault, times):
    await room.ask("/lunch add Soba, Curry, Tacos")
    server.fail(posts(server), fault, times)
    await room.ask("/lunch")
    await hub.idle()
    assert len(room.messages) == 2
    assert len(room.state().lunches) == 1


async def test_a_dead_network_at_noon_delays_the_post(server, room, hub):
    await room.ask("/lunch add Soba")
    await server.settled()
    await server.go_down()
    room.make_it_noon(hub)
    await asyncio.sleep(0.3)
    assert any(b'"type":"picked"' in data for data in disk(room.folder).values())
    await server.come_up()
    await server.until(lambda: "Lunch today: Soba" in room.messages[-1].text)


@pytest.mark.parametrize("way", ["button", "reply", "reaction"])
async def test_an_unanswered_send_is_repeated_once_and_either_copy_can_be_rated(
    server, room, hub, way
):
    await room.ask("/lunch add Soba, Curry, Tacos")
    server.fail(posts(server), "lost", 5)
    await room.ask("/lunch")
    await hub.idle()
    listing, first, second = room.messages
    assert first.text == second.text
    room.react(listing, "👍", room.people[2])
    for person, copy in zip(room.people, (first, second), strict=False):
        if way == "button":
            room.press(copy, "👍", person)
        elif way == "reply":
            room.say("+1", person, reply_to=copy.id)
        else:
            room.react(copy, "👍", person)
    await room.has(dict.fromkeys(room.people[:2], "up"))
    assert list(listing.buttons) == ["Pick now", "Rate the ones you know", "Undo"]


async def test_a_full_disk_is_reported_and_the_bot_recovers(server, room, hub, monkeypatch):
    card, (a, b, _) = await room.card(), room.people
    room.say("85", a, reply_to=card.id)
    await server.settled()
    before = disk(room.folder)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "my disk" in (await room.answer(lambda: room.react(card, "👎", b))).text
        assert "3 places" in (await room.ask("/lunch places")).text
        with hub.archive.open(room.id):  # so that no retry is halfway through a draft
            assert disk(room.folder) == before
    room.say("60", b, reply_to=card.id)
    await server.until(lambda: room.stored() == {a: "85", b: "60"})


async def test_junk_a_damaged_chat_and_a_blocked_chat_do_not_stop_the_others(server, room, hub):
    damaged, blocked = Room(server, room.folder), Room(server, room.folder)
    await damaged.card()
    await hub.idle()
    (file,) = room.folder.glob("chats/*/*.json")
    file.write_text("")
    hub.archive._shelves.clear()
    assert "damaged" in (await damaged.ask("/lunch add Pho")).text
    blocked.say("/lunch add Pho")
    server.remove_bot(blocked.chat)
    for junk in ({"message": {"chat": 5}}, {"type": "message"}, {"type": "unheard_of"}):
        server.push(junk)
    room.press(await room.card(), "👍")
    await room.has({room.me: "up"})
    assert file.read_text() == ""


async def test_a_flood_of_commands_is_refused_once_and_ratings_still_count(
    server, room, hub, monkeypatch
):
    card, now = await room.card(), hub.writer.clock().replace(year=2100)
    hub.writer.clock = lambda: now
    monkeypatch.setattr(limits, "COMMANDS_A_MINUTE", 3)
    for _ in range(10):
        room.say("/lunch places")
    room.press(card, "👍")
    await room.has({room.me: "up"})
    await hub.idle()
    assert ["presses a minute" in m.text for m in room.messages[2:]] == [False] * 3 + [True]


async def test_anyone_can_press_undo_and_both_are_named(server, room):
    await room.ask("/lunch add Soba, Curry")
    removed = await room.ask("/lunch remove Soba")
    undone = await room.answer(lambda: room.press(removed, "Undo", room.people[1]))
    assert (undone.text.splitlines()[0], undone.only_for) == ("Undone: removing Soba.", None)
    for message, person in zip((removed, undone), room.people, strict=False):
        assert re.fullmatch(rf"By [Uu]ser ?{person.lstrip('U')}", message.text.splitlines()[-1])
    assert len(room.state().listed) == 2


async def test_a_new_chat_speaks_the_language_of_whoever_sets_it_up(server, folder, hub):
    room = Room(server, folder, joined=False)
    welcome = await room.answer(lambda: server.add_bot(room.chat, server.new_person(locale="ja")))
    assert "ランチのお店を選びます" in welcome.text
    assert "追加（2件）" in (await room.ask("/lunch 追加 そば、カレー")).text
    assert "I speak English" in (await room.ask("/lunch language en")).text


async def test_an_edit_stays_with_the_card_that_its_message_followed(server, folder, hub):
    room = Room(server, folder, private=True)
    await room.card()
    await hub.idle()
    slip = room.say("850")
    await server.until(lambda: "outside" in room.messages[-1].text)
    await room.ask("/highball")
    await hub.idle()
    server.edit(room.chat, slip, "85")
    await room.has({room.me: "85"})
    assert room.state().lunches[0].ratings


async def test_a_slow_chat_holds_up_no_other_and_is_not_acknowledged_early(
    server, room, hub, monkeypatch
):
    other, gate, write = Room(server, room.folder), threading.Event(), Disk.write
    card = await room.card()
    await hub.idle()

    def slow_write(disk, name, data, over):
        if name.split("/")[1].endswith(room.chat):
            gate.wait(30)
        return write(disk, name, data, over)

    monkeypatch.setattr(Disk, "write", slow_write)
    press = room.press(card, "👍")
    try:
        await other.card()
        assert press not in server.acked
        assert server._waiting() or room.parked()
    finally:
        gate.set()
    await room.has({room.me: "up"})


async def test_a_flood_of_presses_or_charts_is_bounded(server, room, hub):
    card, now = await room.card(), hub.writer.clock()
    hub.writer.clock = lambda: now
    room.press(card, "👍")
    elsewhere = card.buttons["More"].replace("more", "elsewhere")
    for _ in range(60):
        server.press(room.chat, room.me, card.id, data=elsewhere)
    await server.settled(30)
    await hub.idle()
    assert len(room.messages) == 2 + limits.PRESSES_A_MINUTE + 1
    for _ in range(60):
        room.say("/stats", room.people[1])
    await server.settled(30)
    await hub.idle()
    assert limits.WAITING_FILES <= sum(bool(m.file) for m in room.messages) < 30
    assert sum("still busy" in message.text for message in room.messages) == 1


async def test_the_scheduled_card_goes_ahead_of_waiting_answers(server, room, hub):
    await room.ask("/lunch add Soba")
    await hub.idle()
    server.fail(posts(server), 429, retry_after=2)
    for _ in range(10):
        room.say("/lunch places")
    await server.until(lambda: any(call.status in (429, "ratelimited") for call in server.calls))
    room.make_it_noon(hub)
    await server.until(lambda: len(room.messages) == 12)
    assert "Lunch today" in room.messages[1].text


async def test_the_tour_the_roll_call_and_the_vote_are_one_message_each(server, room):
    await room.ask("/lunch add A, B, C, D, E, F")
    tour = await room.ask("/lunch tour")
    room.press(tour, "Next")
    await server.until(lambda: "👍 F" in tour.buttons)
    room.press(tour, "👍 F")
    await room.has({room.me: "up"})
    call = await room.ask("/lunch who")
    room.press(call, "Out", room.people[1])
    await server.until(lambda: "In: 0 · Out: 1" in call.text)
    ballot = await room.ask("/lunch vote")
    room.press(ballot, choice := list(ballot.buttons)[2])
    assert f"Lunch today: {choice}" in (await room.answer(lambda: room.press(ballot, "Go"))).text
    assert len(room.messages) == 5


async def test_someone_who_leaves_takes_their_rules_along(server, room):
    await room.ask("/lunch add Aoba")
    await room.ask("/lunch me avoid Aoba")
    assert "No place fits" in (await room.ask("/lunch")).text
    server.leave(room.chat, room.me)
    room.me = room.people[1]
    assert "Lunch today" in (await room.ask("/lunch")).text


async def test_a_typed_name_answers_where_did_you_eat(server, room):
    more = await room.more(await room.card())
    question = await room.answer(lambda: room.press(more, "Ate elsewhere"))
    place = next(iter(question.buttons))
    how = {} if question.only_for else {"reply_to": question.id}
    assert f"We ate at: {place}" in (await room.ask(place.lower(), **how)).text


async def test_plain_words_count_and_a_proposal_tidies_itself_away(server, room):
    card = await room.card()
    room.say("loved it", reply_to=card.id)
    await room.has({room.me: "up"})
    proposal = await room.ask("it's closed", reply_to=card.id)
    assert "as closed today?" in proposal.text
    room.press(proposal, "Yes")
    await server.until(lambda: "Replaced: closed today" in card.text)
    await server.until(lambda: proposal not in room.messages)
