"""`/lunch go`: the team chooses today's place itself."""

from bot.core.conversation.turn import Turn
from bot.core.lunch.buttons import GoTo, WhereTo
from bot.core.lunch.choosing import Chooser, why_not
from bot.core.lunch.picks import drop
from bot.core.places.finding import by_id, find
from bot.core.places.screen import place_grid
from bot.core.rules.filters import Day
from bot.core.saying.doubts import confirm
from bot.core.saying.language import _
from bot.core.saying.messages import Message
from bot.core.saying.wording import sentences
from bot.core.state.records import Place


def go(turn: Turn, text: str) -> None:
    _go(turn, find(turn.chat, text))


def press(turn: Turn, button: GoTo) -> None:
    _go(turn, by_id(turn.chat, button.place))


def draw(turn: Turn, screen: WhereTo) -> Message:
    grid = place_grid(turn.chat, screen.page, to_page=WhereTo, on_tap=GoTo)
    return Message(_("Tap today's lunch."), _("Where to?"), buttons=grid)


def _go(turn: Turn, place: Place) -> None:
    card = turn.chat.lunch_on(turn.today)
    if obstacle := Day.of(turn.chat, turn.today).obstacle(place):
        confirm(sentences(why_not(place, obstacle), _("Go there anyway?")), _("Go anyway"))
    if card and card.place == place.id and not obstacle:
        turn.show(card)
        return
    turn.begin("choose", place.name)
    if card:
        drop(turn, card, "chosen")
    turn.deal(Chooser(turn).describe(place.id, "chosen", insisted=bool(obstacle)))
