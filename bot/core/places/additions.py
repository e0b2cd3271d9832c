"""Adds the places of a list, and says what became of each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from itertools import filterfalse

from msgspec.structs import replace

from bot.core import limits
from bot.core.asking.tags import take_tags
from bot.core.conversation.next_post import next_post_line, time_buttons
from bot.core.conversation.turn import Turn
from bot.core.lists.branches import SAME_PLACE, are_branches, branch_names, merged
from bot.core.lists.details import read_details
from bot.core.lists.entries import Entry, Listing, read_link
from bot.core.lists.formatting import unformatted
from bot.core.places import editing
from bot.core.places.closures import closing
from bot.core.places.figures import position_of
from bot.core.places.finding import by_key
from bot.core.reading import names
from bot.core.reading.grammar import NOTHING
from bot.core.reading.when import read_closures
from bot.core.saying.doubts import ask
from bot.core.saying.language import _, spoken
from bot.core.saying.messages import Buttons, Refusal
from bot.core.saying.screens import pick_now, rate_from_memory
from bot.core.saying.wording import commas, host, lines, section, shorten
from bot.core.state.chat import Chat
from bot.core.state.details import Details
from bot.core.state.records import Amended, Changed, Configured, Place
from bot.core.state.setup import amend
from bot.core.state.when import When

MOST_TAG_TEXT, MOST_CLOSED_TEXT = 200_000, 30_000  # characters in a list's different cells
_BETWEEN_TAGS = re.compile(r"(?<!\b[A-Za-z])[/／]|[・·•>＞]")  # the slash of "n/a" is none


@dataclass
class Plan:
    """What a list would do to the chat's places."""

    records: list[Place | Amended] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # those that the records stand for
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    noted: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    partly: list[str] = field(default_factory=list)
    overwritten: list[str] = field(default_factory=list)

    def note(self, old: Place | None, new: Place, unread: list[str]) -> None:
        if unread:
            self.partly.append(_("{name} ({why})", name=shorten(new.name), why=commas(unread)))
        fate = self.known if new == old else self.updated if old and old.listed else self.added
        fate.append(shorten(new.name, 60))
        if old and old.listed and _overwrites(old.details, new.details):
            self.overwritten.append(shorten(new.name))
        if new.note != (old.note if old else ""):
            self.noted.append(shorten(new.name, 20))

    def changes(self) -> str:
        return lines(
            section(_("Added"), self.added),
            section(_("Updated"), self.updated),
            section(_("Already listed"), self.known),
            section(_("With a note"), self.noted),
        )

    def losses(self, listing: Listing) -> str:
        return lines(
            section(_("With a different walk, price or hours"), self.overwritten),
            section(_("Not understood"), [shorten(text, 80) for text in self.partly]),
            section(_("Left out"), self.skipped + listing.left_out),
            section(_("Columns not used"), [shorten(name, 20) for name in listing.unused_columns]),
        )


def _overwrites(old: Details, new: Details) -> bool:
    """Someone may have corrected the old figures since the list was written."""
    return old.over(new).without("position") != new.without("position")


def make_plan(turn: Turn, listing: Listing) -> Plan:
    """Changes nothing."""
    chat, plan = turn.chat, Plan()
    known, ids = by_plain_key(chat), chat.place_ids
    _check_wording(entries := merged(listing.entries))
    for listed in _named(entries):
        entry = _as_a_branch(listed, known)
        old = known.get(names.key(entry.name)) if len(entry.name) <= limits.NAME else None
        try:
            base = old or editing.blank(entry.name, ids)
            amendment, unread = read_amendment(base, entry, turn.day)
        except Refusal as why:
            cause = why if entry.name else _("no name")
            plan.skipped.append(
                _("{name} ({why})", name=shorten(entry.name or entry.link or "–"), why=cause)
            )
            continue
        new = amend(base, amendment)
        ids.add(new.id)
        known[names.key(new.name)] = new
        plan.records.append(amendment if old else new)
        plan.entries.append(entry)
        plan.note(old, new, unread)
    editing.check_room(len(chat.listed) + len(plan.added))
    if not plan.records and not listing.meals:
        raise Refusal(lines(_("I found no place to add."), plan.losses(listing)))
    return plan


def _as_a_branch(entry: Entry, known: Mapping[str, Place]) -> Entry:
    """A name that the chat has already, but somewhere else, is likely another branch."""

    def is_elsewhere(name: str) -> bool:
        other = known.get(names.key(name))
        there = other and other.listed and position_of(other)
        return bool(there and entry.position and there.metres_to(entry.position) > SAME_PLACE)

    if len(entry.name) > limits.NAME or not is_elsewhere(entry.name) or not are_branches():
        return entry
    return entry._replace(
        name=next(filterfalse(is_elsewhere, branch_names(entry.name, entry.address)))
    )


def by_plain_key(chat: Chat) -> dict[str, Place]:
    """A place whose name has markup in it is also known as a list would give it."""
    known = by_key(chat)
    return {names.key(unformatted(place.name)): place for place in known.values()} | known


def _check_wording(entries: Sequence[Entry]) -> None:
    tags, closed = {entry.tags for entry in entries}, {entry.closed for entry in entries}
    if sum(map(len, tags)) > MOST_TAG_TEXT or sum(map(len, closed)) > MOST_CLOSED_TEXT:
        raise Refusal(
            _("That list has too many words as tags or closed days. Give notes their own column.")
        )


def add_all(turn: Turn, listing: Listing, plan: Plan) -> None:
    first, digest = not turn.chat.listed, fingerprint(listing.entries)
    if plan.added or plan.updated or not is_repeat(turn, digest):
        check_pace(turn, len(plan.records))
        turn.begin("add", *(plan.added + plan.updated or plan.known), digest=digest)
        turn.record(*plan.records)
    text = lines(plan.changes(), plan.losses(listing))
    if not first:
        turn.say(text)
        return
    turn.say(lines(text, first_steps(turn)), buttons=first_buttons(turn))


def check_pace(turn: Turn, changes: int) -> None:
    if turn.chat.place_changes(turn.stamp) + changes > (most := limits.PLACE_CHANGES_A_DAY):
        raise Refusal(_("Nothing added: a chat can change {most:,} places a day.", most=most))


def fingerprint(rows: Sequence[object]) -> str:
    return blake2b(ascii(rows).encode(), digest_size=6).hexdigest()


def is_repeat(turn: Turn, digest: str) -> bool:
    """A list that its sender has brought before is no second change, so one undo takes it back."""
    deeds = turn.chat.deeds.get(turn.person, ())
    return any(isinstance(deed, Changed) and deed.digest == digest for deed in deeds)


def first_steps(turn: Turn) -> str:
    if turn.event.at.topic != turn.chat.settings.topic:
        turn.record(Configured(topic=turn.event.at.topic))
    return next_post_line(turn.chat, turn.now)


def first_buttons(turn: Turn) -> Buttons:
    zones = time_buttons(turn) if turn.chat.settings.zone_is_guessed else ()
    return (
        *zones,
        (pick_now(), rate_from_memory()),
    )


def _named(entries: Sequence[Entry]) -> Sequence[Entry]:
    match entries:
        case [Entry(name="", link=link) as entry] if link:
            return [entry._replace(name=ask_name(link))]
    return entries


def ask_name(link: str) -> str:
    site = host(link if "://" in link else f"https://{link}")
    return names.tidy(ask(_("What is the name of the place at {site}?", site=site)))


@lru_cache(maxsize=256)  # a column repeats itself
def _tags(cell: str, _language: str) -> tuple[str, ...]:
    return tuple(take_tags(_BETWEEN_TAGS.sub(",", unformatted(cell))))


@lru_cache(maxsize=256)
def _closures(cell: str, today: date, _language: str) -> tuple[list[When], list[str]]:
    return read_closures(cell, today)


def read_amendment(place: Place, entry: Entry, today: date) -> tuple[Amended, list[str]]:
    """That the place is listed, and all else that the entry says; and what could not be read."""
    link, note = read_link(entry.link), names.tidy(entry.note)
    details, cells = read_details(entry.details)
    unread = [_("“{text}”", text=shorten(cell, 20)) for cell in cells]
    if entry.link and not link and entry.link.lower() not in NOTHING:
        unread.append(_("the link “{text}”", text=shorten(entry.link, 20)))
    if len(note) > limits.NOTE:
        unread.append(_("the end of its note"))
    try:
        editing.more_tags(place.tags, tags := _tags(entry.tags, spoken()))
    except Refusal:
        tags = ()
        unread.append(_("the tags “{text}”", text=shorten(entry.tags, 20)))
    closures, rest = _closures(entry.closed, today, spoken())
    amendment = replace(
        closing(place, closures, today) if closures else Amended(place.id),
        name=None if place.listed else entry.name,
        listed=True,
        link=link or None,
        tagged=tags,
        note=shorten(note, limits.NOTE) or None,
        details=details,
    )
    return amendment, unread + [_("closed “{text}”", text=shorten(part, 20)) for part in rest]
