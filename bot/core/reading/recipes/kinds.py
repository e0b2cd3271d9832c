"""Which kind of ingredient a name is: `freshly squeezed lime juice` is lime."""

from functools import lru_cache

from bot.core.reading.sentences import Sentence
from bot.core.state.kinds import JUICE, KINDS, UNKNOWN, Kind


@lru_cache(maxsize=1_024)
def kind_of(name: str) -> Kind:
    """The last kind that it names, as in `orange bitters`, unless an earlier one says more."""
    if alone := Sentence(name).whole("ingredient_alone"):
        return KINDS[alone.value]
    kind = UNKNOWN
    for later in kinds_in(name):
        if not _says_more(kind, later):
            kind = later
    return kind


def kinds_in(text: str) -> list[Kind]:
    return [KINDS[found.parts[0].value] for found in Sentence(text).find("ingredient_kind")]


def _says_more(earlier: Kind, later: Kind) -> bool:
    """As in `bourbon whiskey`, `lemon juice` and `crème de peach`."""
    if later is JUICE:
        return earlier.form == "fruit"
    flavours_it = bool(earlier.abv) and later.form in ("fruit", "solid")
    return later.key in earlier.lineage or flavours_it


def is_only_a_kind(name: str) -> bool:
    return Sentence(name).whole("ingredient_kind") is not None
