import asyncio
import io

import aiohttp
import pytest
from PIL import Image
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, Update, error

from tests.standins import slack_api, slack_workspace, specs, telegram_api
from tests.standins.base import Call
from tests.standins.slack import SlackServer
from tests.standins.telegram import TelegramServer

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


def png(width=40, height=30):
    picture = io.BytesIO()
    Image.new("1", (width, height)).save(picture, "PNG")
    return picture.getvalue()


def keyboard(data="up"):
    return InlineKeyboardMarkup([[InlineKeyboardButton("👍", callback_data=data)]])


def telegram_bot(server, token=None):
    urls = {"base_url": f"{server.url}/bot", "base_file_url": f"{server.url}/file/bot"}
    return Bot(token or server.token, **urls)


async def drain(bot):
    updates = await bot.get_updates(allowed_updates=Update.ALL_TYPES)
    if updates:
        await bot.get_updates(offset=updates[-1].update_id + 1)
    return updates


@pytest.fixture
async def telegram():
    async with TelegramServer(limits=False) as server:
        yield server


@pytest.fixture
async def bot(telegram):
    async with telegram_bot(telegram) as bot:
        yield bot


@specs.needs_specs
async def test_telegram_updates_and_calls_agree_with_the_spec(telegram, bot):
    chat, person = telegram.new_chat(), telegram.new_person()
    telegram.add_bot(chat, person, code="secret")
    card = await bot.send_message(chat, "<b>Soba</b>", "HTML", reply_markup=keyboard())
    photo = await bot.send_photo(chat, png(), caption="Chart")
    await bot.send_document(chat, b"a,b", filename="ratings.csv")
    await bot.set_my_commands([("lunch", "Today's pick")])
    telegram.edit(chat, telegram.say(chat, person, "85", reply_to=str(card.id)), "90")
    telegram.press(chat, person, str(card.id), "👍")
    telegram.react(chat, person, str(card.id), "👎")
    telegram.upload(chat, person, "places.txt", b"Soba", "/lunch add")
    telegram.say(telegram.new_chat(forum=True), person, "/lunch", topic="7")
    telegram.remove_bot(telegram.move(chat))
    for update in telegram.updates.queue:
        specs.check_telegram_object(update.raw, "Update")
    specs.check_telegram_object(telegram.messages(chat)[1].raw, "Message")
    assert photo.photo[0].width == 40
    assert len(await drain(bot)) == 11
    specs.check_telegram_calls(telegram.calls)
    assert telegram_api.METHODS.keys() <= specs.telegram_spec()["methods"].keys()
    with pytest.raises(AssertionError, match="missing text"):
        specs.check_telegram_calls([Call("sendMessage", {"chat_id": 1}, 200, 0)])


@pytest.mark.parametrize(
    "wrong",
    [
        {"text": "x" * 4097},
        {"text": " "},
        {"text": "Fish & chips", "parse_mode": "HTML"},
        {"text": "<b>Soba", "parse_mode": "HTML"},
        {"text": "<p>Soba</p>", "parse_mode": "HTML"},
        {"text": "Soba", "reply_markup": keyboard("あ" * 22)},
        {"text": "Soba", "message_thread_id": 1},
    ],
)
async def test_telegram_refuses_a_malformed_message(telegram, bot, wrong):
    chat = telegram.new_chat(forum=True)
    with pytest.raises(error.BadRequest):
        await bot.send_message(chat, **wrong)
    assert len(telegram.violations) == 1
    assert not telegram.messages(chat)


async def test_telegram_shows_edits_pings_toasts_and_files(telegram, bot):
    chat, person = telegram.new_chat(), telegram.new_person()
    text = "<b>@soba</b> &amp; <code>@udon /x</code> 78/100 /lunch"
    await bot.send_message(chat, text, "HTML", reply_markup=keyboard())
    [card] = telegram.messages(chat)
    assert card.text == "@soba & @udon /x 78/100 /lunch"
    assert telegram.pings == ["@soba", "/lunch"]
    press = telegram.press(chat, person, card.id, "👍")
    telegram.upload(chat, person, "places.txt", b"Soba")
    pressed, uploaded = await drain(bot)
    await pressed.callback_query.answer("Saved")
    assert telegram.toasts == ["Saved"]
    assert telegram.acked[press].delivered < telegram.acked[press].acknowledged
    assert await (await uploaded.message.document.get_file()).download_as_bytearray() == b"Soba"
    await bot.edit_message_text("Udon", chat, card.id)
    assert (card.text, card.buttons, card.edits) == ("Udon", {}, 1)
    with pytest.raises(error.BadRequest, match="not modified"):
        await bot.edit_message_text("Udon", chat, card.id)
    with pytest.raises(error.BadRequest, match="can't be edited"):
        await bot.edit_message_text("Udon", chat, uploaded.message.id)
    with pytest.raises(error.BadRequest, match=r"(?i)dimensions"):
        await bot.send_photo(chat, png(420, 20))
    await bot.delete_message(chat, card.id)
    assert not telegram.messages(chat)


async def test_telegram_privacy_mode_hides_talk_and_reactions(telegram, bot):
    chat, person = telegram.new_chat(admin=False), telegram.new_person()
    card = str((await bot.send_message(chat, "Soba")).id)
    telegram.say(chat, person, "85")
    telegram.react(chat, person, card, "👍")
    telegram.say(chat, person, "90", reply_to=card)
    telegram.say(chat, person, "/lunch")
    telegram.say(chat, telegram.new_person(bot=True), "Hello")
    telegram.say(chat, person, "/stats")
    assert [update.message.text for update in await drain(bot)] == ["90", "/lunch"]


async def test_telegram_keeps_updates_until_they_are_confirmed(telegram, bot):
    chat, person = telegram.new_chat(), telegram.new_person()
    await telegram.go_down()
    telegram.say(chat, person, "85")
    with pytest.raises(error.NetworkError):
        await bot.get_updates()
    await telegram.come_up()
    [update] = await bot.get_updates()
    assert await drain(bot) == (update,)
    await telegram.settled()
    telegram.redeliver()
    assert await bot.get_updates(offset=update.update_id + 1) == (update,)
    assert await bot.get_updates(offset=update.update_id + 1) == ()
    first = asyncio.create_task(bot.get_updates(timeout=5))
    await telegram.connected()
    async with telegram_bot(telegram) as rival:
        await rival.get_updates()
    with pytest.raises(error.Conflict):
        await first
    waiting = asyncio.create_task(bot.get_updates(timeout=5))
    await telegram.connected()
    telegram.say(chat, person, "90")
    assert (await waiting)[0].message.text == "90"


async def test_telegram_faults_and_lost_chats(telegram, bot):
    chat = telegram.new_chat()
    for how, posted in [(502, 0), ("drop", 0), ("lost", 1), ("hang", 2)]:
        telegram.fail("sendMessage", how)
        with pytest.raises(error.NetworkError):
            await bot.send_message(chat, "Soba", read_timeout=0.3)
        assert len(telegram.messages(chat)) == posted
    moved = telegram.move(chat)
    with pytest.raises(error.ChatMigrated, match=moved):
        await bot.send_message(chat, "Soba")
    telegram.remove_bot(moved)
    with pytest.raises(error.Forbidden):
        await bot.send_message(moved, "Soba")
    with pytest.raises(error.InvalidToken):
        async with telegram_bot(telegram, "1:wrong"):
            pass
    assert not telegram.violations
    with pytest.raises(AssertionError, match="sendMessage 403"):
        await telegram.until(lambda: False, timeout=0)


@pytest.mark.parametrize(("chats", "each", "accepted"), [(1, 8, 5), (35, 1, 30)])
async def test_telegram_rate_limits(telegram, bot, chats, each, accepted):
    telegram.limits = True
    targets = [telegram.new_chat() for _ in range(chats)] * each
    sends = [bot.send_message(chat, "Soba") for chat in targets]
    results = await asyncio.gather(*sends, return_exceptions=True)
    refused = [result for result in results if isinstance(result, error.RetryAfter)]
    assert len(refused) == len(telegram.violations) == len(targets) - accepted


def section(text, **options):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, **options}}


def actions(*ids):
    label = {"type": "plain_text", "text": "👍"}
    elements = [{"type": "button", "text": label, "action_id": i, "value": "up"} for i in ids]
    return {"type": "actions", "elements": elements}


async def slack_error(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response["error"]


@pytest.fixture
async def slack():
    async with SlackServer(limits=False) as server:
        yield server


@pytest.fixture
def client(slack):
    return AsyncWebClient(slack.bot_token, base_url=slack.url, retry_handlers=[])


@pytest.fixture
async def heard(slack, client):
    """What a Bolt app on the socket has received."""
    app, bodies = AsyncApp(client=client, process_before_response=True), []

    async def listen(ack, body):
        bodies.append(body)
        await ack("Only for you" if "command" in body else "")

    for name in {event.partition(".")[0] for event in slack_workspace.EVENT_SCOPES}:
        app.event(name)(listen)
    app.command("/lunch")(listen)
    app.action("rate")(listen)
    handler = AsyncSocketModeHandler(app, slack.app_token, ping_interval=0.2)
    await handler.connect_async()
    await slack.connected()
    yield bodies
    await handler.close_async()


@specs.needs_specs
async def test_slack_events_scopes_and_calls_agree_with_the_spec(slack, client, heard):
    chat, person = slack.new_chat(joined=False), slack.new_person(tz="Asia/Tokyo")
    slack.add_bot(chat, person)
    card = (await client.chat_postMessage(channel=chat, text="Soba"))["ts"]
    await client.chat_update(channel=chat, ts=card, text="Udon")
    await client.chat_postEphemeral(channel=chat, user=person, text="Hint")
    await client.conversations_info(channel=chat)
    await client.files_upload_v2(channel=chat, file=b"a,b", filename="ratings.csv")
    assert (await client.users_info(user=person))["user"]["tz_offset"] == 9 * 3600
    slack.react(chat, person, card, "👍")
    slack.say(chat, person, "@noonshot stats")
    slack.remove_bot(slack.move(chat))
    await slack.settled()
    assert slack.messages(chat)[-1].file == ("ratings.csv", b"a,b")
    specs.check_slack_calls(slack.calls)
    for method in slack_api.METHODS:
        specs.slack_method(method)
    for event, scope in slack_workspace.EVENT_SCOPES.items():
        allowed = specs.slack_event_scopes(event)
        assert scope.format(family="channels") in allowed if scope else not allowed
    assert {body["event"]["type"] for body in heard} >= {
        *("member_joined_channel", "reaction_added", "message", "app_mention"),
        *("channel_id_changed", "channel_left"),
    }


async def test_slack_commands_presses_and_response_urls(slack, client, heard):
    chat, person = slack.new_chat(), slack.new_person()
    slack.say(chat, person, "/lunch add Fish & chips")
    await slack.settled()
    assert heard[0]["text"] == "add Fish &amp; chips"
    hook = AsyncWebhookClient(heard[0]["response_url"])
    sent = [await hook.send(text="Hint", blocks=[actions("rate")]) for _ in range(6)]
    assert [response.status_code for response in sent] == [200] * 5 + [404]
    first, *_, hint = slack.messages(chat)
    assert (first.text, first.only_for) == ("Only for you", person)
    assert hint.buttons == {"👍": "up"}
    press = slack.press(chat, person, hint.id, "👍")
    await slack.until(lambda: press in slack.acked)
    assert "message" not in heard[1]
    hook = AsyncWebhookClient(heard[1]["response_url"])
    await hook.send(text="Replaced")
    assert (hint.text, hint.edits) == ("Replaced", 1)
    await hook.send(delete_original=True)
    assert hint not in slack.messages(chat)


async def test_slack_delivers_replies_and_guards_downloads(slack, client, heard):
    chat, person = slack.new_chat(), slack.new_person()
    card = (await client.chat_postMessage(channel=chat, text="Soba"))["ts"]
    slack.say(chat, person, "👍🏼 <3 https://example.com/?a&b", reply_to=card)
    slack.upload(chat, person, "places.txt", b"Soba")
    await slack.settled()
    reply, upload = (body["event"] for body in heard)
    assert reply["text"] == ":+1::skin-tone-3: &lt;3 <https://example.com/?a&amp;b>"
    assert (reply["thread_ts"], reply["parent_user_id"]) == (card, slack.bot_id)
    url = upload["files"][0]["url_private_download"]
    async with aiohttp.ClientSession() as http:
        assert (await http.get(url)).content_type == "text/html"
        granted = await http.get(url, headers={"Authorization": f"Bearer {slack.bot_token}"})
        assert await granted.read() == b"Soba"


@pytest.mark.parametrize("fault", ["drop_socket", "go_silent"])
async def test_slack_retries_events_on_the_next_socket(slack, heard, fault):
    getattr(slack, fault)()
    slack.say(slack.new_chat(), slack.new_person(), "85")
    await slack.settled()
    slack.redeliver()
    await slack.settled()
    assert slack.socket.connections >= 2
    assert heard[0]["event_id"] == heard[-1]["event_id"]
    assert len(heard) >= 2


async def test_slack_loses_events_in_an_outage_but_keeps_history(slack, client, heard):
    chat, person = slack.new_chat(), slack.new_person()
    card = (await client.chat_postMessage(channel=chat, text="Soba"))["ts"]
    await slack.go_down()
    slack.react(chat, person, card, "👎")
    for score in "123":
        slack.say(chat, person, score, reply_to=card)
    await slack.come_up()
    await slack.connected()
    pages = await client.conversations_replies(channel=chat, ts=card, limit=2)
    assert [m["text"] async for page in pages for m in page["messages"]] == ["Soba", *"123"]
    [stored] = (await client.conversations_history(channel=chat))["messages"]
    assert stored["reactions"] == [{"name": "-1", "users": [person], "count": 1}]
    assert not heard


async def test_slack_reports_a_missing_acknowledgement(slack, heard):
    slack.socket.ack_seconds = 0.05
    slack.say(slack.new_chat(), slack.new_person(), "/unhandled")
    assert "no acknowledgement" in (await slack.until(lambda: slack.violations))[0]


async def test_slack_refusals(slack, client):
    def post(chat, **options):
        return client.chat_postMessage(channel=chat, text="Soba", **options)

    chat = slack.new_chat()
    for blocks in ([section("x" * 3001)], [section("x")] * 51, [actions("rate", "rate")]):
        assert await slack_error(post(chat, blocks=blocks)) == "invalid_blocks"
    assert await slack_error(post(slack.new_chat(joined=False))) == "not_in_channel"
    for token, refusal in [(slack.bot_token, "not_allowed_token_type"), ("xapp-0", "invalid_auth")]:
        assert await slack_error(client.apps_connections_open(app_token=token)) == refusal
    slack.limits = True
    for _ in range(5):
        await post(chat)
    assert await slack_error(post(chat)) == "ratelimited"
    slack.archive(chat)
    assert await slack_error(post(chat)) == "is_archived"
    slack.scopes = {"commands"}
    assert await slack_error(post(chat)) == "missing_scope"
    assert (await client.auth_test()).headers["x-oauth-scopes"] == "commands"
    assert len(slack.violations) == 5


async def test_slack_pings_follow_the_formatting_rules(slack, client):
    chat = slack.new_chat()
    blocks = [section("*@here*"), section("@everyone &lt;!here&gt; <@U1>", verbatim=True)]
    await client.chat_postMessage(channel=chat, text="@channel <!channel>", blocks=blocks)
    assert slack.pings == ["<!channel>", "@here", "<@U1>"]
    assert slack.messages(chat)[0].text == "@here\n@everyone <!here> @U1"


@specs.needs_specs
def test_a_manifest_needs_a_scope_for_each_event():
    scopes = ["reactions:read"]
    manifest = {
        "display_information": {"name": "Noonshot"},
        "oauth_config": {"scopes": {"bot": scopes}},
        "settings": {"event_subscriptions": {"bot_events": ["reaction_added", "app_mention"]}},
    }
    with pytest.raises(AssertionError, match="app_mention needs"):
        specs.check_slack_manifest(manifest)
    scopes.append("app_mentions:read")
    specs.check_slack_manifest(manifest)
