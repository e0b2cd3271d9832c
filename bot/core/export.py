"""A chat's ratings as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from bot.core.language import ngettext
from bot.core.messages import File, Message
from bot.core.parsing.names import plain
from bot.core.state.chat import Chat
from bot.core.state.records import Lunch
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
        about = chat.id, kind, card.day.isoformat(), _inert(item)
        for rating in card.ratings:
            thumb = "" if rating.thumb is None else "up" if rating.thumb else "down"
            yield *about, rating.rater, thumb, "" if rating.score is None else f"{rating.score:g}"


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if plain(cell).startswith(("=", "+", "-", "@")) else cell


def as_csv(table: Iterable[Sequence[str]], encoding: str = "utf-8") -> bytes:
    data = io.BytesIO()
    with io.TextIOWrapper(data, encoding, newline="") as text:
        csv.writer(text, lineterminator="\n").writerows(table)
        text.flush()
        return data.getvalue()


def export(turn: Turn, _text: str) -> None:
    rater = COLUMNS.index("rater")
    table = (row[:rater] + row[rater + 1 :] for row in chain([COLUMNS], rows(turn.chat)))
    file = File(f"noonshot-{turn.today}.csv", as_csv(table, "utf-8-sig"))  # Excel needs the mark
    total = sum(len(card.ratings) for card in turn.chat.cards.values())
    text = ngettext("{n} rating, without names.", "{n} ratings, without names.", total)
    turn.outcome.answers.append(Message(text, file=file))
