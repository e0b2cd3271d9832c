"""A Slack workspace's state, and which of its events reach the bot."""

import time
from dataclasses import dataclass, field

from tests.standins.base import Bucket, Message, StandIn, Violation
from tests.standins.slack_socket import SocketMode
from tests.standins.slack_text import buttons, rows

TEAM, APP, BOT = "T0STANDIN", "A0NOONSHOT", "B0NOONSHOT"
FAMILIES = {"channel": "channels", "group": "groups", "im": "im", "mpim": "mpim"}
EVENT_SCOPES = {
    **{f"message.{family}": f"{family}:history" for family in FAMILIES.values()},
    "app_mention": "app_mentions:read",
    "reaction_added": "reactions:read",
    "reaction_removed": "reactions:read",
    "member_joined_channel": "{family}:read",
    "member_left_channel": "{family}:read",
    "channel_left": "channels:read",
    "group_left": "groups:read",
    "channel_id_changed": None,
    "app_home_opened": None,
}
SCOPES = frozenset(
    {f"{family}:{right}" for family in FAMILIES.values() for right in ("history", "read")}
    | {"app_mentions:read", "chat:write", "commands", "reactions:read", "users:read"}
    | {"files:read", "files:write"}
)


@dataclass
class Channel:
    id: str
    kind: str
    joined: bool
    person: str | None = None
    archived: bool = False
    moved: bool = False
    messages: dict[str, Message] = field(default_factory=dict)
    members: set[str] = field(default_factory=set)
    burst: Bucket = field(default_factory=Bucket)

    @property
    def family(self):
        return FAMILIES[self.kind]


class Workspace(StandIn):
    bot_id = "U0NOONSHOT"
    username = "noonshot"

    def __init__(self, limits=True, scopes=None, events=None):
        super().__init__(limits)
        self.scopes = set(SCOPES if scopes is None else scopes)
        self.events = set(EVENT_SCOPES if events is None else events)
        self.used_scopes = set()
        self.socket = SocketMode(self.acked, self.violations, self._changed)
        self._people[self.bot_id] = {"id": self.bot_id, "name": self.username, "is_bot": True}
        self._microseconds = 0
        self._last = None

    def _waiting(self):
        return [envelope.payload for envelope in self.socket.pending.values()]

    def direct(self, person):
        """The person's conversation with the bot."""
        found = (c.id for c in self._chats.values() if c.kind == "im" and c.person == person)
        if (chat := next(found, None)) is None:
            chat = f"D{next(self._ids)}"
            self._chats[chat] = Channel(chat, "im", True, person)
        return chat

    def _need(self, scope):
        if scope not in self.scopes:
            raise Violation("missing_scope", needed=scope, provided=",".join(sorted(self.scopes)))
        self.used_scopes.add(scope)

    def _ts(self):
        self._microseconds = max(self._microseconds + 1, time.time_ns() // 1000)
        return "{}.{:06}".format(*divmod(self._microseconds, 1_000_000))

    def _post(self, channel, author, fields, thread=None, only_for=None, file=None):
        """Adds a message, and tells the bot of it, even of its own, unless it is ephemeral."""
        ts = self._ts()
        raw = {"type": "message", "user": author, "ts": ts, "team": TEAM, **fields}
        if self._people[author]["is_bot"]:
            raw["bot_id"] = f"B{author[1:]}"
        parent = channel.messages.get(thread)
        if parent and parent.thread:
            parent = channel.messages.get(parent.thread)
        if parent:
            raw |= {"thread_ts": parent.id, "parent_user_id": parent.author}
        message = Message(ts, author, raw["text"], file=file, only_for=only_for, raw=raw)
        message.thread = raw.get("thread_ts")
        channel.messages[ts] = message
        self._announce(channel, message, raw)
        return message

    def _rewrite(self, channel, message, fields):
        before, ts = message.raw, self._ts()
        message.raw = before | fields | {"edited": {"user": message.author, "ts": ts}}
        message.text = fields["text"]
        message.mark_edited()
        change = {"subtype": "message_changed", "message": message.raw, "previous_message": before}
        self._announce(channel, message, change | {"hidden": True, "ts": ts})

    def _erase(self, channel, message):
        del channel.messages[message.id]
        change = {"subtype": "message_deleted", "deleted_ts": message.id, "hidden": True}
        self._announce(
            channel, message, change | {"previous_message": message.raw, "ts": self._ts()}
        )

    def _show(self, message, content):
        self.pings += content.pings
        message.text = content.text
        actions = buttons(content.blocks).items()
        message.buttons = {label: a.get("value", a["action_id"]) for label, a in actions}
        message.rows = list(rows(content.blocks))
        return message

    def _announce(self, channel, message, fields):
        if channel.joined and not message.only_for:
            event = {"type": "message", "channel": channel.id, "channel_type": channel.kind}
            self._emit(channel, event | fields, echo=message.author == self.bot_id)

    def _emit(self, channel, event, echo=False):
        name = f"message.{channel.family}" if event["type"] == "message" else event["type"]
        scope = (EVENT_SCOPES[name] or "").format(family=channel.family)
        if name not in self.events or (scope and scope not in self.scopes):
            return
        if scope:
            self.used_scopes.add(scope)
        event = event | {"event_ts": event.get("ts") or self._ts()}
        self._dispatch("events_api", self._callback(event), echo=echo)

    def _callback(self, event):
        installation = {"team_id": TEAM, "user_id": self.bot_id, "is_bot": True}
        return {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": APP,
            "event": event,
            "event_id": f"Ev{next(self._ids)}",
            "event_time": int(time.time()),
            "authorizations": [
                installation | {"enterprise_id": None, "is_enterprise_install": False}
            ],
        }

    def _dispatch(self, kind, payload, on_answer=None, attempts=0, echo=False):
        """Returns the envelope's key in `acked`, or None if an outage swallowed it."""
        if not echo:
            self._last = (kind, payload, on_answer)
        if self._runner is None:
            return None
        return self.socket.send(kind, payload, on_answer, attempts).id
