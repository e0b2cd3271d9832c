"""Finds what people say of a drink: `too sweet`, `more lemon`, `もっと濃く`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.core.reading.names import plain

# Each taste, with the words for it; those after the bar mean too little of it.
_TASTES = {
    "strong": ("strong|boozy|stiff|harsh|alcoholic|濃|強|きつ|キツ", "weak|mild|薄|うす|弱"),
    "watery": ("watery|diluted|watered down|水っぽ", ""),
    "sweet": ("sweet|sugary|syrupy|甘ったる|甘|あま", ""),
    "sour": ("sour|tart|acidic|酸っぱ|すっぱ|酸", ""),
    "bitter": ("bitter|苦|にが", ""),
}
_DEGREE = r"(?:(?:a (?:bit|little|tad|touch)|bit|way|far|much|slightly|kinda|very|really|so) )*"
_LITTLE = "(?:もっと|もう少し|もうちょっと|ちょっと|少し|やや|かなり)?"
_PLEASE = r"(?: please| pls| next time)?"
_DO = "(?:して(?:ほしい|ください)?|で|に(?:して)?|がいい|お願い(?:します)?)?"
_PRAISE = re.compile(r"\b(?:not|n't|nice and|nicely|perfectly|pleasantly|no) $|n't $")


class Heard(NamedTuple):
    taste: str  # a key of `_TASTES`, or empty
    ingredient: str  # as typed, or empty
    direction: int  # +1 for more of it, -1 for less
    bare: bool = False  # a lone adjective, which beside a high rating is praise


def read_remarks(text: str, ingredients: Iterable[str]) -> tuple[list[Heard], str]:
    """The remarks, and the rest of the text."""
    text = re.sub(r"(?i)\b(?:it'?s|it is|it was|that'?s|this is|tastes?|but) ", " ", plain(text))
    found: dict[int, Heard] = {}
    for pattern, heard in (*_about_ingredients(ingredients), *_about_tastes()):
        for match in re.finditer(pattern, text):
            if not _PRAISE.search(text[: match.start()]):
                found[match.start()] = heard
                text = text.replace(match[0], " " * len(match[0]), 1)
    return [found[start] for start in sorted(found)], " ".join(text.split())


def _about_ingredients(ingredients: Iterable[str]) -> Iterator[tuple[str, Heard]]:
    for name in sorted(ingredients, key=len, reverse=True):
        it = rf"(?:of )?(?:the )?{re.escape(name)}(?![a-z])"
        asks = rf"\b(?:(?:needs?|add|could use|wants?) )?{_DEGREE}"
        more = rf"{asks}(?:more|extra|not enough|too little) {it}"
        less = rf"{asks}(?:less|fewer|too much|too many|easy on) {it}"
        up = "多め|増やして|増し|足して|足りない|少ない|少なすぎる?|もっと"
        down = "少なめ|減らして|控えめ|多すぎる?|多い|強すぎる?|入れすぎ"
        start = rf"{_LITTLE}{re.escape(name)}[がをは]? ?{_LITTLE}"
        yield rf"{less}{_PLEASE}|{start}(?:{down}){_DO}", Heard("", name, -1)
        yield (
            rf"(?:{more}|\bneeds? {it}){_PLEASE}|{start}(?:{up}){_DO}|もっと ?{re.escape(name)}を?",
            Heard("", name, +1),
        )


def _about_tastes() -> Iterator[tuple[str, Heard]]:
    for taste, sides in _TASTES.items():
        for words, excess in zip(sides, (-1, +1), strict=True):
            if words:
                yield from _forms(f"(?:{words})", taste, excess)


def _forms(word: str, taste: str, excess: int) -> Iterator[tuple[str, Heard]]:
    """`excess` is the way to go if there is too much of what the word says."""
    asks = rf"\b(?:(?:make it|could be|should be|needs to be) )?{_DEGREE}"
    yield (
        rf"\bnot {word} enough|{asks}(?:{word}er|more {word}(?:ness)?)\b(?! than){_PLEASE}"
        rf"|{_LITTLE}{word}(?:く(?![てな])|い?め|[さみ味]が?足りない|さ?が欲しい){_DO}",
        Heard(taste, "", -excess),
    )
    yield (
        rf"{asks}(?:too|less) {word}\b(?! than){_PLEASE}"
        rf"|{_LITTLE}{word}(?:[さみ味]が強)?(?:すぎ|過ぎ)[るた]?(?!な)",
        Heard(taste, "", excess),
    )
    clause = r"(?:^|(?<=[,.;!0-9👎点。 ]))"
    yield (
        rf"{clause}{_DEGREE}(?<![a-z]){word}(?= *(?:$|[,.;!👎]|and |[0-9]))"
        rf"|{_LITTLE}{word}(?:い|かった)(?:です|かも|かな|な|ね)?(?![のけ])",
        Heard(taste, "", excess, bare=True),
    )
