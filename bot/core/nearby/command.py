"""`/lunch nearby` and its button. Each first sees that a search is possible."""

from bot.core import limits
from bot.core.conversation.turn import Turn
from bot.core.nearby import office
from bot.core.nearby.searching import search
from bot.core.reading.walks import read_walk
from bot.core.saying.buttons import FindNearby
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread


def nearby(turn: Turn, text: str) -> None:
    """`[WALK]`."""
    if not text:
        press(turn, FindNearby())
    elif (minutes := read_walk(text)) is None:
        raise unread(text, _("Like this: /lunch nearby 10 min"))
    elif not 1 <= minutes <= limits.SEARCH_WALK:
        raise Refusal(_("I can look 1 to {most} minutes' walk away.", most=limits.SEARCH_WALK))
    else:
        press(turn, FindNearby(minutes))


def press(turn: Turn, button: FindNearby) -> None:
    if not turn.host.map_server:
        raise Refusal(
            _("The bot's owner has turned the map off. Add places like this: /lunch add Soba")
        )
    if turn.chat.setup.office:
        search(turn, button)
    else:
        office.ask(turn)
