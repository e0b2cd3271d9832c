"""Why a place is worth going to, as far as its posterior supports."""

from collections.abc import Sequence
from enum import StrEnum

from engine.lunch.belief import Belief

WIDE = 20  # points between the ends of a 90% interval


class Reason(StrEnum):
    """Its name is for programs, and it prints as a sentence."""

    ONLY_PLACE = "The only place on your list."
    UNRATED = "No ratings to go on, so worth a try."
    FAVOURITE = "Your favourite so far."
    A_FAVOURITE = "One of your favourites."
    UNCERTAIN = "Still uncertain, so worth a try."
    RIVAL = "A close rival to your favourite."
    FAVOURITE_RESTING = "A change, while your favourite has a rest."
    ANOTHER_CHANCE = "Not a favourite so far, but it gets another chance."


def reason(
    place: str, rows: Sequence[Belief], *, rated: bool, favourite_resting: bool = False
) -> Reason:
    """Describe a place's standing among `rows`, which run best first."""
    rank = [row.place for row in rows].index(place)
    own = rows[rank]
    if len(rows) == 1:
        return Reason.ONLY_PLACE
    if not rated:
        return Reason.UNRATED
    if own.mean > rows[1].mean:
        return Reason.FAVOURITE
    if rank < len(rows) / 4:
        return Reason.A_FAVOURITE
    if own.high >= rows[0].mean:
        wide = own.high - own.low > WIDE
        return Reason.UNCERTAIN if wide else Reason.RIVAL
    if favourite_resting:
        return Reason.FAVOURITE_RESTING
    return Reason.ANOTHER_CHANCE
