"""A team talking to the real hub and store through a platform that only remembers."""

import asyncio
import csv
import errno
import io
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from uuid import uuid4

import numpy as np

from bot.adapters.overpass import read_answer
from bot.core import router
from bot.core.conversation.events import Address, Attachment, Pressed, Profile, Reacted, Said, Tick
from bot.core.places import export
from bot.core.saying.messages import Message
from bot.core.saying.screens import Screen
from bot.core.saying.wording import lines
from bot.runtime import ports
from bot.runtime.admissions import Admissions
from bot.runtime.hub import Hub
from bot.runtime.writer import Writer
from bot.storage.archive import Archive
from bot.storage.disk import Disk
from bot.storage.invites import Invites
from tests.standins.overpass import answer

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)
ODD = [
    "Bob_s *Grill* <2F> & Co",
    "@here",
    "<!channel>",
    "/lunch",
    "Deal $5_$",
    "=1+1",
    "a&amp;b.com",
    "蕎麦",
    "김밥🍙",
]


@dataclass
class Sent:
    id: str
    to: Address
    message: Message
    deleted: bool = False

    @property
    def text(self):
        return lines(self.message.title, self.message.text)

    @property
    def buttons(self):
        rows = [row for section in self.message.sections for row in section.buttons]
        return {b.label: b.data for row in (*rows, *self.message.buttons) for b in row}

    def under(self, label):
        """The buttons of the section whose label starts like this."""
        section = next(each for each in self.message.sections if each.label.startswith(label))
        return {button.label: button.data for row in section.buttons for button in row}

    @property
    def place(self):
        return self.message.title.partition(": ")[2]


class Board(ports.Platform):
    name = "test"
    edit_gap = 0
    shared = False

    def __init__(self):
        self.sent = []

    def lists(self, chat):
        return True

    def is_private(self, chat):
        return ":dm-" in chat

    async def is_member(self, chat, person):
        return chat.endswith(f":dm-{person}") if self.is_private(chat) else None

    async def send(self, to, message):
        self.sent.append(Sent(str(len(self.sent)), to, message))
        return ports.Sent(self.sent[-1].id, rank=2 * len(self.sent))

    async def delete(self, chat, id):
        self.sent[int(id)].deleted = True

    async def edit(self, chat, id, message):
        self.sent[int(id)].message = message


class Map:
    """Its places are in the form in which Overpass gives them."""

    host = "map.example"

    def __init__(self):
        self.elements, self.faults, self.searches = [], [], []

    async def search(self, centre, metres):
        self.searches.append((centre, metres))
        if self.faults:
            raise ports.MapError(self.faults.pop(0))
        return read_answer(answer(self.elements))


class Team:
    """Each action returns the new message that it caused, or None. `new` has them all."""

    def __init__(self, folder, seed=0, id="test:1", locale=""):
        self.folder, self.id, self.now = folder, id, MONDAY
        self.profile = Profile(locale=locale)
        self.board, self.map, self.new = Board(), Map(), []
        self.rng = np.random.default_rng(seed)
        self._runner, self._ids = asyncio.Runner(), count()
        self.restart()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._runner.run(self.hub.close(1))
        self._runner.close()

    def restart(self):
        store = Disk(self.folder) if isinstance(self.folder, Path) else self.folder
        admissions = Admissions(Invites(store, "token"))
        host = self.map.host if self.map else ""
        writer = Writer(
            Archive(store), "UTC", lambda: self.now, self.rng, admissions, map_server=host
        )
        self.board.name = self.id.partition(":")[0]
        self.hub = Hub(writer, [self.board], self.map)

    @property
    def chat(self):
        with self.hub.archive.open(self.id) as ledger:
            return ledger.chat

    def do(self, *events):
        async def play():
            for event in events:
                await self.hub.receive(event)
            await self.hub.idle()

        before = len(self.board.sent)
        self._runner.run(play())
        return self._news(before)

    def _news(self, before):
        """What everyone sees comes first, then what is private, and then a pointer to that."""
        self.new = self.board.sent[before:]
        return min(self.new, key=_rank, default=None)

    def screen(self, who="u1"):
        """The latest private message to them."""
        return next((s for s in self.board.sent[::-1] if s.to.view and s.to.person == who), None)

    def tap(self, *labels, who="u1", under=None):
        """Through their screens, one after another."""
        for label in labels:
            self.press(self.screen(who), label, who, under)
        return self.screen(who)

    def open(self, *labels, who="u1"):
        self.say("/lunch me", who)
        return self.tap(*labels, who=who)

    def write(self, text, who="u1"):
        """In their private chat."""
        said = self.event(Said, who, text=text, message=f"m{next(self._ids)}", private=True)
        return self.do(replace(said, at=Address(f"test:dm-{who}", who)))

    def public(self):
        return [sent for sent in self.board.sent if sent.to.chat == self.id and not sent.to.view]

    def wait(self, awaitable):
        self._runner.run(awaitable)
        self.do()

    def event(self, kind, who="u1", **fields):
        return kind(at=Address(self.id, who), key=uuid4().hex, profile=self.profile, **fields)

    def say(self, text, who="u1", to=None, **fields):
        if to:
            rows = to.message.buttons
            fields.setdefault("about_buttons", tuple(b.data for row in rows for b in row))
        fields.setdefault("rank", 2 * len(self.board.sent) + 1)
        self.said = self.event(
            Said, who, text=text, message=f"m{next(self._ids)}", about=to.id if to else "", **fields
        )
        return self.do(self.said)

    def edit(self, said, text):
        return self.do(replace(said, text=text, edited=True, key=uuid4().hex))

    def pressed(self, data, who="u1", **fields):
        return self.event(Pressed, who, data=data, **fields)

    def press(self, sent, label, who="u1", under=None):
        """A button that a card keeps under More is pressed there."""
        if label not in sent.buttons and "More" in sent.buttons:
            self.press(sent, "More", who)
        data = (sent.under(under) if under else sent.buttons)[label]
        return self.do(self.pressing(sent, data, who))

    def pressing(self, sent, data, who="u1"):
        if not sent.to.view and self.board.is_private(sent.to.chat):
            return replace(self.pressed(data, who, private=True), at=Address(sent.to.chat, who))
        if not sent.to.view:
            return self.pressed(data, who, message=sent.id)
        at = Address(sent.to.chat, who, view=sent.id)
        return replace(self.pressed(data, who, discreet=True), at=at)

    def react(self, sent, emoji, who="u1", added=True):
        change = {"added" if added else "removed": (emoji,)}
        return self.do(self.event(Reacted, who, about=sent.id, **change))

    def upload(self, data, who="u1"):
        return self.say("/lunch add", who, file=Attachment("", len(data), data=data))

    def bring(self, data, who="u1"):
        """Uploads it, and accepts the preview if there is one."""
        answer = self.upload(data, who)
        return self.press(answer, "Import", who) if "Import" in answer.buttons else answer

    def tick(self, now=None):
        self.now = now or self.now
        return self.do(Tick(at=Address(self.id)))

    def lunch_tomorrow(self):
        self.now += timedelta(1)
        return self.say("/lunch")

    def ratings(self):
        """(item, rater, thumb or score), as a new process would read them from disk."""
        return ratings(self.folder, self.id)

    def places(self):
        return [place.name for place in self.chat.listed]


def _rank(sent):
    actions = [button.action for row in sent.message.buttons for button in row]
    points = sent.message.aside and len(actions) == 1 and isinstance(actions[0], Screen)
    return 1 if sent.to.view else 2 * points


def amounts(sent):
    """Those on a drink's card."""
    return {name: float(x) for name, x in re.findall(r"(\w+) ([0-9.]+) ", sent.message.title)}


def render(chat, card):
    return router.FEATURES.draw(chat, card)


def save(ledger, records):
    for record in records:
        ledger.chat.apply(record)
    ledger.stage(records)
    ledger.commit()


def stored(folder, chat):
    return Archive(Disk(folder) if isinstance(folder, Path) else folder).read(chat)


def ratings(folder, chat):
    return [(row[3], row[4], row[5] or row[6]) for row in export.rows(stored(folder, chat))]


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


def disk(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")
