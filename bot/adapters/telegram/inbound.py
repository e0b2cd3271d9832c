"""Telegram's updates as the core's events."""

import re
from dataclasses import replace
from typing import Any

import telegram

from bot.adapters.telegram.ids import chat_id, message_id, rank
from bot.adapters.telegram.private import LABEL, Remote
from bot.core.conversation.events import (
    NEW_VIEW,
    Address,
    Attachment,
    Event,
    Joined,
    Left,
    MembersChanged,
    Opened,
    Pin,
    Pressed,
    Profile,
    Reacted,
    Renumbered,
    Said,
)
from bot.core.reading.positions import position

UPDATES = (
    "message",
    "edited_message",
    "callback_query",
    "message_reaction",
    "my_chat_member",
    "chat_member",
)


def translate(update: telegram.Update, me: telegram.User) -> Event | None:
    """None for whatever is not our business, such as other bots and their commands."""
    event = _translate(update, me)
    if event and event.private:
        return _for_a_team(event) or event
    return event


def _for_a_team(event: Event) -> Event | None:
    """A press on a screen, a reply to one, or a link to one."""

    def there(remote: Remote, view: str = NEW_VIEW) -> dict[str, Any]:
        at = Address(remote.chat, event.at.person, view=view)
        return {"at": at, "private": False, "discreet": True}

    match event:
        case Pressed() if remote := Remote.read(event.data):
            return replace(event, data=remote.data, message="", **there(remote, event.message))
        case Said(edited=False) if remote := Remote.from_start(event.text):
            return Opened(data=remote.data, key=event.key, profile=event.profile, **there(remote))
        case Said() if shown := [*filter(None, map(Remote.read, event.about_buttons or ()))]:
            said = replace(event, about="", rank=None, addressed=True)
            return replace(said, about_buttons=tuple(r.data for r in shown), **there(shown[0]))
    return None


def _translate(update: telegram.Update, me: telegram.User) -> Event | None:
    chat, user = update.effective_chat, update.effective_user
    if chat is None or chat.type == chat.CHANNEL:
        return None
    message, reaction = update.effective_message, update.message_reaction
    spoken = update.message or update.edited_message
    if spoken and (spoken.migrate_to_chat_id or spoken.migrate_from_chat_id):
        old, new = spoken.migrate_from_chat_id or chat.id, spoken.migrate_to_chat_id or chat.id
        return Renumbered(at=Address(chat_id(old)), to=chat_id(new))
    if members := _members_changed(update, chat.id, me):
        return members
    # Someone who acts anonymously, or as a channel, is known by that chat.
    person = (spoken and spoken.sender_chat) or (reaction and reaction.actor_chat) or user
    if person is None or (isinstance(person, telegram.User) and person.is_bot):
        if not update.my_chat_member:
            return None
        person = chat
    topic = str(message.message_thread_id) if message and message.is_topic_message else ""
    private = chat.type == chat.PRIVATE
    handle = str(spoken.message_id) if spoken and not private else ""
    at = Address(chat_id(chat.id), str(person.id), topic, handle=handle)
    profile = Profile(locale=(user and user.language_code) or "")
    common: dict[str, Any] = {"at": at, "private": private, "profile": profile}
    common |= {"bot": me.username or "", "anonymous": isinstance(person, telegram.Chat)}
    # Update ids start afresh after a silent week, so a key takes in the time or the query too.
    if (query := update.callback_query) and query.message and query.data != LABEL:
        id = message_id(chat.id, query.message.message_id)
        return Pressed(data=query.data or "", message=id, toasts=True, key=query.id, **common)
    if reaction:
        before, after = (
            {r.emoji for r in reactions if isinstance(r, telegram.ReactionTypeEmoji)}
            for reactions in (reaction.old_reaction, reaction.new_reaction)
        )
        about, key = message_id(chat.id, reaction.message_id), f"{update.update_id} {reaction.date}"
        added, removed = tuple(after - before), tuple(before - after)
        sent = reaction.date.timestamp()
        return Reacted(about=about, added=added, removed=removed, key=key, sent=sent, **common)
    if change := update.my_chat_member:
        key = f"{update.update_id} {change.date}"
        if not is_present(change.new_chat_member):
            return Left(key=key, **common)
        return None if private or is_present(change.old_chat_member) else Joined(key=key, **common)
    if spoken:
        key = f"{update.update_id} {spoken.message_id} {spoken.date}"
        sent = (spoken.edit_date or spoken.date).timestamp()
        return _said(spoken, me, edited=bool(update.edited_message), key=key, sent=sent, **common)
    return None


def _members_changed(update: telegram.Update, chat: int, me: telegram.User) -> Event | None:
    """A small group says so in a message, and a large one only to its admins."""
    gone, come = list[telegram.User](), list[telegram.User]()
    if change := update.chat_member:
        (come if is_present(change.new_chat_member) else gone).append(change.new_chat_member.user)
    elif message := update.message:
        gone += filter(None, [message.left_chat_member])
        come += message.new_chat_members
    ids = [tuple(str(user.id) for user in users if user.id != me.id) for users in (gone, come)]
    return MembersChanged(at=Address(chat_id(chat)), gone=ids[0], come=ids[1]) if any(ids) else None


def is_present(member: telegram.ChatMember) -> bool:
    return member.status not in (member.LEFT, member.BANNED) and getattr(member, "is_member", True)


def _said(message: telegram.Message, me: telegram.User, **common: Any) -> Said | None:
    text = message.text or message.caption or ""
    if message.location and not common["edited"]:  # a live location keeps coming as edits
        common["pin"] = _pin(message.location, message.venue)
    if not (text or message.document or message.sticker or common.get("pin")):
        return None
    if message.sticker:
        text = message.sticker.emoji or ""
    addressed = False
    if named := re.match(r"(/\w+)?@(\w+)", text):
        addressed = named[2].lower() == (me.username or "").lower()
        if named[1] and not addressed:
            return None
        if addressed:
            text = ((named[1] or "") + text[named.end() :]).strip()
    document = message.document
    # An ordinary message in a forum topic looks like a reply to the topic's creation.
    if (parent := message.reply_to_message) and not parent.forum_topic_created:
        common["about"] = message_id(message.chat_id, parent.message_id)
        common["about_ours"] = bool(parent.from_user and parent.from_user.id == me.id)
        rows = parent.reply_markup.inline_keyboard if parent.reply_markup else ()
        data = (str(button.callback_data or "") for row in rows for button in row)
        common["about_buttons"] = tuple(filter(None, data)) if common["about_ours"] else ()
        document = document or parent.document
    if document:
        quoted = not message.document
        common["file"] = Attachment(document.file_id, document.file_size or 0, quoted)
    id = message_id(message.chat_id, message.message_id)
    return Said(text=text, message=id, rank=rank(message), addressed=addressed, **common)


def _pin(location: telegram.Location, venue: telegram.Venue | None) -> Pin | None:
    where = position(location.latitude, location.longitude)
    return Pin(where, venue.title if venue else "") if where else None
