"""Turns a sheet of past lunches into visits and ratings, and says what was new."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from datetime import date

from bot.core import limits
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Listing
from bot.core.places.additions import fingerprint, first_steps, is_repeat
from bot.core.places.merger import IMPORTED, Given, Merger
from bot.core.reading import names
from bot.core.saying.language import _, ngettext
from bot.core.saying.wording import commas, lines, section, shorten
from bot.core.state.records import Poured, Salted


def add_past(turn: Turn, listing: Listing) -> None:
    chat, first, digest = turn.chat, not turn.chat.listed, fingerprint(listing.meals)
    sheet, raters = Merger(turn, restates=not is_repeat(turn, digest)), _raters(turn, listing)
    turn.begin("past", digest=digest)
    ids = sheet.list_places(listing.meals)
    groups: dict[tuple[str, date, str], Given] = defaultdict(list)
    for meal in listing.meals:
        item = meal.item if meal.kind == "highball" else ids[meal.item]
        given = groups[meal.kind, meal.day, item]
        if meal.value is not None:
            given.append((raters[meal.person], meal.value))
    cards, left_out = len(chat.cards), list(listing.left_out)
    for (kind, day, item), given in groups.items():
        if kind == "opinion":
            sheet.add_opinions(day, item, given)
        elif kind == "lunch":
            sheet.add_lunch(day, item, given)
        elif glass := _read_glass(turn, day, item):
            sheet.add_drink(glass, given)
        else:
            left_out.append(shorten(item))
    people = [] if listing.own_ids else [shorten(name, 20) for name in raters if name]
    turn.say(
        lines(
            _summary(len(chat.cards) - cards, sheet.new_ratings),
            section(_("Added"), [shorten(name, 60) for name in sheet.new_places]),
            section(_("Raters, whose names I don't keep"), people),
            section(_("Left out"), left_out),
            section(_("Columns not used"), [shorten(name, 20) for name in listing.unused_columns]),
            first_steps(turn) if first and sheet.new_places else "",
        )
    )


def _summary(cards: int, ratings: int) -> str:
    if not cards and not ratings:
        return _("Nothing new: I have all of those already.")
    visits = ngettext("{n} visit", "{n} visits", cards)
    counts = commas([visits, ngettext("{n} rating", "{n} ratings", ratings)])
    return _("Imported {counts}.", counts=counts)


def _raters(turn: Turn, listing: Listing) -> dict[str, str]:
    """A name is kept only as a short digest. Our own export's ids stay, for `forget me`."""
    chat, people = turn.chat, list(dict.fromkeys(meal.person for meal in listing.meals))
    if listing.own_ids or not any(people):
        return {person: person for person in people}
    if not chat.salt:
        turn.record(Salted(turn.rng.bytes(8).hex()))
    known = {rating.rater for card in chat.cards.values() for rating in card.ratings}

    def rater(name: str) -> str:
        unsalted = _digest(name, salt="", size=3)  # as format 2 stored it
        return unsalted if unsalted in known else _digest(name, salt=chat.salt, size=4)

    return {person: person and rater(person) for person in people}


def _digest(name: str, *, salt: str, size: int) -> str:
    hashed = hashlib.blake2b(names.key(name).encode(), digest_size=size, salt=salt.encode())
    return IMPORTED + hashed.hexdigest()


def _read_glass(turn: Turn, day: date, item: str) -> Poured | None:
    """An export's `recipe: whisky 15, cola 35`, if this chat has that recipe."""
    name, _colon, amounts = item.partition(": ")
    with suppress(ValueError, KeyError):
        recipe = {r.title or r.name: r for r in turn.chat.recipes.values()}[name]
        parts = [part.rpartition(" ") for part in amounts.split(", ")]
        mix = {part[0]: float(part[2]) for part in parts}
        if mix.keys() == recipe.units.keys() and all(0 <= x <= limits.AMOUNT for x in mix.values()):
            return Poured("", day, recipe.name, mix, recipe.units, 1, recipe.strength(mix))
    return None
