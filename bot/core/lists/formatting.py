"""Takes a name out of the HTML or Markdown that it was copied with."""

import html
import re
from html.entities import html5

ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|small|mark|code"
_ELEMENT = re.compile(rf"<({INLINE_TAGS})(\s[^<>]*)?>([^<>]*)</\1>", re.IGNORECASE)
_HREF = re.compile(r"href=[\"']?([^\s\"']+)")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)")
_BOLD = re.compile(r"(?<![\w*])(\*\*\*?|__)(?=\w)([^*_]+)\1")
_WRAPPED = re.compile(r"^\s*([*_`])(?=\w)([^*_`]+)\1(?=\s*$)")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")  # a terminal's
_DOMAIN_FOLLOWS = re.compile(r"\w*\.[a-z]{2}")
_MOST_NESTED = 3


def unformatted(text: str) -> str:
    """A link that was behind some words follows them. A lone mark is part of the name."""
    if not re.search(r"[<&*_`\[]", text):
        return text
    text = _COLOUR.sub("", text)
    for _depth in range(_MOST_NESTED):
        text = _ELEMENT.sub(_content, text)
    text = _WRAPPED.sub(r"\2", _BOLD.sub(r"\2", _MARKDOWN_LINK.sub(r"\1 \2 ", text)))
    return ENTITY.sub(_character, text)


def is_entity(found: re.Match[str]) -> bool:
    return found[1].startswith("#") or f"{found[1]};" in html5


def _content(element: re.Match[str]) -> str:
    link = _HREF.search(element[2] or "")
    return f"{element[3]} {link[1]} " if link else element[3]


def _character(found: re.Match[str]) -> str:
    """A web address is left as it was typed."""
    in_address = _DOMAIN_FOLLOWS.match(found.string, found.end())
    return html.unescape(found[0]) if is_entity(found) and not in_address else found[0]
