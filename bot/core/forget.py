"""A person's right to erase their part. The request is stored first, so a kill can't halve it."""

from bot.core.events import Erased
from bot.core.language import Words, _, ngettext
from bot.core.messages import Refusal
from bot.core.parsing.names import plain
from bot.core.state.records import Forgot
from bot.core.turn import Turn

ME = Words("typed", "me")
REDRAWN = 3  # of the cards that they rated, the latest


def forget(turn: Turn, text: str) -> None:
    if plain(text) not in ME:
        raise Refusal(_("To erase all your ratings in this chat for good: /lunch forget me"))
    cards = turn.chat.rated_by(turn.person)
    rated = [card for card in cards if any(r.rater == turn.person for r in card.ratings)]
    turn.record(Forgot(turn.today, turn.person))
    turn.stale += rated[-REDRAWN:]
    turn.outcome.then = Erased(at=turn.event.at, ratings=len(rated))


def erased(turn: Turn, event: Erased) -> None:
    turn.aside(
        ngettext(
            "Erased {n} rating of yours from disk.",
            "Erased {n} ratings of yours from disk.",
            event.ratings,
        )
    )
