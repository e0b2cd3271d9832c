"""The commands that keep a chat's list of places."""

import re
from collections.abc import Container, Sequence
from itertools import chain

from bot.core import limits, names, schedule
from bot.core.chat import Chat
from bot.core.days import NOTHING, name_weekdays, read_weekdays
from bot.core.lists import Entry, read_list
from bot.core.messages import Refusal
from bot.core.names import plain, tidy
from bot.core.records import Merged, Place
from bot.core.turn import Turn
from bot.core.wording import count, lines, page, shorten, some

ASK = "Where do you like to eat? Tell me like this:\n/lunch add Soba, Curry, Tacos"


def find(chat: Chat, text: str) -> Place:
    return names.find(text, {place.name: place for place in chat.listed}, "place")


def by_key(chat: Chat) -> dict[str, Place]:
    """Every place, removed ones too, under the key that all its spellings share."""
    return {names.key(place.name): place for place in chat.places.values()}


def add(turn: Turn, text: str) -> None:
    if not text:
        raise Refusal(ASK)
    add_all(turn, read_list(text))


def add_all(turn: Turn, entries: Sequence[Entry]) -> None:
    chat, first = turn.chat, not turn.chat.listed
    known = by_key(chat)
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
        *(f"{fate} ({len(shown)}): {some(shown)}" for fate, shown in report.items() if shown)
    )
    if not changed and not report["Already listed"]:
        raise Refusal(lines("I found no place to add.", text))
    turn.record(*changed.values())
    if first:
        turn.configure(asked=False, topic=turn.event.at.topic)
        text = lines(text, "For a pick now: /lunch", schedule.introduction(turn))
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
    bare = re.match(r"[\w-]+(\.[\w-]+)+(/|$)", entry.link)
    link = f"https://{entry.link}" if bare else entry.link
    if len(link) > limits.LINK:
        raise Refusal(f"its link is over {limits.LINK:,} characters")
    closed = [] if plain(entry.closed) in ("", *NOTHING) else read_weekdays(entry.closed)
    if closed is None:
        raise Refusal(f"“{shorten(entry.closed, 20)}” is not days like mon tue")
    return place._replace(
        listed=True,
        link=link if re.fullmatch(r"(?i:https?)://\S+", link) else place.link,
        tags=more_tags(place.tags, read_tags(entry.tags)),
        closed=closed or place.closed,
    )


def read_tags(text: str) -> list[str]:
    tags = [tag for tag in re.findall(r"[^\s,;|#\"]+", plain(text)) if tag not in NOTHING]
    if any(len(tag) > limits.WORD for tag in tags):
        raise Refusal(f"a tag can have {limits.WORD} characters")
    return tags


def more_tags(old: Sequence[str], new: Sequence[str]) -> Sequence[str]:
    both = list(dict.fromkeys(chain(old, new)))
    if len(both) > limits.TAGS:
        raise Refusal(f"{limits.TAGS} tags is the limit")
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
    twin = by_key(turn.chat).get(names.key(name), old)
    if twin.id == old.id:
        turn.record(old._replace(name=name))
        turn.say(f"{old.name} is now {name}.")
    else:
        _merge(turn, old, twin)


def _merge(turn: Turn, old: Place, twin: Place) -> None:
    merged = twin._replace(
        listed=True,
        link=twin.link or old.link,
        tags=more_tags(twin.tags, old.tags),
        closed=sorted({*twin.closed, *old.closed}),
        shut_on=max(twin.shut_on, old.shut_on),
    )
    turn.record(merged, Merged(old.id, twin.id))
    turn.say(f"Merged {old.name} into {twin.name}, with its visits and ratings.")
