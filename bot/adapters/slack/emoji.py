"""Slack delivers an emoji as its :code:, and shows a code in literal text as it is."""

import re
from functools import cache

# Links and ratios such as 1:100:2 come first, so that no code is found inside them.
_CODE = re.compile(r"https?://\S+|(?<=[0-9]):[0-9]+(?=:[0-9])|:([a-z0-9_+-]+):")


def with_emoji(text: str) -> str:
    """A code that has no character, such as a workspace's own, stays a code."""
    return _CODE.sub(lambda found: (found[1] and _characters().get(found[1])) or found[0], text)


@cache
def _characters() -> dict[str, str]:
    """By the short names of emoji-data, which are the ones that Slack uses."""
    from emoji_data_python import emoji_data

    return {name: emoji.char for emoji in emoji_data for name in emoji.short_names}
