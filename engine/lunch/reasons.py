"""Why a place is worth going to, in words that its posterior supports."""

from collections.abc import Sequence

from engine.lunch.belief import Belief


def reason(place: str, rows: Sequence[Belief], *, rated: bool) -> str:
    """Describe a place's standing among `rows`, which run best first."""
    rank = [row.place for row in rows].index(place)
    if len(rows) == 1:
        return "The only place on your list."
    if not rated:
        return "Not rated yet, so worth a try."
    if rows[rank].mean > rows[1].mean:
        return "Your favourite so far."
    if rank < len(rows) / 4:
        return "One of your favourites."
    if rows[rank].high >= rows[0].mean:
        return "Still uncertain, so worth a try."
    return "Not a favourite so far, but it gets another chance."
