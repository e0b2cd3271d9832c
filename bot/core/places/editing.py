"""The commands that keep a chat's list of places."""

import re
from collections.abc import Container, Iterable

from msgspec.structs import replace

from bot.core import limits
from bot.core.asking.names import TAG, which
from bot.core.asking.tags import take_tags, too_many_tags
from bot.core.conversation.turn import Turn
from bot.core.places import summaries
from bot.core.places.finding import by_key, find, find_all, places_then
from bot.core.reading import names
from bot.core.reading.grammar import ARROW, NOTHING, any_of
from bot.core.reading.locales import Words
from bot.core.reading.names import plain, tidy
from bot.core.reading.tags import meaning, meanings
from bot.core.saying.buttons import FindNearby
from bot.core.saying.language import _, ngettext
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import commas, dots, lines, page, section, shorten, some
from bot.core.state.records import Amended, Changed, Merged, Place

PAGE, TO = Words("page"), Words("rename_to")


def ask() -> str:
    return _("Where do you like to eat? Tell me like this:\n/lunch add Soba, Curry, Tacos")


def find_nearby(turn: Turn) -> tuple[Button, ...]:
    """No button if the map is turned off."""
    return (Button(_("Find places nearby"), FindNearby()),) if turn.host.map_server else ()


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


def more_tags(old: tuple[str, ...], new: Iterable[str]) -> tuple[str, ...]:
    both = tuple(dict.fromkeys([*old, *new]))
    if len(both) > max(limits.TAGS, len(old)):
        raise too_many_tags()
    return both


def show(turn: Turn, text: str) -> None:
    """`[TAG] [PAGE]`."""
    if not (listed := turn.chat.listed):
        raise Refusal(ask())
    last_number = rf"(?:^| )(?:{any_of(PAGE)} ?)?([0-9]+)$|$"
    wanted, number = re.split(last_number, plain(text), maxsplit=1)[:2]
    for tag in take_tags(wanted):
        listed = [place for place in listed if meaning(tag) in meanings(place.tags)]
        if not listed:
            raise Refusal(_("No place is tagged “{tag}”.", tag=commas(take_tags(wanted))))
    listed.sort(key=lambda place: names.key(place.name))
    rows = [dots(f"• {place.name}", summaries.row(turn, place)) for place in listed]
    shown, more = page(rows, number or "", " ".join([_("/lunch places"), *wanted.split()]), 60)
    title = ngettext("{n} place", "{n} places", len(rows))
    turn.say(lines(*(rows[i] for i in shown), more, summaries.credit(listed)), title)


def remove(turn: Turn, text: str) -> None:
    unlist(turn, find_all(turn.chat, text))


def unlist(turn: Turn, found: list[Place]) -> None:
    turn.begin("remove", *(place.name for place in found))
    turn.record(*(Amended(place.id, listed=False) for place in found))
    turn.say(_("Removed {places}. The ratings are kept.", places=some([p.name for p in found])))


def rename(turn: Turn, text: str) -> None:
    parts = ARROW.split(text)
    if len(parts) == 1:
        parts = re.split(f" {any_of(TO)} ", text)
    if len(parts) != 2:
        raise Refusal(_("Rename like this: /lunch rename Soba -> Soba Aoba"))
    old, name = find(turn.chat, parts[0]), _checked(tidy(parts[1]))
    twin = by_key(turn.chat).get(names.key(name), old)
    if twin.id == old.id:
        turn.begin("rename", old.name, name)
        turn.record(Amended(old.id, name=name))
        turn.say(_("{old} is now {new}.", old=old.name, new=name))
        return
    more_tags(twin.tags, old.tags)
    turn.begin("merge", old.name, twin.name)
    turn.record(Merged(old.id, twin.id))
    turn.say(
        _("Merged {old} into {new}, with its visits and ratings.", old=old.name, new=twin.name)
    )


def tag(turn: Turn, text: str) -> None:
    usage = _("Tag like this: /lunch tag Soba vegetarian")
    found, rest = places_then(turn.chat, text, bool, usage)
    tags = take_tags(rest)
    if not tags and plain(rest) not in NOTHING:
        raise unread(rest, usage)
    for place in found:
        more_tags(place.tags, tags)
    _retag(turn, found, Amended("", tagged=tuple(tags), no_tags=not tags))


def untag(turn: Turn, text: str) -> None:
    usage = _("Like this: /lunch untag Soba vegetarian")
    found, rest = places_then(turn.chat, text, bool, usage)
    theirs = {tag: tag for place in found for tag in place.tags}
    gone = tuple(which(tag, theirs, TAG) for tag in take_tags(rest))
    _retag(turn, found, Amended("", untagged=gone))


def _retag(turn: Turn, found: list[Place], tagging: Amended) -> None:
    turn.begin("tags", *(place.name for place in found))
    turn.record(*(replace(tagging, place=place.id) for place in found))
    turn.say(lines(*(_describe_tags(turn.chat.places[place.id]) for place in found)))


def _describe_tags(place: Place) -> str:
    if place.tags:
        return _("{place} has the tags: {tags}.", place=place.name, tags=commas(place.tags))
    return _("{place} has no tags.", place=place.name)


def touched(turn: Turn, change: Changed) -> list[Place]:
    """The places that a change added or amended, as they are now."""
    chat, records = turn.chat, turn.chat.arranged_by(change.id)
    ids = [
        r.id if isinstance(r, Place) else r.place for r in records if isinstance(r, Place | Amended)
    ]
    return [chat.places[id] for id in dict.fromkeys(map(chat.merged_into, ids))]


def unmerged(_turn: Turn, _change: Changed) -> str:
    return _("Each has its own ratings again.")


def tags_left(turn: Turn, change: Changed) -> str:
    return lines(*map(_describe_tags, touched(turn, change)[:10]))


def still_visited(turn: Turn, change: Changed) -> str:
    cards = turn.chat.cards_touched(change.id)
    kept = sum(card.of.change == change.id and card.stands for card in cards)
    text = ngettext(
        "{n} visit stays, as it was reported again since.",
        "{n} visits stay, as they were reported again since.",
        kept,
    )
    return text if kept else ""


def still_listed(turn: Turn, change: Changed) -> str:
    kept = [shorten(place.name, 60) for place in touched(turn, change) if place.listed]
    return section(_("Still listed, through other changes"), kept)


def note(turn: Turn, text: str) -> None:
    usage = _("Like this: /lunch note Soba cash only")
    found, rest = places_then(turn.chat, text, bool, usage)
    written = "" if plain(rest) in NOTHING else tidy(rest.lstrip(":-– "))
    if len(written) > limits.NOTE:
        raise Refusal(_("A note can have {most} characters.", most=limits.NOTE))
    turn.begin("note", *(place.name for place in found))
    turn.record(*(Amended(place.id, note=written) for place in found))
    shown = some([place.name for place in found])
    if written:
        turn.say(_("The card for {places} will say: {note}", places=shown, note=written))
    else:
        turn.say(_("No note on {places}.", places=shown))
