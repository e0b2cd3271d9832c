"""When a chat's posts are due."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from bot.core.messages import Refusal
from bot.core.names import plain
from bot.core.wording import shorten, some

GRACE = timedelta(hours=2)  # how late a post may be
FOREVER = date.max.isoformat()


@dataclass
class Timetable:
    time: str = "12:00"
    days: Sequence[int] = (0, 1, 2, 3, 4)
    zone: str = "UTC"
    holidays: str = ""  # a country, or a country and a region: "DE-BY"
    paused_until: str = ""  # the first date with a post again
    since: int = 0  # when these last changed; a change never makes a past post due
    posted_on: str = ""

    def today(self, now: datetime) -> date:
        return now.astimezone(ZoneInfo(self.zone)).date()

    def next_post(self, now: datetime) -> datetime | None:
        """The next post, in UTC. It is in the past when one is due."""
        if self.paused_until == FOREVER:
            return None
        first = max(self.today(now), date.fromisoformat(self.paused_until or "0001-01-01"))
        for day in (first + timedelta(i) for i in range(366)):
            if day.weekday() not in self.days or day.isoformat() <= self.posted_on:
                continue
            post = datetime.combine(day, time.fromisoformat(self.time), ZoneInfo(self.zone))
            post = post.astimezone(UTC)
            in_time = post.timestamp() >= self.since and now <= post + GRACE
            if in_time and not (self.holidays and day in _calendar(self.holidays)):
                return post
        return None


@cache
def _calendar(code: str) -> Container[date]:
    import holidays

    country, _, region = code.partition("-")
    return holidays.country_holidays(country, subdiv=region or None)


def read_holidays(text: str) -> str:
    import holidays

    country, _, region = plain(text).upper().replace("-", " ").replace("/", " ").partition(" ")
    try:
        calendar = holidays.country_holidays(country)
    except (NotImplementedError, TypeError):
        raise Refusal(
            f"I have no holidays for “{shorten(country)}”. Use a country code: JP, US or DE-BY."
        ) from None
    regions = {name.upper(): name for name in calendar.subdivisions} | {
        name.upper().replace("-", " "): code for name, code in calendar.subdivisions_aliases.items()
    }
    if region and region not in regions:
        known = some(calendar.subdivisions, 60) or "none"
        raise Refusal(f"{country} has no region “{shorten(region)}”. Its regions: {known}.")
    return f"{country}-{regions[region]}" if region else country
