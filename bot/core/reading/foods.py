"""What `tags.toml` knows of foods, and which of them a tag names."""

from functools import cache, lru_cache

from bot.core.reading.grammar import entries
from bot.core.reading.patterns import Phrases
from bot.core.reading.sentences import Sentence
from bot.core.reading.tags import WITHOUT, facts, meaning


def listed(name: str) -> list[str]:
    """`diets`, `allergens` or `meats`, in the order in which they are offered."""
    return list(facts()[name])


def is_food(name: str) -> bool:
    return name in _foods()


@cache
def broader(food: str) -> tuple[str, ...]:
    """The food itself, and then each thing that it is a kind of."""
    parents = (kind for kind, foods in facts()["kinds"].items() if food in foods)
    return (food, *(each for parent in parents for each in broader(parent)))


def stands_for(food: str) -> str:
    return str(facts()["stands_for"].get(food, food))


def served_with(dish: str) -> list[str]:
    return list(facts()["dishes"].get(dish, ()))


def ruled_out_by(diet: str) -> set[str]:
    return set(facts()["forbids"].get(diet, ()))


@lru_cache(maxsize=32_768)
def foods_in(tag: str) -> frozenset[str]:
    """Its own meaning, and any that are part of it: `peanut-sauce` has peanut."""
    if (whole := meaning(tag)).startswith(WITHOUT):
        return frozenset()
    if whole in _names():
        return frozenset([whole])
    parts = Sentence(tag, known_tag=_spellings()).find("known_tag")
    return frozenset([whole, *(part.value for part in parts)])


@cache
def _foods() -> frozenset[str]:
    kinds = facts()["kinds"]
    return frozenset([*kinds, *listed("allergens"), *listed("meats")]).union(*kinds.values())


@cache
def _names() -> frozenset[str]:
    return frozenset(name for name, _spelling in entries("tag_name"))


@cache
def _spellings() -> Phrases:
    return Phrases({spelling: name for name, spelling in entries("tag_name")})
