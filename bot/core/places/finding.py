"""Which of a chat's places a command names."""

from collections.abc import Callable, Sequence

from bot.core.reading import names
from bot.core.reading.grammar import AND, COMMAS, LONGEST_PART, cuts, trim, unread
from bot.core.saying.messages import Refusal
from bot.core.state.chat import Chat
from bot.core.state.records import Place

Fits = Callable[[str], object]


def by_name(chat: Chat) -> dict[str, Place]:
    return {place.name: place for place in chat.listed}


def by_key(chat: Chat) -> dict[str, Place]:
    """Every place under the key that all its spellings share; a removed one gives way."""
    places = sorted(chat.places.values(), key=lambda place: place.listed)
    return {names.key(place.name): place for place in places}


def find(chat: Chat, text: str) -> Place:
    return names.find(text, by_name(chat), names.PLACE)


def find_all(chat: Chat, text: str) -> list[Place]:
    """`PLACE, PLACE`, and nothing else."""
    return places_then(chat, text, lambda rest: not rest, "")[0]


def places_then(chat: Chat, text: str, fits: Fits, usage: str) -> tuple[list[Place], str]:
    """`PLACE, PLACE more words`, where the other words must be such as `fits` accepts."""
    listed, found = list(by_name(chat)), list[Place]()
    if not fits("") and (not text or names.same(text, listed)):
        raise Refusal(usage)
    while True:
        name, rest = _first_place(text, listed, fits, usage)
        found.append(find(chat, name))
        text = _after_separator(rest)
        if not text or (fits(trim(rest)) and not _names_another(text, listed, fits)):
            return list(dict.fromkeys(found)), trim(rest)


def _after_separator(rest: str) -> str:
    """What follows a comma or an `and`; nothing if the rest starts with neither."""
    word, after = names.first_word(trim(rest))
    return after if word in AND else trim(rest) if rest[:1] in COMMAS else ""


def _first_place(text: str, listed: Sequence[str], fits: Fits, usage: str) -> tuple[str, str]:
    """The longest start that is a whole name, or else part of one, or else the shortest."""
    every = list(cuts(text))[:LONGEST_PART]
    possible = [(head, rest) for head, rest in every if _after_separator(rest) or fits(trim(rest))]
    whole = [cut for cut in every if _is_whole_name(cut[0], listed)]
    for head, rest in reversed(whole):
        if (head, rest) in possible:
            return head, rest
    for head, rest in reversed(possible):
        if not set(head) & set(COMMAS) and names.matches(head, listed):
            return head, rest
    if whole and whole[-1][1]:
        raise unread(whole[-1][1], usage)
    if not possible:
        raise Refusal(usage)
    return possible[0]


def _is_whole_name(text: str, listed: Sequence[str]) -> bool:
    """`A, B` is two names, unless the one that it spells has a comma too."""
    has_comma = bool(set(text) & set(COMMAS))
    return any(not has_comma or set(name) & set(COMMAS) for name in names.same(text, listed))


def _names_another(text: str, listed: Sequence[str], fits: Fits) -> bool:
    for head, rest in list(cuts(text))[:LONGEST_PART]:
        leaves_enough = _after_separator(rest) or fits(trim(rest))
        if leaves_enough and (names.matches(head, listed) or names.nearest(head, listed, 0.8)):
            return True
    return False
