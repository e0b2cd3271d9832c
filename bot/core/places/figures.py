"""How far a place is and what it costs, as numbers and in words."""

from bot.core.reading.positions import position_in_link
from bot.core.saying.language import _
from bot.core.state.details import DETOUR, PACE, Position, Price
from bot.core.state.records import Place

LONGEST_WALK = 60  # minutes that are worth saying; past this, the distance says more


def position_of(place: Place) -> Position | None:
    return place.details.position or (position_in_link(place.link) if place.link else None)


def walk_to(place: Place, office: Position | None) -> int | None:
    """In minutes: as someone gave it, or else as estimated."""
    if place.details.walk is not None:
        return place.details.walk
    position = office and position_of(place)
    return office.minutes_to(position) if office and position else None


def walk_name(minutes: int | None) -> str:
    if minutes is None:
        return ""
    if minutes > LONGEST_WALK:
        return _("{km:,.0f} km away", km=minutes * PACE / DETOUR / 1_000)
    return _("{minutes} min walk", minutes=minutes)


def price_name(price: Price | None) -> str:
    if price is None or price.signs:
        return price.signs if price else ""
    if price.low == price.high:
        return _("about {price}", price=money(price.low))
    return _("{low}–{high}", low=money(price.low), high=money(price.high))


def money(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


def map_link(position: Position | None) -> str:
    if position is None:
        return ""
    north, east = str(position).split(",")
    return f"https://www.openstreetmap.org/?mlat={north}&mlon={east}#map=18/{north}/{east}"
