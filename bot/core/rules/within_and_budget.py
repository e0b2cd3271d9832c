"""`/lunch within` and `/lunch budget`, and their controls in Team settings."""

from collections.abc import Callable

from bot.core.asking.when import take_when
from bot.core.conversation.turn import Turn
from bot.core.places.walk_and_price import price_choices
from bot.core.reading.grammar import NOTHING, cuts, trim
from bot.core.reading.names import plain
from bot.core.reading.prices import read_price
from bot.core.reading.walks import read_walk
from bot.core.reading.when import read_when
from bot.core.rules import rules
from bot.core.saying.language import _
from bot.core.saying.messages import Section
from bot.core.saying.refusals import unread
from bot.core.saying.screens import TeamSettings, choices
from bot.core.state.records import CapKind, Ruled, Unruled
from bot.core.state.when import ALWAYS, When

WALKS = (5, 10, 15, 20)  # minutes

Cap = dict[CapKind, float | None]  # None lifts it


def within(turn: Turn, text: str) -> None:
    _command(turn, text, _read_within, _("Like this: /lunch within 10 min"))


def budget(turn: Turn, text: str) -> None:
    _command(turn, text, _read_budget, _("Like this: /lunch budget 15"))


def _read_within(text: str) -> Cap:
    minutes = read_walk(text)
    return {"within": minutes} if minutes is not None or plain(text) in NOTHING else {}


def _read_budget(text: str) -> Cap:
    if (price := read_price(text)) is None:
        return {"budget": None, "signs": None} if plain(text) in NOTHING else {}
    return {"signs": len(price.signs)} if price.signs else {"budget": price.high}


def _command(turn: Turn, text: str, read: Callable[[str], Cap], usage: str) -> None:
    """`FIGURE [WHEN]`, or `none [WHEN]`."""
    if text:
        cap, when = _split(turn, text, read, usage)
        turn.begin("caps")
        for kind, most in cap.items():
            turn.record(Unruled(kind, when or (None if most is None else ALWAYS)))
            if most is not None or any(rule.kind == kind for rule in rules.in_force(turn)):
                rules.check_room(turn, "")
                turn.record(Ruled(kind, when=when or ALWAYS, made=turn.day, most=most))
    turn.say(describe(turn))


def _split(
    turn: Turn, text: str, read: Callable[[str], Cap], usage: str
) -> tuple[Cap, When | None]:
    """The days may come first or last."""
    if cap := read(text):
        return cap, None
    for head, tail in reversed(list(cuts(text))):
        for figure, days in ((head, trim(tail)), (trim(tail), head)):
            if (cap := read(figure)) and (reading := read_when(days, turn.day)):
                return cap, take_when(reading, turn.today)
    raise unread(text, usage)


def describe(turn: Turn) -> str:
    return rules.describe_caps(turn) or _("There is no limit on the walk or the price.")


def controls(turn: Turn, shift: int) -> tuple[Section, ...]:
    standing = {
        r.kind: f"{r.most:.12g}" for r in rules.in_force(turn) if r.when == ALWAYS and r.most
    }
    walks = {str(n): _("{minutes} min", minutes=n) for n in WALKS} | {"none": _("Any walk")}
    prices, scaling = price_choices(turn.chat, shift, lambda n: TeamSettings("caps", n))
    budget = standing.get("budget", standing.get("signs", "none"))
    budgets = choices("budget", prices | {"none": _("Any price")}, budget, 4)
    return (
        Section(_("Longest walk"), choices("within", walks, standing.get("within", "none"), 4)),
        Section(_("Budget"), (*budgets, *scaling)),
    )
