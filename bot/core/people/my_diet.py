"""The screen on which a person ticks their diet and allergies."""

from dataclasses import dataclass
from typing import Literal

from bot.core.conversation import screens
from bot.core.conversation.turn import Turn, dead_button
from bot.core.people import teams
from bot.core.people.summary import describe_diet
from bot.core.reading.foods import listed
from bot.core.reading.names import digest
from bot.core.reading.tags import WITHOUT, meaning, spelling
from bot.core.rules import attendance, rules
from bot.core.saying.buttons import Action
from bot.core.saying.language import _
from bot.core.saying.messages import Message, Section
from bot.core.saying.screens import (
    MyDiet,
    MyLunch,
    back,
    check_the_places,
    in_rows,
    ticked,
)
from bot.core.saying.wording import lines
from bot.core.state.records import Preferred, Ruled, RuleKind, Unruled
from bot.core.state.when import ALWAYS

Group = Literal["diets", "allergens", "meats"]
KINDS: dict[Group, RuleKind] = {"diets": "need", "allergens": "allergy", "meats": "avoid"}
MOST_OTHERS = 12


@dataclass(frozen=True)
class Tick(Action):
    verb = "tick"
    group: Group
    name: str
    on: bool


@dataclass(frozen=True)
class DropRule(Action):
    verb = "drop"
    tag: str  # a digest of it


@dataclass(frozen=True)
class CheckedOnly(Action):
    verb = "strict"
    on: bool


def draw(turn: Turn, _screen: MyDiet) -> Message:
    own, strict = _own(turn), turn.chat.setup.person(turn.person).checked_only
    labels: dict[Group, str] = {
        "allergens": _("I am allergic to"),
        "diets": _("My diet"),
        "meats": _("I don't eat"),
    }
    sections = [_section(label, group, own) for group, label in labels.items()]
    offered = {_stands_for(group, name) for group in labels for name in listed(group)}
    others = [ticked(tag, DropRule(digest(tag)), True) for tag in own if own[tag] not in offered]
    if others:
        sections.append(Section(_("My other rules"), in_rows(others[:MOST_OTHERS], 2)))
    caution = _("Only you see this. I go by tags and your marks, so still ask the restaurant.")
    offer = teams.sharing(turn, turn.person) or Message(teams.where_it_holds(turn))
    buttons = (
        *offer.buttons,
        (ticked(_("Checked places only"), CheckedOnly(not strict), strict),),
        (back(MyLunch()), check_the_places()),
    )
    text = lines(describe_diet(turn), offer.text, caution)
    return Message(text, _("Diet and allergies"), buttons=buttons, sections=tuple(sections))


def _section(label: str, group: Group, own: dict[str, str]) -> Section:
    has = {name: _stands_for(group, name) in own.values() for name in listed(group)}
    buttons = [ticked(spelling(name), Tick(group, name, not on), on) for name, on in has.items()]
    return Section(label, in_rows(buttons, 4 if group == "meats" else 3))


def _own(turn: Turn) -> dict[str, str]:
    """What each tag in their rules asks of a place. To avoid a food is to need none of it."""
    own = rules.in_force(turn, turn.person)
    return {tag: WITHOUT * (r.kind != "need") + meaning(tag) for r in own for tag in r.tags}


def _stands_for(group: Group, name: str) -> str:
    return name if group == "diets" else WITHOUT + name


def press_tick(turn: Turn, button: Tick) -> None:
    if button.name not in listed(button.group):
        raise dead_button()
    own, tag = _own(turn), spelling(button.name)
    if not button.on:
        _drop(turn, [t for t in own if own[t] == _stands_for(button.group, button.name)])
    else:
        rules.check_room(turn, turn.person)
        attendance.change(turn, [Ruled(KINDS[button.group], (tag,), ALWAYS, turn.person, turn.day)])
    screens.show(turn, MyDiet())


def press_drop(turn: Turn, button: DropRule) -> None:
    _drop(turn, [tag for tag in _own(turn) if digest(tag) == button.tag])
    screens.show(turn, MyDiet())


def _drop(turn: Turn, tags: list[str]) -> None:
    kinds = {r.kind for r in rules.in_force(turn, turn.person) if not set(tags).isdisjoint(r.tags)}
    attendance.change(
        turn, [Unruled(k, rater=turn.person, tags=tuple(tags)) for k in sorted(kinds)]
    )


def press_checked_only(turn: Turn, button: CheckedOnly) -> None:
    attendance.change(turn, [Preferred(turn.person, checked_only=button.on)])
    screens.show(turn, MyDiet())
