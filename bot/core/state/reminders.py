"""Who is to be reminded to rate today's lunch, and when."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.core.state.attendance import going
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.due import GRACE, local_day
from bot.core.state.records import Notified

TO_EAT = timedelta(minutes=90)


class Reminder(NamedTuple):
    notice: Notified
    card: AnyCard
    due: datetime


def owed(chat: Chat, now: datetime) -> list[Reminder]:
    """For those who said that they are in. Nobody eats before the card is posted."""
    day = local_day(chat.settings, now)
    if not (people := going(chat, day)) or (card := chat.lunch_on(day)) is None:
        return []
    posted_at, rated, found = chat.deliveries.of(card.id).posted_at, card.standing(), []
    for person, said_at in people.items():
        due = datetime.fromtimestamp(max(said_at, posted_at), UTC) + TO_EAT
        notice = Notified(person, "rating", day.isoformat())
        is_wanted = chat.setup.person(person).reminders and person not in rated
        if is_wanted and notice not in chat.roster.notified and now <= due + GRACE:
            found.append(Reminder(notice, card, due))
    return found
