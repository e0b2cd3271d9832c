"""Reads a plain request, such as `I'm out tomorrow`, as an intent and its slots.

Three tables of `requests.toml` have the sentences, by intent. A `statement` is none if it is asked
as a question, and a `hint` is never sure enough to act on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core.reading.clauses import Clause, joined, read_clauses
from bot.core.reading.patterns import Phrases
from bot.core.reading.sentences import UNKNOWN, Match

LONGEST = 210  # bytes, so 70 characters of Japanese; a longer message is talk
NEAR = 3  # phrases
_REQUESTS = ("statement", "request", "hint")
_HARMLESS = ("courtesy", "loose", "because", "link")
_KINDS = (*_REQUESTS, *_HARMLESS, "supposing", "question", "negation")


@dataclass(frozen=True)
class Plain:
    intent: str
    slots: Mapping[str, str]  # those of its own sentence
    nearby: Mapping[str, str]  # a day, place or tag that stands beside it
    opens: bool  # the message starts with it
    is_whole: bool  # every word of the message is accounted for
    is_sure: bool  # and can mean nothing else
    has_more: bool  # the message also has another request, or a figure that this one leaves out


def read_requests(text: str, *, addressed: bool, **lists: Phrases) -> list[Plain]:
    """The likeliest first. What is said to the bot is more readily taken for one."""
    clauses = (
        read_clauses(text, _KINDS, **lists) if len(text.encode(errors="replace")) <= LONGEST else []
    )
    message = joined(clauses)
    found = [
        (phrase, clause)
        for clause in clauses
        for phrase in clause.of(*_REQUESTS)
        if _may_be_meant(phrase, clause, addressed=addressed)
    ]
    phrases = [phrase for phrase, _clause in found]
    is_whole = message.has_only(*_REQUESTS, *_HARMLESS) and phrases == message.of(*_REQUESTS)
    requests = []
    for phrase, clause in sorted(found, key=lambda each: _weight(each[0]), reverse=True):
        slots, nearby = _slots([phrase]), _nearby(clause, clauses)
        is_all = _says_it_all(phrase, nearby | slots, message) and "\n" not in text
        is_sure = is_whole and is_all and phrase.name != "hint"
        opens = phrase is message.phrases[0]
        others = (
            o for o in phrases if o.value != phrase.value or _slots([o]).items() - slots.items()
        )
        has_more = any(others) or any(each.text[0].isdigit() for each in message.of(UNKNOWN))
        requests.append(Plain(phrase.value, slots, nearby, opens, is_whole, is_sure, has_more))
    return requests


def _weight(phrase: Match) -> tuple[bool, int, int]:
    return phrase.name != "hint", len(phrase.parts), len(phrase.text.encode())


def _may_be_meant(phrase: Match, clause: Clause, *, addressed: bool) -> bool:
    if phrase.name == "statement" and (clause.asks or clause.has("question")):
        return False
    if _follows_a_reason(phrase, clause) and (addressed or phrase.name != "hint"):
        return True
    if (
        clause.has("supposing")
        or (clause.has("negation") and not addressed)
        or _is_denied(phrase, clause)
    ):
        return False
    unknown = clause.letters(UNKNOWN, "question")
    if phrase.get("name") or (phrase.name == "hint" and not addressed):
        return not unknown  # or a new name might have lost a word
    return addressed or unknown < len(phrase.text.encode()) / 2


def _is_denied(phrase: Match, clause: Clause) -> bool:
    """A negation stands close by, on whichever side its language puts it."""
    at = clause.phrases.index(phrase)
    return Clause(clause.phrases[max(at - NEAR, 0) : at + NEAR + 1]).has("negation")


def _follows_a_reason(phrase: Match, clause: Clause) -> bool:
    """It ends its clause, as in `too crowded so we went elsewhere`."""
    words = [each for each in clause.phrases if each.name not in ("courtesy", "loose", "link")]
    return len(words) > 1 and words[-1] is phrase and words[-2].name == "because"


def _slots(phrases: Sequence[Match]) -> dict[str, str]:
    """Several tags make one slot."""
    slots = [slot for phrase in phrases for slot in phrase.parts]
    values = {slot.name: slot.value or slot.text for slot in reversed(slots)}
    tags = dict.fromkeys(slot.value or slot.text for slot in slots if slot.name == "tag")
    return values | {"tag": ", ".join(tags)} if tags else values


def _nearby(clause: Clause, clauses: Sequence[Clause]) -> dict[str, str]:
    """Those in its own clause come first."""
    return _slots(joined(clauses).of("loose")) | _slots(clause.of("loose"))


def _says_it_all(phrase: Match, slots: Mapping[str, str], message: Clause) -> bool:
    """Whatever else the message asks or names is the same thing again."""
    return all(other.value == phrase.value for other in message.of(*_REQUESTS)) and all(
        _slots([other]).items() <= slots.items() for other in message.of(*_REQUESTS, "loose")
    )
