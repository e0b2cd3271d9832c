"""The commands that keep a chat's list of places."""

import re
from collections.abc import Callable, Container, Sequence
from itertools import chain

from bot.core import limits, names
from bot.core.chat import Chat
from bot.core.days import NOTHING, name_weekdays, read_weekdays
from bot.core.lists import Entry, read_list
from bot.core.messages import Refusal
from bot.core.names import plain, tidy
from bot.core.records import Merged, Place
from bot.core.schedule import EXAMPLE, next_post_line
from bot.core.turn import Turn
from bot.core.wording import count, lines, page, shorten, some

ASK = "Where do you like to eat? Tell me like this:\n/lunch add Soba, Curry, Tacos"


def find(chat: Chat, text: str) -> Place:
    return names.find(text, {place.name: place for place in chat.listed}, "place")


def add(turn: Turn, text: str) -> None:
    if not text:
        raise Refusal(ASK)
    add_all(turn, read_list(text))


def add_all(turn: Turn, entries: Sequence[Entry]) -> None:
    chat, first = turn.chat, not turn.chat.listed
    known = {names.key(place.name): place for place in chat.places.values()}
    ids = set(chat.places)
    changed: dict[str, Place] = {}
    report: dict[str, list[str]] = {"Added": [], "Updated": [], "Already listed": [], "Skipped": []}
    for entry in entries:
        old = known.get(names.key(entry.name))
        try:
            new = fill_in(old or blank(entry.name, ids), entry)
        except Refusal as why:
            report["Skipped"].append(f"{shorten(entry.name or entry.link)} ({why})")
            continue
        if new != old:
            known[names.key(new.name)] = changed[new.id] = new
            ids.add(new.id)
        fate = "Already listed" if new == old else "Updated" if old and old.listed else "Added"
        report[fate].append(shorten(new.name, 60))
    check_room(len(chat.listed) + len(report["Added"]))
    text = lines(
        *(f"{fate} ({len(some_)}): {some(some_)}" for fate, some_ in report.items() if some_)
    )
    if not changed and not report["Already listed"]:
        raise Refusal(lines("I found no place to add.", text))
    turn.record(*changed.values())
    if first:
        turn.configure(asked=False, topic=turn.event.at.topic)
        when = next_post_line(chat.settings, turn.now)
        text = lines(text, "For a pick now: /lunch", f"{when} To change it: {EXAMPLE}")
    turn.say(text)


def check_room(total: int) -> None:
    if total > limits.PLACES:
        raise Refusal(
            f"Nothing added: that makes {total:,} places; the limit is {limits.PLACES:,}."
        )


def blank(name: str, taken: Container[str]) -> Place:
    id = names.digest(names.key(_checked(name)))
    while id in taken:
        id = names.digest(id)
    return Place(id, name)


def _checked(name: str) -> str:
    if not name or len(name) > limits.NAME:
        raise Refusal(f"a name needs 1 to {limits.NAME} characters")
    return name


def fill_in(place: Place, entry: Entry) -> Place:
    """List a place, with whatever the entry adds to what is known of it."""
    link = (
        f"https://{entry.link}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", entry.link) else entry.link
    )
    if len(link) > limits.LINK:
        raise Refusal(f"its link is over {limits.LINK:,} characters")
    closed = [] if plain(entry.closed) in ("", *NOTHING) else read_weekdays(entry.closed)
    if closed is None:
        raise Refusal(f"“{shorten(entry.closed, 20)}” is not days like mon tue")
    return place._replace(
        listed=True,
        link=link if re.fullmatch(r"(?i:https?)://\S+", link) else place.link,
        tags=_grown(place.tags, _read_tags(entry.tags), limits.TAGS),
        closed=closed or place.closed,
    )


def _read_tags(text: str) -> list[str]:
    tags = [tag for tag in re.findall(r"[^\s,;|#\"]+", plain(text)) if tag not in NOTHING]
    if any(len(tag) > limits.WORD for tag in tags):
        raise Refusal(f"a tag can have {limits.WORD} characters")
    return tags


def _grown(old: Sequence[str], new: Sequence[str], most: int) -> Sequence[str]:
    both = list(dict.fromkeys(chain(old, new)))
    if len(both) > most:
        raise Refusal(f"{most} tags is the limit")
    return both if len(both) > len(old) else old


def details(place: Place) -> list[str]:
    closed = f"closed {name_weekdays(place.closed)}" if place.closed else ""
    return list(filter(None, [", ".join(place.tags), closed]))


def show(turn: Turn, text: str) -> None:
    if not (listed := turn.chat.listed):
        raise Refusal(ASK)
    listed.sort(key=lambda place: names.key(place.name))
    rows = [" · ".join([f"• {place.name}", *details(place)]) for place in listed]
    shown, more = page(rows, plain(text), "/lunch places", 60)
    turn.say(lines(*(rows[i] for i in shown), more), title=count(len(rows), "place"))


def remove(turn: Turn, text: str) -> None:
    place = find(turn.chat, text)
    turn.record(place._replace(listed=False))
    turn.say(f"Removed {place.name}. Add it again and its ratings come back.")


def rename(turn: Turn, text: str) -> None:
    parts = re.split("[-－=—][>＞]|→", text)
    if len(parts) != 2:
        raise Refusal("Rename like this: /lunch rename Soba -> Soba Aoba")
    old, name = find(turn.chat, parts[0]), _checked(tidy(parts[1]))
    others = [place for place in turn.chat.places.values() if place.id != old.id]
    twin = next((place for place in others if names.key(place.name) == names.key(name)), None)
    if twin is None:
        turn.record(old._replace(name=name))
        turn.say(f"{old.name} is now {name}.")
    else:
        _merge(turn, old, twin)


def _merge(turn: Turn, old: Place, twin: Place) -> None:
    merged = twin._replace(
        listed=True,
        link=twin.link or old.link,
        tags=_grown(twin.tags, old.tags, limits.TAGS),
        closed=sorted({*twin.closed, *old.closed}),
        shut_on=max(twin.shut_on, old.shut_on),
    )
    turn.record(merged, Merged(old.id, twin.id))
    turn.say(f"Merged {old.name} into {twin.name}, with its visits and ratings.")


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
    tags = _read_tags(rest)
    _retag(turn, place, _grown(place.tags, tags, limits.TAGS) if tags else ())


def untag(turn: Turn, text: str) -> None:
    place, rest = _place_then(turn.chat, text, bool, "Like this: /lunch untag Soba vegetarian")
    gone = {names.find(tag, {t: t for t in place.tags}, "tag of it") for tag in _read_tags(rest)}
    _retag(turn, place, [tag for tag in place.tags if tag not in gone])


def _retag(turn: Turn, place: Place, tags: Sequence[str]) -> None:
    turn.record(place._replace(tags=tags))
    turn.say(f"{place.name} has " + (f"the tags: {', '.join(tags)}." if tags else "no tags."))


def need(turn: Turn, text: str) -> None:
    if text:
        turn.configure(needs=_grown((), _read_tags(text), limits.TAGS))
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
