"""Telegram's HTML mode, and the entities that it finds in text unasked."""

import html
import re

from tests.standins.base import Violation

TAGS = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **dict.fromkeys(["s", "strike", "del"], "strikethrough"),
    **dict.fromkeys(["span", "tg-spoiler"], "spoiler"),
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
TOKEN = re.compile(
    r"""<(?P<open>[\w-]+)(?P<attributes>(?:\s+[\w-]+(?:=(?:"[^"]*"|'[^']*'))?)*)\s*>"""
    r"|</(?P<close>[\w-]+)\s*>"
    r"|(?P<text>&(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);|[^<>&]+)"
    r"|(?P<stray>.)"
)
HREF = re.compile(r"""href=(["'])(.*?)\1""")
AUTOMATIC = re.compile(
    r"(?P<url>https?://[^\s<>]+)"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w))"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
)


def units(text):
    """Length as Telegram counts it, in UTF-16 code units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse(source, mode=None):
    """Returns the visible text, its entities, and the mentions and commands that are live in it."""
    if mode and mode.upper() != "HTML":
        raise Violation("Bad Request: unsupported parse_mode")
    text, spans = _parse_html(source) if mode else (source, [])
    pings = [extra["url"] for *_, extra in spans if extra.get("url", "").startswith("tg://user")]
    inert = [span[1:3] for span in spans if span[0] in ("code", "pre", "text_link")]
    for match in AUTOMATIC.finditer(text):
        if not any(start < match.end() and match.start() < end for start, end in inert):
            spans.append((match.lastgroup, *match.span(), {}))
            if match.lastgroup != "url":
                pings.append(match[0])
    lead = len(text) - len(text.lstrip())
    text = text.rstrip()
    entities = [
        {"type": kind, "offset": units(text[lead:start]), "length": length, **extra}
        for kind, start, end, extra in sorted(spans, key=lambda span: span[1])
        if (length := units(text[max(lead, start) : end]))
    ]
    return text[lead:], entities, pings


def _parse_html(source):
    """Follows the documented rules, so it refuses a bare & or > that the real server forgives."""
    text, spans, opened = "", [], []
    for token in TOKEN.finditer(source):
        if token["text"]:
            text += html.unescape(token["text"])
        elif token["stray"]:
            raise _unparsable(f'Unescaped "{token["stray"]}" at offset {token.start()}')
        elif token["open"]:
            tag = token["open"].lower()
            if tag not in TAGS or (tag == "span" and "tg-spoiler" not in token["attributes"]):
                raise _unparsable(f'Unsupported start tag "{tag}" at offset {token.start()}')
            opened.append((tag, len(text), HREF.search(token["attributes"])))
        elif not opened or opened[-1][0] != token["close"].lower():
            raise _unparsable(f"Unmatched end tag at offset {token.start()}")
        else:
            tag, start, href = opened.pop()
            if tag != "a":
                spans.append((TAGS[tag], start, len(text), {}))
            elif href:
                spans.append((TAGS[tag], start, len(text), {"url": html.unescape(href[2])}))
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return text, spans


def _unparsable(reason):
    return Violation(f"Bad Request: can't parse entities: {reason}")
