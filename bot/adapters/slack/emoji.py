"""Slack delivers an emoji as its :code:, and shows a code in literal text as it is."""

import re

from rich.emoji import Emoji, NoEmoji

# Links and ratios such as 1:100:2 come first, so that no code is found inside them.
_CODE = re.compile(r"https?://\S+|(?<=[0-9]):[0-9]+(?=:[0-9])|:([a-z0-9_+-]+):")
_TONES = {f"skin-tone-{n + 2}": chr(0x1F3FB + n) for n in range(5)}
_REGIONAL_A = 0x1F1E6


def with_emoji(text: str) -> str:
    """A code that has no character, such as a workspace's own, stays a code."""
    return _CODE.sub(lambda found: (found[1] and _character(found[1])) or found[0], text)


def _character(code: str) -> str | None:
    if flag := re.fullmatch("flag-([a-z]{2})", code):
        return "".join(chr(_REGIONAL_A + ord(letter) - ord("a")) for letter in flag[1])
    try:
        return _TONES.get(code) or str(Emoji(code))
    except NoEmoji:
        return None
