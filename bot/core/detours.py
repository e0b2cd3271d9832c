"""The team ate somewhere other than the pick."""

from collections import Counter
from datetime import date

from bot.core import names, places
from bot.core.chat import AnyCard
from bot.core.lists import Entry, read_entry
from bot.core.lunch import lunch_on, obstacle
from bot.core.messages import Button, Refusal
from bot.core.records import Lunch, Place
from bot.core.turn import Turn
from bot.core.wording import day_name


def ate(turn: Turn, text: str) -> None:
    if text:
        _went(turn, _find_or_add(turn, read_entry(text)), turn.today)
    else:
        offer_places(turn, lunch_on(turn.chat, turn.today))


def _find_or_add(turn: Turn, entry: Entry) -> Place:
    chat = turn.chat
    listed = [place.name for place in chat.listed]
    place = places.by_key(chat).get(names.key(entry.name))
    if not place and names.matches(entry.name, listed):
        place = places.find(chat, entry.name)
    if not place and (hint := names.suggest(entry.name, listed, cutoff=0.85)):
        raise Refusal(
            f"“{entry.name}” is not on the list.{hint} If it is new, /lunch add it first."
        )
    if not place or not place.listed:
        places.check_room(len(listed) + 1)
    filled = places.fill_in(place or places.blank(entry.name, chat.places), entry)
    if filled != place:
        turn.record(filled)
    return filled


def offer_places(turn: Turn, card: AnyCard | None) -> None:
    """The likeliest places are the open ones that the team has gone to most of late."""
    chat, day = turn.chat, card.day if card else turn.today
    if card and card.replaced:
        raise Refusal("Already replaced.")
    habit = Counter(visit.of.place for visit in chat.visits()[-100:])
    picked = card.of.place if card and isinstance(card.of, Lunch) else ""
    others = [place for place in chat.listed if place.id != picked]
    others.sort(key=lambda place: (bool(obstacle(chat, place, day)), -habit[place.id]))
    buttons = [Button(p.name, f"ate|{card.id}|{p.id}") for p in others[:6] if card]
    rows = tuple(tuple(buttons[i : i + 2]) for i in range(0, len(buttons), 2))
    turn.aside(f"Where did you eat? {'Tap it, or send' if rows else 'Send'} /lunch ate PLACE", rows)


def press_ate(turn: Turn, card: AnyCard, place: str) -> None:
    turn.dismiss = True
    if card.replaced or place not in turn.chat.places:
        raise Refusal("Already replaced.")
    _went(turn, turn.chat.places[place], card.day)


def _went(turn: Turn, place: Place, day: date) -> None:
    if card := lunch_on(turn.chat, day):
        if card.of.place == place.id:
            turn.show(card)
            return
        turn.replace(card, "Replaced: we ate elsewhere.")
    heading = "We ate at" if day == turn.today else f"On {day_name(day)} we ate at"
    turn.deal(Lunch(turn.new_card_id(), day.isoformat(), place.id, heading))
