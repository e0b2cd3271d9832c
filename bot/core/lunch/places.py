"""The commands that keep a chat's list of places."""

import re
from collections.abc import Container, Sequence
from itertools import chain

from msgspec.structs import replace

from bot.core import limits
from bot.core.language import N_, _, ngettext
from bot.core.lunch import schedule
from bot.core.messages import Refusal
from bot.core.parsing import names
from bot.core.parsing.lists import Entry, read_list
from bot.core.parsing.names import plain, tidy
from bot.core.parsing.times import NOTHING, read_weekdays
from bot.core.state.chat import Chat
from bot.core.state.records import Configured, Merged, Place
from bot.core.turn import Turn
from bot.core.wording import commas, dots, lines, page, shorten, some, weekday_names

ADDED = N_("Added ({n}): {names}")
UPDATED = N_("Updated ({n}): {names}")
KNOWN = N_("Already listed ({n}): {names}")
SKIPPED = N_("Skipped ({n}): {names}")


def ask() -> str:
    return _("Where do you like to eat? Tell me like this:\n/lunch add Soba, Curry, Tacos")


def find(chat: Chat, text: str) -> Place:
    return names.find(text, {place.name: place for place in chat.listed}, names.PLACE)


def by_key(chat: Chat) -> dict[str, Place]:
    """Every place under the key that all its spellings share; a removed one gives way."""
    places = sorted(chat.places.values(), key=lambda place: place.listed)
    return {names.key(place.name): place for place in places}


def add(turn: Turn, text: str) -> None:
    if not text:
        raise Refusal(ask())
    add_all(turn, read_list(text))


def add_all(turn: Turn, entries: Sequence[Entry]) -> None:
    chat, first = turn.chat, not turn.chat.listed
    known, ids = by_key(chat), set(chat.place_ids)
    changed: dict[str, Place] = {}
    report: dict[str, list[str]] = {ADDED: [], UPDATED: [], KNOWN: [], SKIPPED: []}
    for entry in entries:
        old = known.get(names.key(entry.name))
        try:
            new = fill_in(old or blank(entry.name, ids), entry)
        except Refusal as why:
            name = shorten(entry.name or entry.link)
            report[SKIPPED].append(_("{name} ({why})", name=name, why=why))
            continue
        if new != old:
            known[names.key(new.name)] = changed[new.id] = new
            ids.add(new.id)
        fate = KNOWN if new == old else UPDATED if old and old.listed else ADDED
        report[fate].append(shorten(new.name, 60))
    check_room(len(chat.listed) + len(report[ADDED]))
    if chat.place_changes(turn.stamp) + len(changed) > limits.PLACE_CHANGES_A_DAY:
        most = limits.PLACE_CHANGES_A_DAY
        raise Refusal(_("Nothing added: a chat can change {most:,} places a day.", most=most))
    text = lines(*(_(fate, n=len(all), names=some(all)) for fate, all in report.items() if all))
    if not changed and not report[KNOWN]:
        raise Refusal(lines(_("I found no place to add."), text))
    turn.begin("add", *(place.name for place in changed.values()))
    for place in changed.values():
        turn.keep(place)
    if first:
        turn.configure(Configured(topic=turn.event.at.topic))
        text = lines(text, _("For a pick now: /lunch"), schedule.introduction(turn))
    turn.say(text)


def check_room(total: int) -> None:
    if total > limits.PLACES:
        raise Refusal(
            _(
                "Nothing added: that makes {total:,} places; the limit is {most:,}.",
                total=total,
                most=limits.PLACES,
            )
        )


def blank(name: str, taken: Container[str]) -> Place:
    id = names.digest(names.key(_checked(name)))
    while id in taken:
        id = names.digest(id)
    return Place(id, name)


def _checked(name: str) -> str:
    if not name or len(name) > limits.NAME:
        raise Refusal(_("A name needs 1 to {most} characters.", most=limits.NAME))
    return name


def fill_in(place: Place, entry: Entry) -> Place:
    """List a place, with whatever the entry adds to what is known of it."""
    bare = re.match(r"[\w-]+(\.[\w-]+)+(/|$)", entry.link)
    link = f"https://{entry.link}" if bare else entry.link
    if len(link) > limits.LINK:
        raise Refusal(_("A link can have {most:,} characters.", most=limits.LINK))
    closed = () if plain(entry.closed) in ("", *NOTHING) else read_weekdays(entry.closed)
    if closed is None:
        raise Refusal(_("“{text}” is not days like mon tue.", text=shorten(entry.closed, 20)))
    return replace(
        place,
        name=place.name if place.listed else entry.name,
        listed=True,
        link=link if re.fullmatch(r"(?i:https?)://\S+", link) else place.link,
        tags=more_tags(place.tags, read_tags(entry.tags)),
        closed=closed or place.closed,
    )


def read_tags(text: str) -> list[str]:
    tags = [tag for tag in re.findall(r"[^\s,;|#\"]+", plain(text)) if tag not in NOTHING]
    if any(len(tag) > limits.WORD for tag in tags):
        raise Refusal(_("A tag can have {most} characters.", most=limits.WORD))
    return tags


def more_tags(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    both = tuple(dict.fromkeys(chain(old, new)))
    if len(both) > max(limits.TAGS, len(old)):
        raise Refusal(_("{most} tags is the limit.", most=limits.TAGS))
    return both


def details(place: Place) -> str:
    closed = _("closed {days}", days=weekday_names(place.closed)) if place.closed else ""
    return dots(commas(place.tags), closed)


def show(turn: Turn, text: str) -> None:
    if not (listed := turn.chat.listed):
        raise Refusal(ask())
    listed.sort(key=lambda place: names.key(place.name))
    rows = [dots(f"• {place.name}", details(place)) for place in listed]
    shown, more = page(rows, plain(text), _("/lunch places"), 60)
    title = ngettext("{n} place", "{n} places", len(rows))
    turn.say(lines(*(rows[i] for i in shown), more), title)


def remove(turn: Turn, text: str) -> None:
    place = find(turn.chat, text)
    turn.begin("remove", place.name)
    turn.keep(replace(place, listed=False))
    turn.say(_("Removed {place}. Add it again and its ratings come back.", place=place.name))


def rename(turn: Turn, text: str) -> None:
    parts = re.split("[-－=—][>＞]|→", text)
    if len(parts) != 2:
        raise Refusal(_("Rename like this: /lunch rename Soba -> Soba Aoba"))
    old, name = find(turn.chat, parts[0]), _checked(tidy(parts[1]))
    twin = by_key(turn.chat).get(names.key(name), old)
    if twin.id == old.id:
        turn.begin("rename", old.name, name)
        turn.keep(replace(old, name=name))
        turn.say(_("{old} is now {new}.", old=old.name, new=name))
        return
    more_tags(twin.tags, old.tags)
    turn.begin("merge", old.name, twin.name)
    turn.record(Merged(old.id, twin.id))
    turn.say(
        _("Merged {old} into {new}, with its visits and ratings.", old=old.name, new=twin.name)
    )
