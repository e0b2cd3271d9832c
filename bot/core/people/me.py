"""`/lunch me`: a person's own rules and days."""

from datetime import UTC, datetime, timedelta

from bot.core.asking.when import take_when
from bot.core.conversation.turn import Turn
from bot.core.reading.grammar import NOT, NOTHING
from bot.core.reading.locales import Words
from bot.core.reading.names import first_word, plain
from bot.core.reading.when import read_weekdays, read_when
from bot.core.rules import rules
from bot.core.rules.filters import Filter
from bot.core.saying.language import _
from bot.core.saying.refusals import unread
from bot.core.saying.wording import commas, dots, lines, weekday_names, when_name
from bot.core.state.attendance import who_is_in
from bot.core.state.due import local_day
from bot.core.state.records import Changed, RollCall, Ruled, Unruled
from bot.core.state.when import ALWAYS, When, only

NEED, AVOID = Words("command.need"), Words("command.avoid")
DAYS = Words("command.days")
IN, OUT = Words("command.in"), Words("command.out")
Records = list[Ruled | Unruled]


def me(turn: Turn, text: str) -> None:
    if text:
        change(turn, records := _read(turn, text))
        of_days = all(record.kind in ("in", "out", "days") for record in records)
        turn.aside(lines(_describe(turn, with_tags=not of_days), misfit(turn)))
    else:
        is_in = turn.person in who_is_in(turn.chat, turn.today)
        turn.aside(lines(_describe(turn), today_line(is_in), _usage()))


def _usage() -> str:
    return _("After /lunch me: avoid pork · need vegan · days tue thu · out 2 weeks · in")


def _read(turn: Turn, text: str) -> Records:
    word, rest = first_word(text)
    if word in IN or word in OUT:
        when = read_when(rest, turn.day, once=True) if rest else only(turn.day)
        if when is None:
            raise unread(rest, _usage())
        return attend(turn, take_when(when, turn.today), present=word in IN)
    if word in DAYS and rest:
        return _days(turn, rest)
    if (word in NEED or word in AVOID) and rest:
        return rules.read_rule(turn, rest, "need" if word in NEED else "avoid", turn.person)
    if word in NOT and rest:
        return rules.read_rule(turn, text, "need", turn.person)
    raise unread(text, _usage())


def _days(turn: Turn, text: str) -> Records:
    if plain(text) in NOTHING:
        return [Unruled("days", rater=turn.person)]
    if (days := read_weekdays(text)) is None:
        raise unread(text, _usage())
    return [
        Unruled("days", rater=turn.person),
        Ruled("days", (), When(days), turn.person, turn.day),
    ]


def attend(turn: Turn, when: When, *, present: bool, ends_absence: bool = True) -> Records:
    """Being in today ends an absence that has begun."""
    rules.check_room(turn, turn.person)
    records: Records = [Unruled("in", when, turn.person), Unruled("out", when, turn.person)]
    if present and ends_absence and when == only(turn.day):
        own = rules.in_force(turn, turn.person)
        away = (r.when for r in own if r.kind == "out" and r.when.covers(turn.day))
        records += [Unruled("out", days, turn.person) for days in away if not days.recurs]
    return [*records, Ruled("in" if present else "out", (), when, turn.person, turn.day)]


def change(turn: Turn, records: Records) -> None:
    turn.begin("me")
    turn.record(*records)
    turn.stale += [
        card for card in turn.chat.boards_on(turn.today) if isinstance(card.of, RollCall)
    ]


def _describe(turn: Turn, *, with_tags: bool = True) -> str:
    own = rules.in_force(turn, turn.person)
    days = next((weekday_names(rule.when.days) for rule in own if rule.kind == "days"), "")
    away = commas(when_name(rule.when, turn.today) for rule in own if rule.kind == "out")
    there = commas(when_name(rule.when, turn.today) for rule in own if rule.kind == "in")
    text = lines(
        rules.describe(turn, turn.person) if with_tags else "",
        days and _("Your days: {days}.", days=days),
        away and _("You are out: {when}.", when=away),
        there and _("You are in: {when}.", when=there),
    )
    return text or _("You have no rules of your own.")


def today_line(is_in: bool) -> str:
    return _("Today I count you in.") if is_in else _("Today I don't count you in.")


def misfit(turn: Turn) -> str:
    """Said to the person alone, since replacing the pick at once would point at them."""
    chat, card = turn.chat, turn.chat.lunch_on(turn.today)
    own = Filter.of(r for r in rules.in_force(turn, turn.person) if r.when.covers(turn.today))
    if card and turn.person in who_is_in(chat, turn.today) and own.breach(chat.places[card.place]):
        return _("Today's pick doesn't fit your rules. For one that does: /lunch another")
    return ""


def restate(turn: Turn, made: Changed) -> str:
    """A change of someone's own rules, much as they typed it."""
    words = {"need": NEED, "avoid": AVOID, "days": DAYS, "in": IN, "out": OUT}
    records = [r for r in turn.chat.arranged_by(made.id) if isinstance(r, Ruled | Unruled)]
    day = local_day(turn.chat.settings, datetime.fromtimestamp(made.at, UTC))

    def typed(rule: Ruled | Unruled) -> str:
        tags = commas(rule.tags) if isinstance(rule, Ruled) else str(NOTHING)
        when = when_name(rule.when or ALWAYS, day - timedelta(1))  # so that nothing is "today"
        return " ".join(filter(None, [str(words[rule.kind]), tags, when]))

    return dots(*map(typed, [rule for rule in records if isinstance(rule, Ruled)] or records))
