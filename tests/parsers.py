"""What must hold of each parser on any text. The property tests and the fuzzer both call these."""

from contextlib import suppress
from zoneinfo import ZoneInfo

import numpy as np

from bot.core import limits
from bot.core.cards import render
from bot.core.commands import HIGHBALL, LUNCH
from bot.core.events import Address, Profile, Said
from bot.core.highball.naming import pour
from bot.core.messages import Refusal
from bot.core.parsing.ingredients import read_recipe
from bot.core.parsing.lists import read_file
from bot.core.parsing.names import tidy
from bot.core.parsing.replies import Unclear, read_rating
from bot.core.parsing.times import read_schedule
from bot.core.router import respond
from bot.core.state.chat import Chat
from bot.core.state.records import Changed
from bot.core.turn import Turn
from tests.team import MONDAY

VERBS = (
    "",
    "/stats",
    "/highball",
    *(f"/{top.words} {command.words}" for top in (LUNCH, HIGHBALL) for command in top.under),
)


def rating(text):
    with suppress(Refusal):
        found = read_rating(text)
        values = [score for _, score in found.options] if isinstance(found, Unclear) else [found]
        assert all(value is None or 0 <= value <= 100 for value in values)


def schedule(text):
    with suppress(Refusal):
        _, days, zone = read_schedule(text)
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
        for entry in read_file(text.encode(errors="ignore")):
            assert entry.name == tidy(entry.name)


def commands(*texts):
    """Every command is answered, in text that can be sent, and its records replay."""
    chat, rng, records = Chat("test:1"), np.random.default_rng(0), []
    for text in ("/lunch add Soba, Curry", "/lunch", *texts):
        said = Said(at=Address(chat.id, "u1"), text=text, private=True, profile=Profile())
        respond(turn := Turn(chat, said, MONDAY, rng), "UTC")
        assert turn.outcome.answers or turn.records or not text.startswith("/")
        for message in (
            *turn.outcome.answers,
            *(render(chat, card) for card in chat.cards.values()),
        ):
            assert (message.title + message.text).encode() or message.picture
            assert all(len(b.data.encode()) <= 64 for row in message.buttons for b in row)
        assert not (turn.outcome.refused and any(isinstance(r, Changed) for r in turn.records))
        records += turn.records
    again = Chat("test:1")
    for record in records:
        again.apply(record)
    assert (again.places, again.settings) == (chat.places, chat.settings)
