"""The message that offers the map's places, and its buttons."""

from dataclasses import dataclass
from math import ceil

from bot.core.conversation.tally import latest_change, maker
from bot.core.conversation.turn import Turn, dead_button, undo_row
from bot.core.nearby.offers import decided_on
from bot.core.places import additions, editing
from bot.core.places.figures import position_of, walk_name
from bot.core.places.finding import by_key
from bot.core.places.summaries import CREDIT
from bot.core.reading.names import key
from bot.core.saying.buttons import OnCard, TurnTo
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.screens import in_rows, pick_now, ticked
from bot.core.saying.wording import commas, dots, lines, section, shorten
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Amended, Confirmed, Nearby, Offer, Place
from bot.core.state.setup import amend

A_PAGE = 20


@dataclass(frozen=True)
class AddOne(OnCard):
    verb = "take"
    number: int


@dataclass(frozen=True)
class AddPage(OnCard):
    verb = "takeall"
    page: int


class FillIn(OnCard):
    verb = "fill"


def draw(chat: Chat, card: AnyCard) -> Message:
    nearby = _nearby(card)
    pages = max(ceil(len(nearby.offers) / A_PAGE), 1)
    page = chat.pages.get(card.id, 0) % pages
    shown = _on_page(nearby, page)
    new = _still_new(chat, shown)
    rows = [_row(chat, offer, is_new=n in new) for n, offer in shown.items()]
    singly = [
        ticked(shorten(offer.name, 30), AddOne(card.id, n), n not in new)
        for n, offer in shown.items()
    ]
    own = [shorten(place.name) for place in _to_fill_in(chat, nearby)]
    change = latest_change(chat, card)
    further = [
        (Button(_("Add all"), AddPage(card.id, page)),) if new else (),
        (Button(_("Fill in ours from the map"), FillIn(card.id)),) if own else (),
        _page_turns(card, page, pages),
        (pick_now(), *undo_row(change)) if change else (),
    ]
    title = "📍 " + _("Within {minutes} min of the office", minutes=nearby.minutes)
    text = lines(
        _("Tap a place to add it.") if new else "",
        *rows,
        section(_("Yours already, and on the map too"), own),
        CREDIT,
    )
    return Message(
        text,
        f"{title} {page + 1}/{pages}" if pages > 1 else title,
        buttons=(*in_rows(singly, 2), *filter(None, further)),
        by=maker(chat, change),
    )


def _row(chat: Chat, offer: Offer, *, is_new: bool) -> str:
    office, position = chat.setup.office, offer.details.position
    walk = walk_name(office.minutes_to(position)) if office and position else ""
    bullet = "•" if is_new else "✓"
    return dots(f"{bullet} {shorten(offer.name, 50)}", walk, shorten(commas(offer.tags), 50))


def _page_turns(card: AnyCard, page: int, pages: int) -> tuple[Button, ...]:
    turns = (_("Nearer"), page - 1), (_("Further"), page + 1)
    return tuple(Button(label, TurnTo(card.id, to)) for label, to in turns if 0 <= to < pages)


def _nearby(card: AnyCard) -> Nearby:
    assert isinstance(card.of, Nearby)
    return card.of


def _on_page(nearby: Nearby, page: int) -> dict[int, Offer]:
    return {n: offer for n, offer in enumerate(nearby.offers) if n // A_PAGE == page}


def _still_new(chat: Chat, offers: dict[int, Offer]) -> dict[int, Offer]:
    """A board may be older than the team's edits, and never overrides them."""
    setup = chat.setup
    taken = {key(place.name) for place in decided_on(setup)}
    return {
        n: offer
        for n, offer in offers.items()
        if offer.details.map_id not in setup.map_ids and key(offer.name) not in taken
    }


def add_one(turn: Turn, button: AddOne) -> None:
    card = turn.card(button, Nearby)
    if button.number not in range(len(offers := _nearby(card).offers)):
        raise dead_button()
    _add(turn, card, {button.number: offers[button.number]})


def add_page(turn: Turn, button: AddPage) -> None:
    card = turn.card(button, Nearby)
    _add(turn, card, _on_page(_nearby(card), button.page))


def _add(turn: Turn, card: AnyCard, offers: dict[int, Offer]) -> None:
    """The board itself shows what was added, so only a team's first places get a message."""
    chat, is_first = turn.chat, not turn.chat.listed
    if not (new := list(_still_new(chat, offers).values())):
        raise Refusal(_("That is on the list already, or was removed from it."))
    editing.check_room(len(chat.listed) + len(new))
    additions.check_pace(turn, len(new))
    turn.begin("add", *(offer.name for offer in new))
    known = by_key(chat)
    for offer in new:
        old = known.get(key(offer.name))
        place = old or editing.blank(offer.name, chat.place_ids)
        amendment = Amended(
            place.id,
            offer.name,
            offer.link or None,
            listed=True,
            tagged=offer.tags,
            details=offer.details,
        )
        turn.record(amendment if old else amend(place, amendment))
    text = _taken(turn, card, _("Added"), [offer.name for offer in new])
    if is_first:
        is_choosing = len(offers) == 1 and not chat.settings.zone_is_guessed
        buttons = () if is_choosing else additions.first_buttons(turn)
        turn.say(lines(text, additions.first_steps(turn)), buttons=buttons)
    else:
        turn.aside(text)


def _to_fill_in(chat: Chat, nearby: Nearby) -> list[Place]:
    places = filter(None, map(chat.places.get, nearby.matches))
    return [place for place in places if place.listed and not position_of(place)]


def fill_in(turn: Turn, button: FillIn) -> None:
    """The map adds only what the team has said nothing of."""
    card = turn.card(button, Nearby)
    if not (places := _to_fill_in(turn.chat, nearby := _nearby(card))):
        raise Refusal(_("There is nothing left to fill in."))
    turn.begin("fill", *(place.name for place in places))
    for place in places:
        offer = nearby.matches[place.id]
        has_days = place.closed or place.open_days or place.details.hours
        new = offer.details.without("hours") if has_days else offer.details
        link = None if place.link else offer.link or None
        turn.record(
            Amended(place.id, link=link, tagged=() if place.tags else offer.tags, details=new)
        )
    turn.aside(_taken(turn, card, _("Updated"), [place.name for place in places]))


def _taken(turn: Turn, card: AnyCard, title: str, names: list[str]) -> str:
    """Ties the change to the board, which then signs it and offers to undo it."""
    turn.record(Confirmed(card.id))
    turn.stale.append(card)
    return section(title, [shorten(name) for name in names])
