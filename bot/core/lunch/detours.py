"""The team ate somewhere other than the pick."""

from collections import Counter
from datetime import date

from bot.core.buttons import AteAt
from bot.core.language import _
from bot.core.lunch import places
from bot.core.lunch.rules import obstacle
from bot.core.messages import Button, Refusal
from bot.core.parsing import names
from bot.core.parsing.lists import Entry, read_entry
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Ate, Place, Replaced
from bot.core.turn import Turn
from bot.core.wording import sentences


def ate(turn: Turn, text: str) -> None:
    if text:
        _went(turn, _find_or_add(turn.chat, read_entry(text)), turn.day)
    else:
        offer_places(turn, turn.chat.lunch_on(turn.day))


def _find_or_add(chat: Chat, entry: Entry) -> Place:
    listed = [place.name for place in chat.listed]
    place = places.by_key(chat).get(names.key(entry.name))
    if not place and names.matches(entry.name, listed):
        place = places.find(chat, entry.name)
    if not place and (hint := names.suggest(entry.name, listed, cutoff=0.85)):
        unknown = _("“{name}” is not on the list.", name=entry.name)
        raise Refusal(sentences(unknown, hint, _("If it is new, /lunch add it first.")))
    if not place or not place.listed:
        places.check_room(len(listed) + 1)
    return places.fill_in(place or places.blank(entry.name, chat.place_ids), entry)


def offer_places(turn: Turn, card: AnyCard | None) -> None:
    """The likeliest places are the open ones that the team has gone to most of late."""
    chat = turn.chat
    if card and not card.stands:
        raise Refusal(_("Already replaced."))
    others = [place for place in chat.listed if card and place.id != card.place]
    if not card or not others:
        turn.aside(_("Where did you eat? Send /lunch ate PLACE"))
        return
    habit = Counter(visit.place for visit in chat.visits()[-100:])
    others.sort(key=lambda place: (bool(obstacle(chat, place, card.day)), -habit[place.id]))
    buttons = [Button(place.name, AteAt(card.id, place.id)) for place in others[:6]]
    rows = tuple(tuple(buttons[i : i + 2]) for i in range(0, len(buttons), 2))
    turn.aside(_("Where did you eat? Tap it, or send /lunch ate PLACE"), rows)


def press_ate(turn: Turn, card: AnyCard, place: str) -> None:
    turn.outcome.dismiss = True
    if not card.stands or place not in turn.chat.places:
        raise Refusal(_("Already replaced."))
    _went(turn, turn.chat.places[place], card.day)


def _went(turn: Turn, place: Place, day: date) -> None:
    turn.begin("ate", place.name)
    turn.keep(place)
    if card := turn.chat.lunch_on(day):
        if card.place == place.id:
            turn.show(card)
            return
        turn.replace(Replaced(card.id, "elsewhere"))
    turn.deal(Ate(turn.new_id(turn.chat.cards), day, place.id, told_later=day != turn.today))
