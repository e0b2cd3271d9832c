"""Slack's Web API as the bot sees it: methods, scopes, limits and errors."""

import json
import mimetypes
from collections import defaultdict
from dataclasses import dataclass, field
from time import perf_counter

from aiohttp import web

from tests.standins.base import File, Message, Refusal, Violation, Window, read_params
from tests.standins.slack_text import Content, is_set
from tests.standins.slack_views import Views
from tests.standins.slack_workspace import BOT, TEAM, Channel

METHODS = {
    "auth.test": ("_auth_test", None),
    "apps.connections.open": ("_open_connection", None),
    "chat.postMessage": ("_post_message", "chat:write"),
    "chat.postEphemeral": ("_post_ephemeral", "chat:write"),
    "chat.update": ("_update", "chat:write"),
    "chat.delete": ("_delete", "chat:write"),
    "conversations.history": ("_history", None),
    "conversations.replies": ("_replies", None),
    "conversations.info": ("_channel_info", None),
    "reactions.get": ("_reactions", "reactions:read"),
    "users.info": ("_user_info", "users:read"),
    "users.conversations": ("_conversations_of", "channels:read"),
    "views.open": ("_open_view", None),
    "views.update": ("_update_view", None),
    "views.publish": ("_publish_view", None),
    "files.info": ("_file_info", "files:read"),
    "files.getUploadURLExternal": ("_start_upload", "files:write"),
    "files.completeUploadExternal": ("_complete_upload", "files:write"),
}


@dataclass
class ResponseUrl:
    channel: Channel
    person: str
    original: Message | None
    pressed: bool
    uses: int = 0
    issued: float = field(default_factory=perf_counter)


class SlackApi(Views):
    TOO_MANY = "ratelimited"
    bot_token = "xoxb-stand-in-bot-token"
    app_token = "xapp-stand-in-app-token"
    page_size = 100

    def __init__(self, limits=True, scopes=None, events=None):
        super().__init__(limits, scopes, events)
        self._files = {}
        self._uploads = {}
        self._response_urls = {}
        self._updates, self._listings = Window(50, 60), Window(50, 60)

    @property
    def url(self):
        return f"{self.root}/api/"

    def _routes(self):
        return [
            web.route("*", "/api/{method}", self._call),
            web.get("/link", self.socket.serve),
            web.post("/upload/{file}", self._receive_upload),
            web.get("/files/{file}", self._download),
            web.post("/respond/{key}", self._use_response_url),
        ]

    def _injected(self, error):
        return Refusal(error)

    def _refuse(self, refusal):
        body, headers = {"ok": False, "error": refusal.error, **refusal.details}, {}
        if refusal.status == 429:
            headers["Retry-After"] = str(body.pop("retry_after"))
        response = web.json_response(body, status=refusal.status or 200, headers=headers)
        return refusal.status or refusal.error, response

    async def _call(self, request):
        method, params = request.match_info["method"], await read_params(request)
        token = params.pop("token", None) or _bearer(request)

        def perform():
            if method not in METHODS:
                raise Violation("unknown_method")
            if token not in (self.bot_token, self.app_token):
                raise Refusal("invalid_auth" if token else "not_authed")
            if (token == self.app_token) != (method == "apps.connections.open"):
                raise Refusal("not_allowed_token_type")
            handler, scope = METHODS[method]
            if scope:
                self._need(scope)
            headers = {"x-oauth-scopes": ",".join(sorted(self.scopes))}
            return web.json_response({"ok": True} | getattr(self, handler)(params), headers=headers)

        return await self._serve(request, method, params, perform)

    def _auth_test(self, params):
        team = {"url": f"{self.root}/", "team": "Stand-in", "team_id": TEAM}
        return team | {"user": self.username, "user_id": self.bot_id, "bot_id": BOT}

    def _open_connection(self, params):
        return {"url": f"ws://127.0.0.1:{self.port}/link"}

    def _post_message(self, params):
        to = params.get("channel")
        to = self.direct(to) if to in self._people else to
        channel = self._writable(to, "chat:write.public" in self.scopes)
        content = Content(params)
        self._throttle(channel.burst)
        extra = {"metadata": _decoded(params["metadata"])} if params.get("metadata") else {}
        message = self._publish(channel, content, params.get("thread_ts"), **extra)
        return {"channel": channel.id, "ts": message.id, "message": message.raw}

    def _post_ephemeral(self, params):
        channel = self._writable(params.get("channel"))
        if params.get("user") not in self._people:
            raise Refusal("user_not_in_channel")
        message = self._publish(channel, Content(params), params.get("thread_ts"), params["user"])
        return {"message_ts": message.id}

    def _update(self, params):
        channel = self._writable(params.get("channel"))
        message = _find(channel, params.get("ts"))
        if message.author != self.bot_id:
            raise Violation("cant_update_message")
        content = Content(params, text_limit=4000)
        self._throttle(self._updates)
        self._replace(channel, message, content)
        return {"channel": channel.id, "ts": message.id, "message": message.raw}

    def _delete(self, params):
        channel = self._writable(params.get("channel"))
        message = _find(channel, params.get("ts"))
        if message.author != self.bot_id:
            raise Violation("cant_delete_message")
        self._erase(channel, message)
        return {"channel": channel.id, "ts": message.id}

    def _history(self, params):
        channel = self._readable(params)
        top = [m for m in reversed(channel.messages.values()) if not m.thread]
        return self._page(channel, _within(top, params), params)

    def _replies(self, params):
        channel = self._readable(params)
        parent = _find(channel, params.get("ts"), "thread_not_found")
        replies = [m for m in channel.messages.values() if m.thread == parent.id]
        return self._page(channel, [parent, *_within(replies, params)], params)

    def _page(self, channel, messages, params):
        cursor = params.get("cursor") or "at0"
        if not cursor[2:].isdecimal():
            raise Violation("invalid_cursor")
        start = int(cursor[2:])
        end = start + min(int(params.get("limit") or 100), self.page_size)
        page = [_as_stored(channel, message, params) for message in messages[start:end]]
        if end >= len(messages):
            return {"messages": page, "has_more": False}
        more = {"has_more": True, "response_metadata": {"next_cursor": f"at{end}"}}
        return {"messages": page} | more

    def _channel_info(self, params):
        channel = self._visible(params.get("channel"))
        self._need(f"{channel.family}:read")
        info = {f"is_{kind}": channel.kind == kind for kind in ("channel", "group", "im", "mpim")}
        info |= {"id": channel.id, "is_archived": channel.archived}
        if channel.kind == "im":
            return {"channel": info | {"user": channel.person}}
        info |= {"name": f"team-{channel.id.lower()}", "is_private": channel.kind != "channel"}
        return {"channel": info | {"is_member": channel.joined}}

    def _reactions(self, params):
        channel = self._visible(params.get("channel"))
        if not channel.joined:
            raise Refusal("not_in_channel")
        message = _as_stored(channel, _find(channel, params.get("timestamp")), params)
        return {"type": "message", "channel": channel.id, "message": message}

    def _user_info(self, params):
        if params.get("user") not in self._people:
            raise Refusal("user_not_found")
        user = dict(self._people[params["user"]])
        if params.get("include_locale") not in ("1", "true", True):
            user.pop("locale", None)
        return {"user": user}

    def _conversations_of(self, params):
        """A private conversation is listed only if the bot is in it too."""
        kinds = {"public_channel": "channel", "private_channel": "group", "mpim": "mpim"}
        wanted = [kinds[name] for name in params.get("types", "public_channel").split(",")]
        self._throttle(self._listings)
        found = [
            {"id": channel.id}
            for channel in self._chats.values()
            if channel.kind in wanted and params.get("user") in channel.members
            if not channel.moved and (channel.joined or channel.kind == "channel")
        ]
        start = int(params.get("cursor") or 0)
        end = start + self.page_size
        cursor = str(end) if end < len(found) else ""
        return {"channels": found[start:end], "response_metadata": {"next_cursor": cursor}}

    def _file_info(self, params):
        if params.get("file") not in self._files:
            raise Refusal("file_not_found")
        return {"file": self._describe(params["file"])}

    def _start_upload(self, params):
        if not params.get("filename") or int(params.get("length") or 0) <= 0:
            raise Violation("invalid_arguments")
        key = f"F{next(self._ids)}"
        self._uploads[key] = File(params["filename"], b"")
        return {"file_id": key, "upload_url": f"{self.root}/upload/{key}"}

    async def _receive_upload(self, request):
        key, data = request.match_info["file"], await request.read()

        def perform():
            if key not in self._uploads:
                raise Violation("file_not_found", 404)
            self._uploads[key] = File(self._uploads[key].name, data)
            return web.Response(text=f"OK - {len(data)}")

        return await self._serve(request, "upload", {"file": key}, perform)

    def _complete_upload(self, params):
        keys = [entry["id"] for entry in _decoded(params.get("files", []))]
        if not keys or not all(key in self._uploads and self._uploads[key].data for key in keys):
            raise Refusal("file_not_found")
        target = params.get("channel_id") or params.get("channels")
        channel = target and self._writable(target)
        comment = params.get("initial_comment")
        blocks = None if comment else params.get("blocks")
        content = Content({"text": comment or " ", "blocks": blocks})
        content.text = content.text.strip()
        for key in keys:
            file = self._files[key] = self._uploads.pop(key)
            if channel:
                shared = {"subtype": "file_share", "files": [self._describe(key)]}
                self._publish(channel, content, params.get("thread_ts"), file=file, **shared)
        return {"files": [self._describe(key) for key in keys]}

    async def _download(self, request):
        key = request.match_info["file"]

        def perform():
            if _bearer(request) != self.bot_token or "files:read" not in self.scopes:
                # Slack answers with its sign-in page, not with an error status.
                self.violations.append("download: needs the bot token and files:read")
                return web.Response(text="<!DOCTYPE html>Sign in", content_type="text/html")
            if key not in self._files:
                raise Refusal("file_not_found", 404)
            self._need("files:read")
            file = self._files[key]
            return web.Response(body=file.data, content_type=self._describe(key)["mimetype"])

        return await self._serve(request, "download", {"file": key}, perform)

    def _describe(self, key):
        file, url = self._files[key], f"{self.root}/files/{key}"
        return {
            "id": key,
            "name": file.name,
            "title": file.name,
            "size": len(file.data),
            "filetype": file.name.rpartition(".")[2],
            "mimetype": mimetypes.guess_type(file.name)[0] or "application/octet-stream",
            "url_private": url,
            "url_private_download": url,
        }

    def _issue_response_url(self, channel, person, pressed=None):
        key = str(next(self._ids))
        self._response_urls[key] = ResponseUrl(channel, person, pressed, pressed is not None)
        return f"{self.root}/respond/{key}", self._response_urls[key]

    async def _use_response_url(self, request):
        params = await read_params(request)

        def perform():
            url = self._response_urls.get(request.match_info["key"])
            if not url or perf_counter() - url.issued > 30 * 60:
                raise Violation("expired_url", 404)
            if url.uses >= 5:
                raise Violation("used_url", 404)
            url.uses += 1
            try:
                self._respond(url, params)
            except Violation as violation:
                violation.status = 400
                raise
            return web.Response(text="ok")

        return await self._serve(request, "response_url", params, perform)

    def _respond(self, url, params):
        original = url.original and url.channel.messages.get(url.original.id)
        if is_set(params.get("delete_original")):
            if original:
                self._erase(url.channel, original)
            if not params.get("text") and not params.get("blocks"):
                return
        elif original and is_set(params.get("replace_original", url.pressed)):
            self._replace(url.channel, original, Content(params))
            return
        only_for = None if params.get("response_type") == "in_channel" else url.person
        message = self._publish(url.channel, Content(params), params.get("thread_ts"), only_for)
        url.original = url.original or message

    def _publish(self, channel, content, thread, only_for=None, file=None, **extra):
        fields = {"text": content.source, "blocks": content.blocks, **extra}
        return self._show(self._post(channel, self.bot_id, fields, thread, only_for, file), content)

    def _replace(self, channel, message, content):
        self._rewrite(channel, message, {"text": content.source, "blocks": content.blocks})
        self._show(message, content)

    def _visible(self, chat):
        channel = self._chats.get(chat)
        if not channel or channel.moved or (channel.kind != "channel" and not channel.joined):
            raise Refusal("channel_not_found")
        return channel

    def _readable(self, params):
        channel = self._visible(params.get("channel"))
        self._need(f"{channel.family}:history")
        if not channel.joined:
            raise Refusal("not_in_channel")
        return channel

    def _writable(self, chat, anywhere=False):
        channel = self._visible(chat)
        if channel.archived:
            raise Refusal("is_archived")
        if not channel.joined:
            if not anywhere:
                raise Refusal("not_in_channel")
            self._need("chat:write.public")
        return channel


def _bearer(request):
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _decoded(value):
    return json.loads(value) if isinstance(value, str) else value


def _find(channel, ts, error="message_not_found"):
    message = channel.messages.get(ts)
    if not message or message.only_for:
        raise Refusal(error)
    return message


def _within(messages, params):
    oldest, latest = float(params.get("oldest") or 0), float(params.get("latest") or "inf")
    ends = (oldest, latest) if is_set(params.get("inclusive")) else ()
    return [
        m
        for m in messages
        if not m.only_for and (oldest < float(m.id) < latest or float(m.id) in ends)
    ]


def _as_stored(channel, message, params):
    raw, people = dict(message.raw), defaultdict(list)
    if not is_set(params.get("include_all_metadata")):
        raw.pop("metadata", None)
    for person, name in message.reactions:
        people[name].append(person)
    if people:
        raw["reactions"] = [{"name": n, "users": p, "count": len(p)} for n, p in people.items()]
    replies = [m.id for m in channel.messages.values() if m.thread == message.id and not m.only_for]
    if replies:
        raw |= {"thread_ts": message.id, "reply_count": len(replies), "latest_reply": replies[-1]}
    return raw
