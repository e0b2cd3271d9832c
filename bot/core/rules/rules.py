"""The commands that need or avoid tags, and that set the variety."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.core import limits
from bot.core.asking.tags import Wishes, take_wishes
from bot.core.asking.when import take_when
from bot.core.conversation.turn import Turn, dead_button
from bot.core.places.closures import holidays_hint
from bot.core.places.editing import more_tags
from bot.core.reading.grammar import NOTHING, peel
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.reading.tags import meaning, meanings
from bot.core.reading.when import read_when
from bot.core.rules import caps
from bot.core.rules.filters import Filter
from bot.core.saying.buttons import Action
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.wording import commas, lines, shorten, some, when_name
from bot.core.state.chat import Chat
from bot.core.state.records import Configured, Record, Ruled, RuleKind, Unruled
from bot.core.state.when import ALWAYS, When

USUAL_VARIETY = Configured(variety=4, at_most_half=True)
_UNKNOWN = {
    "within": N_("That includes {places}, as I don't know the walk."),
    "budget": N_("That includes {places}, as I have no price in money."),
    "signs": N_("That includes {places}, as I have no price in signs."),
}


@dataclass(frozen=True)
class KeepBoth(Action):
    verb = "both"
    change: str  # the `need` that replaced another


def known_tags(chat: Chat) -> list[str]:
    return list(dict.fromkeys(tag for place in chat.listed for tag in place.tags))


def need(turn: Turn, text: str) -> None:
    _rule(turn, text, "need")


def avoid(turn: Turn, text: str) -> None:
    _rule(turn, text, "avoid")


def _rule(turn: Turn, text: str, kind: RuleKind) -> None:
    if not text:
        turn.say(describe(turn))
        return
    records = read_rule(turn, text, kind)
    before = in_force(turn)
    turn.begin("rules")
    turn.record(*records)
    if replaced := _replaced(before, turn.records):
        note = _("That replaces the need for {tags}.", tags=commas(replaced.tags))
        keep = Button(_("Keep both"), KeepBoth(replaced.change))
        turn.say(lines(describe(turn), note), buttons=((keep,),))
    else:
        turn.say(describe(turn))


def _replaced(before: Iterable[Ruled], records: Iterable[Record]) -> Ruled | None:
    """What was needed on the days of a new need, and no longer is."""
    new = next((r for r in records if isinstance(r, Ruled) and r.kind == "need"), None)
    if new is None:
        return None
    needed = Filter.of(rule for rule in before if rule.when == new.when).need
    lost = tuple(tag for tag in needed if meaning(tag) not in meanings(new.tags))
    return replace(new, tags=lost) if lost else None


def press_keep_both(turn: Turn, button: KeepBoth) -> None:
    made = [rule for rule in turn.chat.arranged_by(button.change) if isinstance(rule, Ruled)]
    standing = [rule for rule in made if replace(rule, change="") in in_force(turn)]
    replaced = _replaced(turn.chat.setup_without(button.change).rules.get("", []), standing)
    if not replaced or button.change in turn.chat.undone:
        raise dead_button()
    check_room(turn, "")
    turn.begin("rules")
    turn.record(replaced)
    turn.say(describe(turn))


def read_rule(turn: Turn, text: str, kind: RuleKind, rater: str = "") -> list[Ruled | Unruled]:
    """`TAG, TAG [WHEN]`, or `none [WHEN]`. The chat's needs replace those for the same days."""
    known = known_tags(turn.chat)
    tags, reading = peel(
        text, lambda part: None if plain(part) in known else read_when(part, turn.day)
    )
    when = take_when(reading, turn.today) if reading else None
    if plain(tags) in NOTHING:
        return [Unruled(kind, when, rater)]
    if plain(tags) not in known and read_when(tags, turn.day):
        raise Refusal(_("Name a tag too: /lunch need vegan tue thu"))
    wishes, when = take_wishes(tags, known, avoiding=kind == "avoid"), when or ALWAYS
    cleared = [Unruled("need", when)] if wishes.need and not rater else []
    return [*cleared, *new_rules(turn, wishes, when, rater)]


def new_rules(turn: Turn, wishes: Wishes, when: When, rater: str = "") -> list[Ruled]:
    check_room(turn, rater)
    kinds: dict[RuleKind, tuple[str, ...]] = {"need": wishes.need, "avoid": wishes.avoid}
    return [
        Ruled(kind, more_tags((), tags), when, rater, turn.day)
        for kind, tags in kinds.items()
        if tags
    ]


def check_room(turn: Turn, rater: str) -> None:
    if len(in_force(turn, rater)) >= limits.RULES:
        raise Refusal(_("There can be {most} rules at a time.", most=limits.RULES))


def in_force(turn: Turn, rater: str = "") -> list[Ruled]:
    return [rule for rule in turn.chat.setup.rules.get(rater, ()) if rule.when.last >= turn.day]


def about_tags(turn: Turn, rater: str = "") -> list[Ruled]:
    """Those in force that need or avoid something."""
    return [rule for rule in in_force(turn, rater) if rule.tags]


def clear(turn: Turn) -> None:
    turn.begin("rules")
    turn.record(Unruled("need"), Unruled("avoid"), *map(Unruled, caps.KINDS))
    turn.say(describe(turn))


def describe(turn: Turn) -> str:
    rules = lines(_describe_tags(turn), describe_caps(turn))
    return rules or _("No tag is needed or avoided: I pick from every place.")


def describe_caps(turn: Turn) -> str:
    listed, office, told = turn.chat.listed, turn.chat.setup.office, []
    for kind in caps.KINDS:
        rules = [rule for rule in in_force(turn) if rule.kind == kind]
        for rule in rules:
            cap = caps.Caps.of([rule], office)
            fitting = sum(not cap.breach(place) for place in listed)
            told.append(_rule_line(turn, caps.name(rule), rule.when, fitting))
        if rules and (unknown := [p.name for p in listed if caps.figure(kind, p, office) is None]):
            told.append(_(_UNKNOWN[kind], places=some(list(map(shorten, unknown)), 3)))
    return lines(*told)


def _rule_line(turn: Turn, rule: str, when: When, fitting: int) -> str:
    text = _("{rule}: {fitting} of {all}.", rule=rule, fitting=fitting, all=len(turn.chat.listed))
    days = when_name(when, turn.today)
    return _("{when} · {rule}", when=days[:1].upper() + days[1:], rule=text) if days else text


def _describe_tags(turn: Turn) -> str:
    """Each rule, with how many places it leaves beside the standing ones."""
    rules = about_tags(turn)
    listed, told = turn.chat.listed, []
    for when in dict.fromkeys(rule.when for rule in rules):
        these = Filter.of(rule for rule in rules if rule.when == when)
        together = Filter.of(rule for rule in rules if rule.when in (ALWAYS, when))
        fitting = sum(not together.breach(place) for place in listed)
        told.append(_rule_line(turn, these.name(), when, fitting))
    usable = meanings(tuple(known_tags(turn.chat)))
    unknown = commas({t: t for rule in rules for t in rule.tags if meaning(t) not in usable})
    return lines(
        *told,
        unknown and _("No place is tagged “{tag}”.", tag=unknown),
        holidays_hint(turn) if any(rule.when.holidays for rule in rules) else "",
    )


def variety(turn: Turn, text: str) -> None:
    if plain(text) in Words("usual"):
        turn.begin("variety")
        turn.record(USUAL_VARIETY)
    elif text:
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
    if turn.chat.settings.at_most_half:
        return _(
            "A place rests for {n} lunches, but at most half of those that fit rest at once.",
            n=turn.chat.settings.variety,
        )
    match n := turn.chat.settings.variety:
        case 0:
            return _("Variety 0: the same place may come twice running.")
        case 1:
            return _("Variety 1: never the same place twice running.")
    return _("Variety {n}: no repeat within {n} lunches, while enough places are open.", n=n)
