"""Telegram's chats and messages, which both the bot and people change."""

import time
from dataclasses import dataclass, field

from tests.standins.base import Bucket, Message, StandIn, Window
from tests.standins.telegram_polling import Updates

WITHHELD_RIGHTS = (
    "can_be_edited is_anonymous can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories "
    "can_delete_stories"
)


@dataclass
class Chat:
    raw: dict
    admin: bool
    status: str
    messages: dict[str, Message] = field(default_factory=dict)
    topics: dict[str, dict] = field(default_factory=dict)
    members: dict[str, str] = field(default_factory=dict)
    last_id: int = 0
    last_bot: str | None = None
    moved_to: int | None = None
    burst: Bucket = field(default_factory=Bucket)
    minute: Window = field(default_factory=lambda: Window(20, 60))

    @property
    def private(self):
        return self.raw["type"] == "private"

    @property
    def joined(self):
        return self.status in ("member", "administrator")


class Chats(StandIn):
    bot_id = "424242"
    username = "noonshot_bot"

    def __init__(self, limits):
        super().__init__(limits)
        self.updates = Updates(self._changed)
        self._people[self.bot_id] = {
            "id": int(self.bot_id),
            "is_bot": True,
            "first_name": "Noonshot",
            "username": self.username,
        }
        self._files = {}
        self.links = {}  # where each answer to a press sends the person

    def _waiting(self):
        return [update.raw for update in self.updates.queue]

    def _keep(self, file):
        key = f"file{next(self._ids)}"
        self._files[key] = file
        return {"file_id": key, "file_unique_id": key, "file_size": len(file.data)}

    def _post(self, chat, author, content, target=None, topic=None, file=None):
        chat.last_id += 1
        topic = topic or (target and target.thread)
        raw = {
            "message_id": chat.last_id,
            "from": self._people[author],
            "chat": chat.raw,
            "date": int(time.time()),
            **content,
        }
        if topic:
            raw["message_thread_id"], raw["is_topic_message"] = int(topic), True
            raw["reply_to_message"] = chat.topics[topic]
        if target:
            raw["reply_to_message"] = without(target.raw, "reply_to_message")
            if chat.raw["type"] == "supergroup" and not chat.raw.get("is_forum"):
                raw["message_thread_id"] = target.raw.get("message_thread_id", int(target.id))
        message = Message(str(chat.last_id), author, file=file, thread=topic)
        show(message, raw)
        chat.messages[message.id] = message
        chat.members.setdefault(author, "member")
        if self._people[author]["is_bot"]:
            chat.last_bot = author
        return message

    def _member(self, person, status):
        member = {"status": status, "user": self._people[person]}
        if status == "administrator":
            member |= dict.fromkeys(WITHHELD_RIGHTS.split(), False) | {"can_manage_chat": True}
        return member | ({"until_date": 0} if status == "kicked" else {})

    def _change_status(self, chat, person, status):
        change = {
            "chat": chat.raw,
            "from": self._people[person],
            "date": int(time.time()),
            "old_chat_member": self._member(self.bot_id, chat.status),
            "new_chat_member": self._member(self.bot_id, status),
        }
        chat.status = status
        self._deliver("my_chat_member", change)

    def _deliver(self, kind, payload):
        self.updates.add({kind: payload}, kind)


def without(raw, *names):
    return {name: value for name, value in raw.items() if name not in names}


def show(message, raw):
    rows = raw.get("reply_markup", {}).get("inline_keyboard", [])
    message.raw = raw
    message.text = raw.get("text") or raw.get("caption", "")
    rows = [{b["text"]: b.get("callback_data", b.get("url")) for b in row} for row in rows]
    message.buttons = {label: data for row in rows for label, data in row.items()}
    message.rows = [next(iter(r))[2:] if next(iter(r)).startswith("▾ ") else r for r in rows]


def text_fields(name, text, entities):
    fields = {name: text, "entities" if name == "text" else "caption_entities": entities}
    return {key: value for key, value in fields.items() if value}
