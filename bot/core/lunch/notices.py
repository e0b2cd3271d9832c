"""What a person is told in private about today's lunch: that it may not suit, or to rate it."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.core.conversation.effects import Answer
from bot.core.conversation.events import Tick
from bot.core.conversation.tally import thumbs
from bot.core.conversation.turn import Turn
from bot.core.lunch.buttons import AnotherPick
from bot.core.rules.diets import Fit
from bot.core.rules.filters import Day, Diet
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Message
from bot.core.saying.screens import Mark, Remind
from bot.core.state import reminders
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Notified, Picked, Place

MOST_UNANSWERED = 3  # questions about places that were passed over


class Notice(NamedTuple):
    record: Notified
    message: Message


def open_pick(chat: Chat, day: date) -> AnyCard | None:
    """The day's lunch, while it is still only a proposal."""
    card = chat.lunch_on(day)
    return card if card and isinstance(card.of, Picked) and not card.eaten else None


def waiting(turn: Turn, person: str) -> Notice | None:
    """It follows from the state, so it is there whether or not a message reached the person."""
    chat = turn.chat
    if (card := open_pick(chat, turn.today)) is None:
        return None
    assert isinstance(card.of, Picked)
    diet, place = Diet.of(chat, person, turn.today), chat.places[card.place]
    if (fit := diet.fit(place)) is Fit.CONFLICT:
        text = _("Today's lunch, {place}, doesn't suit you.", place=place.name)
        message = Message(text, buttons=((Button(_("Another"), AnotherPick(card.id)),),))
        return Notice(Notified(person, "conflict", card.id), message)
    if fit is not Fit.SUITS:
        text = _("Today's lunch is {place}, which is not checked for your diet.", place=place.name)
        return _question(person, place, text)
    other = chat.places.get(card.of.passed_over)
    if other and diet.fit(other) is Fit.DOUBTFUL and _unanswered(chat, person) < MOST_UNANSWERED:
        text = _("I would like to pick {place} some day. Can you eat there?", place=other.name)
        return _question(person, other, text)
    return None


def _question(person: str, place: Place, text: str) -> Notice:
    answers = (
        Button(_("I can eat here"), Mark(place.id, True)),
        Button(_("Not for me"), Mark(place.id, False)),
    )
    return Notice(Notified(person, "unchecked", place.id), Message(text, buttons=(answers,)))


def _unanswered(chat: Chat, person: str) -> int:
    unmarked = chat.places.keys() - chat.setup.person(person).marks.keys()
    return sum(Notified(person, "unchecked", id) in chat.roster.notified for id in unmarked)


def tell_about_diets(turn: Turn, day: Day) -> None:
    """A person is asked about a place once, and told once of each pick that conflicts."""
    for person in day.diets:
        notice = waiting(turn, person)
        if notice is None or notice.record in turn.chat.roster.notified:
            continue
        is_on_a_screen = person == turn.person and turn.event.at.view
        if notice.record.about == "conflict" or not is_on_a_screen:
            tell(turn, notice)


def tell(turn: Turn, notice: Notice) -> None:
    person, message, event = notice.record.rater, notice.message, turn.event
    turn.record(notice.record)
    if person == turn.person and event.discreet and not event.at.view:
        turn.effects.append(Answer(event.at, replace(message, aside=True)))
    else:
        turn.whisper(person, message.text, message.buttons)


def remind(turn: Turn, _tick: Tick) -> None:
    for notice, card, due in reminders.owed(turn.chat, turn.now):
        if due <= turn.now:
            turn.record(notice)
            text = _("How was {place}?", place=turn.chat.places[card.place].name)
            off = Button(_("No reminders"), Remind(False))
            turn.whisper(notice.rater, text, (thumbs(card), (off,)))
