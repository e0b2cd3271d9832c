"""What keeps a place from being picked: closed days, tags, needs and variety."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from bot.core import limits
from bot.core.language import _
from bot.core.lunch.places import find, more_tags, read_tags
from bot.core.messages import Refusal
from bot.core.parsing import names
from bot.core.parsing.names import plain
from bot.core.parsing.times import NOTHING, TODAY, read_weekdays
from bot.core.state.chat import Chat
from bot.core.state.records import Configured, Place, Why
from bot.core.turn import Turn
from bot.core.wording import commas, sentences, weekday_names


class Obstacle(NamedTuple):
    why: Why
    tags: tuple[str, ...] = ()


def obstacle(chat: Chat, place: Place, day: date) -> Obstacle | None:
    """Why a place can't be picked. These reasons never give way."""
    if not place.listed:
        return Obstacle("removed")
    if day.weekday() in place.closed or place.shut_on == day:
        return Obstacle("closed")
    missing = tuple(tag for tag in chat.settings.needs if tag not in place.tags)
    return Obstacle("untagged", missing) if missing else None


def _place_then(
    chat: Chat, text: str, fits: Callable[[str], object], usage: str
) -> tuple[Place, str]:
    """Split `PLACE more words` after the longest start that names a place."""
    words, listed = text.split(), [place.name for place in chat.listed]
    if len(words) > 1 and names.key(text) in map(names.key, listed):
        raise Refusal(usage)
    cuts = [(" ".join(words[:i]), " ".join(words[i:])) for i in range(1, min(len(words), 30))]
    if not (cuts := [cut for cut in cuts if fits(cut[1])]):
        raise Refusal(usage)
    name, rest = next((cut for cut in reversed(cuts) if names.matches(cut[0], listed)), cuts[0])
    return find(chat, name), rest


def closed(turn: Turn, text: str) -> None:
    place, rest = _place_then(
        turn.chat,
        text,
        lambda rest: plain(rest) in (*TODAY, *NOTHING) or read_weekdays(rest),
        _("Name a place and its days, or never: /lunch closed Soba mon tue"),
    )
    turn.begin("closed", place.name)
    if days := read_weekdays(rest):
        turn.keep(replace(place, closed=days))
        turn.say(_("{place} is closed {days}.", place=place.name, days=weekday_names(days)))
    elif plain(rest) in TODAY:
        turn.keep(replace(place, shut_on=turn.day))
        turn.say(_("{place} is closed today.", place=place.name))
    else:
        turn.keep(replace(place, closed=(), shut_on=date.min))
        turn.say(_("{place} is open every day.", place=place.name))


def tag(turn: Turn, text: str) -> None:
    usage = _("Tag like this: /lunch tag Soba vegetarian")
    place, rest = _place_then(turn.chat, text, bool, usage)
    tags = read_tags(rest)
    _retag(turn, place, more_tags(place.tags, tags) if tags else ())


def untag(turn: Turn, text: str) -> None:
    usage = _("Like this: /lunch untag Soba vegetarian")
    place, rest = _place_then(turn.chat, text, bool, usage)
    gone = {names.find(tag, {t: t for t in place.tags}, names.TAG) for tag in read_tags(rest)}
    _retag(turn, place, tuple(tag for tag in place.tags if tag not in gone))


def _retag(turn: Turn, place: Place, tags: tuple[str, ...]) -> None:
    turn.begin("tags", place.name)
    turn.keep(replace(place, tags=tags))
    if tags:
        turn.say(_("{place} has the tags: {tags}.", place=place.name, tags=commas(tags)))
    else:
        turn.say(_("{place} has no tags.", place=place.name))


def need(turn: Turn, text: str) -> None:
    if text:
        turn.begin("need")
        turn.configure(Configured(needs=more_tags((), read_tags(text))))
    turn.say(describe_needs(turn))


def describe_needs(turn: Turn) -> str:
    if not (needs := turn.chat.settings.needs):
        return _("No tag is needed: I pick from every place.")
    listed = turn.chat.listed
    tags = {tag for place in listed for tag in place.tags}
    rule = _(
        "I pick only places tagged {tags}: {fitting} of {all}.",
        tags=commas(needs),
        fitting=sum(set(needs) <= set(place.tags) for place in listed),
        all=len(listed),
    )
    unknown = [tag for tag in needs if tag not in tags]
    return sentences(rule, names.suggest(unknown[0], tags) if unknown else "")


def variety(turn: Turn, text: str) -> None:
    if text:
        number = plain(text)
        if not number.isdecimal() or int(number) > limits.VARIETY:
            raise Refusal(
                _(
                    "Variety is a number of lunches from 0 to {most}: /lunch variety 3",
                    most=limits.VARIETY,
                )
            )
        turn.begin("variety")
        turn.configure(Configured(variety=int(number)))
    turn.say(describe_variety(turn))


def describe_variety(turn: Turn) -> str:
    match n := turn.chat.settings.variety:
        case 0:
            return _("Variety 0: the same place may come twice running.")
        case 1:
            return _("Variety 1: never the same place twice running.")
    return _("Variety {n}: no repeat within {n} lunches, while enough places are open.", n=n)
