"""A team whose store and platform fail on cue, and the checks that must hold all the same."""

import asyncio
import errno
import re
from collections import Counter, deque
from copy import deepcopy

from bot.core.conversation.events import Address, Resumed
from bot.core.state.attendance import who_is_in
from bot.core.state.due import is_holiday
from bot.runtime.ports import Unsent
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from bot.storage.log import Log
from bot.storage.store import Doubtful
from tests.team import Board, Team, render


class FlakyDisk(Disk):
    """`faults` are for the next writes: "" for none, "before" for a plain refusal, and "after" or
    "unsure" for a write that gets no answer, and that did or did not land.
    """

    def __init__(self, root):
        super().__init__(root)
        self.faults, self.failing_reads = deque(), 0

    def write(self, name, data, over):
        fault = self.faults.popleft() if self.faults else ""
        if fault == "before":
            raise OSError(errno.EIO, "refused")
        version = None if fault == "unsure" else super().write(name, data, over)
        if fault:
            self.failing_reads = 1
            raise Doubtful(errno.EIO, "no answer")
        return version

    def read(self, name):
        if self.failing_reads:
            self.failing_reads -= 1
            raise OSError(errno.EIO, "unavailable")
        return super().read(name)


class WatchedBoard(Board):
    """It checks each proposal against the store, as it goes out."""

    def __init__(self, world):
        super().__init__()
        self.world, self.down, self.breaches = world, False, []

    async def send(self, to, message):
        if self.down:
            raise Unsent("down")
        self._check(message)
        return await super().send(to, message)

    async def edit(self, chat, id, message):
        if not self.down and not _proposed(self.sent[int(id)].message):
            self._check(message)
        await super().edit(chat, id, message)

    def _check(self, message):
        for card, place in _proposed(message):
            chat = self.world.stored()
            card = chat.cards[card]
            place = chat.places[chat.merged_into(place or card.place)]
            if getattr(card.of, "insisted", False):  # someone chose it in spite of the rules
                continue
            if card.day == self.world.now.date() and not fits(chat, place, card.day):
                self.breaches.append(message)


def _proposed(message):
    data = (button.data for row in message.buttons for button in row)
    found = (re.fullmatch(r"(?:another|vote)\|(\w+)\|?(\w*)", each) for each in data)
    return [each.groups() for each in found if each and not message.aside]


def fits(chat, place, day):
    """The rules, written out afresh, for tags that have no synonyms."""
    holiday = is_holiday(chat.settings, day)
    closed = day.weekday() in place.closed or any(
        w.covers(day, holiday=holiday) for w in place.shut
    )
    for person in ("", *who_is_in(chat, day)):
        for rule in chat.setup.rules.get(person, ()):
            has = [tag in place.tags for tag in rule.tags]
            broken = not all(has) if rule.kind == "need" else any(has)
            if broken and rule.when.covers(day, holiday=holiday):
                return False
    for rule in chat.setup.rules.get("", ()):  # a cap is checked while it is its kind's only one
        given = {"within": place.details.walk, "budget": getattr(place.details.price, "low", 0)}
        alike = [r for r in chat.setup.rules[""] if r.kind == rule.kind and r.when.covers(day)]
        if alike == [rule] and rule.most is not None and (given.get(rule.kind) or 0) > rule.most:
            return False
    return place.listed and not closed


def visible(chat):
    """All that can be seen of a chat, or undone in it."""
    deeds = {person: deeds for person, deeds in chat.deeds.items() if person and deeds}
    cards = [(render(chat, card), card.ratings) for card in chat.cards.values()]
    setup = {name: value for name, value in vars(chat.setup).items() if name != "rules"}
    rules = {person: rules for person, rules in chat.setup.rules.items() if rules}
    return deepcopy((setup, rules, cards, chat.opinions(), chat.roster.departed, deeds))


class World(Team):
    def __init__(self, root, seed=0, patient=False):
        self.root = root
        super().__init__(FlakyDisk(root), seed)
        self.board = WatchedBoard(self)
        self.board.patient = patient
        self.restart()
        self.receipts = []  # each event with its receipt

    def stored(self):
        return Archive(Disk(self.root)).read(self.id)

    def documents(self, store=None):
        return list(Log(store or Disk(self.root), "chats/test_1"))

    def do(self, *events):
        """All at once. While the platform is down, their answers are left waiting."""

        async def play():
            receipts = await asyncio.gather(*map(self.hub.receive, events))
            self.receipts += zip(events, receipts, strict=True)
            await self._settle()

        before = len(self.board.sent)
        self._runner.run(play())
        return self._news(before)

    async def _settle(self):
        await self.hub.scheduler.visits.idle()
        if not self.board.down:
            await self.hub.idle()
            await self.hub.scheduler.visits.idle()
            await self.hub.idle()

    def stop_and_start(self):
        self._runner.run(self.hub.close(0))
        self.folder.failing_reads = 0
        self.restart()
        self._runner.run(self.hub.scheduler.visit(Resumed(at=Address(self.id))))
        self.do()

    def check_owed_cards_went_out(self):
        chat, waiting = self.stored(), set()
        for document in self.documents():
            if document["type"] == "owed":
                waiting.add(document["card"])
            elif document["type"] == "posted":
                waiting.discard(document["card"])
                assert int(document["message"]) < len(self.board.sent)
            elif document["type"] == "replaced":
                waiting.discard(document["card"])
        emptied = {id for id, struck in chat.struck.items() if struck == chat.cards[id].of.places}
        assert [id for id in waiting - emptied if chat.cards[id].stands] == []

    def check_no_event_is_stored_twice(self):
        keys = Counter(document["key"] for document in self.documents() if "key" in document)
        assert [key for key, times in keys.items() if times > 1] == []
