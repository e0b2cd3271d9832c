"""A chat's ratings and places as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain

from bot.core.language import ngettext
from bot.core.messages import File, Message
from bot.core.parsing.cells import inert
from bot.core.parsing.when import write_when
from bot.core.state.chat import Chat
from bot.core.state.records import Lunch
from bot.core.state.when import When
from bot.core.turn import Turn

COLUMNS = ("chat", "kind", "date", "item", "rater", "thumb", "score")
Row = tuple[str, ...]


def rows(chat: Chat) -> Iterator[Row]:
    """Current ratings, oldest first."""
    for card in sorted(chat.cards.values(), key=lambda card: card.day):
        if isinstance(card.of, Lunch):
            kind, item = "lunch", chat.places[card.place].name
        else:
            amounts = ", ".join(f"{name} {amount:g}" for name, amount in card.of.mix.items())
            kind, item = "highball", f"{card.of.recipe}: {amounts}"
        about = chat.id, kind, card.day.isoformat(), inert(item)
        for rating in card.ratings:
            thumb = "" if rating.thumb is None else "up" if rating.thumb else "down"
            yield *about, rating.rater, thumb, "" if rating.score is None else f"{rating.score:g}"


def as_csv(table: Iterable[Sequence[str]], encoding: str = "utf-8") -> bytes:
    data = io.BytesIO()
    with io.TextIOWrapper(data, encoding, newline="") as text:
        csv.writer(text, lineterminator="\n").writerows(table)
        text.flush()
        return data.getvalue()


def _place_rows(chat: Chat, today: date) -> Iterator[Row]:
    yield "name", "link", "tags", "closed", "note"
    for place in chat.listed:
        closures = [When(place.closed), *(when for when in place.shut if when.last >= today)]
        closed = "; ".join(filter(None, map(write_when, closures)))
        yield tuple(map(inert, (place.name, place.link, ", ".join(place.tags), closed, place.note)))


def export(turn: Turn) -> None:
    rater = COLUMNS.index("rater")
    table = (row[:rater] + row[rater + 1 :] for row in chain([COLUMNS], rows(turn.chat)))
    file = File(f"noonshot-{turn.today}.csv", as_csv(table, "utf-8-sig"))  # Excel needs the mark
    total = sum(len(card.ratings) for card in turn.chat.cards.values())
    text = ngettext("{n} rating, without names.", "{n} ratings, without names.", total)
    turn.outcome.answers.append(Message(text, file=file))
    if listed := turn.chat.listed:
        data = as_csv(_place_rows(turn.chat, turn.today), "utf-8-sig")
        text = ngettext("{n} place", "{n} places", len(listed))
        turn.outcome.answers.append(Message(text, file=File(f"places-{turn.today}.csv", data)))
