"""Reads a place of OpenStreetMap's. Every word of it is a stranger's, and may be anything."""

from bot.core import limits
from bot.core.conversation.events import MapPlace
from bot.core.lists import osm
from bot.core.lists.entries import read_link
from bot.core.reading.hours import read_hours
from bot.core.reading.names import tidy
from bot.core.reading.tags import spelling
from bot.core.saying.language import LANGUAGES, spoken
from bot.core.saying.wording import shorten
from bot.core.state.details import Details
from bot.core.state.records import Offer

KINDS = {"fast_food": "fastfood", "cafe": "cafe"}  # our tag for each `amenity` that needs one
NO_MEAL = {
    "bubble_tea", "cake", "chocolate", "coffee", "coffee_shop", "dessert", "donut",
    "frozen_yogurt", "ice_cream", "juice", "smoothie", "tea",
}  # fmt: skip


def names(place: MapPlace) -> list[str]:
    """The one to show comes first: that in the chat's language, or else that on its sign."""
    keys = [f"name:{spoken()}", "name", *(f"name:{code}" for code in LANGUAGES)]
    found = (tidy(place.tags[key][:300]) for key in dict.fromkeys(keys) if key in place.tags)
    return [shorten(name, limits.NAME) for name in found if name]


def branch_labels(place: MapPlace) -> list[str]:
    """What may tell it from others of its name, the best first."""
    branch, street, number = (
        tidy(place.tags.get(key, "")[:300]) for key in ("branch", "addr:street", "addr:housenumber")
    )
    return [branch, street, street and number and f"{street} {number}"]


def serves_meals(place: MapPlace) -> bool:
    """Unless all that the map names is coffee, ice cream or the like."""
    cuisines = place.tags.get("cuisine", "").casefold().replace(",", ";").split(";")
    return not NO_MEAL.issuperset(map(str.strip, cuisines))


def details(place: MapPlace) -> Details:
    hours = read_hours(place.tags.get("opening_hours", ""))
    return Details(place.position, hours=hours, map_id=place.id)


def as_offer(place: MapPlace, name: str) -> Offer:
    tags, kind = place.tags, KINDS.get(place.tags.get("amenity", ""))
    ours = [
        *osm.cuisine_tags(tags.get("cuisine", "")),
        spelling(kind) if kind else "",
        *(osm.diet_tag(key, tags[key]) for key in osm.DIET_KEYS if key in tags),
    ]
    sites = (tags.get(key, "").partition(";")[0] for key in ("website", "contact:website", "url"))
    link = next(filter(None, map(read_link, sites)), "")
    return Offer(name, details(place), link, tuple(dict.fromkeys(filter(None, ours))))
