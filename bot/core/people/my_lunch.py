"""The screen My lunch: a person's days, and the way to all else that is theirs."""

from dataclasses import dataclass

from bot.core.conversation import questions, screens
from bot.core.conversation.turn import Turn, dead_button
from bot.core.lunch import notices
from bot.core.people import forget
from bot.core.people.summary import describe_diet, describe_exceptions
from bot.core.rules import attendance
from bot.core.saying.buttons import Action
from bot.core.saying.doubts import confirm
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Message, Section
from bot.core.saying.screens import (
    MyFavourites,
    MyLunch,
    MyPlaces,
    Remind,
    diet_and_allergies,
    in_rows,
    team_settings,
    ticked,
)
from bot.core.saying.wording import lines, weekday_names
from bot.core.state.attendance import is_in
from bot.core.state.records import Preferred
from bot.core.state.when import EVERY_DAY, only


@dataclass(frozen=True)
class ComeOn(Action):
    verb = "day"
    weekday: int
    on: bool


@dataclass(frozen=True)
class ComeToday(Action):
    verb = "today"
    present: bool


class ForgetMe(Action):
    verb = "forget"


def draw(turn: Turn, _screen: MyLunch) -> Message:
    reminders = turn.chat.setup.person(turn.person).reminders
    notice = notices.waiting(turn, turn.person)
    question = questions.waiting(turn) or (notice.message if notice else None)
    text = lines(describe_diet(turn), describe_exceptions(turn), question.text if question else "")
    buttons = (
        (diet_and_allergies(), Button(_("Places"), MyPlaces())),
        (
            Button(_("My favourites"), MyFavourites()),
            ticked(_("Remind me to rate"), Remind(not reminders), reminders),
        ),
        (team_settings(), Button(_("Forget me"), ForgetMe())),
    )
    answers = (Section("", question.buttons),) if question else ()
    return Message(text, _("My lunch"), buttons=buttons, sections=(*answers, *_days(turn)))


def _days(turn: Turn) -> tuple[Section, Section]:
    usual = attendance.usual_days(turn)
    days = [
        ticked(weekday_names([day]), ComeOn(day, day not in usual), day in usual)
        for day in sorted({*turn.chat.settings.days, *usual})
    ]
    present = is_in(turn.chat.setup.rules.get(turn.person, ()), turn.today)
    today = (
        ticked(_("In today"), ComeToday(True), present),
        ticked(_("Out today"), ComeToday(False), not present),
    )
    label = _("My days") if usual else _("My days: any, unless you tick some")
    return Section(label, in_rows(days, 5)), Section("", (today,))


def press_day(turn: Turn, button: ComeOn) -> None:
    if button.weekday not in EVERY_DAY:
        raise dead_button()
    others = set(attendance.usual_days(turn)) - {button.weekday}
    days = others | {button.weekday} if button.on else others
    attendance.change(turn, attendance.usually(turn, tuple(sorted(days))))
    screens.show(turn, MyLunch())


def press_today(turn: Turn, button: ComeToday) -> None:
    records = attendance.on(turn, only(turn.day), present=button.present, ends_absence=False)
    attendance.change(turn, records)
    screens.show(turn, MyLunch())


def press_remind(turn: Turn, button: Remind) -> None:
    attendance.change(turn, [Preferred(turn.person, reminders=button.on)])
    screens.show(turn, MyLunch())


def press_forget(turn: Turn, _button: ForgetMe) -> None:
    question = _("Erase all your ratings, rules and votes in this team? That can't be undone.")
    confirm(question, _("Erase them"))
    forget.erase(turn)
