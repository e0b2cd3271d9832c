"""What `tags.toml` knows of foods, and which of them a tag names."""

from collections.abc import Sequence
from functools import cache, lru_cache

from bot.core.reading.grammar import entries
from bot.core.reading.patterns import Phrases
from bot.core.reading.sentences import Sentence
from bot.core.reading.tags import WITHOUT, facts, is_known, meaning


def listed(name: str) -> list[str]:
    """`diets`, `allergens`, `meats` or `qualities`, in the order of the file."""
    return list(facts()[name])


def is_food(name: str) -> bool:
    return name in _foods()


def cuisines(tags: Sequence[str]) -> list[str]:
    """The tags that name a kind of food. One that we don't know counts if it comes first."""

    def is_a_cuisine(tag: str) -> bool:
        if is_known(tag):
            others = (*listed("diets"), *listed("qualities"))
            return meaning(tag) not in others and not is_food(meaning(tag))
        return tag == tags[0] and tag.replace("-", "").isalpha()

    return [tag for tag in tags if is_a_cuisine(tag) and not is_free_of_something(tag)]


def is_free_of_something(tag: str) -> bool:
    return meaning(tag).startswith(WITHOUT)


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
