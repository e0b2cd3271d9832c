"""Changes to a person's own rules, above all to the days on which they are in."""

from collections.abc import Sequence

from bot.core.conversation.turn import Turn
from bot.core.rules import rules
from bot.core.state.records import RollCall, Ruled, SetupRecord, Unruled
from bot.core.state.when import Weekdays, When, only

Records = list[Ruled | Unruled]


def on(turn: Turn, when: When, *, present: bool, ends_absence: bool = True) -> Records:
    """Being in today ends an absence that has begun."""
    rules.check_room(turn, turn.person)
    records: Records = [Unruled("in", when, turn.person), Unruled("out", when, turn.person)]
    if present and ends_absence and when == only(turn.day):
        own = rules.in_force(turn, turn.person)
        away = (r.when for r in own if r.kind == "out" and r.when.covers(turn.day))
        records += [Unruled("out", days, turn.person) for days in away if not days.recurs]
    return [*records, Ruled("in" if present else "out", (), when, turn.person, turn.day)]


def usually(turn: Turn, days: Weekdays) -> Records:
    """With no days, any day."""
    new = [Ruled("days", (), When(days), turn.person, turn.day)] if days else []
    return [Unruled("days", rater=turn.person), *new]


def usual_days(turn: Turn) -> Weekdays:
    return next((r.when.days for r in rules.in_force(turn, turn.person) if r.kind == "days"), ())


def change(turn: Turn, records: Sequence[SetupRecord]) -> None:
    chat = turn.chat
    turn.begin("me")
    turn.record(*records)
    turn.stale += [card for card in chat.boards_on(turn.today) if isinstance(card.of, RollCall)]
    if (card := chat.lunch_on(turn.today)) and turn.today in chat.setup.person(turn.person).going:
        turn.stale.append(card)
