"""The Bot API as the bot sees it: methods, limits and errors."""

import io
import json
import re
import time
from contextlib import suppress

from aiohttp import web
from PIL import Image

from tests.standins.base import MB, Ack, File, Refusal, Violation, Window, read_params
from tests.standins.telegram_chats import Chats, show, text_fields, without
from tests.standins.telegram_text import parse, units

METHODS = {
    "getMe": "_get_me",
    "deleteWebhook": "_delete_webhook",
    "getUpdates": "_get_updates",
    "setMyCommands": "_set_my_commands",
    "sendMessage": "_send_message",
    "sendPhoto": "_send_photo",
    "sendDocument": "_send_document",
    "editMessageText": "_edit_text",
    "editMessageReplyMarkup": "_edit_markup",
    "deleteMessage": "_delete_message",
    "answerCallbackQuery": "_answer_press",
    "getFile": "_get_file",
    "getChat": "_get_chat",
    "getChatMember": "_get_chat_member",
    "leaveChat": "_leave_chat",
}
TEXT_PARAMS = {"text", "caption", "callback_query_id", "file_id"}
GIFTS = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"
ERROR_CODES = {"Unauthorized": 401, "Forbidden": 403, "Not Found": 404, "Conflict": 409}


class TelegramApi(Chats):
    TOO_MANY = "Too Many Requests"
    hides_members = False  # from a bot that is no admin
    token = "424242:stand-in-token-0123456789abcdefghijk"

    def __init__(self, limits=True):
        super().__init__(limits)
        self.commands = []
        self._overall = Window(30, 1)

    @property
    def url(self):
        return self.root

    def _routes(self):
        return [
            web.route("*", "/bot{token}/{method}", self._call),
            web.get("/file/bot{token}/documents/{file}", self._download),
        ]

    def _injected(self, error):
        return Refusal(error, ERROR_CODES.get(error.partition(":")[0]))

    def _refuse(self, refusal):
        status = refusal.status or 400
        body = {"ok": False, "error_code": status, "description": refusal.error}
        if status == 429:
            body["description"] += f": retry after {refusal.details['retry_after']}"
        if refusal.details:
            body["parameters"] = refusal.details
        return status, web.json_response(body, status=status)

    async def _call(self, request):
        method, params = request.match_info["method"], await read_params(request)
        for name, value in params.items():
            if isinstance(value, str) and name not in TEXT_PARAMS:
                with suppress(ValueError):
                    params[name] = json.loads(value)

        async def perform():
            if request.match_info["token"] != self.token:
                raise Refusal("Unauthorized", 401)
            if method not in METHODS:
                raise Violation("Not Found", 404)
            result = getattr(self, METHODS[method])(params)
            if method == "getUpdates":
                result = await result
            return web.json_response({"ok": True, "result": result})

        return await self._serve(request, method, params, perform)

    async def _download(self, request):
        def perform():
            file = self._files.get(request.match_info["file"])
            if request.match_info["token"] != self.token or not file or len(file.data) > 20 * MB:
                raise Refusal("Not Found", 404)
            return web.Response(body=file.data)

        return await self._serve(request, "download", {}, perform)

    def _get_me(self, params):
        settings = {"can_join_groups": True, "can_read_all_group_messages": False}
        return self._people[self.bot_id] | settings

    def _delete_webhook(self, params):
        if params.get("drop_pending_updates"):
            self.updates.queue.clear()
        return True

    def _get_updates(self, params):
        limit = min(max(params.get("limit", 100), 1), 100)
        return self.updates.poll(
            params.get("offset", 0), limit, params.get("timeout", 0), params.get("allowed_updates")
        )

    def _set_my_commands(self, params):
        commands = params.get("commands", [])
        if len(commands) > 100:
            raise Violation("Bad Request: BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
                raise Violation("Bad Request: BOT_COMMAND_INVALID")
            if not 1 <= len(command["description"]) <= 256:
                raise Violation("Bad Request: BOT_COMMAND_DESCRIPTION_INVALID")
        self.commands = commands
        return True

    def _send_message(self, params):
        return self._send(params, "text")

    def _send_photo(self, params):
        file = self._attachment(params, "photo", 10 * MB)
        try:
            width, height = Image.open(io.BytesIO(file.data)).size
        except OSError:
            raise Violation("Bad Request: IMAGE_PROCESS_FAILED") from None
        if width + height > 10_000 or max(width, height) > 20 * min(width, height):
            raise Violation("Bad Request: PHOTO_INVALID_DIMENSIONS")
        photo = self._keep(file) | {"width": width, "height": height}
        return self._send(params, "caption", file, photo=[photo])

    def _send_document(self, params):
        file = self._attachment(params, "document", 50 * MB)
        document = self._keep(file) | {"file_name": file.name}
        return self._send(params, "caption", file, document=document)

    def _send(self, params, text_field, file=None, **media):
        chat = self._chat(params)
        content, pings = _content(params, text_field)
        content |= _keyboard(params) | media
        topic = params.get("message_thread_id")
        if topic is not None and str(topic) not in chat.topics:
            raise Violation("Bad Request: message thread not found")
        reply = params.get("reply_parameters", {})
        target = chat.messages.get(str(reply.get("message_id")))
        if reply and not target and not reply.get("allow_sending_without_reply"):
            raise Refusal("Bad Request: message to be replied not found")
        self._pace(chat)
        self.pings += pings
        return self._post(chat, self.bot_id, content, target, topic and str(topic), file).raw

    def _edit_text(self, params):
        chat, message = self._own_message(params)
        if "text" not in message.raw:
            raise Violation("Bad Request: there is no text in the message to edit")
        content, pings = _content(params, "text")
        raw = self._edit(chat, message, content | _keyboard(params), "entities", "reply_markup")
        self.pings += pings
        return raw

    def _edit_markup(self, params):
        return self._edit(*self._own_message(params), _keyboard(params), "reply_markup")

    def _edit(self, chat, message, content, *replaced):
        raw = without(message.raw, *replaced) | content
        self._pace(chat)
        if raw == message.raw:
            raise Refusal(
                "Bad Request: message is not modified: specified new message content and reply "
                "markup are exactly the same as a current content and reply markup of the message"
            )
        show(message, raw | {"edit_date": int(time.time())})
        message.mark_edited()
        return message.raw

    def _delete_message(self, params):
        chat = self._chat(params)
        message = chat.messages.get(str(params.get("message_id")))
        if not message:
            raise Refusal("Bad Request: message to delete not found")
        if message.author != self.bot_id and not chat.private:
            raise Violation("Bad Request: message can't be deleted")
        del chat.messages[message.id]
        return True

    def _answer_press(self, params):
        press, text = params.get("callback_query_id"), params.get("text", "")
        if units(text) > 200:
            raise Violation("Bad Request: MESSAGE_TOO_LONG")
        if press in self.acked or press not in self.updates.presses_delivered:
            raise Refusal(
                "Bad Request: query is too old and response timeout expired or query ID is invalid"
            )
        if url := params.get("url"):
            if not re.fullmatch(rf"https://t\.me/{self.username}\?start=[\w-]{{1,64}}", url, re.A):
                raise Violation("Bad Request: URL_INVALID")
            self.links[press] = url
        self.acked[press] = Ack(self.updates.presses_delivered[press], time.perf_counter())
        self.toasts.append(text)
        return True

    def _get_file(self, params):
        key = params.get("file_id")
        if key not in self._files:
            raise Refusal("Bad Request: invalid file_id")
        if (size := len(self._files[key].data)) > 20 * MB:
            raise Violation("Bad Request: file is too big")
        path = f"documents/{key}"
        return {"file_id": key, "file_unique_id": key, "file_size": size, "file_path": path}

    def _get_chat(self, params):
        more = {"accent_color_id": 0, "max_reaction_count": 11}
        more["accepted_gift_types"] = dict.fromkeys(GIFTS.split(), False)
        return self._chat(params).raw | more

    def _get_chat_member(self, params):
        chat, person = self._chat(params), str(params.get("user_id"))
        if self.hides_members and chat.status != "administrator":
            raise Refusal("Bad Request: CHAT_ADMIN_REQUIRED")
        if person not in self._people:
            raise Refusal("Bad Request: user not found")
        status = chat.status if person == self.bot_id else chat.members.get(person, "left")
        return self._member(person, status)

    def _leave_chat(self, params):
        chat = self._chat(params)
        if chat.private:
            raise Refusal("Bad Request: chat member status can't be changed in private chats")
        self._change_status(chat, self.bot_id, "left")
        return True

    def _chat(self, params):
        chat = self._chats.get(str(params.get("chat_id")))
        if not chat and str(params.get("chat_id")) in self._people:
            raise Refusal("Forbidden: bot can't initiate conversation with a user", 403)
        if not chat:
            raise Refusal("Bad Request: chat not found")
        if chat.moved_to:
            error = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refusal(error, migrate_to_chat_id=chat.moved_to)
        if chat.joined:
            return chat
        if chat.private:
            raise Refusal("Forbidden: bot was blocked by the user", 403)
        reason = "was kicked from" if chat.status == "kicked" else "is not a member of"
        raise Refusal(f"Forbidden: bot {reason} the {chat.raw['type']} chat", 403)

    def _own_message(self, params):
        chat = self._chat(params)
        message = chat.messages.get(str(params.get("message_id")))
        if not message:
            raise Refusal("Bad Request: message to edit not found")
        if message.author != self.bot_id:
            raise Violation("Bad Request: message can't be edited")
        return chat, message

    def _attachment(self, params, name, limit):
        file = params.get(name)
        if isinstance(file, str):
            file = params.get(file.removeprefix("attach://")) or self._files.get(file)
        if not isinstance(file, File) or not file.data:
            raise Violation(f"Bad Request: there is no {name} in the request")
        if len(file.data) > limit:
            raise Violation("Request Entity Too Large", 413)
        return file

    def _pace(self, chat):
        self._throttle(self._overall, chat.burst, *([] if chat.private else [chat.minute]))


def _content(params, name):
    text, entities, pings = parse(params.get(name, ""), params.get("parse_mode"))
    if name == "text" and not text:
        raise Violation("Bad Request: message text is empty")
    if name == "text" and units(text) > 4096:
        raise Violation("Bad Request: message is too long")
    if name == "caption" and units(text) > 1024:
        raise Violation("Bad Request: message caption is too long")
    return text_fields(name, text, entities), pings


def _keyboard(params):
    rows = params.get("reply_markup", {}).get("inline_keyboard", [])
    buttons = [button for row in rows for button in row]
    if len(buttons) > 100 or any(len(row) > 8 for row in rows):
        raise Violation("Bad Request: reply markup is too long")
    for button in buttons:
        if not button.get("text"):
            raise Violation("Bad Request: can't parse inline keyboard button")
        if "url" not in button and not 1 <= len(button.get("callback_data", "").encode()) <= 64:
            raise Violation("Bad Request: BUTTON_DATA_INVALID")
    return {"reply_markup": {"inline_keyboard": rows}} if buttons else {}
