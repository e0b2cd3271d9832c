"""Slack's formatting: what typed text becomes, Block Kit's limits, and what a message shows."""

import json
import re

from tests.standins.base import Violation

EMOJI = {"👍": "+1", "👎": "-1", "🍕": "pizza"} | {
    chr(0x1F3FB + n): f"skin-tone-{n + 2}" for n in range(5)
}
ANGLED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
STYLED = re.compile(r"(?<!\w)(```|[*_~`])(?=\S|\n)((?s:.+?))\1(?!\w)")
CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
MENTION = re.compile(r"<(?:@[UW]\w+|!(?:here|channel|everyone|subteam\^\w+))(?:\|[^<>]*)?>")
BARE_MENTION = re.compile(r"(?<![\w/])@[A-Za-z][\w.-]*")


def escape(text):
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text):
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def as_sent(typed, wrap=True):
    """A person's text as Slack delivers it. A mention written as <@U1> stays one."""
    text = escape("".join(f":{EMOJI[c]}:" if c in EMOJI else c for c in typed))
    if not wrap:
        return text
    text = re.sub(r"https?://(?:(?!&[lg]t;)\S)*(?:(?!&[lg]t;)[^\s.,!?])", r"<\g<0>>", text)
    return re.sub(r"&lt;(@U\w+)&gt;", r"<\1>", text)


def reaction_name(emoji):
    return "::".join(EMOJI[c] for c in emoji) if all(c in EMOJI for c in emoji) else emoji


class Content:
    """A message that the bot wants to send, checked and rendered."""

    def __init__(self, params, text_limit=40_000, most_blocks=50):
        self.source = params.get("text") or ""
        self.blocks = _decode(params.get("blocks") or [])
        self.pings = []
        if not self.source and not self.blocks:
            raise Violation("no_text")
        if len(self.source) > text_limit:
            raise Violation("msg_too_long")
        linked = is_set(params.get("link_names")) or params.get("parse") == "full"
        fallback = self._mrkdwn(self.source, linked, styled=is_set(params.get("mrkdwn", True)))
        _require(len(self.blocks) <= most_blocks, f"more than {most_blocks} blocks")
        _unique(self.blocks, "block_id")
        try:
            lines = [line for block in self.blocks for line in self._block(block)]
        except (KeyError, TypeError, AttributeError) as error:
            raise Violation("invalid_blocks", errors=[f"malformed block: {error!r}"]) from None
        self.text = "\n".join(lines) if self.blocks else fallback
        self.blocks = [{"block_id": f"auto{n}", **block} for n, block in enumerate(self.blocks)]

    def _block(self, block):
        kind = block["type"]
        _unique(_elements(block), "action_id")
        for element in _elements(block):
            if element["type"] == "button":
                self._text(element["text"], 75, plain=True)
                _require(1 <= len(element.get("value", "-")) <= 2000, "button value length")
        if kind == "section":
            fields = block.get("fields", [])
            _require("text" in block or fields, "a section needs text or fields")
            _require(len(fields) <= 10, "more than 10 fields")
            lines = [self._text(block["text"])] if "text" in block else []
            return lines + [self._text(field, 2000) for field in fields]
        if kind == "header":
            return [self._text(block["text"], 150, plain=True)]
        if kind == "context":
            _require(1 <= len(block["elements"]) <= 10, "a context needs 1 to 10 elements")
            return [" ".join(self._text(e) for e in block["elements"] if e["type"] != "image")]
        if kind == "actions":
            _require(1 <= len(block["elements"]) <= 25, "actions need 1 to 25 elements")
            return []
        if kind == "rich_text":
            return [self._rich(element) for element in block["elements"]]
        _require(kind in ("divider", "image"), f"unsupported block type {kind}")
        return []

    def _text(self, item, limit=3000, plain=False):
        _require(1 <= len(item["text"]) <= limit, f"text must have 1 to {limit} characters")
        if item["type"] == "plain_text":
            _require("verbatim" not in item, "plain_text has no verbatim")
            return item["text"].replace("\n", " ")
        _require(item["type"] == "mrkdwn" and not plain, f"{item['type']} is not allowed here")
        _require("emoji" not in item, "mrkdwn has no emoji")
        return self._mrkdwn(item["text"], linked=not item.get("verbatim"))

    def _mrkdwn(self, text, linked, styled=True):
        self.pings += MENTION.findall(text)
        if linked:
            self.pings += BARE_MENTION.findall(CODE.sub(" ", ANGLED.sub(" ", text)))
        while styled and (stripped := STYLED.sub(r"\2", text)) != text:
            text = stripped
        return unescape(ANGLED.sub(lambda link: link[2] or link[1], text))

    def _rich(self, item):
        kind = item["type"]
        if kind.startswith("rich_text_"):
            joint = "\n" if kind == "rich_text_list" else ""
            return joint.join(self._rich(element) for element in item["elements"])
        if kind in ("user", "usergroup", "broadcast"):
            self.pings.append("@" + item["range" if kind == "broadcast" else f"{kind}_id"])
            return self.pings[-1]
        if kind == "emoji":
            return f":{item['name']}:"
        if kind == "link":
            return item.get("text") or item["url"]
        _require(kind == "text" and item["text"], f"empty or unsupported rich text: {kind}")
        return item["text"]


def buttons(blocks):
    """Each button by its label, as the action that pressing it reports."""
    return {
        element["text"]["text"]: {"action_id": "auto", **element, "block_id": block["block_id"]}
        for block in blocks
        for element in _elements(block)
        if element["type"] == "button"
    }


def rows(blocks):
    """Each row of buttons, and the bold words between them."""
    for block in blocks:
        if block["type"] == "actions":
            yield {label: button.get("value") for label, button in buttons([block]).items()}
        elif block["type"] == "rich_text":
            words = block["elements"][0]["elements"][0]
            if words.get("style"):
                yield words["text"]


def is_set(flag):
    return flag in (True, "1", "true", "True")


def _elements(block):
    if block["type"] == "actions":
        return block["elements"]
    return [block["accessory"]] if "accessory" in block else []


def _decode(blocks):
    try:
        blocks = json.loads(blocks) if isinstance(blocks, str) else blocks
    except ValueError:
        raise Violation("invalid_blocks_format") from None
    if not isinstance(blocks, list) or not all(isinstance(block, dict) for block in blocks):
        raise Violation("invalid_blocks_format")
    return blocks


def _unique(items, key):
    ids = [item[key] for item in items if key in item]
    _require(len(ids) == len(set(ids)), f"{key} is not unique")
    _require(all(1 <= len(name) <= 255 for name in ids), f"{key} must have 1 to 255 characters")


def _require(condition, problem):
    if not condition:
        raise Violation("invalid_blocks", errors=[problem])
