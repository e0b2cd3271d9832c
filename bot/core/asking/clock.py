"""When posts are to come."""

from datetime import time

from bot.core.asking.zones import take_zone, why_no_zone
from bot.core.reading import zones
from bot.core.reading.clock import Why, read_schedule
from bot.core.reading.outcomes import Options, Unread
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import sentences, shorten
from bot.core.state.records import Configured
from bot.core.state.when import Weekdays


def example() -> str:
    return _("/lunch schedule 11:30 mon-fri Asia/Tokyo")


def take_schedule(text: str, usual: Weekdays) -> Configured:
    if isinstance(found := read_schedule(text, usual), Unread):
        raise _refusal(found)
    zone = take_zone(found.zone) if found.zone else None
    clock = _take_time(found.time) if found.time else None
    return Configured(time=clock, days=found.days, zone=zone)


def _take_time(clock: time | Options[time]) -> time:
    if isinstance(clock, Options):
        question = _("Which time is “{text}”?", text=clock.text)
        return choose(question, {f"{each:%H:%M}": each for each in clock.values})
    return clock


def _refusal(fault: Unread) -> Refusal:
    text, advice = shorten(fault.text), _("Try {example}", example=example())
    match fault.why:
        case Why.NOT_A_TIME:
            return Refusal(_("{text} is not a time of day. Try 11:30.", text=text))
        case Why.NO_DAY_LEFT:
            return Refusal(_("That leaves no day. To stop the posts: /lunch pause"))
        case Why.NOT_WEEKLY:
            cause = _("I post on the same days each week, so I can't keep to “{text}”.", text=text)
            return Refusal(sentences(cause, _("To skip days: /lunch pause, or /lunch holidays")))
        case Why.NO_SCHEDULE:
            return Refusal(sentences(_("I can't read that schedule."), advice))
        case zones.Why():
            return Refusal(sentences(why_no_zone(fault), advice))
    return unread(fault.text, advice)
