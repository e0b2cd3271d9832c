"""`noonshot check` and `noonshot invite`: what the operator needs in order to start."""

from bot import app
from bot.cli.chats import fail_with, survey
from bot.config import Config
from bot.errors import SetupError
from bot.storage.archive import Archive
from bot.storage.invites import Invites


async def check(config: Config) -> None:
    store, problems = app.store(config), []
    print(f"Data folder: {store.where()}\nZone for new chats: {config.zone()}")
    try:
        store.check()
    except SetupError as error:
        if store.remote:
            raise
        problems.append(str(error))
    archive = Archive(store)
    for adapter in app.connect(config, store):
        try:
            print(await _introduce(adapter))
        except SetupError as error:
            problems.append(str(error))
    if not config.telegram_token:
        print("Telegram: off, as TELEGRAM_BOT_TOKEN is not set.")
    if not config.slack_bot_token:
        print("Slack: off, as SLACK_BOT_TOKEN and SLACK_APP_TOKEN are not set.")
    server = config.map_server
    print(f"Map: {server}, asked only when someone looks for places." if server else "Map: off.")
    lines, damage = survey(archive)
    for line in lines:
        print(f"Chat {line}")
    fail_with(problems + damage)


async def invite(config: Config, *, new: bool) -> None:
    if not config.telegram_token:
        raise SetupError(
            "Invitations are for Telegram, and TELEGRAM_BOT_TOKEN is not set. "
            "On Slack, type /invite and the bot's name in a channel."
        )
    store = app.store(config)
    if new:
        Invites(store, config.telegram_token).replace()
        print("The old code and links no longer work. Chats that are in stay in.")
    print(await _introduce(app.telegram(config, store)))


async def _introduce(adapter: app.Adapter) -> str:
    try:
        return await adapter.check()
    finally:
        await adapter.close()
