"""Today's lunch, when someone asks for it and when its time comes."""

from dataclasses import replace

from bot.core.conversation import commands
from bot.core.conversation.events import Tick
from bot.core.conversation.turn import Turn
from bot.core.lunch import ballot
from bot.core.lunch.choosing import Chooser
from bot.core.places import editing
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.messages import Refusal
from bot.core.saying.screens import in_rows
from bot.core.state.attendance import said, who_is_in
from bot.core.state.due import local_day
from bot.core.state.records import CameDue, Prompted, RollCall

NOW = Words("right_now")


def lunch(turn: Turn, text: str) -> None:
    if text and plain(text) not in NOW:
        raise commands.unknown(turn, "lunch", text)
    today(turn)


def today(turn: Turn) -> None:
    if card := turn.chat.lunch_on(turn.today) or ballot.open_ballot(turn.chat, turn.today):
        turn.show(card)
    else:
        turn.deal(Chooser(turn).pick())


def post(turn: Turn, tick: Tick) -> None:
    chat = turn.chat
    due = chat.next_post(turn.now)
    if due is None or due > turn.now:
        return
    turn.to, turn.scheduled = replace(tick.at, topic=chat.settings.topic), True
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
        turn.say(str(why), buttons=why.ways_out)


def _prompt(turn: Turn) -> None:
    if not turn.chat.presence.prompted:
        turn.record(Prompted())
        turn.say(editing.ask(), buttons=in_rows(editing.find_nearby(turn), 1))


def _nobody_is_in(turn: Turn) -> bool:
    """By a roll call that someone has answered."""
    chat, day = turn.chat, turn.today
    was_called = any(isinstance(card.of, RollCall) for card in chat.boards_on(day))
    answered = any(said(rules, day) is False for rules in chat.setup.rules.values())
    return was_called and answered and not who_is_in(chat, day)


def _is_over(turn: Turn) -> bool:
    """The team has eaten already, or has said that it is not going."""
    if _nobody_is_in(turn):
        return True
    if card := turn.chat.lunch_on(turn.today):
        return card.eaten
    return any(c.replaced and c.replaced.why == "nobody" for c in turn.chat.lunches_on(turn.today))
