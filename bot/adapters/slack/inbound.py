"""Slack's payloads as the core's events."""

import html
import re
from collections.abc import Iterator

from bot.adapters.slack.outbound import Json
from bot.core.events import Address, Event, Joined, Left, Pressed, Reacted, Said

_SPOKEN = (None, "thread_broadcast", "file_share")  # the subtypes that a person writes


def chat_id(channel: str) -> str:
    return f"slack:{channel}"


def as_typed(text: str) -> str:
    """Undo Slack's wrapping of links and mentions, and its escaping."""

    def unwrap(found: re.Match[str]) -> str:
        target, label = found[1], found[2]
        if target[0] in "@#!":
            return ("#" if target[0] == "#" else "@") + (label or target[1:]).lstrip("@")
        if not label or label == target:
            return target
        return label if target.endswith((f"//{label}", f":{label}")) else f"{label} {target}"

    text = re.sub(r"<((?:[@#!]|https?://|mailto:|tel:)[^<>|]+)(?:\|([^<>]*))?>", unwrap, text)
    return re.sub("&(amp|lt|gt);", lambda entity: html.unescape(entity[0]), text)


def command(body: Json) -> Said:
    where = body["channel_id"]
    at = Address(chat_id(where), body["user_id"], handle=body["response_url"])
    text = f"{body['command']} {as_typed(body.get('text', ''))}"
    return Said(at=at, key=body.get("trigger_id", ""), private=where.startswith("D"), text=text)


def press(body: Json) -> Pressed:
    action, container = body["actions"][0], body.get("container", {})
    message = "" if container.get("is_ephemeral") else body.get("message", {}).get("ts", "")
    at = Address(
        chat_id(body["channel"]["id"]), body["user"]["id"], handle=body.get("response_url", "")
    )
    key = f"{body.get('trigger_id')} {action.get('action_ts')}"
    return Pressed(at=at, key=key, data=action.get("value", ""), message=message)


def event(body: Json, me: str) -> Event | None:
    """None for whatever is not our business."""
    raw, key = body["event"], body.get("event_id", "")
    match raw["type"], raw.get("subtype"):
        case "message", "message_changed":
            return said(raw["channel"], raw["message"], me, edit_key=key)
        case "message", "message_deleted":
            gone = raw.get("previous_message", {}) | {"ts": raw["deleted_ts"], "text": ""}
            return said(raw["channel"], gone, me, edit_key=key)
        case "message" | "app_mention", _:
            return said(raw["channel"], raw, me)
        case "reaction_added" | "reaction_removed", _ if raw["item"].get("type") == "message":
            at, emoji = (
                Address(chat_id(raw["item"]["channel"]), raw["user"]),
                (f":{raw['reaction']}:",),
            )
            added, removed = (emoji, ()) if raw["type"] == "reaction_added" else ((), emoji)
            return Reacted(at=at, key=key, about=raw["item"]["ts"], added=added, removed=removed)
        case "member_joined_channel", _ if raw["user"] == me:
            return Joined(at=Address(chat_id(raw["channel"]), raw.get("inviter", "")), key=key)
        case "channel_left" | "group_left", _:
            return Left(at=Address(chat_id(raw["channel"])), key=key)
    return None


def said(channel: str, message: Json, me: str, edit_key: str | None = None) -> Said | None:
    if message.get("bot_id") or message.get("subtype") not in _SPOKEN or "user" not in message:
        return None
    id, thread = message["ts"], message.get("thread_ts", "")
    thread = "" if thread == id else thread
    text, named = re.subn(rf"^\s*<@{me}(?:\|[^>]*)?>[\s:,]*", "", message.get("text", ""))
    return Said(
        at=Address(chat_id(channel), message["user"], thread=thread),
        key=id if edit_key is None else edit_key,  # a mention arrives as two events with one ts
        private=channel.startswith("D"),
        text=as_typed(text),
        message=id,
        about=thread,
        about_button="" if message.get("parent_user_id", me) == me else "-",
        edited=edit_key is not None,
        addressed=bool(named),
    )


def opinions(channel: str, thread: list[Json], me: str) -> Iterator[Said | Reacted]:
    """The reactions on a card, which comes first in its thread, and the replies to it."""
    card = thread[0]
    for reaction in card.get("reactions", ()):
        for person in reaction["users"]:
            at = Address(chat_id(channel), person)
            yield Reacted(at=at, about=card["ts"], added=(f":{reaction['name']}:",))
    yield from filter(None, (said(channel, m, me) for m in thread if m["ts"] != card["ts"]))
