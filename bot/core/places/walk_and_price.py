"""`/lunch walk` and `/lunch price`, and the screen that does the same by tap."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import floor, log10
from statistics import median

from babel.numbers import get_currency_precision, get_territory_currencies
from msgspec.structs import replace

from bot.core.conversation import screens
from bot.core.conversation.turn import Turn, dead_button
from bot.core.lists.details import COLUMNS
from bot.core.places import summaries
from bot.core.places.figures import money, price_name, walk_name, walk_to
from bot.core.places.finding import by_id, places_each
from bot.core.reading.grammar import NOTHING
from bot.core.reading.names import plain
from bot.core.reading.prices import write_price
from bot.core.reading.zones import country_of
from bot.core.saying.buttons import Action
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Buttons, Message, Section
from bot.core.saying.screens import OnePlace, Screen, back, in_rows, ticked
from bot.core.saying.wording import dots, lines
from bot.core.state.chat import Chat
from bot.core.state.details import NO_DETAILS
from bot.core.state.records import Amended, Place

WALKS = (2, 3, 5, 7, 10, 15, 20, 30)  # minutes
PRICES = (5, 6, 7, 8, 9, 10, 12, 15, 18, 20, 25, 30)  # times a power of ten
LARGEST_POWER = 5
MOST_CONFIRMED = 20  # places


@dataclass(frozen=True)
class WalkAndPrice(Screen):
    verb = "figures"
    place: str
    shift: int = 0  # powers of ten, from the prices that are offered first


@dataclass(frozen=True)
class SetFigure(Action):
    verb = "figure"
    place: str
    field: str
    value: str  # as it would be typed


def walk(turn: Turn, text: str) -> None:
    usage = _("Name a place and its minutes on foot: /lunch walk Soba 10")
    _command(turn, "walk", text, usage)


def price(turn: Turn, text: str) -> None:
    usage = _("Name a place and what a lunch costs there: /lunch price Soba 12")
    _command(turn, "price", text, usage)


def _command(turn: Turn, field: str, text: str, usage: str) -> None:
    """`PLACE, PLACE FIGURE`, or `PLACE FIGURE, PLACE FIGURE`."""
    given = places_each(turn.chat, text, lambda typed: _amendment(field, typed), usage)
    _change(turn, field, given)
    turn.say(lines(*(_confirmation(turn.chat, p.id, field) for p in list(given)[:MOST_CONFIRMED])))


def _amendment(field: str, typed: str) -> Amended | None:
    if plain(typed) in NOTHING:
        return Amended("", cleared=(field,))
    value = COLUMNS[field].read(typed)
    return None if value is None else Amended("", details=replace(NO_DETAILS, **{field: value}))


def _change(turn: Turn, field: str, given: Mapping[Place, str]) -> None:
    turn.begin(field, *(place.name for place in given))
    for place, typed in given.items():
        amendment = _amendment(field, typed)
        assert amendment
        turn.record(replace(amendment, place=place.id))


def _confirmation(chat: Chat, id: str, field: str) -> str:
    place = chat.places[id]
    if field == "price":
        figure = price_name(place.details.price) or _("no price")
    else:
        figure = walk_name(walk_to(place, chat.setup.office)) or _("walk unknown")
    return dots(place.name, figure)


def draw(turn: Turn, screen: WalkAndPrice) -> Message:
    place = by_id(turn.chat, screen.place)
    details = place.details

    def choices(field: str, labels: dict[str, str], chosen: str) -> list[Button]:
        """A second tap clears it."""
        return [
            ticked(label, SetFigure(place.id, field, "-" if v == chosen else v), v == chosen)
            for v, label in labels.items()
        ]

    amounts, scaling = price_choices(turn.chat, screen.shift, lambda n: WalkAndPrice(place.id, n))
    walks = choices("walk", {str(n): str(n) for n in WALKS}, str(details.walk))
    prices = choices("price", amounts, write_price(details.price) if details.price else "")
    sections = (
        Section(_("Minutes on foot"), in_rows(walks, 4)),
        Section(_("A usual lunch costs"), (*in_rows(prices, 4), *scaling)),
    )
    buttons = ((back(OnePlace(place.id)),),)
    return Message(summaries.in_full(turn, place), place.name, buttons=buttons, sections=sections)


def press(turn: Turn, button: SetFigure) -> None:
    if button.field not in ("walk", "price") or not _amendment(button.field, button.value):
        raise dead_button()
    place = by_id(turn.chat, button.place)
    _change(turn, button.field, {place: button.value})
    screens.show(turn, WalkAndPrice(place.id))


def price_choices(
    chat: Chat, shift: int, to: Callable[[int], Screen]
) -> tuple[dict[str, str], Buttons]:
    """Amounts in the team's money with their labels, and a row that leads to others."""
    usual = _usual_power(chat)
    power = min(max(usual + shift, -1), LARGEST_POWER)
    amounts = (round(price * 10.0**power, 2) for price in PRICES)
    scaling = Button("÷ 10", to(power - usual - 1)), Button("× 10", to(power - usual + 1))
    return {f"{amount:.12g}": money(amount) for amount in amounts}, (scaling,)


def _usual_power(chat: Chat) -> int:
    """By the prices that it has given. Before any, money with no cents is counted in hundreds."""
    prices = (place.details.price for place in chat.listed)
    if known := [price.usual for price in prices if price and price.usual]:
        return floor(log10(median(known) / 4))
    currencies = get_territory_currencies(country_of(chat.settings.zone))
    return 2 if currencies and not get_currency_precision(str(currencies[0])) else 0
