"""A chat's places and tags, as lists that a sentence can name."""

import re
from collections import Counter
from functools import lru_cache

from bot.core.reading.locales import Words
from bot.core.reading.names import UNSPACED, first_word
from bot.core.reading.patterns import Phrases
from bot.core.reading.sentences import as_names
from bot.core.reading.tags import known_spellings, meaning
from bot.core.state.chat import Chat

SHORTEST = 3  # characters in a place's short name
ARTICLES = Words("articles")


def place_lists(chat: Chat, own: str) -> dict[str, Phrases]:
    """`own_place` is the one that a card is about, and `place` is any."""
    spellings, phrases = _places(tuple(place.name for place in chat.listed))
    own_spellings = [own, *(short for short in _short_names(own) if spellings.get(short) == own)]
    return {"own_place": as_names(dict.fromkeys(own_spellings, own)), "place": phrases}


@lru_cache(maxsize=64)
def _places(names: tuple[str, ...]) -> tuple[dict[str, str], Phrases]:
    """A place also goes by a short name, unless another shares it."""
    shorts = [(short, name) for name in names for short in _short_names(name)]
    uses = Counter(short for short, _name in shorts)
    spellings = {short: name for short, name in shorts if uses[short] == 1}
    return spellings, as_names(spellings | {name: name for name in names})


def _short_names(name: str) -> list[str]:
    """Its first word; in a script without spaces, its first few characters."""
    word = first_word(name)[0]
    short = word[:SHORTEST] if re.match(f"[{UNSPACED}]", word) else word
    return [short] if len(short) >= SHORTEST and short not in ARTICLES else []


def tag_lists(chat: Chat) -> dict[str, Phrases]:
    """`tag` is one that a place has, in any spelling, and `known_tag` one that we have heard of."""
    tags = frozenset(tag for place in chat.listed for tag in place.tags)
    return {"tag": _own_tags(tags), "known_tag": known_tags()}


@lru_cache(maxsize=64)
def _own_tags(tags: frozenset[str]) -> Phrases:
    own = {meaning(tag): tag for tag in sorted(tags)}
    translated = {word: own[meaning(word)] for word in known_spellings() if meaning(word) in own}
    return Phrases(translated | {tag: tag for tag in tags})


@lru_cache(maxsize=1)
def known_tags() -> Phrases:
    return Phrases({typed: typed for typed in known_spellings()})
