"""Reads tags, with their negations, and knows which tag goes with which."""

import re
import tomllib
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from bot.core import limits
from bot.core.reading.grammar import AND, NOT, NOT_AFTER, NOTHING, entries, is_unspaced
from bot.core.reading.locales import Words
from bot.core.reading.names import key, plain
from bot.core.reading.outcomes import Unread
from bot.core.reading.sentences import Match, Sentence
from bot.core.saying.language import SOURCE, speaking

OR, FILLER, FREE = Words("or"), Words("tag_filler"), Words("tag_free")
NOT_JOINED = Words("tag_not")
PLURAL, NOT_PLURAL = Words("tag_plural"), Words("tag_not_plural")
WITHOUT = "-"  # before a meaning
_MARKS = (",", ";", "|")
_SLASH = re.compile(r" / |(?<=[^\W\d]{2})/(?=[^\W\d]{2})")  # between words, unlike that of 24/7


class Why(Enum):
    TOO_LONG = auto()
    TOO_MANY = auto()


class Link(Enum):
    """What stands between a term and the one before it."""

    SPACE = auto()
    AND = auto()
    OR = auto()


class Negation(Enum):
    BEFORE = auto()  # a word before the tag, which may cover later tags too
    AFTER = auto()  # a word after it, which may cover earlier ones
    JOINED = auto()  # as in non-dairy
    LABEL = auto()  # as in gluten-free


class Term(NamedTuple):
    tag: str  # less any negation
    typed: str  # as one word, with it
    negation: Negation | None = None
    link: Link = Link.SPACE


def known_spellings() -> Iterable[str]:
    """Of the tags that the language files know, in every language."""
    return [spelling for _name, spelling in entries("tag_name")]


@cache
def _names() -> dict[str, str]:
    return {key(spelling): name for name, spelling in entries("tag_name")}


@cache
def facts() -> dict[str, Any]:
    return tomllib.loads((resources.files("bot.core.reading") / "tags.toml").read_text("utf-8"))


def spelling(name: str) -> str:
    """Of a tag that the language files know, in the language being spoken."""
    return str(Words(f"tag_name.{name}"))


def in_spoken_language(tag: str) -> str:
    """The tag as it is, unless the language files know it."""
    return spelling(meaning(tag)) if is_known(tag) else tag


def is_diet(tag: str) -> bool:
    return meaning(tag) in facts()["diets"]


def is_known(tag: str) -> bool:
    return _singular(key(tag)) in _names() or key(tag) in _names()


@lru_cache(maxsize=32_768)
def meaning(tag: str) -> str:
    """The same for a tag's spellings, plurals and usual translations."""
    if name := _names().get(key(tag)):
        return name
    if (term := _one_word(tag)).negation:
        return WITHOUT + meaning(term.tag)
    singular = _singular(key(tag))
    return _names().get(singular, singular)


@lru_cache(maxsize=2_048)
def meanings(tags: tuple[str, ...]) -> frozenset[str]:
    """All that a place with these tags counts as."""
    found = list(map(meaning, tags))
    for known in found:
        kinds = (kind for kind, foods in facts()["kinds"].items() if known in foods)
        found += [
            each for each in (*kinds, *facts()["implies"].get(known, ())) if each not in found
        ]
    return frozenset(found)


def _singular(word: str) -> str:
    if len(word) <= 3 or word.endswith(tuple(NOT_PLURAL)):
        return word
    return next((word.removesuffix(end) for end in PLURAL if word.endswith(end)), word)


def negated(tag: str) -> str:
    """Written the same way whatever language the chat speaks."""
    with speaking(SOURCE):
        return f"{NOT_JOINED}-{tag}"


def _one_word(word: str) -> Term:
    """It may hold its own negation: `no-pork`, `-pork` or `pork-free`."""
    if found := re.fullmatch(r"[-!](\w.*)", word):
        return Term(found[1], word, Negation.JOINED)
    if (found := re.fullmatch(r"(\w+?)[-_](\w.*)", word)) and found[1] in NOT_JOINED:
        reaches = word == negated(found[2])
        return Term(found[2], word, Negation.BEFORE if reaches else Negation.JOINED)
    for end in NOT_AFTER:
        if word.endswith(suffix := _suffix(end)) and word != suffix:
            negation = Negation.LABEL if end in FREE else Negation.AFTER
            return Term(word.removesuffix(suffix), word, negation)
    return Term(word, word)


def _suffix(word: str) -> str:
    return word if is_unspaced(word) else f"-{word}"


def read_terms(text: str, may_join: Callable[[str], bool]) -> list[Term] | Unread:
    """`may_join` says whether a phrase such as `15 min walk` is to be taken as one tag."""
    words = _words(text, may_join)
    terms, before, link = [], "", Link.SPACE
    for n, word in enumerate(words):
        if word in _MARKS or word in AND or word in OR:
            link = Link.OR if word in OR else Link.AND
        elif word in NOT:
            if before:
                return Unread(f"{before} {word}")
            before = word
        elif word in NOT_AFTER and n and words[n - 1] not in _MARKS:
            continue
        elif word not in FILLER or len(words) == 1:
            after = next((end for end in words[n + 1 : n + 2] if end in NOT_AFTER), "")
            if isinstance(term := _term(before, word, after), Unread):
                return term
            terms.append(term._replace(link=link))
            before, link = "", Link.SPACE
    return Unread(before) if before else terms


def _term(before: str, word: str, after: str) -> Term | Unread:
    """A word, with the negations that stand around it."""
    if len(word) > limits.WORD:
        return Unread(word, Why.TOO_LONG)
    term = _one_word(word)
    if bool(before) + bool(term.negation) + bool(after) > 1:
        return Unread(f"{before} {word} {after}")
    if before:
        return Term(word, negated(word), Negation.BEFORE)
    return _one_word(word + _suffix(after)) if after else term


def _words(text: str, may_join: Callable[[str], bool]) -> list[str]:
    text = _SLASH.sub(",", plain(text).rstrip("."))
    for found in reversed(list(Sentence(text).find("tag_all_but"))):
        text = f"{text[: found.start]}{NOT}{text[found.end :]}"
    for found in reversed(list(Sentence(text).find("tag_phrase"))):
        joined = ("" if is_unspaced(found.text) else "-").join(found.text.split())
        if _is_one_tag(found, text) and may_join(joined):
            text = text[: found.start] + joined + text[found.end :]
    return re.findall(r"[,;|]|[^\s,;|#\"]+", text)


def _is_one_tag(phrase: Match, text: str) -> bool:
    """It is whole words, and would swallow nothing that has a meaning of its own."""
    around = text[: phrase.start][-1:] + text[phrase.end :][:1]
    grammar = (AND, OR, NOT, NOT_AFTER)
    return not re.search(r"[\w-]", around) and not any(
        is_known(word.text) or any(word.text in words for words in grammar)
        for word in phrase.all("word")
    )


def join_pairs(terms: list[Term], is_a_tag: Callable[[str], bool]) -> list[Term]:
    """`fast food` is the tag `fast-food`, if there is such a tag."""
    joined: list[Term] = []
    for term in terms:
        follows = joined and term.link is Link.SPACE and term.typed.isalpha()
        if follows and not term.negation and is_a_tag(pair := f"{joined[-1].tag}-{term.tag}"):
            joined[-1] = joined[-1]._replace(tag=pair, typed=f"{joined[-1].typed}-{term.tag}")
        else:
            joined.append(term)
    return joined


def read_tags(text: str) -> tuple[str, ...] | Unread:
    """Tags for a place. `no pork` is the tag `no-pork`."""
    if not text or plain(text) in NOTHING:
        return ()
    if len(text) > limits.COMMAND:
        return Unread(text, Why.TOO_MANY)
    if isinstance(terms := read_terms(text, bool), Unread):
        return terms
    tags, is_negated = [], False
    for term in join_pairs(terms, is_known):
        carried = is_negated and term.link is Link.OR and not term.negation
        is_negated = bool(term.negation) or carried
        by_a_sign = term.negation and term.typed[0] in "-!"
        tags.append(negated(term.tag) if carried or by_a_sign else term.typed)
    return tuple(dict.fromkeys(tags))
