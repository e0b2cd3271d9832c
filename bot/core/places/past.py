"""Turns a sheet of past lunches into visits and ratings. What is already there is left alone."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import count

from msgspec.structs import replace

from bot.core import limits
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Listing, Meal
from bot.core.places import editing as places
from bot.core.places.additions import first_steps
from bot.core.places.finding import by_key
from bot.core.reading import names
from bot.core.saying.language import _, ngettext
from bot.core.saying.wording import commas, lines, section, shorten
from bot.core.state.card import AnyCard
from bot.core.state.records import Ate, Opined, Picked, Place, Poured, Recalled, Replaced, Value
from engine import Rating

Given = list[tuple[str, Value]]  # raters, who are empty if unknown, with their ratings


def add_past(turn: Turn, listing: Listing) -> None:
    chat, first, raters = turn.chat, not turn.chat.listed, _raters(listing)
    ids, new = _places(turn, listing.meals)
    groups: dict[tuple[str, date, str], Given] = defaultdict(list)
    for meal in listing.meals:
        given = groups[
            meal.kind, meal.day, meal.item if meal.kind == "highball" else ids[meal.item]
        ]
        if meal.value is not None:
            given.append((raters[meal.person], meal.value))
    turn.begin("past")
    for place in new:
        turn.keep(place)
    cards, left_out = len(chat.cards), list(listing.left_out)
    held = defaultdict(list)
    for opinion in chat.opinions():
        held[opinion.place].append(opinion)
    for (kind, day, item), given in groups.items():
        if kind == "opinion":
            _opinions(turn, day, item, given, held[item])
        elif kind == "lunch":
            _lunch(turn, day, item, given)
        elif glass := _read_glass(turn, day, item):
            _drink(turn, glass, given)
        else:
            left_out.append(shorten(item))
    ratings = sum(isinstance(record, Recalled | Opined) for record in turn.records)
    people = [] if listing.own_ids else [shorten(name, 20) for name in raters if name]
    turn.say(
        lines(
            _summary(len(chat.cards) - cards, ratings),
            section(_("Added"), [shorten(place.name, 60) for place in new]),
            section(_("Raters, whose names I don't keep"), people),
            section(_("Left out"), left_out),
            section(_("Columns not used"), [shorten(name, 20) for name in listing.unused_columns]),
            first_steps(turn) if first and new else "",
        )
    )


def _summary(cards: int, ratings: int) -> str:
    if not cards and not ratings:
        return _("Nothing new: I have all of those already.")
    visits = ngettext("{n} visit", "{n} visits", cards)
    counts = commas([visits, ngettext("{n} rating", "{n} ratings", ratings)])
    return _("Imported {counts}.", counts=counts)


def _raters(listing: Listing) -> dict[str, str]:
    """A name is kept only as a short digest. Our own export's ids stay, for `forget me`."""

    def rater(person: str) -> str:
        if listing.own_ids or not person:
            return person
        return "sheet-" + hashlib.blake2b(names.key(person).encode(), digest_size=3).hexdigest()

    return {person: rater(person) for person in dict.fromkeys(m.person for m in listing.meals)}


def _places(turn: Turn, meals: Sequence[Meal]) -> tuple[dict[str, str], list[Place]]:
    """Each spelling's place, and the places to add. One that was removed after a visit stays so."""
    chat = turn.chat
    known, taken, visited = by_key(chat), chat.place_ids, {card.place for card in chat.visits()}
    ids, new, listed = {}, list[Place](), len(chat.listed)
    for name in dict.fromkeys(meal.item for meal in meals if meal.kind != "highball"):
        place = known.get(names.key(name))
        if place is None or not (place.listed or place.id in visited):
            place = replace(place, listed=True) if place else places.blank(name, taken)
            known[names.key(name)] = place
            taken.add(place.id)
            new.append(place)
            places.check_room(listed + len(new))
        ids[name] = place.id
    return ids, new


def _lunch(turn: Turn, day: date, place: str, given: Given) -> None:
    chat = turn.chat

    def deal() -> AnyCard:
        if (pick := chat.lunch_on(day)) and isinstance(pick.of, Picked) and not pick.ratings:
            turn.record(Replaced(pick.id, "elsewhere"))
        id = turn.new_id(chat.cards)
        turn.record(Ate(id, day, place, told_later=True, imported=True))
        return chat.cards[id]

    _rate(turn, [c for c in chat.lunches_on(day) if c.place == place and c.is_visit], deal, given)


def _opinions(turn: Turn, day: date, place: str, given: Given, held: list[Opined]) -> None:
    unclaimed = Counter((type(o.value), o.value) for o in held if o.day == day)
    for rater, value in given:
        if not rater and unclaimed[type(value), value] > 0:
            unclaimed[type(value), value] -= 1
        elif not any(opinion.rater == rater and opinion.day >= day for opinion in held):
            held.append(Opined(place, day, rater or f"sheet-{len(held) + 1}", value))
            turn.record(held[-1])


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


def _drink(turn: Turn, glass: Poured, given: Given) -> None:
    def deal() -> AnyCard:
        id = turn.new_id(turn.chat.cards)
        turn.record(replace(glass, card=id))
        return turn.chat.cards[id]

    same: list[AnyCard] = [
        card
        for card in turn.chat.drinks_on(glass.day)
        if card.ratings
        and card.of.recipe == glass.recipe
        and {name: float(f"{x:g}") for name, x in card.of.mix.items()} == glass.mix
    ]
    _rate(turn, same, deal, given)


def _rate(turn: Turn, cards: list[AnyCard], deal: Callable[[], AnyCard], given: Given) -> None:
    """A person who is there twice had it twice. A nameless rating matches any of its value."""
    cards = cards or [deal()]
    had = [{r.rater: _typed(r) for r in card.ratings} for card in cards]
    unclaimed = Counter(value for ratings in had for value in ratings.values())
    nameless = (name for n in count(1) if (name := f"sheet-{n}") not in had[0])
    times = Counter[str]()
    for rater, value in sorted(given, key=lambda rating: not rating[0]):
        n = times[rater] if rater else 0
        times[rater] += 1
        if n == len(cards):
            cards.append(deal())
            had.append({})
        typed = type(value), value
        known = had[n].get(rater) == typed if rater else unclaimed[typed] > 0
        if known:
            unclaimed[typed] -= 1
        elif rater not in had[n] or rater.startswith("sheet-"):
            turn.record(Recalled(cards[n].id, rater or next(nameless), value))


def _typed(rating: Rating) -> tuple[type, Value]:
    """A thumb down is no score of 0."""
    return (bool, bool(rating.thumb)) if rating.score is None else (float, rating.score)
