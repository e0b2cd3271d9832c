"""What must hold of each parser on any text. The property tests and the fuzzer both call these."""

import re
from contextlib import suppress
from zoneinfo import ZoneInfo

import numpy as np

from bot.core import limits
from bot.core.conversation.effects import Answer, every
from bot.core.conversation.events import Address, Profile, Said
from bot.core.conversation.turn import Turn
from bot.core.highball.naming import pour
from bot.core.lists.cells import inert, restored
from bot.core.lists.files import read_file
from bot.core.reading.amounts import read_serving
from bot.core.reading.clock import read_schedule
from bot.core.reading.ingredients import read_recipe
from bot.core.reading.names import plain, tidy
from bot.core.reading.outings import read_outing
from bot.core.reading.remarks import read_remarks
from bot.core.reading.replies import Unclear, read_rating
from bot.core.reading.tags import read_tags, read_wishes
from bot.core.reading.when import read_closures, read_when, write_when
from bot.core.reading.zones import read_zone
from bot.core.router import FEATURES, respond
from bot.core.saying.messages import Refusal
from bot.core.state.chat import Chat
from tests.team import MONDAY, render

TODAY = MONDAY.date()
VERBS = (
    "",
    "/stats",
    "/highball",
    *(f"/{top} {c.words}" for top in ("lunch", "highball") for c in FEATURES.under(top)),
)


def rating(text):
    with suppress(Refusal):
        found = read_rating(text)
        values = [score for _, score in found.options] if isinstance(found, Unclear) else [found]
        assert all(value is None or 0 <= value <= 100 for value in values)


def schedule(text):
    with suppress(Refusal):
        _, days, zone = read_schedule(text, (0, 1, 2, 3, 4))
        ZoneInfo(zone or "UTC")
        assert set() < set([0] if days is None else days) <= set(range(7))


def recipe(text):
    with suppress(Refusal):
        found = read_recipe("name", text)
        assert 2 <= len(found.grid) <= limits.MIXES
        for row in (0, found.house, -1):
            mix = found.mix(found.grid[row])
            assert min(mix.values()) >= 0
            assert pour(found.name, mix, found.units, 3)
            assert 0 <= (found.strength(mix) or 0) <= 100


def place_list(text):
    with suppress(Refusal):
        data = text if isinstance(text, bytes) else text.encode(errors="ignore")
        listing = read_file(data, TODAY)
        assert all(entry.name == tidy(entry.name) for entry in listing.entries)
        assert all(meal.day <= TODAY and 0 <= (meal.value or 0) <= 100 for meal in listing.meals)


def when(text):
    with suppress(Refusal):
        if (found := read_when(text, TODAY)) is not None:
            assert max(found.first, TODAY) <= found.last
            closures, unread = read_closures(write_when(found), TODAY)
            assert (closures, unread) == ([found], [])


def tags(text):
    """A word that was typed is in the result, in some form, or the whole is refused."""
    with suppress(Refusal):
        wishes = read_wishes(text, ["pork", "vegan"])
        assert wishes.need or wishes.avoid
        assert all(tag in plain(text) for tag in wishes.need + wishes.avoid)
        assert len(read_tags(text)) <= len(text)


def outing(text):
    with suppress(Refusal):
        found = read_outing(text, TODAY, lambda name: name == "Soba")
        assert found.name in text or not text.isascii()


def zone(text):
    with suppress(Refusal):
        ZoneInfo(read_zone(text))


def cell(text):
    assert restored(inert(text)) == text
    assert not re.search('(^|[;\t])[ "]*[-=+@]', inert(text))


def drink_words(text):
    heard, rest = read_remarks(text, ["cola", "lemon"])
    assert all(remark.direction in (1, -1) for remark in heard)
    assert len(rest) <= len(plain(text))
    with suppress(Refusal):
        glass, people = read_serving(text) or (0, 1)
        assert 0 <= (glass or 0) <= limits.GLASS[1]
        assert 1 <= people <= limits.PEOPLE


ALL = (drink_words, rating, schedule, recipe, place_list, when, tags, outing, zone, cell)


def commands(*texts):
    """Every command is answered, in text that can be sent, and its records replay."""
    chat, rng, records = Chat("test:1"), np.random.default_rng(0), []
    for text in ("/lunch add Soba, Curry", "/lunch", *texts):
        said = Said(at=Address(chat.id, "u1"), text=text, private=True, profile=Profile())
        result = respond(Turn(chat, said, MONDAY, rng, FEATURES))
        answers = [answer.message for answer in every(Answer, result.effects)]
        assert answers or result.records or not text.startswith("/")
        records += result.records
        played, chat = chat, Chat(chat.id)
        for record in records:
            chat.apply(record)
        if result.records:
            assert (played.places, played.settings) == (chat.places, chat.settings)
        for message in (*answers, *(render(chat, card) for card in chat.cards.values())):
            assert (message.title + message.text).encode() or message.picture
            assert all(len(b.data.encode()) <= 64 for row in message.buttons for b in row)
