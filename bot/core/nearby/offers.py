"""Chooses, among the map's places, the nearest that are new to the team and open for lunch."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import chain

from bot.core.conversation.events import MapPlace
from bot.core.conversation.turn import Turn
from bot.core.lists.branches import SAME_PLACE, branch_names
from bot.core.nearby import map_places
from bot.core.places.figures import position_of
from bot.core.places.hours import is_shut_at_lunch
from bot.core.reading.names import key
from bot.core.state.details import Position, reach
from bot.core.state.records import Offer, Place
from bot.core.state.setup import Setup

MOST_OFFERS = MOST_MATCHES = 60
MAPPED_TWICE = 25  # metres, within which one name is a shop and its building


def choose_offers(
    turn: Turn, found: Sequence[MapPlace], minutes: int
) -> tuple[tuple[Offer, ...], dict[str, Offer]]:
    """The new places; and what the map knows of the team's own that have no position yet."""
    setup = turn.chat.setup
    near = _nearest_first(found, setup.office, reach(minutes)) if setup.office else []
    names = {place.id: map_places.names(place) for place in near}
    uses = Counter(key(name) for each in names.values() for name in each[:1])
    known, offers, matches = _Known(setup), list[Offer](), dict[str, Offer]()
    for place in near:
        if not names[place.id] or place.id in setup.map_ids:
            continue
        name = names[place.id][0]
        is_a_chain = uses[key(name)] > 1
        has_room = len(offers) < MOST_OFFERS
        if is_a_chain and not has_room:
            continue
        if own := known.claim(place.position, names[place.id]):
            can_be_filled_in = own.listed and not position_of(own) and not is_a_chain
            if can_be_filled_in and len(matches) < MOST_MATCHES:
                matches[own.id] = map_places.as_offer(place, own.name)
        elif has_room and not known.has_offered(place, name) and _does_lunch(turn, place):
            free_name = known.offer(place, name, is_a_chain=is_a_chain)
            offers.append(map_places.as_offer(place, free_name))
    return tuple(offers), matches


def _nearest_first(found: Sequence[MapPlace], office: Position, radius: int) -> list[MapPlace]:
    """A large building's centre may lie outside the circle that was asked for."""
    metres = {place.id: office.metres_to(place.position) for place in found}
    within = (place for place in found if metres[place.id] <= radius)
    return sorted(within, key=lambda place: metres[place.id])


def _does_lunch(turn: Turn, place: MapPlace) -> bool:
    """On at least one of the team's days."""
    settings, unlisted = turn.chat.settings, Place("", "", details=map_places.details(place))
    fortnight = (turn.today + timedelta(n) for n in range(14))
    lunch_days = (day for day in fortnight if day.weekday() in settings.days)
    return map_places.serves_meals(place) and not all(
        is_shut_at_lunch(unlisted, settings, day) for day in lunch_days
    )


class _Known:
    """The places that the team has or has removed, and those that it is being offered."""

    def __init__(self, setup: Setup) -> None:
        self._own = defaultdict[str, list[Place]](list)  # by each name that it goes or went by
        self._offered = defaultdict[str, list[Position]](list)  # by name
        self._claimed: set[str] = set()
        places = decided_on(setup)
        self._taken = {key(place.name) for place in places}
        for place in places:
            unbranched = place.name.partition(" (")[0]
            for name in {place.name, unbranched, *setup.former_names.get(place.id, ())}:
                self._own[key(name)].append(place)

    def claim(self, position: Position, names: Sequence[str]) -> Place | None:
        """The team's place that this is, if any.

        One with no position stands for its nearest branch or, if it was removed, for all of them.
        """
        for place in chain.from_iterable(self._own.get(key(name), ()) for name in names):
            if there := position_of(place):
                margin = MAPPED_TWICE if place.details.map_id else SAME_PLACE
                if there.metres_to(position) <= margin:
                    return place
            elif place.id not in self._claimed or not place.listed:
                self._claimed.add(place.id)
                return place
        return None

    def has_offered(self, place: MapPlace, name: str) -> bool:
        others = self._offered.get(key(name), ())
        return any(place.position.metres_to(other) <= MAPPED_TWICE for other in others)

    def offer(self, place: MapPlace, name: str, *, is_a_chain: bool) -> str:
        """Returns a name that no other place has."""
        self._offered[key(name)].append(place.position)
        labels = map_places.branch_labels(place)
        bare = [] if is_a_chain and any(labels) else [name]
        candidates = chain(bare, branch_names(name, *labels))
        free = next(each for each in candidates if key(each) not in self._taken)
        self._taken.add(key(free))
        return free


def decided_on(setup: Setup) -> list[Place]:
    """Those that are listed, or that someone removed. One whose adding was undone is open again."""
    return [place for place in setup.places.values() if place.listed or place.id in setup.removed]
