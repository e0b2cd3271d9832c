"""OpenStreetMap's tags, in a list or from its server: which are of use, and what they say."""

import re
from collections.abc import Sequence

from bot.core import limits
from bot.core.lists.columns import Column
from bot.core.lists.headings import Role
from bot.core.reading.foods import is_free_of_something
from bot.core.reading.names import plain
from bot.core.reading.tags import in_spoken_language, negated, spelling
from bot.core.saying.language import _

DIETS = ("vegetarian", "vegan", "halal", "kosher")
DIET_KEYS = (*(f"diet:{diet}" for diet in DIETS), "diet:gluten_free")
MOST_CUISINES = 4


def cuisine_column(columns: Sequence[Column]) -> Column | None:
    """The one that holds the map's cuisines, if the table shows any sign of being the map's."""
    signs = {"amenity", "opening_hours", "openstreetmap", *DIET_KEYS}
    cuisine = next((column for column in columns if column.heading == "cuisine"), None)
    has_its_spelling = cuisine and any("_" in cell for cell in cuisine.cells)
    return cuisine if has_its_spelling or any(c.heading in signs for c in columns) else None


def needless(columns: Sequence[Column]) -> list[Column]:
    """An export has dozens of keys for mappers, of which some look like dates or ratings."""
    if not {"amenity", "name"} <= {column.heading for column in columns}:
        return []
    roles = (Role.LINK, Role.ADDRESS, Role.CLOSED, Role.DETAIL, Role.DIET)
    return [c for c in columns if c.role not in roles and c.heading not in ("name", "cuisine")]


def diet_tag(key: str, value: str) -> str:
    """Nothing if the map doesn't say. It never gives `gluten-free`, which clears an allergen."""
    diet = key.removeprefix("diet:")
    if plain(value) in ("yes", "only"):
        return spelling(diet) if diet in DIETS else _("gluten-free-options")
    if plain(value) == "no":
        return negated(spelling(diet)) if diet in DIETS else spelling("gluten")
    return ""


def cuisine_tags(value: str) -> list[str]:
    """Of a value such as `noodle;steak_house`. One that would clear an allergen is left out."""
    parts = re.split("[;,]", plain(value[:300]))
    tags = ("-".join(re.findall(r"[^\W_]+", part)) for part in parts)
    safe = (tag for tag in tags if 0 < len(tag) <= limits.WORD and not is_free_of_something(tag))
    return list(dict.fromkeys(map(in_spoken_language, safe)))[:MOST_CUISINES]
