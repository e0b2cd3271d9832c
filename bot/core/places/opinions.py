"""What people know already: `/lunch rate`, and the tour."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from bot.core.asking.ratings import take_rating
from bot.core.conversation.tally import saved, tally, value_name
from bot.core.conversation.turn import Turn, dead_button
from bot.core.places import editing
from bot.core.places.finding import places_each
from bot.core.reading.outings import as_rating
from bot.core.saying.buttons import Action, OnCard, TurnTo
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.wording import commas, dots, lines, shorten
from bot.core.state.card import AnyCard, rating
from bot.core.state.chat import Chat
from bot.core.state.records import Board, Opined, Paged, Place, Tour, Value
from engine import Rating

A_PAGE, MOST_PAGES = 5, 20
FEW = 10  # ratings


class StartTour(Action):
    verb = "tour"


@dataclass(frozen=True)
class Opine(OnCard):
    verb = "opine"
    place: str
    up: bool


def rate(turn: Turn, text: str) -> None:
    """`PLACE, PLACE RATING`, or `PLACE RATING, PLACE RATING`."""
    usage = _("Name a place and a score or a thumb: /lunch rate Soba 90")
    typed = places_each(turn.chat, text, as_rating, usage)
    ratings = {rating: take_rating(rating) for rating in dict.fromkeys(typed.values())}
    given = {place: ratings[typed[place]] for place in typed}
    give(turn, given)
    confirm(turn, given)


def confirm(turn: Turn, given: Mapping[Place, Value]) -> None:
    turn.is_confidential = True
    said = commas(f"{place.name} {value_name(value)}" for place, value in given.items())
    turn.aside(_("Your opinion, from memory: {opinions}", opinions=said))


def give(turn: Turn, given: Mapping[Place, Value]) -> None:
    turn.begin("opinion", *(place.name for place in given))
    turn.record(*(Opined(place.id, turn.day, turn.person, given[place]) for place in given))


def by_place(chat: Chat) -> dict[str, list[Rating]]:
    found = defaultdict(list)
    for opinion in chat.opinions():
        found[opinion.place].append(rating(opinion.rater, opinion.value))
    return found


def tour(turn: Turn) -> None:
    chat = turn.chat
    if not chat.listed:
        raise Refusal(editing.ask())
    counts = Counter(opinion.place for opinion in chat.opinions())
    for card in chat.visits():
        counts[card.place] += len(card.ratings)
    few = sorted((p.id for p in chat.listed if counts[p.id] < FEW), key=counts.__getitem__)
    if not few:
        raise Refusal(_("Every place has plenty of ratings already."))
    turn.deal(Tour(turn.new_id(chat.cards), turn.today, tuple(few[: A_PAGE * MOST_PAGES])))


def press_tour(turn: Turn, _button: StartTour) -> None:
    tour(turn)


def press_thumb(turn: Turn, thumb: Opine) -> None:
    card = turn.card(thumb, Tour)
    if not isinstance(card.of, Tour) or thumb.place not in card.of.places:
        raise dead_button()
    place = turn.chat.places[turn.chat.merged_into(thumb.place)]
    give(turn, {place: thumb.up})
    turn.stale.append(card)
    saved(turn, " ".join([place.name, value_name(thumb.up)]))


def turn_to(turn: Turn, button: TurnTo) -> None:
    card = turn.card(button, Board)
    turn.record(Paged(card.id, button.page))
    turn.stale.append(card)


def tour_board(chat: Chat, card: AnyCard) -> Message:
    tour = card.of
    assert isinstance(tour, Tour)
    pages, opinions = ceil(len(tour.places) / A_PAGE), by_place(chat)
    page = chat.pages.get(card.id, 0) % pages
    text = [_("Give a thumb to any that you know, and leave the rest.")]
    rows = []
    for id in tour.places[A_PAGE * page :][:A_PAGE]:
        place = chat.places[chat.merged_into(id)]
        text.append(dots(f"• {place.name}", tally(opinions[place.id])))
        label = shorten(place.name, 18)
        rows.append(
            [Button(f"{value_name(up)} {label}", Opine(card.id, id, up)) for up in (True, False)]
        )
    title = _("Which of these do you like?")
    if pages > 1:
        title = f"{title} {page + 1}/{pages}"
        turns = (_("Back"), page - 1), (_("Next"), page + 1)
        rows.append([Button(label, TurnTo(card.id, to % pages)) for label, to in turns])
    return Message(lines(*text), title, buttons=tuple(map(tuple, rows)))
