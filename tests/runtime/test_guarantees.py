"""Several people do everything, while the store and the platform fail. The promises still hold.

A new command goes in `COMMANDS`, and any other new action in `ACTIONS`.
"""

import hashlib
import random
from datetime import timedelta

import pytest

from bot.core.conversation.events import Attachment, MembersChanged, Said
from bot.core.router import FEATURES
from bot.runtime import retry
from bot.storage import log
from bot.storage.archive import Archive
from bot.storage.backup import back_up
from bot.storage.disk import Disk
from bot.storage.zipped import open_zip
from tests.team import disk
from tests.world import World, visible

STEPS = 120
PEOPLE = ["u1", "u2", "u3", "u4"]
# {a} and {b} are places, {new} is none, {tag} is a tag and {n} a small number.
COMMANDS = """
/start
/help
/stats {a}
/lunch
/lunch
/lunch
/lunch
/lunch stats me
/lunch help today
/lunch add {new}, {a}
/lunch places
/lunch remove {a}
/lunch rename {a} -> {new}
/lunch rename {a} -> {b}
/lunch closed {a} today
/lunch closed {a} never
/lunch tag {a}, {b} {tag}
/lunch tag {a} {tag}
/lunch untag {a} {tag}
/lunch note {a} {new}
/lunch walk {a} {n}
/lunch price {a} 1{n}
/lunch office 35.68{n},139.767
/lunch nearby
/lunch hours {a} 1{n}-17
/lunch open {a} mon
/lunch within {n} today
/lunch budget 1{n}
/lunch budget none
/lunch another closer
/lunch another cheaper
/lunch rate {a} 4
/lunch tour
/lunch export
/lunch need {tag} today
/lunch need none
/lunch avoid {tag}
/lunch avoid none
/lunch variety {n}
/lunch me avoid {tag}
/lunch me avoid none
/lunch me out
/lunch me in
/lunch me
/lunch me
/lunch in
/lunch out
/lunch go {a}
/lunch vote {a}, {b}
/lunch who
/lunch forget me
/lunch another
/lunch another
/lunch another
/lunch another
/lunch another {tag}
/lunch ate {a} 85
/lunch ate
/lunch vote
/lunch vote
/lunch skip
/lunch history
/lunch model team
/lunch settings
/lunch schedule 1{n}:30
/lunch holidays JP
/lunch pause today
/lunch resume
/lunch language en
/lunch undo
/lunch undo
/lunch undo
/lunch nonsense
/highball
/highball another
/highball weaker
/highball best
/highball history
/highball stats
/highball poured cola 40
/highball recipe cola 30-40
/highball model team
/highball help
/highball undo
""".strip().splitlines()


def is_a_card(sent):
    return "👍" in sent.buttons and not sent.to.view


class Play:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.replies = {}  # the sender of each that must be on record, by its source
        self.unconfirmed = []  # the events that a restart may bring again

    @property
    def someone(self):
        return self.rng.choice(PEOPLE)

    def recent(self, wanted):
        return self.rng.choice([s for s in self.world.board.sent if wanted(s)][-4:] or [None])

    def command(self):
        world, rng = self.world, self.rng
        a, b = rng.choices([place.name for place in world.stored().listed] or ["Nowhere"], k=2)
        words = {"new": f"x{rng.getrandbits(30):x}", "tag": f"t{rng.randrange(3)}"}
        text = rng.choice(COMMANDS).format(a=a, b=b, n=rng.randrange(4), **words)
        self.play(world.event(Said, self.someone, text=text, anonymous=rng.random() < 0.1))

    def press(self):
        if sent := self.recent(lambda sent: sent.buttons):
            data = self.rng.choice(list(sent.buttons.values()))
            who = sent.to.person if data.startswith("choose") or sent.to.view else self.someone
            self.play(self.world.pressing(sent, data, who))

    def rate_at_once(self):
        if card := self.recent(is_a_card):
            self.play(*(self.reply(card) for _ in range(self.rng.randrange(1, 5))))

    def reply(self, card):
        fields = {"text": str(self.rng.randrange(11, 100)), "about": card.id}
        fields |= {"message": f"m{self.rng.getrandbits(40)}"}
        return self.world.event(Said, self.someone, about_buttons=(card.buttons["👍"],), **fields)

    def bring_a_sheet(self):
        days = range(self.rng.randrange(1, 4), 6)
        data = "\n".join(["date,place,a,b", *(f"2026-12-0{d},P{d % 3},7{d},6{d}" for d in days)])
        file = Attachment("", len(data), data=data.encode(), answers=((None, "Import"),))
        self.play(self.world.event(Said, self.someone, text="/lunch add", file=file))

    def leave(self):
        self.play(self.world.event(MembersChanged, "", gone=(self.someone,)))

    def fail_writes(self):
        kinds = ["", "before", "after", "after", "unsure"]
        self.world.folder.faults += self.rng.choices(kinds, k=self.rng.randrange(1, 4))
        self.unconfirmed = None

    def cut_or_mend_the_network(self):
        self.world.board.down = not self.world.board.down and self.rng.random() < 0.5
        self.world.do()

    def restart(self):
        """The platform brings the last few events again, and that changes nothing."""
        world, again = self.world, (self.unconfirmed or [])[-3:]
        world.stop_and_start()
        before = visible(world.stored())
        for event in again:
            world.do(event)
        assert world.board.down or visible(world.stored()) == before
        self.unconfirmed = None if world.folder.faults or world.board.down else []

    def noon(self):
        world = self.world
        world.board.down, self.unconfirmed = False, None
        world.do()
        if due := world.stored().next_post(world.now):
            world.tick(max(due, world.now))
            assert due.date() in world.stored().presence.posted_on
            world.now += timedelta(minutes=5)

    def back_up(self):
        """Ratings arrive between its reads."""
        world, card, left = self.world, self.recent(is_a_card), [8]
        if world.board.down or not card:
            return

        class Busy(Disk):
            def read(store, name):
                if left[0] and self.rng.random() < 0.3:
                    left[0] -= 1
                    self.play(self.reply(card))
                return super().read(name)

        file = world.root.parent / f"{self.rng.getrandbits(40)}.zip"
        before = world.documents()
        assert back_up(Busy(world.root), file)[1] == []
        with open_zip(file) as copy:
            assert Archive(copy).problems() == []
            restored = world.documents(copy)
        assert len(restored) >= len(before)
        assert restored == world.documents()[: len(restored)]

    def play(self, *events):
        world = self.world
        quiet = not world.board.down and not world.folder.faults
        before = quiet and (disk(world.root), visible(world.stored()))
        world.do(*events)
        receipts = world.receipts[-len(events) :]
        asked = any(data.startswith("choose") for s in world.new for data in s.buttons.values())
        if quiet and (asked or all(receipt.alert for _, receipt in receipts)):
            assert (disk(world.root), visible(world.chat)) == before
        if self.unconfirmed is not None:
            self.unconfirmed = None if world.board.down else [*self.unconfirmed, *events]
        self.check_receipts(receipts)

    def check_receipts(self, receipts):
        """What was acknowledged is stored, and what people were told of the rest is true."""
        world = self.world
        keys = {d["key"] for d in world.documents() if "key" in d and d["type"] != "seen"}
        erasures = {d.get("key") for d in world.documents() if d["type"] == "forgot"}
        for event, receipt in receipts:
            key = hashlib.blake2b(event.key.encode(), digest_size=6).hexdigest()
            saved = key in keys
            told = " ".join(sent.text for sent in world.new if sent.to.person == event.at.person)
            if receipt.unsaved and len(receipts) == 1 and event.at.person and not world.board.down:
                assert ("was saved after all" in told) == saved, told
                assert ("not saved" in told) != saved, told
            if getattr(event, "about", "") and (saved or not receipt.unsaved):
                self.replies[f"reply {event.message}"] = event.at.person
            if key in erasures:
                self.replies = {s: who for s, who in self.replies.items() if who != event.at.person}

    def check(self):
        world = self.world
        assert world.board.breaches == []
        if world.board.down:
            return
        sources = [d["source"] for d in world.documents() if d["type"] == "rated"]
        assert sorted(s for s in sources if s.startswith("reply")) == sorted(self.replies)
        world.check_no_event_is_stored_twice()
        world.check_owed_cards_went_out()
        world.folder.failing_reads = 0
        assert visible(world.chat) == visible(world.stored())


ACTIONS = {
    Play.command: 20,
    Play.press: 8,
    Play.rate_at_once: 3,
    Play.bring_a_sheet: 1,
    Play.leave: 1,
    Play.fail_writes: 3,
    Play.cut_or_mend_the_network: 4,
    Play.restart: 2,
    Play.noon: 2,
    Play.back_up: 1,
}


@pytest.fixture(autouse=True)
def small_and_quick(monkeypatch):
    monkeypatch.setattr(log, "FILE_SIZE", 40)
    monkeypatch.setattr(retry, "FIRST_WAIT", 0.001)
    monkeypatch.setattr("bot.runtime.lines.LONGEST_WAIT", 0.01)
    monkeypatch.setattr("bot.storage.backup.PAUSE", 0)
    monkeypatch.setattr("bot.charts.draw", lambda *_: None)


@pytest.mark.parametrize("seed", range(12))
def test_the_promises_hold_whatever_happens(tmp_path, seed):
    rng = random.Random(seed)
    with World(tmp_path / "data", seed, patient=bool(seed % 2)) as world:
        world.say("/lunch add A, B, C, D, E, F")
        world.say("/lunch tag A, B, C t0")
        world.say("/lunch")
        play = Play(world, rng)
        for action in rng.choices(list(ACTIONS), list(ACTIONS.values()), k=STEPS):
            action(play)
            play.check()
            if rng.random() < 0.2 and not world.board.down:
                with world.hub.archive.open(world.id) as ledger:
                    ledger.pack()
        world.board.down = False
        world.do()
        play.check()


def test_every_command_takes_part():
    typed = {" ".join(text.split()[:n]) for text in COMMANDS for n in (1, 2)}
    for command in FEATURES.commands:
        for parent in command.under:
            assert f"/{parent} {command.words}".replace("/ ", "/") in typed
