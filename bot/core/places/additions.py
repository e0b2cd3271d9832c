"""Adds the places of a list, and says what became of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from hashlib import blake2b

from msgspec.structs import replace

from bot.core import limits
from bot.core.asking.tags import take_tags
from bot.core.conversation.next_post import introduction
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Entry, Listing
from bot.core.places import editing
from bot.core.places.closures import closing
from bot.core.places.finding import by_key
from bot.core.places.opinions import StartTour
from bot.core.reading import names
from bot.core.reading.when import read_closures
from bot.core.saying.doubts import ask
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.wording import commas, host, lines, section, shorten
from bot.core.state.records import Amended, Changed, Configured, Place
from bot.core.state.setup import amend


@dataclass
class Report:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    partly: list[str] = field(default_factory=list)

    def note(self, old: Place | None, new: Place, unread: list[str]) -> None:
        if unread:
            self.partly.append(_("{name} ({why})", name=shorten(new.name), why=commas(unread)))
        fate = self.known if new == old else self.updated if old and old.listed else self.added
        fate.append(shorten(new.name, 60))

    def text(self, listing: Listing) -> str:
        sections = (
            (_("Added"), self.added),
            (_("Updated"), self.updated),
            (_("Already listed"), self.known),
            (_("Not understood"), self.partly),
            (_("Left out"), self.skipped + listing.left_out),
            (_("Columns not used"), [shorten(name, 20) for name in listing.unused_columns]),
        )
        return lines(*(section(title, items) for title, items in sections))


def add_all(turn: Turn, listing: Listing) -> None:
    chat, first, report = turn.chat, not turn.chat.listed, Report()
    known, ids = by_key(chat), chat.place_ids
    records: list[Place | Amended] = []
    for entry in _named(listing.entries):
        old = known.get(names.key(entry.name))
        try:
            base = old or editing.blank(entry.name, ids)
            amendment, unread = read_amendment(base, entry, turn.day)
        except Refusal as why:
            cause = why if entry.name else _("no name")
            report.skipped.append(
                _("{name} ({why})", name=shorten(entry.name or entry.link or "–"), why=cause)
            )
            continue
        new = known[names.key(entry.name)] = amend(base, amendment)
        ids.add(new.id)
        records.append(amendment if old else new)
        report.note(old, new, unread)
    editing.check_room(len(chat.listed) + len(report.added))
    text, digest = report.text(listing), fingerprint(listing.entries)
    if not records:
        raise Refusal(lines(_("I found no place to add."), text))
    if report.added or report.updated or not is_repeat(turn, digest):
        _check_pace(turn, len(records))
        turn.begin("add", *(report.added + report.updated or report.known), digest=digest)
        turn.record(*records)
    if not first:
        turn.say(text)
        return
    tour = ((Button(_("Rate the ones you know"), StartTour()),),) if report.added[1:] else ()
    turn.say(lines(text, first_steps(turn)), buttons=tour)


def _check_pace(turn: Turn, changes: int) -> None:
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
    return lines(_("For a pick now: /lunch"), introduction(turn))


def _named(entries: Sequence[Entry]) -> Sequence[Entry]:
    match entries:
        case [Entry(name="", link=link) as entry] if link:
            return [entry._replace(name=ask_name(link))]
    return entries


def ask_name(link: str) -> str:
    site = host(link if "://" in link else f"https://{link}")
    return names.tidy(ask(_("What is the name of the place at {site}?", site=site)))


def read_amendment(place: Place, entry: Entry, today: date) -> tuple[Amended, list[str]]:
    """That the place is listed, and all else that the entry says; and what could not be read."""
    unread = []
    bare = re.match(r"[\w-]+(\.[\w-]+)+(/|$)", entry.link)
    link, note = f"https://{entry.link}" if bare else entry.link, names.tidy(entry.note)
    if link and (len(link) > limits.LINK or not re.fullmatch(r"(?i:https?)://\S+", link)):
        unread += [_("the link “{text}”", text=shorten(link, 20))] * (link not in ("-", "n/a"))
        link = ""
    if len(note) > limits.NOTE:
        unread.append(_("the end of its note"))
    try:
        editing.more_tags(place.tags, tags := tuple(take_tags(entry.tags)))
    except Refusal:
        tags = ()
        unread.append(_("the tags “{text}”", text=shorten(entry.tags, 20)))
    closures, rest = read_closures(entry.closed, today)
    amendment = replace(
        closing(place, closures, today) if closures else Amended(place.id),
        name=None if place.listed else entry.name,
        listed=True,
        link=link or None,
        tagged=tags,
        note=shorten(note, limits.NOTE) or None,
    )
    return amendment, unread + [_("closed “{text}”", text=shorten(part, 20)) for part in rest]
