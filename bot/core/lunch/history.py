"""`/lunch history`: the latest lunches, with their tallies."""

from bot.core.conversation.tally import history_line
from bot.core.conversation.turn import Turn
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import lines, shorten

LATEST = 10


def history(turn: Turn) -> None:
    chat = turn.chat
    if not (visits := chat.visits()[::-1][:LATEST]):
        raise Refusal(_("No lunches yet. For a pick now: /lunch"))
    rows = (history_line(card, shorten(chat.places[card.place].name)) for card in visits)
    turn.say(lines(*rows), _("The latest lunches"))
