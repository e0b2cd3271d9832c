"""Turns a sheet of past lunches into visits and ratings, and says what was new."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.core import limits
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Listing
from bot.core.places.additions import Plan, check_pace, fingerprint, first_steps, is_repeat
from bot.core.places.merger import IMPORTED, Given, Merger
from bot.core.reading import names
from bot.core.saying.language import _, ngettext
from bot.core.saying.wording import commas, lines, section, shorten
from bot.core.state.records import Poured, Salted


def without_unknown_drinks(turn: Turn, listing: Listing) -> Listing:
    """An export's tastings need their recipe in this chat."""
    drinks = dict.fromkeys(meal.item for meal in listing.meals if meal.kind == "highball")
    unknown = dict.fromkeys(item for item in drinks if not _read_glass(turn, turn.day, item))
    meals = [meal for meal in listing.meals if meal.item not in unknown]
    return replace(listing, meals=meals, left_out=[*listing.left_out, *map(shorten, unknown)])


def add_past(turn: Turn, listing: Listing, plan: Plan) -> None:
    chat, first, digest = turn.chat, not turn.chat.listed, _fingerprint(listing)
    restates = not is_repeat(turn, digest)
    sheet, raters = Merger(turn, restates=restates), _raters(turn, listing)
    turn.begin("past", digest=digest)
    if plan.added or plan.updated or (plan.records and restates):
        check_pace(turn, len(plan.records))
        turn.record(*plan.records)
    ids = sheet.list_places(listing.meals)
    groups: dict[tuple[str, date, str], Given] = defaultdict(list)
    for meal in listing.meals:
        item = meal.item if meal.kind == "highball" else ids[meal.item]
        given = groups[meal.kind, meal.day, item]
        if meal.value is not None:
            given.append((raters[meal.person], meal.value))
    cards = len(chat.cards)
    for (kind, day, item), given in groups.items():
        if listing.undated:
            sheet.add_undated_opinions(day, item, given)
        elif kind == "opinion":
            sheet.add_opinions(day, item, given)
        elif kind == "lunch":
            sheet.add_lunch(day, item, given)
        elif glass := _read_glass(turn, day, item):
            sheet.add_drink(glass, given)
    people = [] if listing.own_ids else [shorten(name, 20) for name in raters if name]
    added = plan.added + [shorten(name, 60) for name in sheet.new_places]
    turn.say(
        lines(
            _summary(len(chat.cards) - cards, sheet.new_ratings),
            section(_("Added"), added),
            section(_("Updated"), plan.updated),
            section(_("Raters, whose names I don't keep"), people),
            plan.losses(listing),
            first_steps(turn) if first and added else "",
        )
    )


def _fingerprint(listing: Listing) -> str:
    """An undated sheet is the same sheet on any day."""
    if listing.undated:
        return fingerprint([(meal.item, meal.value, meal.person) for meal in listing.meals])
    return fingerprint(listing.meals)


def _summary(cards: int, ratings: int) -> str:
    if not cards and not ratings:
        return _("Nothing new: I have all of those already.")
    visits = ngettext("{n} visit", "{n} visits", cards)
    rated = ngettext("{n} rating", "{n} ratings", ratings)
    counts = commas([visits, rated]) if cards else rated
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
        if recipe.is_made_of(mix) and all(0 <= x <= limits.AMOUNT for x in mix.values()):
            return Poured("", day, recipe.name, mix, recipe.units, 1, recipe.strength(mix))
    return None
