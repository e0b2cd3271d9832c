"""`/lunch who`: a roll call, with In and Out."""

from dataclasses import dataclass

from bot.core.conversation.turn import Turn
from bot.core.people.summary import today_line
from bot.core.rules import attendance, rules
from bot.core.saying.buttons import OnCard
from bot.core.saying.language import _, ngettext
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.wording import day_name, lines
from bot.core.state.attendance import said, who_is_in
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import RollCall
from bot.core.state.when import only


@dataclass(frozen=True)
class Attend(OnCard):
    verb = "attend"
    present: bool


def start(turn: Turn) -> None:
    for card in turn.chat.boards_on(turn.today):
        if isinstance(card.of, RollCall):
            turn.show(card)
            return
    turn.deal(RollCall(turn.new_id(turn.chat.cards), turn.today))


def press(turn: Turn, button: Attend) -> None:
    card, present = turn.card(button, RollCall), button.present
    if card.day != turn.today:
        raise Refusal(_("That roll call is over. For today's: /lunch who"))
    if said(rules.in_force(turn, turn.person), card.day) is not present:
        attendance.change(
            turn, attendance.on(turn, only(card.day), present=present, ends_absence=False)
        )
    turn.toast(today_line(present))


def board(chat: Chat, card: AnyCard) -> Message:
    by_person = chat.setup.rules
    answers = {
        person: said(by_person[person], card.day)
        for person in by_person.keys() - chat.roster.departed
    }
    present, away = (
        sum(answer is wanted for answer in answers.values()) for wanted in (True, False)
    )
    silent = len(who_is_in(chat, card.day)) - present
    text = lines(
        _("In: {present} · Out: {away}", present=present, away=away),
        ngettext("I expect {n} more.", "I expect {n} more.", silent) if silent else "",
    )
    buttons = Button(_("In"), Attend(card.id, True)), Button(_("Out"), Attend(card.id, False))
    return Message(
        text, "🙋 " + _("Who is in on {day}?", day=day_name(card.day)), buttons=(buttons,)
    )
