"""When places are closed, and when they are open."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from bot.core import limits
from bot.core.asking.when import take_when
from bot.core.conversation.turn import Turn
from bot.core.places.editing import unlist
from bot.core.places.finding import places_then
from bot.core.places.summaries import closures, hours_line, shut_by_hours
from bot.core.reading.grammar import NOT, NOTHING
from bot.core.reading.hours import is_understood, read_hours
from bot.core.reading.names import first_word, plain
from bot.core.reading.when import is_for_good, read_weekdays, read_when
from bot.core.saying.doubts import confirm
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, lines, some
from bot.core.state.details import Details
from bot.core.state.records import Amended, Place
from bot.core.state.setup import amend
from bot.core.state.when import When


def is_closed(place: Place, day: date, *, holiday: bool) -> bool:
    return day.weekday() in place.closed or any(w.covers(day, holiday=holiday) for w in place.shut)


def closing(place: Place, whens: Sequence[When], today: date) -> Amended:
    """Weekdays take the place of those that it had. Any other closure stands beside them."""
    weekly = tuple(sorted({day for when in whens if not when.dated for day in when.days}))
    others = [when if when.dated else replace(when, days=()) for when in whens if not when.weekly]
    over = tuple(when for when in place.shut if when.last < today)
    record = Amended(place.id, closed=weekly or None, shut_for=tuple(others), reopened=over)
    if others and len(amend(place, record).shut) > limits.RULES:
        raise Refusal(_("A place can have {most} closures.", most=limits.RULES))
    return record


def closed(turn: Turn, text: str) -> None:
    def reopened(rest: str) -> tuple[int, ...] | None:
        word, days = first_word(rest)
        return read_weekdays(days) if word in NOT else None

    def fits(rest: str) -> bool:
        if plain(rest) in NOTHING or is_for_good(rest):
            return True
        return bool(reopened(rest) or read_when(rest, turn.day))

    usage = _("Name a place and its days: /lunch closed Soba mon tue")
    found, rest = places_then(turn.chat, text, fits, usage)
    if is_for_good(rest):
        places = some([place.name for place in found])
        confirm(
            _("Remove {places} from the list? The ratings are kept.", places=places), _("Remove")
        )
        unlist(turn, found)
        return
    if plain(rest) in NOTHING:
        records = [Amended(place.id, no_closures=True) for place in found]
    elif days := reopened(rest):
        records = [Amended(place.id, open_on=days) for place in found]
    else:
        reading = read_when(rest, turn.day)
        assert reading
        when = take_when(reading, turn.today)
        records = [closing(place, [when], turn.day) for place in found]
    _change(turn, found, records)


def open_on(turn: Turn, text: str) -> None:
    """`PLACE WEEKDAYS`."""
    usage = _("Name a place and its days: /lunch open Soba mon")
    found, rest = places_then(turn.chat, text, read_weekdays, usage)
    _change(turn, found, [Amended(place.id, open_on=read_weekdays(rest) or ()) for place in found])


def hours(turn: Turn, text: str) -> None:
    """`PLACE HOURS`, or `PLACE none`."""

    def fits(rest: str) -> bool:
        return plain(rest) in NOTHING or is_understood(read_hours(rest) or "")

    usage = _("Name a place and its hours: /lunch hours Soba mon-fri 11-15")
    found, rest = places_then(turn.chat, text, fits, usage)
    if plain(rest) in NOTHING:
        amendment = Amended("", cleared=("hours",))
    else:
        amendment = Amended("", details=Details(hours=read_hours(rest)))
    _change(turn, found, [replace(amendment, place=place.id) for place in found])


def _change(turn: Turn, found: Sequence[Place], records: Sequence[Amended]) -> None:
    turn.begin("closed", *(place.name for place in found))
    turn.record(*records)
    _confirm(turn, [turn.chat.places[place.id] for place in found])


def _confirm(turn: Turn, changed: Sequence[Place]) -> None:
    def describe(place: Place) -> str:
        when, by_hours = closures(place, turn.today), shut_by_hours(turn, place)
        if when or by_hours:
            days = commas(
                filter(None, [when, by_hours and _("{days} by its hours", days=by_hours)])
            )
            return _("{place} is closed {days}.", place=place.name, days=days)
        if hours_line(place):
            return _("{place} is open on all your lunch days.", place=place.name)
        return _("{place} is open every day.", place=place.name)

    on_holidays = any(when.holidays for place in changed for when in place.shut)
    told = (lines(describe(place), hours_line(place)) for place in changed)
    turn.say(lines(*told, holidays_hint(turn) if on_holidays else ""))


def holidays_hint(turn: Turn) -> str:
    if turn.chat.settings.holidays:
        return ""
    return _("I don't know your holidays yet: /lunch holidays JP")
