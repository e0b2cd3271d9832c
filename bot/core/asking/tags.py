"""Tags, as a command or a list gives them."""

from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

from bot.core import limits
from bot.core.reading.names import index
from bot.core.reading.outcomes import Unread
from bot.core.reading.tags import (
    OR,
    Link,
    Negation,
    Term,
    Why,
    is_diet,
    is_known,
    join_pairs,
    known_spellings,
    meaning,
    meanings,
    read_tags,
    read_terms,
)
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import sentences


class Wishes(NamedTuple):
    need: tuple[str, ...]
    avoid: tuple[str, ...]


def take_tags(text: str) -> tuple[str, ...]:
    if isinstance(tags := read_tags(text), Unread):
        raise _refusal(tags)
    return tags


def too_many_tags() -> Refusal:
    return Refusal(_("{most} tags is the limit.", most=limits.TAGS))


def _refusal(fault: Unread) -> Refusal:
    if fault.why is Why.TOO_LONG:
        return Refusal(_("A tag can have {most} characters.", most=limits.WORD))
    return too_many_tags() if fault.why is Why.TOO_MANY else unread(fault.text)


def take_wishes(text: str, known: Collection[str], *, avoiding: bool = False) -> Wishes:
    """The tags of a rule, given those that places have."""
    usable, own = meanings(tuple(known)), set(map(meaning, known))

    def is_a_tag(tag: str) -> bool:
        return meaning(tag) in usable or is_known(tag)

    terms = _take_terms(text, is_a_tag)
    nearest = cache(lambda tag: index([*known, *known_spellings()]).nearest(tag, 0.8))
    need, avoid = list[str](), list[str]()
    for n, term in enumerate(terms):
        if term.negation and _is_a_tag_itself(term, own):
            (avoid if avoiding else need).append(term.typed)
            continue
        if term.negation and avoiding:
            raise unread(term.typed, _("To avoid a tag, name just the tag: /lunch avoid pork"))
        tag = term.tag
        if not is_a_tag(tag):
            tag = _new_tag(tag, nearest(tag), crowded=_is_crowded(terms, n))
        unwanted = avoiding or term.negation or _under_negation(tag, terms, n)
        if term.link is Link.OR and not unwanted:
            raise unread(str(OR), _("A place must have every tag that is needed."))
        (avoid if unwanted else need).append(tag)
    return Wishes(tuple(dict.fromkeys(need)), tuple(dict.fromkeys(avoid)))


def _take_terms(text: str, is_a_tag: Callable[[str], bool]) -> list[Term]:
    if isinstance(terms := read_terms(text, is_a_tag), Unread):
        raise _refusal(terms)
    if not terms:
        raise unread(text)
    if len({term.tag for term in terms}) > 2 * limits.TAGS:  # to need, and as many to avoid
        raise too_many_tags()
    return join_pairs(terms, is_a_tag)


def _is_a_tag_itself(term: Term, own: Collection[str]) -> bool:
    """Where places are marked `gluten-free`, that says more than the lack of a `gluten` tag."""
    label = term.negation is Negation.LABEL
    return meaning(term.typed) in own and (label or meaning(term.tag) not in own)


def _is_crowded(terms: list[Term], n: int) -> bool:
    """Whether a mere space parts a plain term from a neighbour."""
    links = (term.link for term in terms[max(n, 1) : n + 2])
    return Link.SPACE in links and not terms[n].negation


def _new_tag(tag: str, near: str, *, crowded: bool) -> str:
    """A tag that no place has yet can stand alone, but among other words it is likelier talk."""
    unknown = _("No place is tagged “{tag}”.", tag=tag)
    if near:
        question = sentences(unknown, _("Did you mean {name}?", name=near))
        return choose(question, {near: near, _("Keep “{name}”", name=tag): tag}, leading=True)
    if crowded:
        raise unread(tag, sentences(unknown, _("Put commas between new tags.")))
    return tag


def _under_negation(tag: str, terms: list[Term], n: int) -> bool:
    """In `no pork, beef`, the negation may or may not reach the other tag."""
    before = Negation.BEFORE in (term.negation for term in terms[:n])
    after = Negation.AFTER in (term.negation for term in terms[n + 1 :])
    if before and terms[n].link is Link.OR:
        return True
    if not (before or after) or is_diet(tag):
        return False
    options = {_("Avoid it"): True, _("Need it"): False}
    return choose(_("Is “{tag}” to be avoided too, or needed?", tag=tag), options)
