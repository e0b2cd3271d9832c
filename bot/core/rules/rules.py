"""The commands that need or avoid tags, and that set the variety."""

from bot.core import limits
from bot.core.conversation.turn import Turn
from bot.core.places.closures import holidays_hint
from bot.core.places.editing import more_tags
from bot.core.reading.grammar import NOTHING, peel
from bot.core.reading.names import plain
from bot.core.reading.tags import Wishes, meaning, meanings, read_wishes
from bot.core.reading.when import read_when
from bot.core.rules.filters import Filter
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, lines, when_name
from bot.core.state.chat import Chat
from bot.core.state.records import Configured, Ruled, RuleKind, Unruled
from bot.core.state.when import ALWAYS, When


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


def read_rule(turn: Turn, text: str, kind: RuleKind, rater: str = "") -> list[Ruled | Unruled]:
    """`TAG, TAG [WHEN]`, or `none [WHEN]`."""
    known = known_tags(turn.chat)
    tags, when = peel(
        text, lambda part: None if plain(part) in known else read_when(part, turn.day)
    )
    if plain(tags) in NOTHING:
        return [Unruled(kind, when, rater)]
    if plain(tags) not in known and read_when(tags, turn.day):
        raise Refusal(_("Name a tag too: /lunch need vegan tue thu"))
    return new_rules(
        turn, read_wishes(tags, known, avoiding=kind == "avoid"), when or ALWAYS, rater
    )


def new_rules(turn: Turn, wishes: Wishes, when: When, rater: str = "") -> list[Ruled | Unruled]:
    """The chat's needs take the place of those for the same days. All else adds up."""
    check_room(turn, rater)
    records: list[Ruled | Unruled] = [Unruled("need", when)] if wishes.need and not rater else []
    kinds: tuple[RuleKind, ...] = ("need", "avoid")
    for kind, tags in zip(kinds, wishes, strict=True):
        if tags:
            records.append(Ruled(kind, more_tags((), tags), when, rater, turn.day))
    return records


def check_room(turn: Turn, rater: str) -> None:
    if len(in_force(turn, rater)) >= limits.RULES:
        raise Refusal(_("There can be {most} rules at a time.", most=limits.RULES))


def in_force(turn: Turn, rater: str = "") -> list[Ruled]:
    return [rule for rule in turn.chat.setup.rules.get(rater, ()) if rule.when.last >= turn.day]


def describe(turn: Turn, rater: str = "") -> str:
    """Each rule, with how many places it leaves beside the standing ones."""
    if not (rules := [rule for rule in in_force(turn, rater) if rule.tags]):
        return "" if rater else _("No tag is needed or avoided: I pick from every place.")
    listed, told = turn.chat.listed, []
    for when in dict.fromkeys(rule.when for rule in rules):
        these = Filter.of(rule for rule in rules if rule.when == when)
        together = Filter.of(rule for rule in rules if rule.when in (ALWAYS, when))
        fitting = sum(not together.breach(place) for place in listed)
        text = _("{rule}: {fitting} of {all}.", rule=these.name(), fitting=fitting, all=len(listed))
        if days := when_name(when, turn.today):
            text = _("{when} · {rule}", when=days[:1].upper() + days[1:], rule=text)
        told.append(text)
    usable = meanings(tuple(known_tags(turn.chat)))
    unknown = commas({t: t for rule in rules for t in rule.tags if meaning(t) not in usable})
    return lines(
        *told,
        unknown and _("No place is tagged “{tag}”.", tag=unknown),
        holidays_hint(turn) if any(rule.when.holidays for rule in rules) else "",
    )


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
        turn.record(Configured(variety=int(number)))
    turn.say(describe_variety(turn))


def describe_variety(turn: Turn) -> str:
    match n := turn.chat.settings.variety:
        case 0:
            return _("Variety 0: the same place may come twice running.")
        case 1:
            return _("Variety 1: never the same place twice running.")
    return _("Variety {n}: no repeat within {n} lunches, while enough places are open.", n=n)
