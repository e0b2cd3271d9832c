"""A stand-in for Telegram: what people do there, and which of it reaches the bot."""

import mimetypes
import time

from tests.standins.base import File
from tests.standins.telegram_api import TelegramApi
from tests.standins.telegram_chats import Chat, show, text_fields, without
from tests.standins.telegram_text import parse

SUPERGROUPS = -1_000_000_000_000


class TelegramServer(TelegramApi):
    """Give a client `f"{url}/bot"` as its base_url and `f"{url}/file/bot"` as its base_file_url."""

    async def connected(self, timeout=10):  # noqa: ASYNC109
        """Waits until the bot is polling."""
        polls = self.updates.polls
        await self.until(lambda: self.updates.poller or self.updates.polls > polls, timeout)

    def new_person(self, bot=False, locale="en"):
        number = next(self._ids)
        self._people[str(number)] = {"id": number, "is_bot": bot, "first_name": f"User {number}"}
        self._people[str(number)]["language_code"] = locale
        return str(number)

    def new_chat(
        self, private=False, *, forum=False, supergroup=False, admin=True, joined=True, person=None
    ):
        """A basic group with the bot as admin, by default. A private chat takes `person`'s id."""
        number = next(self._ids)
        if private:
            raw = {"id": int(person or number), "type": "private", "first_name": "User"}
        elif forum or supergroup:
            raw = {"id": SUPERGROUPS - number, "type": "supergroup", "title": f"Team {number}"}
        else:
            raw = {"id": -number, "type": "group", "title": f"Team {number}"}
        if forum:
            raw["is_forum"] = True
        admin = admin and not private
        status = "administrator" if admin else "member"
        self._chats[str(raw["id"])] = Chat(raw, admin, status if joined else "left")
        return str(raw["id"])

    def new_topic(self, chat, person, topic=None):
        """Opens a forum topic, unheard by the bot, and returns its id."""
        room = self._chats[chat]
        assert room.raw.get("is_forum"), "Only a forum has topics"
        number = int(topic or max(room.last_id + 1, 2))
        room.last_id = max(room.last_id, number)
        room.topics[str(number)] = {
            "message_id": number,
            "message_thread_id": number,
            "is_topic_message": True,
            "from": self._people[person],
            "chat": room.raw,
            "date": int(time.time()),
            "forum_topic_created": {"name": f"Topic {number}", "icon_color": 0x6FB9F0},
        }
        return str(number)

    def add_bot(self, chat, person, code=None):
        """Adds the bot; with `code`, as an invite link does."""
        room = self._chats[chat]
        if room.private:
            if not room.joined:
                self._change_status(room, person, "member")
            self.say(chat, person, f"/start {code or ''}")
            return
        if room.joined:
            room.status = "left"
        room.members[person] = "administrator"
        self._change_status(room, person, "administrator" if room.admin else "member")
        if code is not None:
            self.say(chat, person, f"/start@{self.username} {code}")

    def remove_bot(self, chat, person=None):
        """Kicks the bot from a group, or blocks it in a private chat."""
        self._change_status(self._chats[chat], person or self.new_person(), "kicked")

    def seat(self, chat, person):
        """Makes them a member from before the bot's time."""
        self._chats[chat].members[person] = "member"

    def join(self, chat, person):
        self.seat(chat, person)
        joined = {"new_chat_members": [self._people[person]]}
        self._deliver("message", self._post(self._chats[chat], person, joined).raw)

    def leave(self, chat, person):
        room, left = self._chats[chat], {"left_chat_member": self._people[person]}
        self._deliver("message", self._post(room, person, left).raw)
        room.members[person] = "left"

    def direct(self, person):
        """The person's chat with the bot, which they open if they never have."""
        return person if person in self._chats else self.new_chat(private=True, person=person)

    def follow(self, person, link):
        self.say(self.direct(person), person, f"/start {link.partition('?start=')[2]}")

    def screen(self, person):
        """The bot's latest private message to them."""
        return next(reversed(self.messages(person)), None) if person in self._chats else None

    def tap(self, person, screen, data):
        return self.press(person, person, screen.id, data=data)

    def move(self, chat):
        """Upgrades a group to a supergroup, where message ids start again."""
        old, person = self._chats[chat], self.new_person()
        moved = self.new_chat(supergroup=True, admin=old.admin, joined=old.joined)
        new = self._chats[moved]
        new.members, old.moved_to = dict(old.members), int(moved)
        self._deliver("message", self._post(old, person, {"migrate_to_chat_id": int(moved)}).raw)
        self._deliver("message", self._post(new, person, {"migrate_from_chat_id": int(chat)}).raw)
        return moved

    def say(self, chat, person, text, reply_to=None, topic=None, anonymous=False):
        content = text_fields("text", *parse(text)[:2])
        if anonymous:
            placeholder = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
            content |= {"from": placeholder, "sender_chat": self._chats[chat].raw}
        return self._speak(chat, person, content, reply_to, topic)

    def pin(self, chat, person, latitude, longitude, title="", reply_to=None):
        """With a title, it is a venue."""
        content = {"location": {"latitude": latitude, "longitude": longitude}}
        if title:
            content["venue"] = {**content, "title": title, "address": ""}
        return self._speak(chat, person, content, reply_to, None)

    def upload(self, chat, person, name, data, caption="", reply_to=None, topic=None):
        file = File(name, data)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        content = text_fields("caption", *parse(caption)[:2])
        content["document"] = self._keep(file) | {"file_name": name, "mime_type": kind}
        return self._speak(chat, person, content, reply_to, topic, file)

    def edit(self, chat, message, text):
        room = self._chats[chat]
        edited = room.messages[message]
        name = "caption" if edited.file else "text"
        kept = without(edited.raw, name, "entities", "caption_entities")
        show(edited, kept | text_fields(name, *parse(text)[:2]) | {"edit_date": int(time.time())})
        edited.mark_edited()
        if self._hears(room, edited):
            self._deliver("edited_message", edited.raw)

    def press(self, chat, person, message, label=None, data=None):
        """Presses a button, and returns the key that its answer will have in `acked`."""
        card = self._chats[chat].messages[message]
        self._chats[chat].members.setdefault(person, "member")
        press = {
            "id": str(next(self._ids)),
            "from": self._people[person],
            "message": card.raw,
            "chat_instance": chat,
            "data": card.buttons[label] if data is None else data,
        }
        self._deliver("callback_query", press)
        return press["id"]

    def react(self, chat, person, message, emoji, added=True):
        room = self._chats[chat]
        target = room.messages[message]

        def chosen():
            return [{"type": "emoji", "emoji": e} for who, e in target.reactions if who == person]

        before = chosen()
        if not target.react(person, emoji, added) or self._people[person]["is_bot"]:
            return
        if room.status == "administrator" or (room.private and room.joined):
            reaction = {
                "chat": room.raw,
                "message_id": int(message),
                "user": self._people[person],
                "date": int(time.time()),
                "old_reaction": before,
                "new_reaction": chosen(),
            }
            self._deliver("message_reaction", reaction)

    def push(self, raw):
        """Queues any dict as an update, adding only its update_id."""
        self.updates.add(without(raw, "update_id"))

    def redeliver(self):
        """Sends the last update again under the same id, whatever the bot has confirmed."""
        self.updates.repeat()

    def _speak(self, chat, person, content, reply_to, topic, file=None):
        room = self._chats[chat]
        if topic is not None and str(topic) not in room.topics:
            self.new_topic(chat, person, topic)
        target = room.messages[reply_to] if reply_to else None
        message = self._post(room, person, content, target, topic and str(topic), file)
        if self._hears(room, message):
            self._deliver("message", message.raw)
        return message.id

    def _hears(self, chat, message):
        if not chat.joined or self._people[message.author]["is_bot"]:
            return False
        if chat.private or chat.status == "administrator":
            return True
        if message.raw.get("reply_to_message", {}).get("from") == self._people[self.bot_id]:
            return True
        if not message.text.startswith("/"):
            return False
        addressee = message.text.split()[0].partition("@")[2].lower()
        return addressee == self.username if addressee else chat.last_bot in (None, self.bot_id)
