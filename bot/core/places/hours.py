"""Whether a place's opening hours leave the team time for lunch."""

from datetime import date, datetime, timedelta

from bot.core.reading.hours import is_shut
from bot.core.reading.typed_hours import day_list
from bot.core.reading.zones import country_of
from bot.core.state.records import Place
from bot.core.state.setup import Settings
from bot.core.state.when import EVERY_DAY, Weekdays

LUNCHTIME = timedelta(hours=2)  # from the post


def is_shut_at_lunch(place: Place, settings: Settings, day: date) -> bool:
    """What the team has said beats the hours."""
    if place.details.hours is None or day.weekday() in place.open_days:
        return False
    start = datetime.combine(day, settings.time)
    country = settings.holidays.partition("-")[0] or country_of(settings.zone)
    return is_shut(place.details.hours, start, start + LUNCHTIME, country)


def shut_weekdays(place: Place, settings: Settings, today: date) -> Weekdays:
    """Those that its hours rule out both this week and next, so that no holiday is among them."""

    def is_shut_on(weekday: int) -> bool:
        coming = today + timedelta((weekday - today.weekday()) % 7)
        return all(
            is_shut_at_lunch(place, settings, day) for day in (coming, coming + timedelta(7))
        )

    return tuple(filter(is_shut_on, EVERY_DAY)) if place.details.hours else ()


def as_corrected(place: Place) -> str | None:
    """Its hours, with what the team has said of them written in."""
    if place.details.hours is None or place.open_days == EVERY_DAY:
        return None
    days = day_list(place.open_days)
    return f"{place.details.hours}; {days} open" if days else place.details.hours
