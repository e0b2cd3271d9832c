"""Why a place is worth going to, in words that its posterior supports."""

from collections.abc import Sequence

from engine.lunch.belief import Belief

WIDE = 20  # points between the ends of a 90% interval


def reason(
    place: str, rows: Sequence[Belief], *, rated: bool, favourite_resting: bool = False
) -> str:
    """Describe a place's standing among `rows`, which run best first."""
    rank = [row.place for row in rows].index(place)
    own = rows[rank]
    if len(rows) == 1:
        return "The only place on your list."
    if not rated:
        return "No ratings to go on, so worth a try."
    if own.mean > rows[1].mean:
        return "Your favourite so far."
    if rank < len(rows) / 4:
        return "One of your favourites."
    if own.high >= rows[0].mean:
        wide = own.high - own.low > WIDE
        return "Still uncertain, so worth a try." if wide else "A close rival to your favourite."
    if favourite_resting:
        return "A change, while your favourite has a rest."
    return "Not a favourite so far, but it gets another chance."
