"""Slack's payloads as the core's events."""

import html
import re
from collections.abc import Iterator

from bot.adapters.slack.blocks import FOR_TEAM, Json
from bot.adapters.slack.emoji import with_emoji
from bot.adapters.slack.outbound import HOME, rank
from bot.core.conversation.events import (
    Address,
    Attachment,
    Event,
    Joined,
    Left,
    MembersChanged,
    Opened,
    Pressed,
    Reacted,
    Renumbered,
    Said,
)
from bot.core.saying.screens import MyLunch

_SPOKEN = (None, "thread_broadcast", "file_share")  # the subtypes that a person writes


def chat_id(channel: str) -> str:
    return f"slack:{channel}"


def is_direct(channel: str) -> bool:
    return channel.startswith("D")


def as_typed(text: str) -> str:
    """Undo Slack's wrapping of links and mentions, its escaping and its emoji codes."""

    def unwrap(found: re.Match[str]) -> str:
        target, label = found[1], found[2]
        if target[0] in "@#!":
            return ("#" if target[0] == "#" else "@") + (label or target[1:]).lstrip("@")
        if not label or label == target:
            return target
        return label if target.endswith((f"//{label}", f":{label}")) else f"{label} {target}"

    text = re.sub(r"<((?:[@#!]|https?://|mailto:|tel:)[^<>|]+)(?:\|([^<>]*))?>", unwrap, text)
    return with_emoji(re.sub("&(amp|lt|gt);", lambda entity: html.unescape(entity[0]), text))


def command(body: Json) -> Said:
    where = body["channel_id"]
    at = Address(chat_id(where), body["user_id"], handle=body["response_url"])
    text = f"{body['command']} {as_typed(body.get('text', ''))}"
    key, private = body.get("trigger_id", ""), is_direct(where)
    return Said(at=at, key=key, private=private, discreet=True, text=text)


def press(body: Json) -> Pressed:
    action, person, url = body["actions"][0], body["user"]["id"], body.get("response_url", "")
    key = f"{body.get('trigger_id')} {action.get('action_ts')}"
    data, sent = action.get("value", ""), _time(action.get("action_ts"))
    if team := action["action_id"].partition(FOR_TEAM)[2]:
        at = Address(chat_id(team), person, view=_view(body.get("view")) or url)
        return Pressed(at=at, key=key, sent=sent, data=data, discreet=True)
    is_ephemeral = body.get("container", {}).get("is_ephemeral")
    message = "" if is_ephemeral else body.get("message", {}).get("ts", "")
    at = Address(chat_id(body["channel"]["id"]), person, handle=url)
    private = is_direct(body["channel"]["id"])
    return Pressed(
        at=at, key=key, sent=sent, data=data, message=message, private=private, discreet=True
    )


def _view(view: Json | None) -> str:
    if view is None:
        return ""
    return HOME if view["type"] == "home" else str(view["id"])


def _time(ts: str | None) -> float | None:
    return float(ts) if ts else None


def event(body: Json, me: str) -> Event | None:
    """None for whatever is not our business."""
    raw, key = body["event"], body.get("event_id", "")
    sent = _time(raw.get("event_ts"))
    match raw["type"], raw.get("subtype"):
        case "message", "message_changed":
            return said(raw["channel"], raw["message"], me, edit=(key, sent))
        case "message", "message_deleted":
            gone = raw.get("previous_message", {}) | {"ts": raw["deleted_ts"], "text": ""}
            return said(raw["channel"], gone, me, edit=(key, sent))
        case "message", "channel_leave" | "group_leave" if raw["user"] != me:
            return MembersChanged(at=Address(chat_id(raw["channel"])), gone=(raw["user"],))
        case "message" | "app_mention", _:
            return said(raw["channel"], raw, me)
        case "reaction_added" | "reaction_removed", _ if raw["item"].get("type") == "message":
            at, emoji = (
                Address(chat_id(raw["item"]["channel"]), raw["user"]),
                (f":{raw['reaction']}:",),
            )
            added, removed = (emoji, ()) if raw["type"] == "reaction_added" else ((), emoji)
            about = raw["item"]["ts"]
            return Reacted(at=at, key=key, sent=sent, about=about, added=added, removed=removed)
        case "member_joined_channel", _ if raw["user"] == me:
            return Joined(at=Address(chat_id(raw["channel"]), raw.get("inviter", "")), key=key)
        case "member_joined_channel", _:
            return MembersChanged(at=Address(chat_id(raw["channel"])), come=(raw["user"],))
        case "member_left_channel", _ if raw["user"] != me:
            return MembersChanged(at=Address(chat_id(raw["channel"])), gone=(raw["user"],))
        case "app_home_opened", _ if raw.get("tab") == "home":
            at = Address(chat_id(raw["channel"]), raw["user"], view=HOME)
            return Opened(at=at, key=key, private=True, discreet=True, data=MyLunch().data)
        case "channel_left" | "group_left", _:
            return Left(at=Address(chat_id(raw["channel"])), key=key)
        case "channel_id_changed", _:
            old, new = chat_id(raw["old_channel_id"]), chat_id(raw["new_channel_id"])
            return Renumbered(at=Address(old), to=new)
    return None


def said(
    channel: str, message: Json, me: str, edit: tuple[str, float | None] | None = None
) -> Said | None:
    """An edit has a key and a time of its own."""
    if message.get("bot_id") or message.get("subtype") not in _SPOKEN or "user" not in message:
        return None
    id, thread = message["ts"], message.get("thread_ts", "")
    thread = "" if thread == id else thread
    text, named = re.subn(rf"^\s*<@{me}(?:\|[^>]*)?>[\s:,]*", "", message.get("text", ""))
    written = float(message.get("edited", {}).get("ts", id))
    key, sent = edit or (id, written)  # a mention arrives as two events with one ts
    files = [_attachment(file) for file in message.get("files") or ()]
    return Said(
        at=Address(chat_id(channel), message["user"], thread=thread),
        key=key,
        sent=sent,
        private=is_direct(channel),
        discreet=True,
        text=as_typed(text),
        message=id,
        rank=rank(id),
        about=thread,
        about_ours=message.get("parent_user_id", me) == me,
        file=files[0] if files else None,
        edited=edit is not None,
        addressed=bool(named),
    )


def _attachment(file: Json) -> Attachment:
    """Its handle is its address or, for the stub that Slack Connect sends, its id."""
    if file.get("file_access") == "check_file_info":
        return Attachment(file["id"], 0)
    return Attachment(file.get("url_private_download", ""), file.get("size", 0))


def opinions(channel: str, thread: list[Json], me: str) -> Iterator[Said | Reacted]:
    """The reactions on a card, which comes first in its thread, and the replies to it."""
    card = thread[0]
    for reaction in card.get("reactions", ()):
        for person in reaction["users"]:
            at = Address(chat_id(channel), person)
            yield Reacted(at=at, about=card["ts"], added=(f":{reaction['name']}:",))
    yield from filter(None, (said(channel, m, me) for m in thread if m["ts"] != card["ts"]))
