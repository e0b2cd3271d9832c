"""Two months of nine people who only ever tap. The names of places are all that anyone types.

TRANSCRIPT=FOLDER keeps what the group and two of its members saw.
"""

import os
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

from bot.core.conversation.events import Address, Tick
from bot.core.reading.tags import spelling
from bot.core.saying.language import _, speaking
from bot.core.saying.wording import city_name, weekday_names
from tests.members import Member
from tests.running import Room, serving

# How good each is, and the truth about it: a vegetarian can eat there, and it has shellfish.
PLACES = {
    "Aoba": (82, True, False), "Bombay": (76, True, False), "Cantina": (70, False, False),
    "Dockside": (80, False, True), "Evergreen": (55, True, False), "Firehouse": (74, False, False),
    "Gondola": (66, True, True), "Hanoi": (72, True, False), "Izakaya": (68, True, False),
    "Jade": (60, True, False), "Kitchenette": (45, True, False), "Lotus": (78, True, False),
}  # fmt: skip
ADDED_LATER = "Lotus"
DAYS = [(), (0, 1, 2, 3), (1, 2, 3, 4), (0, 2, 4), (1, 3), (), (0, 1), (2, 3), ()]
VEGETARIAN, ALLERGIC, NEWCOMER = 1, 2, 8  # the newcomer is allergic to shellfish too
FIRST_DAY = datetime(2037, 1, 5, 3, tzinfo=UTC)  # noon on a Monday in Tokyo


class Office:
    def __init__(self, server, folder, hub, locale):
        self.server, self.hub, self.rng = server, hub, random.Random(2)
        self.room = Room(server, folder, joined=False)
        zone = {} if hasattr(server, "token") else {"tz": "Asia/Tokyo"}
        self.people = [
            Member(self.room, hub, server.new_person(locale=locale, **zone)) for _ in DAYS
        ]
        self.room.me, self.members = self.people[0].id, list(range(NEWCOMER))
        self.known = {n: {} for n in (VEGETARIAN, ALLERGIC, NEWCOMER)}  # whether a place suits
        self.now = FIRST_DAY - timedelta(hours=2)
        hub.writer.clock, hub.writer.rng = lambda: self.now, np.random.default_rng(0)

    async def set_up(self):
        room, founder = self.room, self.people[0]
        for n in self.members:
            self.server.seat(room.chat, self.people[n].id)
        welcome = await room.answer(lambda: self.server.add_bot(room.chat, founder.id))
        if tokyo := [label for label in welcome.buttons if city_name("Asia/Tokyo") in label]:
            await founder.press(welcome, tokyo[0])
        offer = await room.ask(", ".join(list(PLACES)[:-1]), reply_to=welcome.id)
        await founder.press(offer, next(iter(offer.buttons)))
        await founder.press(welcome, _("Team settings"))
        await founder.tap(_("Places"))
        for label in ("Dockside", _("Allergens it has"), spelling("shrimp")):
            await founder.tap(label)
        self.known[ALLERGIC]["Dockside"] = self.known[NEWCOMER]["Dockside"] = False
        for n in self.members:
            await self.people[n].press(welcome, _("My lunch"))
            await self.introduce(n)

    async def introduce(self, n):
        """Whoever has a diet checks just two places."""
        person, self.now = self.people[n], self.now + timedelta(minutes=1)
        for day in DAYS[n]:
            await person.tap(weekday_names([day]))
        if n in self.known:
            await person.tap(_("Diet and allergies"))
            await person.tap(spelling("vegetarian" if n == VEGETARIAN else "shellfish"))
            await person.tap(_("Check the places"))
            for place in ("Evergreen", "Jade"):
                await person.tap(_("Can eat"), under=place)
                self.known[n][place] = True

    def is_in(self, n):
        return not DAYS[n] or self.now.weekday() in DAYS[n]

    def card(self):
        return next(m for m in reversed(self.room.messages) if _("I'm in") in m.buttons)

    async def tick(self):
        await self.hub.receive(Tick(at=Address(self.room.id)))
        await self.people[0].settle()

    async def lunch(self):
        await self.tick()
        while await self.is_turned_down(card := self.card(), place := place_on(card)):
            assert self.card() is not card
        eaters = [n for n in self.members if self.is_in(n) and self.rng.random() < 0.45]
        for n in eaters:
            await self.people[n].press(card, _("I'm in"))
        self.now += timedelta(minutes=91)
        await self.tick()
        for n in eaters:
            thumb = "👍" if self.rng.gauss(PLACES[place][0], 12) > 62 else "👎"
            assert _("How was {place}?", place=place) in self.people[n].screen.text
            await self.people[n].tap(thumb)
        return place, len(eaters)

    async def is_turned_down(self, card, place):
        """Check the pick against what the bot has been told, and answer its private questions."""
        with_diets = [n for n in self.known if n in self.members and self.is_in(n)]
        told = [self.known[n].get(place) for n in with_diets]
        assert False not in told
        assert (_("Not checked for everyone's diet.") in card.text) == (None in told)
        for n in with_diets:
            person = self.people[n]
            if _("I can eat here") not in person.screen.buttons and place not in self.known[n]:
                await person.open(card, _("My lunch"))
            if _("I can eat here") in person.screen.buttons:
                asked = max(PLACES, key=person.screen.text.rfind)
                self.known[n][asked] = suits(n, asked)
                await person.tap(_("I can eat here") if suits(n, asked) else _("Not for me"))
            if not self.known[n][place]:
                await person.tap(_("Another"))
                return True
        return False

    async def midway(self):
        await self.room.ask(f"/lunch add {ADDED_LATER}")
        self.server.join(self.room.chat, self.people[NEWCOMER].id)
        await self.people[NEWCOMER].settle()
        await self.people[NEWCOMER].open(self.card(), _("My lunch"))
        await self.introduce(NEWCOMER)
        self.members.append(NEWCOMER)


def suits(n, place):
    _quality, has_vegetables, has_shellfish = PLACES[place]
    return has_vegetables if n == VEGETARIAN else not has_shellfish


def keep_transcript(path, office):
    server, public = office.server, [m for m in office.room.messages if not m.only_for]
    private = (server.messages(server.direct(office.people[n].id)) for n in (VEGETARIAN, ALLERGIC))
    path.write_text("\n\n".join(f"{m.text}\n{m.rows}" for each in (public, *private) for m in each))


def place_on(card):
    return next(place for place in PLACES if place in card.text.splitlines()[0])


@pytest.mark.parametrize("locale", ["en", "ja"])
@pytest.mark.parametrize("platform", ["telegram", "slack"])
async def test_two_months(server, folder, platform, locale):
    eaten, ratings = [], 0
    async with serving(folder, server, TIMEZONE="") as hub:
        hub.platforms.of(platform).edit_gap, hub.platforms.of(platform).messages_a_second = 0, None
        office = Office(server, folder, hub, locale)
        with speaking(locale):
            await office.set_up()
            for day in (n for n in range(61) if n % 7 < 5):
                if day == 31:
                    await office.midway()
                office.now = FIRST_DAY + timedelta(day)
                place, eaters = await office.lunch()
                eaten.append(place)
                ratings += eaters
            private_words = [spelling("vegetarian"), spelling("shellfish"), _("Not for me")]
    assert sum(len(card.ratings) for card in office.room.state().lunches) == ratings
    first_weeks = Counter(eaten[:20])
    assert first_weeks["Evergreen"] + first_weeks["Jade"] <= 8
    assert ADDED_LATER in eaten
    public = [message for message in office.room.messages if not message.only_for]
    assert not any(word in message.text for message in public for word in private_words)
    if keep := os.environ.get("TRANSCRIPT"):
        keep_transcript(Path(keep, f"{platform}-{locale}.txt"), office)
