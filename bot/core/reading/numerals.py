"""Rewrites the many ways to write a rating into three: `85`, `8 out of 10` and a thumb."""

import re

from bot.core.reading.names import plain

NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,2}|,[0-9](?![0-9]))?"
_TONE = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]|:skin-tone-[0-9]:")
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_KANJI = "〇一二三四五六七八九"
_STAR = "(?:[★⭐🌟]|:star2?:)"


def bare_emoji(text: str) -> str:
    return _TONE.sub("", plain(text))


def standardise(text: str) -> str:
    text = re.sub(r"https?://\S+|(?<!\w)@\w+", " ", bare_emoji(text.replace("\n", " ; ")))
    text = re.sub(r":\+1:|:thumbsup:|(?:two )?thumbs? up", "👍", text)
    text = re.sub(r":-1:|:thumbsdown:|(?:two )?thumbs? down", "👎", text)
    return re.sub(r":[a-z][\w+-]*:", " ", _scales(_digits(text)))


def _digits(text: str) -> str:
    def tens(found: re.Match[str]) -> str:
        return str(10 * (_TENS.index(found[1]) + 2) + _SMALL.index(found[2] or "zero"))

    def kanji(found: re.Match[str]) -> str:
        tens, ten, units = found[0].rpartition("十")
        values = [_KANJI.find(part) if part else 0 for part in (tens, units)]
        return "100" if found[0] == "百" else str(10 * (values[0] or bool(ten)) + values[1])

    small = "|".join(_SMALL)
    text = re.sub(rf"\b({'|'.join(_TENS)})(?:[ -]({'|'.join(_SMALL[1:10])}))?\b", tens, text)
    scaled = rf"\b(?:{small})(?= out of| stars?\b|/| and a half)|(?<=out of )(?:five|ten)\b"
    text = re.sub(scaled, lambda word: str(_SMALL.index(word[0])), text)
    text = re.sub(r"\b(?:a |one )?hundred\b", "100", text)
    text = re.sub(r"(?<=[0-9])(?: and a half| ?1⁄2)", ".5", text.replace("1⁄2", " 1⁄2"))
    digit = f"[{_KANJI}]"
    return re.sub(f"(?:百|{digit}?十{digit}?|{digit})(?=点)|(?<=星){digit}", kanji, text)


def _scales(text: str) -> str:
    def stars(found: re.Match[str]) -> str:
        full = len(re.findall(_STAR, found[0]))
        return f" {full} out of {max(full + found[0].count('☆'), 5)} "

    def counted_stars(found: re.Match[str]) -> str:
        return f" {found[1]}{'.5' * bool(found[2])} out of 5 "

    text = re.sub("(?<=[0-9]) ?てん", "点", re.sub("^💯$", "100", text.strip()))
    top, of = "(5|10|20|100)", "(?:(?:満点|段階(?:評価)?)(?:中|で|なら|だと|の|だったら)?|中)"
    text = re.sub(rf"{top} ?点?{of} ?,? ?({NUMBER}) ?点?", r" \2 out of \1 ", text)
    text = re.sub(rf"({NUMBER}) ?点? ?[(/] ?{top} ?点(?:満点)?中?\)?", r" \1 out of \2 ", text)
    full = rf"(?:{top}点|(?<![0-9養ム点]))満点(?![な中の]|で(?!す|した))|full marks"
    text = re.sub(full, " 100 out of 100 ", text.replace("outta", "out of"))
    text = re.sub(rf"({NUMBER}) ?(?:/|out of|of) ?5 ?(?:stars?\b|{_STAR})", r" \1 out of 5 ", text)
    counted = rf"(?:[星☆]|{_STAR}) ?x?([0-5](?:\.[0-9])?)(?![0-9/])[つ個]?(半)?"
    text = re.sub(counted, counted_stars, text)
    text = re.sub(rf"\b([0-5](?:\.[0-9])?) ?(?:stars?\b|{_STAR}|つ星)", r" \1 out of 5 ", text)
    if re.search("[0-9]", re.sub(_STAR, "", text)):  # beside a number, stars are decoration
        return text
    return re.sub(f"(?:{_STAR} ?){{2,}}☆*|{_STAR}☆+|^{_STAR}$", stars, text)
