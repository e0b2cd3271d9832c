"""Adds the places of a list, and says what became of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from bot.core import limits
from bot.core.chat import schedule
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Entry, Listing
from bot.core.places import editing as places
from bot.core.places.closures import shut
from bot.core.places.finding import by_key
from bot.core.reading import names
from bot.core.reading.tags import read_tags
from bot.core.reading.when import read_closures
from bot.core.saying.buttons import StartTour
from bot.core.saying.doubts import ask
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.wording import commas, host, lines, section, shorten
from bot.core.state.records import Configured, Place
from bot.core.state.when import When


@dataclass
class Report:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    partly: list[str] = field(default_factory=list)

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
    changed: dict[str, Place] = {}
    for entry in _named(listing.entries):
        old = known.get(names.key(entry.name))
        try:
            new, unread = fill_in(old or places.blank(entry.name, ids), entry, turn.day)
        except Refusal as why:
            cause = why if entry.name else _("no name")
            report.skipped.append(
                _("{name} ({why})", name=shorten(entry.name or entry.link or "–"), why=cause)
            )
            continue
        if unread:
            report.partly.append(_("{name} ({why})", name=shorten(new.name), why=commas(unread)))
        if new != old:
            known[names.key(new.name)] = changed[new.id] = new
            ids.add(new.id)
        fate = (
            report.known if new == old else report.updated if old and old.listed else report.added
        )
        fate.append(shorten(new.name, 60))
    places.check_room(len(chat.listed) + len(report.added))
    if chat.place_changes(turn.stamp) + len(changed) > limits.PLACE_CHANGES_A_DAY:
        most = limits.PLACE_CHANGES_A_DAY
        raise Refusal(_("Nothing added: a chat can change {most:,} places a day.", most=most))
    text = report.text(listing)
    if not changed and not report.known:
        raise Refusal(lines(_("I found no place to add."), text))
    turn.begin("add", *(place.name for place in changed.values()))
    for place in changed.values():
        turn.keep(place)
    if not first:
        turn.say(text)
        return
    tour = ((Button(_("Rate the ones you know"), StartTour()),),) if len(changed) > 1 else ()
    turn.say(lines(text, first_steps(turn)), buttons=tour)


def first_steps(turn: Turn) -> str:
    turn.configure(Configured(topic=turn.event.at.topic))
    return lines(_("For a pick now: /lunch"), schedule.introduction(turn))


def _named(entries: Sequence[Entry]) -> Sequence[Entry]:
    match entries:
        case [Entry(name="", link=link) as entry] if link:
            return [entry._replace(name=ask_name(link))]
    return entries


def ask_name(link: str) -> str:
    site = host(link if "://" in link else f"https://{link}")
    return names.tidy(ask(_("What is the name of the place at {site}?", site=site)))


def fill_in(place: Place, entry: Entry, today: date) -> tuple[Place, list[str]]:
    """The place, listed and with what the entry adds; and the parts that could not be read."""
    unread = []
    bare = re.match(r"[\w-]+(\.[\w-]+)+(/|$)", entry.link)
    link, note = f"https://{entry.link}" if bare else entry.link, names.tidy(entry.note)
    if link and (len(link) > limits.LINK or not re.fullmatch(r"(?i:https?)://\S+", link)):
        unread += [_("the link “{text}”", text=shorten(link, 20))] * (link not in ("-", "n/a"))
        link = ""
    if len(note) > limits.NOTE:
        unread.append(_("the end of its note"))
    try:
        tags = places.more_tags(place.tags, read_tags(entry.tags))
    except Refusal:
        tags = place.tags
        unread.append(_("the tags “{text}”", text=shorten(entry.tags, 20)))
    place = replace(
        place,
        name=place.name if place.listed else entry.name,
        listed=True,
        link=link or place.link,
        tags=tags,
        note=shorten(note, limits.NOTE) or place.note,
    )
    closures, rest = read_closures(entry.closed, today)
    weekly = When(tuple(sorted({day for when in closures if not when.dated for day in when.days})))
    for when in [*closures, weekly] if closures else ():
        place = shut(place, when, today)
    return place, unread + [_("closed “{text}”", text=shorten(part, 20)) for part in rest]
