"""The commands that keep places from being picked: closed days, tags, needs and variety."""

from collections.abc import Callable, Sequence

from bot.core import limits, names
from bot.core.chat import Chat
from bot.core.days import NOTHING, name_weekdays, read_weekdays
from bot.core.messages import Refusal
from bot.core.names import plain
from bot.core.places import find, more_tags, read_tags
from bot.core.records import Place
from bot.core.turn import Turn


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
        lambda rest: plain(rest) in ("today", *NOTHING) or read_weekdays(rest),
        "Name a place and its days, or never: /lunch closed Soba mon tue",
    )
    if days := read_weekdays(rest):
        turn.record(place._replace(closed=days))
        undo = f"To undo: /lunch closed {place.name} never"
        turn.say(f"{place.name} is closed {name_weekdays(days)}. {undo}")
    elif plain(rest) == "today":
        turn.record(place._replace(shut_on=turn.today.isoformat()))
        turn.say(f"{place.name} is closed today.")
    else:
        turn.record(place._replace(closed=(), shut_on=""))
        turn.say(f"{place.name} is open every day.")


def tag(turn: Turn, text: str) -> None:
    place, rest = _place_then(turn.chat, text, bool, "Tag like this: /lunch tag Soba vegetarian")
    tags = read_tags(rest)
    _retag(turn, place, more_tags(place.tags, tags) if tags else ())


def untag(turn: Turn, text: str) -> None:
    place, rest = _place_then(turn.chat, text, bool, "Like this: /lunch untag Soba vegetarian")
    gone = {names.find(tag, {t: t for t in place.tags}, "tag of it") for tag in read_tags(rest)}
    _retag(turn, place, [tag for tag in place.tags if tag not in gone])


def _retag(turn: Turn, place: Place, tags: Sequence[str]) -> None:
    turn.record(place._replace(tags=tags))
    turn.say(f"{place.name} has " + (f"the tags: {', '.join(tags)}." if tags else "no tags."))


def need(turn: Turn, text: str) -> None:
    if text:
        turn.configure(needs=more_tags((), read_tags(text)))
    if not (needs := turn.chat.settings.needs):
        turn.say("No tag is needed: I pick from every place.")
        return
    listed = turn.chat.listed
    fitting = sum(set(needs) <= set(place.tags) for place in listed)
    tags = {tag for place in listed for tag in place.tags}
    typos = "".join(names.suggest(tag, tags) for tag in needs if tag not in tags)
    turn.say(
        f"I pick only places tagged {' and '.join(needs)}: {fitting} of {len(listed)}.{typos}\n"
        "To undo: /lunch need none"
    )


def variety(turn: Turn, text: str) -> None:
    if text:
        number = names.plain(text)
        if not number.isdecimal() or int(number) > limits.VARIETY:
            raise Refusal(
                f"Variety is a number of lunches from 0 to {limits.VARIETY}: /lunch variety 3"
            )
        turn.configure(variety=int(number))
    match n := turn.chat.settings.variety:
        case 0:
            turn.say("Variety 0: the same place may come twice running.")
        case 1:
            turn.say("Variety 1: never the same place twice running.")
        case _:
            turn.say(f"Variety {n}: no repeat within {n} lunches, while enough places are open.")
