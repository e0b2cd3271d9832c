"""Reads tags, with their negations, and knows which tag goes with which."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from bot.core import limits
from bot.core.reading.grammar import AND, NOT, NOT_AFTER, NOTHING
from bot.core.reading.locales import Words
from bot.core.reading.names import index, key, plain
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import sentences

_OR = Words("or")
_FILLER = ("a", "an", "any", "some", "something", "somewhere", "too", "only", "but", "is", "one")
_SAME = (
    "vegetarian veg veggie ベジタリアン ベジ", "vegan ヴィーガン ビーガン",
    "halal ハラール ハラル", "pescatarian pescetarian", "gluten-free gf グルテンフリー",
    "meat 肉", "pork 豚 豚肉", "beef 牛 牛肉", "chicken 鶏 鶏肉", "fish 魚",
    "seafood 魚介 魚介類 海鮮", "shellfish 甲殻類", "shrimp prawn えび 海老", "crab かに 蟹",
    "nut ナッツ", "peanut ピーナッツ 落花生", "dairy 乳製品", "egg 卵", "gluten グルテン",
)  # fmt: skip
_MEANING = {key(word): key(group.split()[0]) for group in _SAME for word in group.split()}
# A place with the first tag also counts as having the others.
_IMPLIES = {
    "vegan": "vegetarian no-dairy no-egg",
    "vegetarian": "pescatarian no-fish no-seafood no-shellfish",
    "pescatarian": "no-meat no-pork no-beef",
    "halal": "no-pork",
    **dict.fromkeys(("pork", "beef", "chicken", "lamb"), "meat"),
    **dict.fromkeys(("shrimp", "crab", "lobster", "oyster"), "shellfish"),
    **dict.fromkeys(("shellfish", "fish"), "seafood"),
    "peanut": "nut",
    "wheat": "gluten",
}
_DIETS = ("vegan", "vegetarian", "pescatarian", "halal", "kosher")


class Term(NamedTuple):
    tag: str  # less any negation
    typed: str  # as one word, with it
    negated: bool = False
    follows: str = ""  # "," or "or"; empty after a mere space


class _Reach(NamedTuple):
    """Whether a term has a `no` somewhere before it, and a `なし` somewhere after it."""

    before: bool
    after: bool


class Wishes(NamedTuple):
    need: tuple[str, ...]
    avoid: tuple[str, ...]


@lru_cache(maxsize=32_768)
def meaning(tag: str) -> str:
    """The same for a tag's spellings, plurals and usual translations."""
    if (word := _MEANING.get(key(tag), key(tag))) == "glutenfree":
        return "no gluten"
    if (term := _joined_negation(tag)).negated:
        return f"no {meaning(term.tag)}"
    singular = word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word
    return _MEANING.get(singular, singular)


@lru_cache(maxsize=2_048)
def meanings(tags: tuple[str, ...]) -> frozenset[str]:
    """All that a place with these tags counts as."""
    found = list(map(meaning, tags))
    for known in found:
        found += map(meaning, _IMPLIES.get(known, "").split())
    return frozenset(found)


def _joined_negation(word: str) -> Term:
    if found := re.fullmatch(r"(?:(?:no|not|non)[-_]|[-!])(\w.*)|(.+)-free", word):
        return Term(found[1] or found[2], word, negated=True)
    for end in NOT_AFTER:
        if not end.isascii() and word.endswith(end) and word != end:
            return Term(word.removesuffix(end), word, negated=True)
    return Term(word, word)


def _terms(text: str) -> Iterator[Term]:
    text = re.sub(r"\b(?:anything|everything|all) but\b", "no", plain(text))
    tokens = re.findall(r"[,;|]|[^\s,;|#\"]+", text.rstrip("."))
    before = follows = ""
    for n, word in enumerate(tokens):
        after = next((end for end in tokens[n + 1 : n + 2] if end in NOT_AFTER), "")
        if word in ",;|" or word in AND or word in _OR:
            follows = "or" if word in _OR else ","
        elif word in NOT:
            if before:
                raise unread(f"{before} {word}")
            before = word
        elif word in NOT_AFTER and n and tokens[n - 1] not in ",;|":
            pass
        elif word not in _FILLER or len(tokens) == 1:
            if len(word) > limits.WORD:
                raise Refusal(_("A tag can have {most} characters.", most=limits.WORD))
            term = _joined_negation(word)
            if before or after:
                if term.negated or (before and after):
                    raise unread(f"{before} {word} {after}")
                typed = f"no-{word}" if before else f"{word}{'-' * after.isascii()}{after}"
                term = Term(word, typed, negated=True)
            yield term._replace(follows=follows)
            before = follows = ""
    if before:
        raise unread(before)


def read_tags(text: str) -> tuple[str, ...]:
    """Tags for a place. `no pork` is the tag `no-pork`."""
    if not text or plain(text) in NOTHING:
        return ()
    if len(text) > limits.COMMAND:
        raise _too_many()
    tags, negated = [], False
    for term in _terms(text):
        carried = negated and term.follows == "or" and not term.negated
        negated = term.negated or carried
        tags.append(f"no-{term.tag}" if carried or term.typed[0] in "-!" else term.typed)
    return tuple(dict.fromkeys(tags))


def read_wishes(text: str, known: Collection[str], *, avoiding: bool = False) -> Wishes:
    """The tags of a rule, given those that places have."""
    usable, own = meanings(tuple(known)), set(map(meaning, known))
    terms = _join_pairs(list(_terms(text)), usable)
    if not terms:
        raise unread(text)
    if len({term.tag for term in terms}) > 2 * limits.TAGS:  # to need, and as many to avoid
        raise _too_many()
    nearest = cache(lambda tag: index(known).nearest(tag, 0.8))
    reach = _reach_of_negations(terms)
    need, avoid = list[str](), list[str]()
    for n, term in enumerate(terms):
        if term.negated and _is_a_tag_itself(term, own):
            (avoid if avoiding else need).append(term.typed)
            continue
        if term.negated and avoiding:
            raise unread(term.typed, _("To avoid a tag, name just the tag: /lunch avoid pork"))
        crowded = (n and not term.follows) or any(not t.follows for t in terms[n + 1 : n + 2])
        tag = _known_tag(term.tag, nearest, usable, crowded=bool(crowded) and not term.negated)
        unwanted = avoiding or term.negated or _under_negation(tag, term.follows, reach[n])
        if term.follows == "or" and not unwanted:
            raise unread(str(_OR), _("A place must have every tag that is needed."))
        (avoid if unwanted else need).append(tag)
    return Wishes(tuple(dict.fromkeys(need)), tuple(dict.fromkeys(avoid)))


def _too_many() -> Refusal:
    return Refusal(_("{most} tags is the limit.", most=limits.TAGS))


def _join_pairs(terms: list[Term], usable: Collection[str]) -> list[Term]:
    """`fast food` is the tag `fast-food`, if a place has that."""
    joined: list[Term] = []
    for term in terms:
        pair = f"{joined[-1].tag}-{term.tag}" if joined and not term.follows else ""
        if pair and not term.negated and meaning(pair) in usable:
            joined[-1] = joined[-1]._replace(tag=pair)
        else:
            joined.append(term)
    return joined


def _is_a_tag_itself(term: Term, own: Collection[str]) -> bool:
    """Where places are marked `gluten-free`, that says more than the lack of a `gluten` tag."""
    return meaning(term.typed) in own and (meaning(term.tag) not in own or "free" in term.typed)


def _known_tag(
    tag: str, nearest: Callable[[str], str], usable: Collection[str], *, crowded: bool
) -> str:
    """A tag that no place has yet can stand alone, but among other words it is likelier talk."""
    if meaning(tag) in usable or key(tag) in _MEANING:
        return tag
    unknown = _("No place is tagged “{tag}”.", tag=tag)
    if near := nearest(tag):
        question = sentences(unknown, _("Did you mean {name}?", name=near))
        return choose(question, {near: near, _("Keep “{name}”", name=tag): tag}, leading=True)
    if crowded:
        raise unread(tag, sentences(unknown, _("Put commas between new tags.")))
    return tag


def _reach_of_negations(terms: list[Term]) -> list[_Reach]:
    opening = [n for n, term in enumerate(terms) if term.typed.startswith("no-")]
    closing = [n for n, term in enumerate(terms) if term.negated and not term.typed.isascii()]
    first, last = min(opening, default=len(terms)), max(closing, default=0)
    return [_Reach(before=first < n, after=n < last) for n in range(len(terms))]


def _under_negation(tag: str, follows: str, reach: _Reach) -> bool:
    """In `no pork, beef` and `豚 牛 なし`, the negation may or may not reach the other tag."""
    if reach.before and follows == "or":
        return True
    if not (reach.before or reach.after) or meaning(tag) in _DIETS:
        return False
    options = {_("Avoid it"): True, _("Need it"): False}
    return choose(_("Is “{tag}” to be avoided too, or needed?", tag=tag), options)
