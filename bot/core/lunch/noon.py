"""Today's lunch, when someone asks for it and when its time comes."""

from bot.core.conversation.turn import Turn
from bot.core.lunch import ballot
from bot.core.lunch.choosing import Chooser
from bot.core.lunch.picks import drop
from bot.core.places import editing as places
from bot.core.rules.filters import Day
from bot.core.saying.messages import Refusal
from bot.core.state.card import AnyCard
from bot.core.state.due import local_day
from bot.core.state.records import Ate, CameDue, Prompted


def today(turn: Turn) -> None:
    chat, card = turn.chat, turn.chat.lunch_on(turn.today)
    obstacle = card and Day.of(chat, card.day).obstacle(chat.places[card.place])
    if card and obstacle and not _eaten(card):
        drop(turn, card, *obstacle)
    if card and card.stands:
        turn.show(card)
    elif voting := ballot.open_ballot(chat, turn.today):
        turn.show(voting)
    else:
        turn.deal(Chooser(turn).pick())


def _eaten(card: AnyCard) -> bool:
    """A thumb before lunch may only mean "I'm in"; a score means that someone has eaten."""
    return isinstance(card.of, Ate) or any(r.score is not None for r in card.ratings)


def post(turn: Turn) -> None:
    chat = turn.chat
    due = chat.next_post(turn.now)
    if due is None or due > turn.now:
        return
    turn.for_day = local_day(chat.settings, due)
    turn.record(CameDue(turn.today))
    try:
        if not chat.listed:
            _prompt(turn)
        elif voting := ballot.open_ballot(chat, turn.today):
            ballot.decide(turn, voting, Chooser(turn))
        elif not _is_over(turn):
            today(turn)
    except Refusal as why:
        turn.say(str(why))


def _prompt(turn: Turn) -> None:
    if not turn.chat.presence.prompted:
        turn.record(Prompted())
        turn.say(places.ask())


def _is_over(turn: Turn) -> bool:
    """The team has eaten already, or has said that it is not going."""
    if card := turn.chat.lunch_on(turn.today):
        return _eaten(card)
    return any(c.replaced and c.replaced.why == "nobody" for c in turn.chat.lunches_on(turn.today))
