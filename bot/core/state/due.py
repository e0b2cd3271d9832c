"""The bot's presence in a chat, and so when its next post is due."""

from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import islice
from zoneinfo import ZoneInfo

from bot.core import limits
from bot.core.state import records
from bot.core.state.setup import FOREVER, Settings

GRACE = timedelta(hours=2)  # how late a post may be


@dataclass
class Presence:
    """What the bot keeps track of by itself. None of it can be undone."""

    active: bool = False  # the bot is in the chat
    invited: bool = False
    barred: bool = False
    since: int = 0  # no post before this is due
    posted_on: deque[date] = field(default_factory=lambda: deque(maxlen=10))  # the latest days
    prompted: bool = False  # a scheduled post has asked for places, and none has come since
    forgot_on: date = date.min
    forgotten: dict[str, float] = field(default_factory=dict)
    erasing: str = ""  # someone who is forgotten, but not yet in every file
    searches: deque[records.Searched] = field(
        default_factory=lambda: deque(maxlen=limits.SEARCHES_AN_HOUR)
    )

    def apply(self, record: records.PresenceRecord) -> None:
        match record:
            case records.Present():
                self.active = record.active
            case records.Invited():
                self.invited = True
            case records.Barred():
                self.barred = record.barred
            case records.Retimed():
                self.since = record.at
            case records.CameDue():
                self.posted_on.append(record.day)
            case records.Searched():
                self.searches.append(record)
            case records.Prompted():
                self.prompted = True
            case records.Forgot() if record.at:
                self.forgotten |= dict.fromkeys(record.traces, record.at)
                self.erasing = record.person
            case records.Forgot():
                self.forgot_on, self.erasing = record.day, record.person


def local_day(settings: Settings, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(settings.zone)).date()


def next_post(settings: Settings, presence: Presence, now: datetime) -> datetime | None:
    """The next post, in UTC. It is in the past when one is due."""
    if not presence.active or presence.barred or settings.zone_is_guessed:
        return None
    since = presence.since if presence.since < (now + GRACE).timestamp() else 0  # a wrong clock
    for day in islice(_unpaused_days(settings, local_day(settings, now - GRACE)), 366):
        if day.weekday() not in settings.days or day in presence.posted_on:
            continue
        post = datetime.combine(day, settings.time, ZoneInfo(settings.zone)).astimezone(UTC)
        in_time = post.timestamp() >= since and now <= post + GRACE
        if in_time and not is_holiday(settings, day):
            return post
    return None


def _unpaused_days(settings: Settings, day: date) -> Iterator[date]:
    while True:
        if settings.paused_from <= day < settings.paused_until:
            day = settings.paused_until
        if day == FOREVER:
            return
        yield day
        day += timedelta(1)


def is_holiday(settings: Settings, day: date) -> bool:
    return bool(settings.holidays) and day in _holidays(settings.holidays, day.year)


@cache
def _holidays(code: str, year: int) -> Container[date]:
    import holidays

    country, _, region = code.partition("-")
    return frozenset(holidays.country_holidays(country, subdiv=region or None, years=year))
