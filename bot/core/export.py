"""A chat's ratings as CSV, and a person's right to erase their own."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from bot.core.chat import Chat
from bot.core.messages import File, Message, Refusal
from bot.core.names import plain
from bot.core.records import Lunch
from bot.core.turn import Turn
from bot.core.wording import count

COLUMNS = ("chat", "kind", "date", "item", "rater", "thumb", "score")
Row = tuple[str, ...]


def rows(chat: Chat) -> Iterator[Row]:
    """Current ratings, oldest first."""
    for card in sorted(chat.cards.values(), key=lambda card: card.day):
        if isinstance(card.of, Lunch):
            kind, item = "lunch", chat.places[card.of.place].name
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


def as_csv(table: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(table)
    return text.getvalue()


def export(turn: Turn, _: str) -> None:
    rater = COLUMNS.index("rater")
    table = [row[:rater] + row[rater + 1 :] for row in (COLUMNS, *rows(turn.chat))]
    data = as_csv(table).encode("utf-8-sig")  # Excel needs the mark to read UTF-8
    file = File(f"noonshot-{turn.today}.csv", data)
    turn.answers.append(Message(f"{count(len(table) - 1, 'rating')}, without names.", file=file))


def forget(turn: Turn, text: str) -> None:
    if plain(text) != "me":
        raise Refusal("To erase all your ratings in this chat for good: /lunch forget me")
    rated = turn.chat.forget(turn.event.at.person)
    turn.forget = True
    turn.configure(forgot_on=turn.today.isoformat())
    turn.stale += rated[-3:]
    turn.aside(f"Erased {count(len(rated), 'rating')} of yours from disk.")
