"""The screens on which a team keeps its places: their tags, closed days and removal."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from bot.core.conversation import screens
from bot.core.conversation.turn import Turn, dead_button
from bot.core.places import editing, summaries
from bot.core.places.finding import by_id
from bot.core.places.hours import shut_weekdays
from bot.core.places.walk_and_price import WalkAndPrice
from bot.core.reading.foods import listed
from bot.core.reading.names import digest, key
from bot.core.reading.tags import meaning, negated, spelling
from bot.core.saying.buttons import Action
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Buttons, Message, Section
from bot.core.saying.screens import (
    OnePlace,
    Screen,
    Tab,
    TeamPlaces,
    TeamSettings,
    back,
    in_rows,
    ticked,
)
from bot.core.saying.wording import shorten, weekday_names
from bot.core.state.chat import Chat
from bot.core.state.records import Amended, Place
from bot.core.state.when import EVERY_DAY

A_PAGE, COMMON_TAGS = 20, 9


@dataclass(frozen=True)
class Retag(Action):
    verb = "tag"
    place: str
    tab: Tab
    tag: str  # a digest of it
    on: bool


@dataclass(frozen=True)
class CloseOn(Action):
    verb = "close"
    place: str
    weekday: int
    closed: bool


@dataclass(frozen=True)
class Remove(Action):
    verb = "remove"
    place: str


def place_grid(
    chat: Chat, page: int, *, to_page: Callable[[int], Screen], on_tap: Callable[[str], Action]
) -> Buttons:
    """One page of the list as buttons, in order of name, and the row that turns it."""
    places = sorted(chat.listed, key=lambda place: key(place.name))
    shown, _page, turns = screens.paged(places, page, A_PAGE, to_page)
    rows = in_rows([Button(shorten(place.name, 24), on_tap(place.id)) for place in shown], 2)
    return (*rows, *turns)


def draw_all(turn: Turn, screen: TeamPlaces) -> Message:
    grid = place_grid(turn.chat, screen.page, to_page=TeamPlaces, on_tap=OnePlace)
    text = _("To add one, tell me in the team's chat: /lunch add Soba")
    return Message(
        text, _("Places"), buttons=(*grid, (back(TeamSettings()), *editing.find_nearby(turn)))
    )


def draw_one(turn: Turn, screen: OnePlace) -> Message:
    place, tab = by_id(turn.chat, screen.place), screen.tab
    has = set(map(meaning, place.tags))
    tags = [
        ticked(
            label, Retag(place.id, tab, digest(tag), meaning(tag) not in has), meaning(tag) in has
        )
        for tag, label in _offered(turn, place, tab).items()
    ]
    text, title = summaries.in_full(turn, place), place.name
    if tab != "tags":
        label = _("Its food has") if tab == "has" else _("It has food without")
        buttons = ((back(OnePlace(place.id)),),)
        return Message(text, title, buttons=buttons, sections=(Section(label, in_rows(tags, 3)),))
    closed = {*place.closed, *shut_weekdays(place, turn.chat.settings, turn.today)}
    days = [
        ticked(weekday_names([n]), CloseOn(place.id, n, n not in closed), n in closed)
        for n in EVERY_DAY
    ]
    sections = Section(_("Tags"), in_rows(tags, 3)), Section(_("Closed on"), in_rows(days, 4))
    more = (
        Button(_("Allergens it has"), OnePlace(place.id, "has")),
        Button(_("Free of"), OnePlace(place.id, "free")),
    )
    figures = (Button(_("Walk and price"), WalkAndPrice(place.id)),)
    last = back(TeamPlaces()), Button(_("Remove"), Remove(place.id))
    return Message(text, title, buttons=(figures, more, last), sections=sections)


def _offered(turn: Turn, place: Place, tab: Tab) -> dict[str, str]:
    """Each tag's label."""
    foods = [spelling(name) for name in (*listed("allergens"), *listed("meats"))]
    if tab != "tags":
        return {negated(food) if tab == "free" else food: food for food in foods}
    uses = Counter(tag for other in turn.chat.listed for tag in other.tags)
    common = (tag for tag, _count in uses.most_common(COMMON_TAGS))
    by_meaning: dict[str, str] = {}
    for tag in (*place.tags, *map(spelling, listed("diets")), *common):
        by_meaning.setdefault(meaning(tag), tag)
    return {tag: tag for tag in sorted(by_meaning.values(), key=key)}


def press_tag(turn: Turn, button: Retag) -> None:
    place = by_id(turn.chat, button.place)
    tag = next((t for t in _offered(turn, place, button.tab) if digest(t) == button.tag), None)
    if tag is None:
        raise dead_button()
    if button.on:
        editing.more_tags(place.tags, [tag])
        _amend(turn, "tags", place, Amended(place.id, tagged=(tag,)))
    else:
        spelt = tuple(each for each in place.tags if meaning(each) == meaning(tag))
        _amend(turn, "tags", place, Amended(place.id, untagged=spelt))
    screens.show(turn, OnePlace(place.id, button.tab))


def press_day(turn: Turn, button: CloseOn) -> None:
    place, day = by_id(turn.chat, button.place), button.weekday
    if day not in EVERY_DAY:
        raise dead_button()
    closed = Amended(place.id, closed=tuple(sorted({*place.closed, day})))
    _amend(turn, "closed", place, closed if button.closed else Amended(place.id, open_on=(day,)))
    screens.show(turn, OnePlace(place.id))


def _amend(turn: Turn, deed: str, place: Place, record: Amended) -> None:
    """The chat is not told: there may be dozens, and a tag may show whose allergy it is."""
    turn.begin(deed, place.name)
    turn.record(record)


def press_remove(turn: Turn, button: Remove) -> None:
    editing.unlist(turn, [by_id(turn.chat, button.place)])
    screens.show(turn, TeamPlaces())
