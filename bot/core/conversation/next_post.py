"""When the next post comes, in words, and the buttons that change that."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.core.conversation.turn import Turn
from bot.core.reading.locales import definition
from bot.core.saying.language import _, spoken
from bot.core.saying.messages import Button, Buttons
from bot.core.saying.screens import SetTo, TeamSettings, in_rows
from bot.core.saying.wording import city_name, day_name, zone_name
from bot.core.state.chat import Chat
from bot.core.state.due import local_day

COMMON_ZONES = (
    "America/New_York", "America/Los_Angeles", "Europe/London", "Europe/Berlin", "Asia/Tokyo",
    "America/Chicago", "America/Denver", "America/Sao_Paulo", "Asia/Kolkata", "Asia/Singapore",
    "Asia/Shanghai", "Australia/Sydney",
)  # fmt: skip


def next_post_line(chat: Chat, now: datetime) -> str:
    if chat.settings.zone_is_guessed:
        return _("I will post each day once I know your time zone.")
    if (post := chat.next_post(now)) is None:
        return _("Posts are paused until you send /lunch resume")
    settings = chat.settings
    return _(
        "Next post: {day}, {time} {zone}.",
        day=day_name(local_day(settings, post), year=post - now > timedelta(180)),
        time=settings.time.strftime("%H:%M"),
        zone=zone_name(settings.zone),
    )


def time_buttons(turn: Turn) -> Buttons:
    """For a chat that is being set up."""
    if not turn.chat.settings.zone_is_guessed:
        return ((Button(_("Change the time"), TeamSettings("time")),),)
    zones = [zone_button(turn, zone) for zone in likely_zones(turn)[:5]]
    return in_rows([*zones, Button(_("Elsewhere"), TeamSettings("zone"))], 2)


def likely_zones(turn: Turn) -> list[str]:
    """The host's comes first. UTC is only what a server is set to."""
    zones = [
        turn.chat.settings.zone,
        *map(str, definition(spoken(), "likely_zones")),
        *COMMON_ZONES,
    ]
    return [zone for zone in dict.fromkeys(zones) if "/" in zone and not zone.startswith("Etc/")]


def zone_button(turn: Turn, zone: str) -> Button:
    clock = turn.now.astimezone(ZoneInfo(zone))
    return Button(f"{city_name(zone)} {clock:%H:%M}", SetTo("zone", zone))
