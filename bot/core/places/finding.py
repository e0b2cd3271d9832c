"""Which of a chat's places a command names."""

import re
from collections.abc import Callable
from functools import cache
from itertools import takewhile

from bot.core.asking.names import PLACE, which
from bot.core.conversation.turn import dead_button
from bot.core.reading import names
from bot.core.reading.grammar import AND, COMMAS, first_cuts, peel, trim
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.state.chat import Chat
from bot.core.state.records import Place

Fits = Callable[[str], object]
Cut = tuple[str, str]  # a start of the text, and the rest

_SHORT_WORD = re.compile(r"(\S{1,10})(?:\s+|$)")  # as every word for `and` is


def by_name(chat: Chat) -> dict[str, Place]:
    return {place.name: place for place in chat.listed}


def by_key(chat: Chat) -> dict[str, Place]:
    """Every place under the key that all its spellings share; a removed one gives way."""
    places = sorted(chat.places.values(), key=lambda place: place.listed)
    return {names.key(place.name): place for place in places}


def by_id(chat: Chat, id: str) -> Place:
    """For a button, which may be older than a merge or a removal."""
    if (place := chat.places.get(chat.merged_into(id))) is None or not place.listed:
        raise dead_button()
    return place


def find(chat: Chat, text: str) -> Place:
    return which(text, by_name(chat), PLACE)


def find_all(chat: Chat, text: str) -> list[Place]:
    """`PLACE, PLACE`, and nothing else."""
    return places_then(chat, text, lambda rest: not rest, "")[0]


def places_then(chat: Chat, text: str, fits: Fits, usage: str) -> tuple[list[Place], str]:
    """`PLACE, PLACE more words`, where the other words must be such as `fits` accepts."""
    listed = by_name(chat)
    reader = _Reader(names.index(listed), fits, usage)
    if not fits("") and (not text or names.same(text, listed)):
        raise Refusal(usage)
    found: dict[str, Place] = {}
    while True:
        name, rest = reader.first_place(text)
        place = listed[reader.only_match(name) or find(chat, name).name]
        found[place.id] = place
        text = _after_separator(rest)
        if not text or reader.ends_the_places(rest):
            return list(found.values()), trim(rest)


def places_each(chat: Chat, text: str, fits: Fits, usage: str) -> dict[Place, str]:
    """`PLACE, PLACE WORDS`, or `PLACE WORDS, PLACE WORDS`: each place with its words."""
    given: dict[Place, str] = {}
    for part in _parts(text, fits):
        found, rest = places_then(chat, part, fits, usage)
        given |= dict.fromkeys(found, rest)
    return given


def _parts(text: str, fits: Fits) -> list[str]:
    """Cut at each comma that follows a place and its words."""
    parts = [""]
    for piece in re.split(f"(?<=[{COMMAS}\n])(?![0-9])", text):
        last = re.split(f"[{COMMAS}](?![0-9])", trim(parts[-1]))[-1]
        last = "\n".join(last.rsplit("\n", 2)[-2:])  # a place and its words span two lines at most
        if peel(last, fits, start=False)[1]:
            parts.append("")
        parts[-1] += piece
    return [part.strip(f" \n{COMMAS}") for part in parts if part.strip() or len(parts) == 1]


class _Reader:
    """Takes places off the front of a text. Each step reads only as far as a name could reach."""

    def __init__(self, listed: names.Index, fits: Fits, usage: str) -> None:
        self._listed, self._usage = listed, usage
        self._fits = cache(fits)
        self._holds = cache(listed.holds)
        self._matches = cache(listed.matches)

    def only_match(self, name: str) -> str:
        found = self._matches(name)
        return found[0] if len(found) == 1 else ""

    def first_place(self, text: str) -> Cut:
        """The longest start that is a whole name, or else part of one, or else the shortest."""
        starts = self._starts(text)
        whole = [(head, rest) for head, rest in starts if self._is_whole_name(head)]
        for head, rest in whole:
            if self._may_follow(rest):
                return head, rest
        for head, rest in starts:
            if not _has_comma(head) and self._matches(head) and self._may_follow(rest):
                return head, rest
        if whole and whole[0][1]:
            raise unread(whole[0][1], self._usage)
        for head, rest in first_cuts(text):
            if self._may_follow(rest):
                return head, rest
        raise Refusal(self._usage)

    def ends_the_places(self, rest: str) -> bool:
        """Whether what follows a separator is the other words, and no further place."""
        text = _after_separator(rest)
        if any(self._matches(head) and self._may_follow(end) for head, end in self._starts(text)):
            return False
        return bool(self._fits(trim(rest))) and not any(
            self._may_follow(end) and self._listed.nearest(head, 0.8)
            for head, end in first_cuts(text)
        )

    def _starts(self, text: str) -> list[Cut]:
        """Those that may be a name or part of one, longest first."""
        return list(takewhile(lambda cut: self._holds(cut[0]), first_cuts(text)))[::-1]

    def _may_follow(self, rest: str) -> bool:
        return bool(_after_separator(rest) or self._fits(trim(rest)))

    def _is_whole_name(self, text: str) -> bool:
        """`A, B` is two names, unless the one that it spells has a comma too."""
        return any(not _has_comma(text) or _has_comma(name) for name in self._listed.same(text))


def _after_separator(rest: str) -> str:
    """What follows a comma or an `and`; nothing if the rest starts with neither."""
    trimmed = trim(rest)
    if (word := _SHORT_WORD.match(trimmed)) and names.plain(word[1]) in AND:
        return trimmed[word.end() :]
    return trimmed if rest[:1] in COMMAS else ""


def _has_comma(text: str) -> bool:
    return any(comma in text for comma in COMMAS)
