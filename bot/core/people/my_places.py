"""The screen on which a person marks where they can eat, and gives each place a thumb."""

from collections import Counter
from dataclasses import dataclass

from bot.core.conversation import screens
from bot.core.conversation.turn import Turn
from bot.core.places import editing, opinions
from bot.core.places.finding import by_id
from bot.core.reading.names import key
from bot.core.rules import attendance
from bot.core.rules.diets import Fit
from bot.core.rules.filters import Diet
from bot.core.saying.buttons import Action
from bot.core.saying.language import _
from bot.core.saying.messages import Message, Section
from bot.core.saying.screens import Mark, MyLunch, MyPlaces, back, ticked
from bot.core.saying.wording import dots, shorten
from bot.core.state.card import rating
from bot.core.state.records import Marked, Place

A_PAGE = 10


@dataclass(frozen=True)
class Like(Action):
    verb = "like"
    place: str
    up: bool
    page: int


def draw(turn: Turn, screen: MyPlaces) -> Message:
    """The most visited come first, so that no tap changes the order."""
    chat = turn.chat
    visits = Counter(card.place for card in chat.lunches if card.day < turn.today and card.stands)
    places = sorted(chat.listed, key=lambda place: (-visits[place.id], key(place.name)))
    shown, page, paging = screens.paged(places, screen.page, A_PAGE, MyPlaces)
    diet = Diet.of(chat, turn.person, turn.today)
    own = (opinion for opinion in chat.opinions() if opinion.rater == turn.person)
    liked = {opinion.place: rating("", opinion.value).liked for opinion in own}
    sections = tuple(_section(place, diet, liked.get(place.id), page) for place in shown)
    text = _("Mark where you can eat, and give a thumb to any that you know. Only you see this.")
    buttons = (*paging, (back(MyLunch()),))
    return Message(
        text if places else editing.ask(), _("Places"), buttons=buttons, sections=sections
    )


def _section(place: Place, diet: Diet, liked: bool | None, page: int) -> Section:
    mark, fit = diet.person.marks.get(place.id), diet.fit(place)
    can_eat, refused = bool(mark) and fit is Fit.SUITS, bool(mark and not mark.suits)
    state = {Fit.SUITS: "", Fit.CONFLICT: _("doesn't suit you")}.get(fit, _("not checked"))
    buttons = (
        ticked(_("Can eat"), Mark(place.id, None if can_eat else True, page), can_eat),
        ticked(_("Not for me"), Mark(place.id, None if refused else False, page), refused),
        ticked("👍", Like(place.id, True, page), liked is True),
        ticked("👎", Like(place.id, False, page), liked is False),
    )
    return Section(dots(shorten(place.name, 24), "" if refused else state), (buttons,))


def press_mark(turn: Turn, button: Mark) -> None:
    place = by_id(turn.chat, button.place)
    attendance.change(turn, [Marked(place.id, turn.person, button.suits)])
    screens.show(turn, MyLunch() if button.page is None else MyPlaces(button.page))


def press_like(turn: Turn, button: Like) -> None:
    opinions.give(turn, {by_id(turn.chat, button.place): button.up})
    screens.show(turn, MyPlaces(button.page))
