"""When the next post comes, in words."""

from datetime import datetime, timedelta

from bot.core.asking import clock
from bot.core.conversation.turn import Turn
from bot.core.saying.language import _
from bot.core.saying.wording import day_name, sentences, zone_name
from bot.core.state.chat import Chat
from bot.core.state.due import local_day


def next_post_line(chat: Chat, now: datetime) -> str:
    if (post := chat.next_post(now)) is None:
        return _("Posts are paused until you send /lunch resume")
    settings = chat.settings
    return _(
        "Next post: {day}, {time} {zone}.",
        day=day_name(local_day(settings, post), year=post - now > timedelta(180)),
        time=settings.time.strftime("%H:%M"),
        zone=zone_name(settings.zone),
    )


def introduction(turn: Turn) -> str:
    return sentences(next_post_line(turn.chat, turn.now), how_to_change())


def how_to_change() -> str:
    return _("To change it: {example}", example=clock.example())
