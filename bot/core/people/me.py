"""A person's own rules and days, and the roll call."""

from bot.core.conversation.turn import Turn
from bot.core.reading.grammar import NOT, NOTHING, unread
from bot.core.reading.names import first_word, plain
from bot.core.reading.when import read_weekdays, read_when
from bot.core.rules import rules
from bot.core.rules.filters import Filter
from bot.core.saying.buttons import Attend
from bot.core.saying.language import Words, _, ngettext
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.wording import commas, day_name, lines, weekday_names, when_name
from bot.core.state.attendance import said, who_is_in
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import RollCall, Ruled, Unruled
from bot.core.state.when import When, only

NEED, AVOID = Words("command", "need"), Words("command", "avoid")
DAYS = Words("command", "days")
IN, OUT = Words("command", "in, back"), Words("command", "out, away, off")
Records = list[Ruled | Unruled]


def me(turn: Turn, text: str) -> None:
    if text:
        _change(turn, _read(turn, text))
        turn.aside(lines(_describe(turn), _misfit(turn)))
    else:
        is_in = turn.person in who_is_in(turn.chat, turn.today)
        turn.aside(lines(_describe(turn), _today(is_in), _usage()))


def _usage() -> str:
    return _("After /lunch me: avoid pork · need vegan · days tue thu · out 2 weeks · in")


def _read(turn: Turn, text: str) -> Records:
    word, rest = first_word(text)
    if word in IN or word in OUT:
        when = read_when(rest, turn.day, once=True) if rest else only(turn.day)
        if when is None:
            raise unread(rest, _usage())
        return _attend(turn, when, present=word in IN)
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


def _attend(turn: Turn, when: When, *, present: bool, ends_absence: bool = True) -> Records:
    """Being in today ends an absence that has begun."""
    rules.check_room(turn, turn.person)
    records: Records = [Unruled("in", when, turn.person), Unruled("out", when, turn.person)]
    if present and ends_absence and when == only(turn.day):
        own = rules.in_force(turn, turn.person)
        away = (r.when for r in own if r.kind == "out" and r.when.covers(turn.day))
        records += [Unruled("out", days, turn.person) for days in away if not days.recurs]
    return [*records, Ruled("in" if present else "out", (), when, turn.person, turn.day)]


def _change(turn: Turn, records: Records) -> None:
    turn.begin("me")
    turn.record(*records)
    turn.stale += [
        card for card in turn.chat.boards_on(turn.today) if isinstance(card.of, RollCall)
    ]


def _describe(turn: Turn) -> str:
    own = rules.in_force(turn, turn.person)
    days = next((weekday_names(rule.when.days) for rule in own if rule.kind == "days"), "")
    away = commas(when_name(rule.when, turn.today) for rule in own if rule.kind == "out")
    there = commas(when_name(rule.when, turn.today) for rule in own if rule.kind == "in")
    text = lines(
        rules.describe(turn, turn.person),
        days and _("Your days: {days}.", days=days),
        away and _("You are out: {when}.", when=away),
        there and _("You are in: {when}.", when=there),
    )
    return text or _("You have no rules of your own.")


def _today(is_in: bool) -> str:
    return _("Today I count you in.") if is_in else _("Today I don't count you in.")


def _misfit(turn: Turn) -> str:
    """Said to the person alone, since replacing the pick at once would point at them."""
    chat, card = turn.chat, turn.chat.lunch_on(turn.today)
    own = Filter.of(r for r in rules.in_force(turn, turn.person) if r.when.covers(turn.today))
    if card and turn.person in who_is_in(chat, turn.today) and own.breach(chat.places[card.place]):
        return _("Today's pick doesn't fit your rules. For one that does: /lunch another")
    return ""


def roll_call(turn: Turn) -> None:
    for card in turn.chat.boards_on(turn.today):
        if isinstance(card.of, RollCall):
            turn.show(card)
            return
    turn.deal(RollCall(turn.new_id(turn.chat.cards), turn.today))


def press(turn: Turn, card: AnyCard, *, present: bool) -> None:
    if card.day != turn.today:
        raise Refusal(_("That roll call is over. For today's: /lunch who"))
    if said(rules.in_force(turn, turn.person), card.day) is not present:
        _change(turn, _attend(turn, only(card.day), present=present, ends_absence=False))
    if misfit := _misfit(turn):
        turn.aside(misfit)
    else:
        turn.outcome.toast = _today(present)


def roll_call_board(chat: Chat, card: AnyCard) -> Message:
    rules = chat.setup.rules
    answers = {person: said(rules[person], card.day) for person in rules.keys() - chat.departed}
    present, away = (
        sum(answer is wanted for answer in answers.values()) for wanted in (True, False)
    )
    silent = len(who_is_in(chat, card.day)) - present
    text = lines(
        _("In: {present} · Out: {away}", present=present, away=away),
        ngettext("I expect {n} more.", "I expect {n} more.", silent) if silent else "",
    )
    buttons = Button(_("In"), Attend(card.id, True)), Button(_("Out"), Attend(card.id, False))
    return Message(
        text, "🙋 " + _("Who is in on {day}?", day=day_name(card.day)), buttons=(buttons,)
    )
