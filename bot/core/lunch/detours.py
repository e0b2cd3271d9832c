"""The team ate somewhere other than the pick."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from bot.core.asking.outings import take_outing
from bot.core.asking.ratings import take_rating
from bot.core.asking.when import take_date
from bot.core.conversation import questions
from bot.core.conversation.effects import Dismiss
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import read_entry
from bot.core.lunch.buttons import AteAt, AteElsewhere
from bot.core.lunch.picks import drop
from bot.core.places import editing
from bot.core.places.additions import ask_name, read_amendment
from bot.core.places.finding import by_key, by_name, find
from bot.core.reading import names
from bot.core.reading.grammar import items
from bot.core.reading.outings import Outing, read_outing
from bot.core.rules.filters import Day
from bot.core.saying.doubts import ask, choose
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.screens import in_rows
from bot.core.saying.wording import sentences, shorten, some
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Amended, Ate, Confirmed, Lunch, Place, Recalled, Value
from bot.core.state.setup import amend

OFFERED = 6


class Meal(NamedTuple):
    place: Place
    day: date
    rating: Value | None = None
    amendment: Amended | None = None  # what else was said of the place


def ate(turn: Turn, text: str) -> None:
    """`PLACE [DAY] [RATING]`."""
    if not text and (card := turn.chat.lunch_on(turn.day)):
        offer_places(turn, card)
    elif not text:
        _told(turn, ask(_("Where did you eat?"), _likeliest(turn.chat, turn.day)), turn.day)
    else:
        _went(turn, _read_meal(turn, text, turn.day, sure=True))


def _told(turn: Turn, text: str, day: date) -> None:
    """An answer may be anything, so a new name is checked."""
    _went(turn, _read_meal(turn, text, day, sure=False))


def _read_meal(turn: Turn, text: str, day: date, *, sure: bool) -> Meal:
    chat, entry = turn.chat, read_entry(text)
    known = by_key(chat)

    def is_known(name: str) -> bool:
        return names.key(name) in known or bool(_as_whole_words(chat, name))

    outing = Outing(entry.name)
    if entry.name and not names.is_quoted(text.replace(entry.link, "").strip()):
        outing = take_outing(read_outing(entry.name, turn.day, is_known))
    name = outing.name or (ask_name(entry.link) if entry.link else ask(_("Where did you eat?")))
    place = known.get(names.key(name)) or _listed(chat, name, sure=sure or bool(entry.link))
    if not place or not place.listed:
        editing.check_room(len(chat.listed) + 1)
    if outing.day and (day := take_date(outing.day)) > turn.today:
        raise Refusal(_("That day has not come yet."))
    place = place or editing.blank(name, chat.place_ids)
    amendment = read_amendment(place, entry._replace(name=place.name), turn.day)[0]
    return Meal(place, day, take_rating(outing.rating) if outing.rating else None, amendment)


def _as_whole_words(chat: Chat, name: str) -> list[str]:
    return [listed for listed in by_name(chat) if names.has_words(listed, name)]


def _listed(chat: Chat, name: str, *, sure: bool) -> Place | None:
    """None for a new place. Part of a word, or a near miss, may be either."""
    listed, new = by_name(chat), _("Add “{name}”", name=shorten(name, 25))
    if len(whole := _as_whole_words(chat, name)) == 1:
        return listed[whole[0]]
    parts = items(name)
    if parts[1:] and all(names.same(part, listed) for part in parts):
        raise Refusal(_("A day has one lunch. Name one place: /lunch ate {name}", name=parts[0]))
    near = whole[: names.MOST_OPTIONS] or names.resembling(name, listed)
    if not near and sure:
        return None
    unknown = _("“{name}” is not on the list.", name=shorten(name))
    question = sentences(unknown, _("Did you mean {name}?", name=some(near)) if near else "")
    chosen = choose(
        question, {**{option: option for option in near}, new: ""}, leading=len(near) == 1
    )
    return find(chat, chosen) if chosen else None


def _likeliest(chat: Chat, day: date, besides: str = "") -> list[str]:
    """The open places that the team has gone to most of late."""
    rules, habit = Day.of(chat, day), Counter(visit.place for visit in chat.visits()[-100:])
    others = [place for place in chat.listed if place.id != besides]
    others.sort(key=lambda place: (bool(rules.obstacle(place)), -habit[place.id]))
    return [place.name for place in others[:OFFERED]]


def press_elsewhere(turn: Turn, button: AteElsewhere) -> None:
    offer_places(turn, turn.card(button, Lunch))


def offer_places(turn: Turn, card: AnyCard) -> None:
    if not card.stands:
        raise Refusal(_("Already replaced."))
    day, listed = card.day, by_name(turn.chat)
    offered = _likeliest(turn.chat, day, card.place)
    questions.remember(turn, offered, lambda later, text: answer(later, text, day), free=True)
    buttons = [Button(name, AteAt(card.id, listed[name].id)) for name in offered]
    turn.aside(_("Where did you eat? Tap it, or reply with its name."), in_rows(buttons, 2))


def answer(turn: Turn, text: str | None, day: date) -> None:
    if text:
        questions.attempt(turn, lambda later: _told(later, text, day))


def press_ate(turn: Turn, button: AteAt) -> None:
    card, place = turn.card(button, Lunch), button.place
    turn.effects.append(Dismiss())
    turn.questions.pop(turn.person, None)
    if not card.stands or place not in turn.chat.places:
        raise Refusal(_("Already replaced."))
    _went(turn, Meal(turn.chat.places[place], card.day))


def _went(turn: Turn, meal: Meal) -> None:
    """This is a fact, so no rule can stand in its way."""
    chat, (place, day, rating, amendment) = turn.chat, meal
    known = place.id in chat.places
    added = bool(amendment) and not (known and place.listed)
    turn.begin("ate", place.name)
    if amendment:
        turn.record(amendment if known else amend(place, amendment))
    card: AnyCard | None = chat.lunch_on(day)
    if card and card.place == place.id:
        turn.record(Confirmed(card.id))
        turn.stale.append(card)
        turn.show(card)
    else:
        if card:
            drop(turn, card, "elsewhere")
        id = turn.new_id(chat.cards)
        turn.deal(Ate(id, day, place.id, told_later=day != turn.today, new=added))
        card = chat.cards[id]
    if rating is not None:
        turn.record(Recalled(card.id, turn.person, rating))
