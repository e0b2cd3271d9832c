"""`forget me` reaches every kind of record, by the types of its fields."""

import hashlib
from datetime import timedelta
from typing import get_args

import msgspec

from bot.core.chat import entry
from bot.core.conversation.events import MembersChanged, Said
from bot.core.saying.screens import Remind
from bot.core.state.personal import roles
from bot.core.state.records import Record
from bot.storage.log import Log
from tests.team import Team, disk
from tests.world import visible

PERSON = "77123"
# Text that a record may hold, and that says nothing of who anyone is.
IMPERSONAL = """
about asks attempt avoided card change deed digest holidays id into joined left link language name
needed note place places reason recipe salt tagged tags taste title topic traces units untagged zone
mix passed_over subject to cleared matches server
"""


def test_every_field_that_holds_text_is_personal_by_type_or_known_not_to_be():
    for kind in get_args(Record):
        texts = {
            f.name
            for f in msgspec.structs.fields(kind)
            if "str" in str(f.type).replace("struct", "")
        }
        assert texts - roles(kind).keys() <= set(IMPERSONAL.split()), kind


def test_it_reaches_every_kind_of_record_that_can_name_someone(team):
    def naming():
        documents = Log(team.hub.archive.store, "chats/test_1")
        return {d["type"] for d in documents if PERSON in str(list(d.values()))}

    team.id, send = f"test:{PERSON}", team.board.send

    async def send_with_the_chats_id(to, message):
        return (await send(to, message))._replace(message=f"{PERSON}/{len(team.board.sent)}")

    team.board.send = send_with_the_chats_id
    team.say("/lunch add Soba, Curry, Pho Bar", PERSON)
    team.say("/lunch ate Soba 80", PERSON)
    team.board.send = send
    team.hub.archive.carry(team.id, "test:1", entry.arrival(team.id, "test:1"))
    team.id = "test:1"
    for text in ("rate Curry 70", "me avoid pork", "me avoid none"):
        team.say(f"/lunch {text}", PERSON)
    team.press(team.say("/lunch vote Soba, Curry"), "Soba", PERSON)
    team.now += timedelta(1)
    card = team.say("/lunch go Curry")
    team.press(card, "I'm in", PERSON)
    for text in ("me vegan", "me avoid Pho Bar"):
        team.say(f"/lunch {text}", PERSON)
    team.do(team.pressed(Remind(False).data, PERSON))
    team.say("60", PERSON, to=card)
    team.say("/lunch undo", PERSON)
    team.do(team.event(MembersChanged, "", gone=(PERSON,)))
    team.hub.writer.play(team.event(Said, PERSON, text="/lunch forget me"))
    assert naming() == {kind.__struct_config__.tag for kind in get_args(Record) if roles(kind)}

    team.say("/lunch places")
    assert naming() == set()
    assert PERSON not in str([visible(team.chat), team.chat.changes])
    assert visible(team.chat) == visible(team.hub.archive.read(team.id))


def test_a_private_chat_still_knows_its_cards_afterwards(team):
    team.id = "test:0"
    card = team.say("/lunch ate Soba", "0")
    team.say("/lunch forget me", "0")
    team.restart()
    team.say("85", "0", to=card)
    assert team.ratings() == [("Soba", "0", "85")]


def test_a_store_that_keeps_versions_is_not_said_to_have_erased_anything(team, card):
    team.say("85", to=card)
    team.hub.archive.store.keeps_versions = True
    answer = team.say("/lunch forget me").text
    assert ("Erased" in answer, "old versions, which I can't erase" in answer) == (False, True)


def test_the_names_in_a_sheet_are_salted_for_each_chat(tmp_path):
    raters = []
    for seed in range(2):
        with Team(tmp_path / str(seed), seed) as team:
            for who in ("u1", "u2"):
                team.bring(b"date,place,Sam\n2026-12-01,Soba,80", who)
            ((_, rater, _),) = team.ratings()
            raters.append(rater)
            unsalted = hashlib.blake2b(b"sam", digest_size=3).hexdigest()
            assert unsalted not in str(disk(team.folder))
    assert raters[0] != raters[1]
