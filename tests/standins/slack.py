"""A stand-in for Slack: what people do there, and what goes wrong with the socket."""

import json
import re
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.standins.base import File, Violation
from tests.standins.slack_api import SlackApi
from tests.standins.slack_text import as_sent, buttons, reaction_name
from tests.standins.slack_workspace import APP, TEAM, Channel


class SlackServer(SlackApi):
    """Give a client `url` as its base_url.

    `scopes` and `events` are a manifest's bot scopes and bot events, and `should_escape` is its
    setting that wraps links in slash commands. `page_size` caps a page of history.
    """

    should_escape = False

    async def connected(self, timeout=10):  # noqa: ASYNC109
        """Waits for a working socket."""
        await self.until(lambda: self.socket.links, timeout)

    async def go_down(self):
        """Loses every event until `come_up`, though history keeps what people did."""
        self.socket.forget()
        await super().go_down()

    def drop_socket(self):
        self.socket.drop()

    def go_silent(self):
        """Leaves today's sockets open but dead. A new connection works."""
        self.socket.silence()

    def new_person(self, tz="UTC", bot=False, locale="en-US"):
        person = f"U{next(self._ids)}"
        self._people[person] = {
            "id": person,
            "team_id": TEAM,
            "name": f"user{person[1:]}",
            "is_bot": bot,
            "locale": locale,
            "tz": tz,
            "tz_offset": int(datetime.now(ZoneInfo(tz)).utcoffset().total_seconds()),
        }
        return person

    def new_chat(self, private=False, *, joined=True, kind="channel", person=None):
        """`private` is a direct message; `kind` may be "group" (a private channel) or "mpim"."""
        kind = "im" if private else kind
        chat = {"channel": "C", "im": "D"}.get(kind, "G") + str(next(self._ids))
        self._chats[chat] = Channel(chat, kind, joined, person)
        return chat

    def add_bot(self, chat, person, code=None):
        """Invites the bot. Slack has no invite codes, so `code` is ignored."""
        channel = self._chats[chat]
        channel.joined = True
        channel.members.add(person)
        if channel.kind != "im":
            event = {"type": "member_joined_channel", "user": self.bot_id, "inviter": person}
            self._emit(channel, event | {"channel": chat, "channel_type": chat[0], "team": TEAM})

    def remove_bot(self, chat, person=None):
        channel = self._chats[chat]
        channel.joined = False
        if channel.kind in ("channel", "group"):
            self._emit(channel, {"type": f"{channel.kind}_left", "channel": chat})

    def seat(self, chat, person):
        """Makes them a member from before the bot's time."""
        self._chats[chat].members.add(person)

    def join(self, chat, person):
        self.seat(chat, person)
        event = {"type": "member_joined_channel", "user": person, "channel": chat, "team": TEAM}
        self._emit(self._chats[chat], event)

    def open_home(self, person):
        channel = self._chats[self.direct(person)]
        event = {"type": "app_home_opened", "user": person, "channel": channel.id, "tab": "home"}
        self._emit(channel, event)

    def screen(self, person):
        """Whichever changed last, of their modal, their Home and the bot's direct messages."""
        shown = [*self.messages(self.direct(person)), *self.views_of(person)]
        return max(shown, key=lambda each: each.edited_at or each.at, default=None)

    def tap(self, person, screen, data):
        """A press in a view names no channel, and has no response URL."""
        if screen.raw["type"] == "message":
            return self.press(self.direct(person), person, screen.id, data=data)
        payload = self._pressing(person, screen, None, data)
        container = {"type": "view", "view_id": screen.id}
        return self._dispatch("interactive", payload | {"container": container, "view": screen.raw})

    def leave(self, chat, person):
        self._chats[chat].members.discard(person)
        event = {"type": "member_left_channel", "user": person, "channel": chat, "team": TEAM}
        self._emit(self._chats[chat], event)

    def archive(self, chat):
        """Sends no event: the bot learns of it from `is_archived`."""
        self._chats[chat].archived = True

    def move(self, chat):
        """Gives the channel a new id; its messages go with it."""
        old, moved = self._chats[chat], f"C{next(self._ids)}"
        self._chats[moved] = replace(old, id=moved, messages=dict(old.messages))
        old.moved = True
        if old.joined:
            ids = {"old_channel_id": chat, "new_channel_id": moved}
            self._emit(old, {"type": "channel_id_changed", **ids})
        return moved

    def say(self, chat, person, text, reply_to=None):
        """Returns the message's id or, for a slash command, its key in `acked`."""
        if not text.startswith("/"):
            return self._speak(chat, person, {"text": self._typed(text)}, reply_to)
        assert reply_to is None, "Slash commands cannot run in threads"
        return self._command(self._chats[chat], person, text)

    def upload(self, chat, person, name, data, caption="", reply_to=None, connect=False):
        """In a Slack Connect channel, the event has only a stub of the file."""
        key = f"F{next(self._ids)}"
        self._files[key] = File(name, data)
        file = {"id": key, "file_access": "check_file_info"} if connect else self._describe(key)
        fields = {"subtype": "file_share", "files": [file], "upload": True}
        return self._speak(chat, person, fields | {"text": self._typed(caption)}, reply_to)

    def edit(self, chat, message, text):
        channel = self._chats[chat]
        self._rewrite(channel, channel.messages[message], {"text": self._typed(text)})

    def delete(self, chat, message):
        channel = self._chats[chat]
        self._erase(channel, channel.messages[message])

    def press(self, chat, person, message, label=None, data=None):
        """Returns the key in `acked`. `data` replaces the value of the named or first button."""
        channel = self._chats[chat]
        card = channel.messages[message]
        assert card.only_for in (None, person), "That person cannot see the message"
        container = {"type": "message", "message_ts": message, "channel_id": chat}
        container["is_ephemeral"] = bool(card.only_for)
        if card.thread:
            container["thread_ts"] = card.thread
        payload = self._pressing(person, card, label, data) | {
            "channel": {"id": chat, "name": _name(channel)},
            "container": container,
            "response_url": self._issue_response_url(channel, person, card)[0],
        }
        if not card.only_for:
            payload["message"] = card.raw
        return self._dispatch("interactive", payload)

    def react(self, chat, person, message, emoji, added=True):
        channel, name = self._chats[chat], reaction_name(emoji)
        target = channel.messages[message]
        if target.react(person, name, added) and channel.joined:
            event = {
                "type": "reaction_added" if added else "reaction_removed",
                "user": person,
                "reaction": name,
                "item_user": target.author,
                "item": {"type": "message", "channel": chat, "ts": message},
            }
            self._emit(channel, event)

    def push(self, raw):
        """Sends a string as it is, a dict with a payload as an envelope, any other as an event.

        `settled` does not wait for these.
        """
        if isinstance(raw, dict):
            if "payload" not in raw and "envelope_id" not in raw:
                raw = {"type": "events_api", "payload": self._callback(raw)}
            raw = json.dumps({"envelope_id": f"pushed{next(self._ids)}", **raw})
        self.socket.send_frame(raw)

    def redeliver(self):
        """Sends the last envelope that a person caused again, as a retry."""
        return self._dispatch(*self._last, attempts=1)

    def _pressing(self, person, shown, label, data):
        actions = buttons(shown.raw["blocks"])
        action = actions[label or next(iter(actions))]
        action = action | {"action_ts": self._ts()} | ({} if data is None else {"value": data})
        return {
            "type": "block_actions",
            "api_app_id": APP,
            "team": {"id": TEAM, "domain": "stand-in"},
            "user": {"id": person, "username": self._people[person]["name"], "team_id": TEAM},
            "trigger_id": self._issue_trigger(person),
            "actions": [action],
        }

    def _typed(self, text):
        return as_sent(re.sub(rf"(?<!\w)@{self.username}\b", f"<@{self.bot_id}>", text))

    def _speak(self, chat, person, fields, reply_to):
        channel = self._chats[chat]
        assert reply_to is None or reply_to in channel.messages, "No such message"
        message = self._post(channel, person, fields, reply_to)
        if f"<@{self.bot_id}>" in message.text and channel.joined and channel.kind != "im":
            mention = {name: value for name, value in message.raw.items() if name != "subtype"}
            self._emit(channel, mention | {"type": "app_mention", "channel": chat})
        return message.id

    def _command(self, channel, person, text):
        if "commands" not in self.scopes:
            return None
        self.used_scopes.add("commands")
        command, *rest = text.split(maxsplit=1)
        address, url = self._issue_response_url(channel, person)

        def on_answer(answer):
            try:
                self._respond(url, answer)
            except Violation as violation:
                self.violations.append(f"{command}: {violation.error} {violation.details}")

        payload = {
            "command": command.lower(),
            "text": as_sent("".join(rest), wrap=self.should_escape),
            "api_app_id": APP,
            "team_id": TEAM,
            "channel_id": channel.id,
            "channel_name": _name(channel),
            "user_id": person,
            "user_name": self._people[person]["name"],
            "is_enterprise_install": "false",
            "trigger_id": self._issue_trigger(person),
            "response_url": address,
        }
        return self._dispatch("slash_commands", payload, on_answer)


def _name(channel):
    hidden = {"im": "directmessage", "group": "privategroup"}
    return hidden.get(channel.kind, f"team-{channel.id.lower()}")
