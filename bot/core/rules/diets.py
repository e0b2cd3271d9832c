"""Whether a place suits a rule, conflicts with it, or has not been checked."""

from collections.abc import Container, Iterator
from enum import IntEnum
from functools import lru_cache

from bot.core.reading.foods import broader, foods_in, is_food, ruled_out_by, served_with, stands_for
from bot.core.reading.tags import WITHOUT, is_diet, meaning, meanings


class Fit(IntEnum):
    """The worst comes first."""

    CONFLICT = 0
    DOUBTFUL = 1  # not checked, and so picked only while the checked places rest
    UNCHECKED = 2
    SUITS = 3


def is_dietary(tag: str) -> bool:
    return is_diet(tag) or is_food(meaning(tag).removeprefix(WITHOUT))


@lru_cache(maxsize=32_768)
def fit(kind: str, tag: str, tags: tuple[str, ...]) -> Fit:
    """Of a place with these tags, for a rule that needs a tag, avoids it or is an allergy to it."""
    wanted = meaning(tag)
    if kind == "allergy":
        return _insisting(_free_of(wanted, tags, labels=set(map(meaning, tags))))
    if kind == "avoid" and is_food(wanted):
        return _free_of(wanted, tags, labels=meanings(tags))
    if kind == "need" and is_diet(tag):
        return _insisting(_serves(wanted, tags))
    if kind == "need" and is_dietary(tag) and not is_food(wanted):
        return _insisting(_free_of(wanted.removeprefix(WITHOUT), tags, labels=meanings(tags)))
    return Fit.SUITS if (wanted in meanings(tags)) == (kind == "need") else Fit.CONFLICT


def _insisting(found: Fit) -> Fit:
    return Fit.DOUBTFUL if found is Fit.UNCHECKED else found


def _serves(diet: str, tags: tuple[str, ...]) -> Fit:
    has = meanings(tags)
    if any(WITHOUT + each in has for each in meanings((diet,))):
        return Fit.CONFLICT
    if diet in has:
        return Fit.SUITS
    return Fit.CONFLICT if ruled_out_by(diet) & set(_stated(tags)) else Fit.UNCHECKED


def _free_of(food: str, tags: tuple[str, ...], *, labels: Container[str]) -> Fit:
    """`halal` implies no pork, which will do for a preference but not for an allergy."""
    found = _evidence(stands_for(food), tags)
    is_labelled = WITHOUT + food in labels
    return Fit.SUITS if found is Fit.UNCHECKED and is_labelled else found


def _evidence(food: str, tags: tuple[str, ...]) -> Fit:
    """From the surest to the weakest. `seafood` may mean shellfish, unless it says not."""
    if food in _stated(tags):
        return Fit.CONFLICT
    named = {each for tag in tags for each in foods_in(tag)}
    labels = set(map(meaning, tags))
    for kind in broader(food):
        if kind in named:
            return Fit.CONFLICT
        if WITHOUT + kind in labels:
            return Fit.SUITS
    in_dishes = {each for dish in named for part in served_with(dish) for each in broader(part)}
    return Fit.CONFLICT if food in in_dishes else Fit.UNCHECKED


def _stated(tags: tuple[str, ...]) -> Iterator[str]:
    """Each food that a tag names, and all that it is a kind of."""
    return (kind for tag in tags for food in foods_in(tag) for kind in broader(food))
