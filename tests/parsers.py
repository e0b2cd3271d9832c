"""What must hold of each parser on any text. The property tests and the fuzzer both call these."""

import re
from contextlib import suppress
from zoneinfo import ZoneInfo

import msgspec
import numpy as np

from bot.core import limits
from bot.core.asking.amounts import take_serving
from bot.core.asking.clock import take_schedule
from bot.core.asking.outings import take_outing
from bot.core.asking.recipes import take_recipe
from bot.core.asking.tags import take_tags, take_wishes
from bot.core.conversation.effects import Answer, every
from bot.core.conversation.events import Address, Profile, Said
from bot.core.conversation.turn import Turn
from bot.core.highball.pouring import pour
from bot.core.lists.cells import inert, restored
from bot.core.lists.details import COLUMNS, read_details
from bot.core.lists.files import read_file
from bot.core.reading.names import plain, tidy
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.outings import read_outing
from bot.core.reading.patterns import Phrases
from bot.core.reading.recipes.printed import read_recipe
from bot.core.reading.replies import read_drink_reply, read_meal_reply
from bot.core.reading.requests import read_requests
from bot.core.reading.when import read_closures, read_when, write_when
from bot.core.reading.zones import read_zone
from bot.core.router import FEATURES, respond
from bot.core.saying.messages import Refusal
from bot.core.state.chat import Chat
from bot.core.state.details import Details
from tests.team import MONDAY, render

TODAY = MONDAY.date()
VERBS = (
    "",
    "/stats",
    "/highball",
    *(f"/{top} {c.words}" for top in ("lunch", "highball") for c in FEATURES.under(top)),
)


def readings(outcome):
    if isinstance(outcome, Options):
        return outcome.values
    return () if outcome is None or isinstance(outcome, Unread) else (outcome,)


def rating(text):
    found = read_meal_reply(text).rating
    values = [score for _, score in found.values] if isinstance(found, Options) else [found]
    assert all(value is None or isinstance(value, Unread) or 0 <= value <= 100 for value in values)


def request(text):
    for found in read_requests(text, addressed=True, place=Phrases({"Soba": "Soba"})):
        assert found.intent in FEATURES.intents
        assert found.slots.get("name", "") in text.replace("\n", ";")
        assert found.is_whole or not found.is_sure


def schedule(text):
    with suppress(Refusal):
        found = take_schedule(text, (0, 1, 2, 3, 4))
        ZoneInfo(found.zone or "UTC")
        assert set() < set([0] if found.days is None else found.days) <= set(range(7))


def recipe(text):
    with suppress(Refusal):
        found = take_recipe(read_recipe(f"name: {text}"))
        assert 2 <= len(found.grid) <= limits.MIXES
        for row in (0, found.house, -1):
            mix = found.mix(found.grid[row])
            assert min(mix.values()) >= 0
            assert pour(found, mix, found.units, 3)
            assert 0 <= (found.strength(mix) or 0) <= 100


def place_list(text):
    with suppress(Refusal):
        data = text if isinstance(text, bytes) else text.encode(errors="ignore")
        listing = read_file(data, TODAY)
        assert all(entry.name == tidy(entry.name) for entry in listing.entries)
        assert all(meal.day <= TODAY and 0 <= (meal.value or 0) <= 100 for meal in listing.meals)


def when(text):
    for found in readings(read_when(text, TODAY)):
        assert max(found.first, TODAY) <= found.last
        assert read_closures(write_when(found), TODAY) == ([found], [])


def tags(text):
    """A word that was typed is in the result, in some form, or the whole is refused."""
    with suppress(Refusal):
        wishes = take_wishes(text, ["pork", "vegan"])
        assert wishes.need or wishes.avoid
        assert all(tag in plain(text) for tag in wishes.need + wishes.avoid)
        assert len(take_tags(text)) <= len(text)


def outing(text):
    with suppress(Refusal):
        found = take_outing(read_outing(text, TODAY, lambda name: name == "Soba"))
        assert found.name in text or not text.isascii()


def zone(text):
    for found in readings(read_zone(text)):
        ZoneInfo(found)


def cell(text):
    assert restored(inert(text)) == text
    assert not re.search('(^|[;\t])[ "]*[-=+@]', inert(text))


def drink_words(text):
    clear, possible = read_drink_reply(text, {"cola": "cola", "lemon": "lemon"}).remarks
    assert all(remark.direction in (1, -1) for remark in clear + possible)
    assert not any(remark.reversed() in clear + possible for remark in clear)
    with suppress(Refusal):
        glass, people, _taster = take_serving(text) or (0, 1, False)
        assert 0 <= (glass or 0) <= limits.GLASS[1]
        assert 1 <= people <= limits.PEOPLE


def details(text):
    """Whatever is read can be stored."""
    found, _unread = read_details(tuple((column, text) for column in COLUMNS))
    assert msgspec.json.decode(msgspec.json.encode(found), type=Details) == found


ALL = (
    details,
    drink_words,
    rating,
    request,
    schedule,
    recipe,
    place_list,
    when,
    tags,
    outing,
    zone,
    cell,
)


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
