"""Asks the map server when a person asks, and says what came of it."""

from datetime import timedelta
from math import ceil

from bot.core import limits
from bot.core.conversation.effects import SearchMap
from bot.core.conversation.events import MapAnswered, MapFault
from bot.core.conversation.turn import Turn, dead_button
from bot.core.nearby.offers import choose_offers
from bot.core.reading.names import digest
from bot.core.saying.buttons import FindNearby
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Button, Buttons, Refusal
from bot.core.saying.wording import sentences
from bot.core.state.details import reach
from bot.core.state.records import Nearby, Searched

HOUR = 3_600  # seconds
GIVEN_UP = timedelta(minutes=3)  # after this, no answer is on its way any more

_FAULTS = {
    MapFault.BUSY: N_("The map server is busy, as it often is."),
    MapFault.SLOW: N_("The map server took too long to answer."),
    MapFault.UNREACHABLE: N_("I could not reach the map server."),
    MapFault.REFUSED: N_("The map server refused my request."),
    MapFault.PARTIAL: N_("The map server gave up before it had found everything."),
    MapFault.HUGE: N_("The map server's answer was too big. A shorter walk may help."),
    MapFault.NONSENSE: N_("I could not make sense of the map server's answer."),
}


def offer(turn: Turn, minutes: int = FindNearby.minutes) -> tuple[str, Buttons]:
    """What a search gives away, and the button that agrees to that."""
    server = turn.host.map_server
    notice = _(
        "To find places nearby, I send the office's position to {server}, a map server. "
        "I send nothing else about you.",
        server=server,
    )
    return notice, ((Button(_("Find places nearby"), FindNearby(minutes, digest(server))),),)


def search(turn: Turn, wish: FindNearby) -> None:
    """The only way in which a position leaves. The chat must have been told where it goes."""
    office, server = turn.chat.setup.office, turn.host.map_server
    if office is None or not 1 <= wish.minutes <= limits.SEARCH_WALK:
        raise dead_button()
    earlier = turn.chat.presence.searches
    was_told = wish.server == digest(server) or (earlier and earlier[-1].server == server)
    if not was_told:
        turn.aside(*offer(turn, wish.minutes))
        return
    _check_pace(turn, wish.minutes)
    turn.record(Searched(turn.stamp, server))
    turn.memory.searching_since = turn.now
    turn.aside(_("Looking at the map. That can take half a minute."))
    answer = MapAnswered(at=turn.to, private=turn.event.private, minutes=wish.minutes)
    turn.effects.append(SearchMap(office, reach(wish.minutes), answer))


def _check_pace(turn: Turn, minutes: int) -> None:
    if (since := turn.memory.searching_since) and timedelta() <= turn.now - since < GIVEN_UP:
        raise Refusal(_("I am still looking. The answer will come here."))
    ages = [turn.stamp - each.at for each in turn.chat.presence.searches]
    if len(recent := [age for age in ages if 0 <= age < HOUR]) >= limits.SEARCHES_AN_HOUR:
        text = _(
            "The map server is shared, so I ask it at most {most} times an hour. "
            "Please try again in {minutes} min.",
            most=limits.SEARCHES_AN_HOUR,
            minutes=ceil((HOUR - max(recent)) / 60),
        )
        raise Refusal(text, ((_try_again(minutes),),))


def answered(turn: Turn, answer: MapAnswered) -> None:
    chat, minutes = turn.chat, answer.minutes
    turn.for_us, turn.memory.searching_since = True, None
    if answer.fault:
        may_narrow = answer.fault is MapFault.HUGE and minutes > 1
        shorter = [_look_within(minutes // 2)] if may_narrow else []
        text = sentences(_(_FAULTS[answer.fault]), _("Nothing was added."))
        turn.aside(text, ((_try_again(minutes), *shorter),))
        return
    offers, matches = choose_offers(turn, answer.places, minutes)
    if offers or matches:
        turn.deal(Nearby(turn.new_id(chat.cards), turn.today, minutes, offers, matches))
        return
    text = _(
        "The map has nothing new within {minutes} min that is open for lunch.", minutes=minutes
    )
    further = min(2 * minutes, limits.SEARCH_WALK)
    button = _look_within(further) if further > minutes else _try_again(minutes)
    turn.aside(text, ((button,),))


def _try_again(minutes: int) -> Button:
    return Button(_("Try again"), FindNearby(minutes))


def _look_within(minutes: int) -> Button:
    return Button(_("Look within {minutes} min", minutes=minutes), FindNearby(minutes))
