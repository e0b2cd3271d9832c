"""A place in a few words: for its card, for a list, and for its own screen."""

from collections.abc import Iterable
from datetime import date

from bot.core.conversation.turn import Turn
from bot.core.places.figures import price_name, walk_name, walk_to
from bot.core.places.hours import as_corrected, shut_weekdays
from bot.core.reading.foods import cuisines
from bot.core.saying.language import _
from bot.core.saying.wording import commas, dots, lines, weekday_names, when_name
from bot.core.state.details import Position
from bot.core.state.records import Place
from bot.core.state.when import When

CREDIT = "© OpenStreetMap contributors"


def headline(place: Place, office: Position | None) -> str:
    return dots(_figures(place, office), commas(cuisines(place.tags)[:2]))


def row(turn: Turn, place: Place) -> str:
    """All but its note and its hours."""
    closed, shut = closures(place, turn.today), shut_by_hours(turn, place)
    return dots(
        _figures(place, turn.chat.setup.office),
        commas(place.tags),
        closed and _("closed {days}", days=closed),
        shut and _("not open for lunch {days}", days=shut),
    )


def in_full(turn: Turn, place: Place) -> str:
    return lines(dots(row(turn, place), place.note), hours_line(place), credit([place]))


def hours_line(place: Place) -> str:
    hours = as_corrected(place)
    return _("Hours: {hours}", hours=hours) if hours else ""


def _figures(place: Place, office: Position | None) -> str:
    return dots(walk_name(walk_to(place, office)), price_name(place.details.price))


def closures(place: Place, today: date) -> str:
    return commas(filter(None, (when_name(when, today) for when in coming_closures(place, today))))


def coming_closures(place: Place, today: date) -> list[When]:
    return [When(place.closed), *(when for when in place.shut if when.last >= today)]


def shut_by_hours(turn: Turn, place: Place) -> str:
    """Those of the team's lunch days that its hours rule out."""
    settings = turn.chat.settings
    days = [day for day in shut_weekdays(place, settings, turn.today) if day in settings.days]
    return weekday_names(days)


def credit(places: Iterable[Place]) -> str:
    return CREDIT if any(place.details.map_id for place in places) else ""
