"""A chat's ratings and places as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain
from operator import itemgetter

from msgspec.structs import replace

from bot.core.conversation.turn import Turn
from bot.core.lists.cells import inert
from bot.core.lists.details import EXPORTED, write_details
from bot.core.lists.exports import COLUMNS
from bot.core.places.hours import as_corrected
from bot.core.places.summaries import coming_closures, credit
from bot.core.reading.when import write_when
from bot.core.saying.language import ngettext
from bot.core.saying.messages import File, Message
from bot.core.saying.wording import lines
from bot.core.state.card import rating
from bot.core.state.chat import Chat
from bot.core.state.records import Drink, Lunch
from engine import Rating

Row = tuple[str, ...]


def rows(chat: Chat) -> Iterator[Row]:
    """Current ratings, oldest first."""
    for day, kind, item, ratings in sorted(_rated(chat), key=itemgetter(0)):
        about = chat.id, kind, day.isoformat(), inert(item)
        for given in ratings:
            thumb = "" if given.thumb is None else "up" if given.thumb else "down"
            yield *about, given.rater, thumb, "" if given.score is None else f"{given.score:g}"


def _rated(chat: Chat) -> Iterator[tuple[date, str, str, Sequence[Rating]]]:
    for card in chat.cards.values():
        if isinstance(card.of, Lunch) and not card.uneaten:
            yield card.day, "lunch", chat.places[card.place].name, card.ratings
        elif isinstance(card.of, Drink):
            amounts = ", ".join(f"{name} {amount:g}" for name, amount in card.of.mix.items())
            recipe = chat.recipes.get(card.of.recipe)
            name = (recipe and recipe.title) or card.of.recipe
            yield card.day, "highball", f"{name}: {amounts}", card.ratings
    for o in chat.opinions():
        yield o.day, "opinion", chat.places[o.place].name, [rating(o.rater, o.value)]


def as_csv(table: Iterable[Sequence[str]], encoding: str = "utf-8") -> bytes:
    data = io.BytesIO()
    with io.TextIOWrapper(data, encoding, newline="") as text:
        csv.writer(text, lineterminator="\n").writerows(table)
        text.flush()
        return data.getvalue()


def _place_rows(chat: Chat, today: date) -> Iterator[Row]:
    yield "name", "link", "tags", "closed", "note", *EXPORTED
    for place in chat.listed:
        closed = "; ".join(filter(None, map(write_when, coming_closures(place, today))))
        details = write_details(replace(place.details, hours=as_corrected(place)))
        cells = place.name, place.link, ", ".join(place.tags), closed, place.note, *details
        yield tuple(map(inert, cells))


def export(turn: Turn) -> None:
    rater = COLUMNS.index("rater")
    table = (row[:rater] + row[rater + 1 :] for row in chain([COLUMNS], rows(turn.chat)))
    file = File(f"noonshot-{turn.today}.csv", as_csv(table, "utf-8-sig"))  # Excel needs the mark
    total = sum(len(ratings) for *_about, ratings in _rated(turn.chat))
    text = ngettext("{n} rating, without names.", "{n} ratings, without names.", total)
    turn.send(Message(text, file=file))
    if listed := turn.chat.listed:
        data = as_csv(_place_rows(turn.chat, turn.today), "utf-8-sig")
        text = lines(ngettext("{n} place", "{n} places", len(listed)), credit(listed))
        turn.send(Message(text, file=File(f"places-{turn.today}.csv", data)))
