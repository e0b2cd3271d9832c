"""Settings, from the environment or a .env file."""

import difflib
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
import tzlocal
from dotenv.parser import parse_stream

from bot.core.asking.zones import why_no_zone
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.zones import read_zone, zone_by_id
from bot.errors import SetupError

# Each setting's form, and what to say of a value that lacks it. Values are never repeated.
_FORMS = {
    "TELEGRAM_BOT_TOKEN": (
        r"[0-9]+:[\w-]+",
        "should look like 123456:ABC-DEF, as @BotFather gave it",
    ),
    "SLACK_BOT_TOKEN": (r"xoxb-[\w.-]+", "should start with xoxb-"),
    "SLACK_APP_TOKEN": (r"xapp-[\w.-]+", "should start with xapp-"),
    "ALLOWED_CHATS": (r"\*|(-?[0-9]+([,; ]+|$))+", "should be chat ids between commas, or *"),
    "TELEGRAM_API_URL": (r"https?://[^\s/]\S*", "should be an http or https address"),
    "SLACK_API_URL": (r"https?://[^\s/]\S*/api/?", "should be an address that ends in /api/"),
    "OVERPASS_URL": (
        r"(?i:off)|https?://([^\s/@\[\]]+@)?\w[\w.-]*(:[0-9]+)?(/\S*)?",
        "should be an http or https address, or off",
    ),
    "DATA_DIR": (r"[^\0]+", "should be a folder"),
    "TIMEZONE": (r".+", "should be a zone like Asia/Tokyo"),
}
# For a bucket: obstore's name for each setting. Of two for the same, the later one counts.
_AWS = {
    "AWS_ACCESS_KEY_ID": "access_key_id",
    "AWS_SECRET_ACCESS_KEY": "secret_access_key",
    "AWS_SESSION_TOKEN": "session_token",
    "AWS_DEFAULT_REGION": "region",
    "AWS_REGION": "region",
    "AWS_ENDPOINT_URL": "endpoint",
    "AWS_ENDPOINT_URL_S3": "endpoint",
}
SETTINGS = [*_FORMS, *_AWS]


@dataclass(frozen=True)
class Config:
    data_dir: Path  # with a bucket, only for the files that the terminal saves
    bucket: str = ""  # s3://bucket/prefix
    s3_options: Mapping[str, str] = field(default_factory=dict, repr=False)
    timezone: str = ""  # empty unless it was set
    telegram_token: str = field(default="", repr=False)
    slack_bot_token: str = field(default="", repr=False)
    slack_app_token: str = field(default="", repr=False)
    allowed_chats: frozenset[str] = frozenset()
    telegram_url: str = ""
    slack_url: str = ""
    overpass_url: str = field(default="", repr=False)  # empty if the map is off; it may hold a key

    @property
    def overlaps(self) -> bool:
        """Whether an old and a new process may run together, as during a deploy."""
        return bool(self.bucket)

    @property
    def map_server(self) -> str:
        """Its host name, which is all of its address that people are shown."""
        return urlsplit(self.overpass_url).hostname or ""

    @property
    def has_token(self) -> bool:
        return bool(self.telegram_token or self.slack_bot_token)

    @property
    def secrets(self) -> list[str]:
        tokens = self.telegram_token.partition(":")[2], self.slack_bot_token, self.slack_app_token
        keys = map(self.s3_options.get, ("secret_access_key", "session_token"))
        return [secret for secret in (*tokens, *keys) if secret]

    def zone(self) -> str:
        """For new chats: TIMEZONE, else the host's."""
        try:
            zone = self.timezone or zone_by_id(tzlocal.get_localzone_name() or "UTC")
        except (LookupError, ValueError):
            zone = None
        if not zone:
            raise SetupError("This host's time zone has no name I know. Set TIMEZONE.")
        return zone


def load(environment: Mapping[str, str], env_file: Path = Path(".env")) -> Config:
    from_file = _read(env_file) if env_file.is_file() else {}
    values = _given(from_file) | _given(environment)
    bot, app = values.get("SLACK_BOT_TOKEN", ""), values.get("SLACK_APP_TOKEN", "")
    if bot.startswith("xapp-") and app.startswith("xoxb-"):
        raise SetupError("SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped.")
    for name, value in values.items():
        if name in _FORMS and not re.fullmatch(_FORMS[name][0], value, re.ASCII):
            raise SetupError(f"{name} {_FORMS[name][1]}.")
    if bool(bot) != bool(app):
        raise SetupError(
            f"SLACK_{'APP' if bot else 'BOT'}_TOKEN is missing: Slack needs both tokens."
        )
    timezone = _zone(values["TIMEZONE"]) if "TIMEZONE" in values else ""
    bucket = values.pop("DATA_DIR") if "://" in values.get("DATA_DIR", "") else ""
    folder = Path(
        _expanded(values.get("DATA_DIR", ""), environment)
        or platformdirs.user_data_dir("noonshot", appauthor=False)
    )
    overpass = values.get("OVERPASS_URL", "https://overpass-api.de/api/interpreter")
    return Config(
        data_dir=folder.expanduser().absolute(),
        bucket=_bucket(bucket) if bucket else "",
        s3_options=_s3_options(values) if bucket else {},
        timezone=timezone,
        telegram_token=values.get("TELEGRAM_BOT_TOKEN", ""),
        slack_bot_token=bot,
        slack_app_token=app,
        allowed_chats=frozenset(re.findall(r"\*|-?[0-9]+", values.get("ALLOWED_CHATS", ""))),
        telegram_url=values.get("TELEGRAM_API_URL", "https://api.telegram.org").rstrip("/"),
        slack_url=values.get("SLACK_API_URL", "https://slack.com/api").rstrip("/") + "/",
        overpass_url="" if overpass.lower() == "off" else overpass,
    )


def _given(source: Mapping[str, str]) -> dict[str, str]:
    """The settings without their quotes. A blank one is unset."""
    bare = {name: source.get(name, "").strip().strip("'\"“”") for name in SETTINGS}
    return {name: value for name, value in bare.items() if value}


def _zone(text: str) -> str:
    found = read_zone(text)
    if isinstance(found, Unread):
        raise SetupError(f"TIMEZONE: {why_no_zone(found)}")
    if not isinstance(found, Options):
        return found
    if zone := zone_by_id(text):
        return zone
    raise SetupError(f"TIMEZONE could be {' or '.join(found.values)}.")


def _bucket(url: str) -> str:
    if not (found := re.fullmatch(r"(?i:s3)://([\w.-]+(?:/[^/\s]+)*)/*", url)):
        raise SetupError("DATA_DIR should be a folder, or look like s3://bucket/prefix.")
    return f"s3://{found[1]}"


def _s3_options(values: Mapping[str, str]) -> dict[str, str]:
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        if name not in values:
            raise SetupError(f"{name} is missing: a DATA_DIR in S3 needs both keys.")
    options = {option: values[name] for name, option in _AWS.items() if name in values}
    if not all(re.fullmatch(r"[!-~]+", value) for value in options.values()):
        raise SetupError("An AWS_ setting has a space or an odd character in it. Copy it again.")
    if not re.match(r"https?://[^/]", options.get("endpoint", "https://aws")):
        raise SetupError("AWS_ENDPOINT_URL should be an http or https address.")
    return options


def _expanded(path: str, environment: Mapping[str, str]) -> str:
    """With `$HOME`, `${HOME}` and `%APPDATA%` filled in."""

    def value(found: re.Match[str]) -> str:
        if not (text := environment.get(name := found[1] or found[2] or found[3])):
            raise SetupError(f"DATA_DIR uses {name}, which is not set.")
        return text

    return re.sub(r"\$\{(\w+)\}|\$([A-Za-z_]\w*)|%([A-Za-z_]\w*)%", value, path)


def _read(env_file: Path) -> dict[str, str]:
    try:
        text = env_file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{env_file} is not UTF-8 text. Save it as UTF-8.") from None
    values = {}
    for line in parse_stream(io.StringIO(text)):
        if line.error or (line.key and line.value is None) or "\0" in (line.key or ""):
            raw = line.original.string
            number = line.original.line + raw[: len(raw) - len(raw.lstrip())].count("\n")
            raise SetupError(f"{env_file} line {number} should look like NAME=value.")
        name = (line.key or "").upper()
        if name in SETTINGS:
            values[name] = line.value or ""
        elif near := difflib.get_close_matches(name, _FORMS, n=1, cutoff=0.85):
            raise SetupError(f"{env_file} has the unknown setting {name}. Did you mean {near[0]}?")
    return values
