"""Dates and WHEN, as a command gives them."""

from datetime import date

from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.when import Reading, Why
from bot.core.saying.doubts import choose
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import day_name, shorten, when_name
from bot.core.state.when import When

_WHICH = N_("I can't be sure of the date “{text}”. Which is it?")


def take_date(day: date | Options[date]) -> date:
    if isinstance(day, Options):
        labelled = {day_name(each, year=True): each for each in day.values}
        return choose(_(_WHICH, text=shorten(day.text)), labelled)
    return day


def take_when(when: Reading, today: date) -> When:
    if isinstance(when, Unread):
        raise Refusal(_cause(when))
    if isinstance(when, Options):
        labelled = {when_name(each, today): each for each in when.values}
        return choose(_(_WHICH, text=shorten(when.text)), labelled)
    return when


def _cause(fault: Unread) -> str:
    text = shorten(fault.text)
    match fault.why:
        case Why.OUT_OF_REACH:
            return _("That must end after today, and within ten years.")
        case Why.ALTERNATING:
            return _(
                "I can't keep to “{text}”. Name weeks of the month: 2nd and 4th wed", text=text
            )
        case Why.SCATTERED:
            return _("The days in “{text}” are a week or more apart. Send each alone.", text=text)
    return _("I can't read “{text}” as a date, like 18 Jan.", text=text)
