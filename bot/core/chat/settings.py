"""The screen Team settings. Each of its buttons runs the command that someone might have typed."""

from collections.abc import Callable
from datetime import time

from babel import Locale

from bot.core.chat import language, schedule, zones
from bot.core.conversation import screens
from bot.core.conversation.turn import Turn, dead_button
from bot.core.nearby import office
from bot.core.places.closures import holidays_hint
from bot.core.reading.grammar import NOTHING
from bot.core.reading.locales import Words
from bot.core.reading.zones import country_of
from bot.core.rules import rules, within_and_budget
from bot.core.saying.language import LANGUAGES, N_, _
from bot.core.saying.messages import Button, Message, Section
from bot.core.saying.screens import (
    SetTo,
    TeamPlaces,
    TeamSettings,
    back,
    choices,
    in_rows,
    my_lunch,
    ticked,
)
from bot.core.saying.wording import country_name, lines, weekday_names
from bot.core.state.when import EVERY_DAY

TIMES = [time(hour, minute) for hour in (11, 12, 13) for minute in (0, 15, 30, 45)]
VARIETIES = (0, 1, 2, 3, 5, 10)
PAUSES = {"today": N_("Today"), "this week": N_("This week"), "next week": N_("Next week")}
USUAL = Words("usual")


def command(turn: Turn) -> None:
    """A group can read the settings, and each member changes them in private."""
    if turn.is_public:
        turn.say(schedule.summary(turn), buttons=((Button(_("Change"), TeamSettings()),),))
    else:
        screens.show(turn, TeamSettings())


def draw(turn: Turn, screen: TeamSettings) -> Message:
    if screen.part is None:
        return _overview(turn)
    if screen.part.partition("/")[0] == "zone":
        return zones.draw(turn, screen)
    if screen.part == "caps":
        return _walk_and_budget(turn, screen.page)
    if screen.part not in _PARTS:
        raise dead_button()
    title, describe, controls = _PARTS[screen.part]
    buttons = ((back(TeamSettings()),),)
    return Message(describe(turn), _(title), buttons=buttons, sections=controls(turn))


def _overview(turn: Turn) -> Message:
    buttons = [
        *(Button(_(title), TeamSettings(part)) for part, (title, *_rest) in _PARTS.items()),
        Button(_("Time zone"), TeamSettings("zone")),
        Button(_("Walk and budget"), TeamSettings("caps")),
        Button(_("Places"), TeamPlaces()),
        my_lunch(),
    ]
    if rules.in_force(turn):
        buttons.insert(-1, Button(_("Clear the rules"), SetTo("rules", "none")))
    return Message(schedule.summary(turn), _("Team settings"), buttons=in_rows(buttons, 2))


def _walk_and_budget(turn: Turn, shift: int) -> Message:
    return Message(
        lines(office.describe(turn), within_and_budget.describe(turn)),
        _("Walk and budget"),
        buttons=((back(TeamSettings()), Button(_("Set the office"), office.MoveOffice())),),
        sections=within_and_budget.controls(turn, shift),
    )


def _times(turn: Turn) -> tuple[Section, ...]:
    settings, labels = turn.chat.settings, {f"{t:%H:%M}": f"{t:%H:%M}" for t in TIMES}
    days = []
    for day in EVERY_DAY:
        others = "".join(map(str, sorted({day} ^ set(settings.days))))
        days.append(
            ticked(weekday_names([day]), SetTo("days", others or "-"), day in settings.days)
        )
    times = choices("time", labels, f"{settings.time:%H:%M}", 4)
    return Section("", times), Section(_("Days"), in_rows(days, 4))


def _describe_holidays(turn: Turn) -> str:
    return lines(schedule.describe(turn), holidays_hint(turn))


def _holidays(turn: Turn) -> tuple[Section, ...]:
    settings = turn.chat.settings
    codes = filter(None, [country_of(settings.zone), settings.holidays])
    labels = {code: country_name(code) for code in codes} | {"none": _("Post on holidays")}
    return (Section("", choices("holidays", labels, settings.holidays or "none", 1)),)


def _varieties(turn: Turn) -> tuple[Section, ...]:
    settings, labels = turn.chat.settings, {str(n): str(n) for n in VARIETIES}
    chosen = USUAL.key if settings.at_most_half else str(settings.variety)
    return (Section("", choices("variety", labels | {USUAL.key: _("The usual")}, chosen, 3)),)


def _pauses(_turn: Turn) -> tuple[Section, ...]:
    labels = {when: _(label) for when, label in PAUSES.items()} | {"-": _("Until resumed")}
    resume = (Button(_("Resume"), SetTo("resume", "-")),)
    return (Section("", (*choices("pause", labels, "", 2), resume)),)


def _languages(turn: Turn) -> tuple[Section, ...]:
    labels = {code: Locale.parse(code).get_display_name() or code for code in LANGUAGES}
    return (Section("", choices("language", labels, turn.chat.settings.language, 2)),)


_PARTS: dict[str, tuple[str, Callable[[Turn], str], Callable[[Turn], tuple[Section, ...]]]] = {
    "time": (N_("Time and days"), schedule.describe, _times),
    "holidays": (N_("Holidays"), _describe_holidays, _holidays),
    "variety": (N_("Variety"), rules.describe_variety, _varieties),
    "pause": (N_("Pause"), schedule.describe, _pauses),
    "language": (N_("Language"), lambda _turn: "", _languages),
}


def press(turn: Turn, button: SetTo) -> None:
    """The welcome has some of these buttons too, and there the confirmation is enough."""
    if button.part not in _SETTERS:
        raise dead_button()
    change, shown_on = _SETTERS[button.part]
    change(turn, "" if button.value == "-" else button.value)
    if turn.event.at.view:
        screens.show(turn, TeamSettings(shown_on))


def _set_days(turn: Turn, digits: str) -> None:
    schedule.set_days(turn, tuple(day for day in EVERY_DAY if str(day) in digits))


def _clear_rules(turn: Turn, text: str) -> None:
    if text in NOTHING:
        rules.clear(turn)


# What changes each setting, and the part of the screen that is shown afterwards.
_SETTERS: dict[str, tuple[Callable[[Turn, str], None], str | None]] = {
    "time": (schedule.schedule, "time"),
    "days": (_set_days, "time"),
    "zone": (schedule.set_zone, None),
    "holidays": (schedule.holidays, None),
    "within": (within_and_budget.within, "caps"),
    "budget": (within_and_budget.budget, "caps"),
    "variety": (rules.variety, None),
    "pause": (schedule.pause, None),
    "resume": (lambda turn, _text: schedule.resume(turn), None),
    "language": (language.choose, None),
    "rules": (_clear_rules, None),
}
