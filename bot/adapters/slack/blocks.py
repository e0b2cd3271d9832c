"""A message as Block Kit, within Slack's limits."""

import html
from collections.abc import Iterator, Sequence
from typing import Any

from bot.adapters.slack.emoji import with_emoji
from bot.core.saying.messages import Button, Message
from bot.core.saying.wording import host, lines, shorten

Json = dict[str, Any]

FOR_TEAM = " for "
_SECTION = 1_400  # characters; under Slack's 3,000 even if each counts as two
_HEADER = 70  # likewise, of 150


def _plain(text: str) -> Json:
    """Plain text has no markup and no mentions, so no name can ping or break anything."""
    return {"type": "plain_text", "text": text, "emoji": True}


def _rich(text: str, **style: bool) -> Json:
    """As literal as plain text, but it keeps its line breaks."""
    element: Json = {"type": "text", "text": with_emoji(text)}
    if style:
        element["style"] = style
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [element]}]}


def _sections(text: str) -> Iterator[str]:
    while len(text) > _SECTION:
        cut = text.rfind("\n", 1, _SECTION)
        yield text[: cut if cut > 0 else _SECTION]
        text = text[cut + 1 if cut > 0 else _SECTION :]
    if text:
        yield text


def content(message: Message, team: str = "") -> Json:
    """With a team, its buttons act on that chat from a private place."""
    text = escape(shorten(lines(message.title, message.text), 600))
    return {"text": text, "blocks": _blocks(message, team)}


def home(message: Message, team: str) -> Json:
    return {"type": "home", "blocks": _blocks(message, team)}


def modal(message: Message, team: str) -> Json:
    return {"type": "modal", "title": _plain("Noonshot"), "blocks": _blocks(message, team)}


def _blocks(message: Message, team: str) -> list[Json]:
    blocks: list[Json] = []
    if len(message.title) > _HEADER:
        blocks.append(_rich(message.title, bold=True))
    elif message.title:
        blocks.append({"type": "header", "text": _plain(message.title)})
    blocks += map(_rich, _sections(message.text))
    if message.link:
        url, label = (escape(t).replace("|", "%7C") for t in (message.link, host(message.link)))
        link = {"type": "mrkdwn", "text": f"<{url}|{label}>"[:3_000], "verbatim": True}
        blocks.append({"type": "context", "elements": [link]})
    for section in message.sections:
        blocks += [_rich(section.label, bold=True)] if section.label else []
        blocks += [_actions(row, team) for row in section.buttons]
    blocks += [{"type": "divider"}] if message.sections else []
    return blocks + [_actions(row, team) for row in message.buttons]


def _actions(row: Sequence[Button], team: str) -> Json:
    """A press on a screen names no channel, so the button does."""
    buttons = [
        {
            "type": "button",
            "text": _plain(shorten(button.label, 35)),
            "value": button.data,
            "action_id": f"{n}{FOR_TEAM}{team}" if team else str(n),
        }
        for n, button in enumerate(row)
    ]
    return {"type": "actions", "elements": buttons}


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def first_button(message: Json) -> str:
    rows = (block["elements"] for block in message.get("blocks", ()) if block["type"] == "actions")
    return next((row[0].get("value", "") for row in rows), "")
