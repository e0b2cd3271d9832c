"""What keeps a place from being picked: closures, tags that are needed or avoided, and variety."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import reduce
from typing import NamedTuple, Self

from bot.core import limits
from bot.core.language import _
from bot.core.lunch.closures import holidays_hint, is_closed
from bot.core.lunch.places import more_tags
from bot.core.messages import Refusal
from bot.core.parsing.grammar import NOTHING, peel
from bot.core.parsing.names import plain
from bot.core.parsing.tags import Wishes, meaning, meanings, read_wishes
from bot.core.parsing.when import read_when
from bot.core.state.chat import Chat
from bot.core.state.due import is_holiday
from bot.core.state.records import Configured, Place, Ruled, RuleKind, Unruled, Why
from bot.core.state.setup import rules_after
from bot.core.state.when import ALWAYS, When
from bot.core.turn import Turn
from bot.core.wording import commas, lines, when_name


class Obstacle(NamedTuple):
    why: Why
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Day:
    """The rules in force on one day. They never give way."""

    day: date
    holiday: bool
    rules: Sequence[Ruled]

    @classmethod
    def of(cls, chat: Chat, day: date) -> Self:
        holiday = is_holiday(chat.settings, day)
        return cls(
            day, holiday, [r for r in chat.setup.rules if r.when.covers(day, holiday=holiday)]
        )

    def after(self, records: Sequence[Ruled | Unruled]) -> Self:
        return replace(self, rules=reduce(rules_after, records, list(self.rules)))

    def obstacle(self, place: Place) -> Obstacle | None:
        if not place.listed:
            return Obstacle("removed")
        if is_closed(place, self.day, holiday=self.holiday):
            return Obstacle("closed")
        return breach(place, self.rules)


def tags_of(rules: Sequence[Ruled], kind: RuleKind) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag for rule in rules if rule.kind == kind for tag in rule.tags))


def breach(place: Place, rules: Sequence[Ruled]) -> Obstacle | None:
    has = meanings(place.tags) if rules else ()
    if missing := tuple(tag for tag in tags_of(rules, "need") if meaning(tag) not in has):
        return Obstacle("untagged", missing)
    if present := tuple(tag for tag in tags_of(rules, "avoid") if meaning(tag) in has):
        return Obstacle("avoided", present)
    return None


def known_tags(chat: Chat) -> list[str]:
    return list(dict.fromkeys(tag for place in chat.listed for tag in place.tags))


def need(turn: Turn, text: str) -> None:
    _rule(turn, text, "need")


def avoid(turn: Turn, text: str) -> None:
    _rule(turn, text, "avoid")


def _rule(turn: Turn, text: str, kind: RuleKind) -> None:
    if text:
        records = read_rule(turn, text, kind)
        turn.begin("rules")
        turn.record(*records)
    turn.say(describe(turn))


def read_rule(turn: Turn, text: str, kind: RuleKind) -> list[Ruled | Unruled]:
    """`TAG, TAG [WHEN]`, or `none [WHEN]`."""
    known = known_tags(turn.chat)
    tags, when = peel(
        text, lambda part: None if plain(part) in known else read_when(part, turn.day)
    )
    if plain(tags) in NOTHING:
        ending, rules = Unruled(kind, when), in_force(turn)
        return [ending] if rules_after(rules, ending) != rules else []
    if plain(tags) not in known and read_when(tags, turn.day):
        raise Refusal(_("Name a tag too: /lunch need vegan tue thu"))
    return new_rules(turn, read_wishes(tags, known, avoiding=kind == "avoid"), when or ALWAYS)


def new_rules(turn: Turn, wishes: Wishes, when: When) -> list[Ruled | Unruled]:
    """Needs take the place of those for the same days. What is avoided stays avoided."""
    rules = in_force(turn)
    if len(rules) >= limits.RULES:
        raise Refusal(_("There can be {most} rules at a time.", most=limits.RULES))
    same_days = [rule for rule in rules if rule.when == when]
    records: list[Ruled | Unruled] = []
    if wishes.need and wishes.need != tags_of(same_days, "need"):
        records += [Unruled("need", when), Ruled("need", more_tags((), wishes.need), when)]
    if new := [tag for tag in wishes.avoid if tag not in tags_of(same_days, "avoid")]:
        records.append(Ruled("avoid", more_tags((), new), when))
    return records


def in_force(turn: Turn) -> list[Ruled]:
    return [rule for rule in turn.chat.setup.rules if rule.when.last >= turn.day]


def describe(turn: Turn) -> str:
    """Each rule, with how many places it leaves beside the standing ones."""
    if not (rules := in_force(turn)):
        return _("No tag is needed or avoided: I pick from every place.")
    listed, told = turn.chat.listed, []
    for when in dict.fromkeys(rule.when for rule in rules):
        these = [rule for rule in rules if rule.when == when]
        together = [rule for rule in rules if rule.when in (ALWAYS, when)]
        fitting = sum(not breach(place, together) for place in listed)
        text = _("{rule}: {fitting} of {all}.", rule=name(these), fitting=fitting, all=len(listed))
        days = when_name(when, turn.today)
        told.append(
            _("{when} · {rule}", when=days[:1].upper() + days[1:], rule=text) if days else text
        )
    usable = meanings(tuple(known_tags(turn.chat)))
    unknown = commas({t: t for rule in rules for t in rule.tags if meaning(t) not in usable})
    return lines(
        *told,
        unknown and _("No place is tagged “{tag}”.", tag=unknown),
        holidays_hint(turn) if any(rule.when.holidays for rule in rules) else "",
    )


def name(rules: Sequence[Ruled]) -> str:
    needed, avoided = commas(tags_of(rules, "need")), commas(tags_of(rules, "avoid"))
    if needed and avoided:
        return _("Only places tagged {need}, and not {avoid}", need=needed, avoid=avoided)
    if needed:
        return _("Only places tagged {need}", need=needed)
    return _("No places tagged {avoid}", avoid=avoided)


def variety(turn: Turn, text: str) -> None:
    if text:
        number = "0" if plain(text) in NOTHING else plain(text)
        if not number.isdecimal() or int(number) > limits.VARIETY:
            raise Refusal(
                _(
                    "Variety is a number of lunches from 0 to {most}: /lunch variety 3",
                    most=limits.VARIETY,
                )
            )
        turn.begin("variety")
        turn.configure(Configured(variety=int(number)))
    turn.say(describe_variety(turn))


def describe_variety(turn: Turn) -> str:
    match n := turn.chat.settings.variety:
        case 0:
            return _("Variety 0: the same place may come twice running.")
        case 1:
            return _("Variety 1: never the same place twice running.")
    return _("Variety {n}: no repeat within {n} lunches, while enough places are open.", n=n)
