"""A person's own rules and days, in words for them alone."""

from collections import Counter
from collections.abc import Iterable

from bot.core.conversation.turn import Turn
from bot.core.reading.tags import is_known, meaning, meanings
from bot.core.rules import attendance, rules
from bot.core.rules.diets import Fit, is_dietary
from bot.core.rules.filters import Diet
from bot.core.saying.language import _, ngettext
from bot.core.saying.wording import commas, lines, sentences, some, weekday_names, when_name
from bot.core.state.records import Ruled


def describe_diet(turn: Turn) -> str:
    own = rules.about_tags(turn, turn.person)
    marks = turn.chat.setup.person(turn.person).marks
    refused = [p.name for p in turn.chat.listed if p.id in marks and not marks[p.id].suits]
    if not (own or refused):
        return _("You have no diet or allergy here.")
    return lines(
        *_rules(turn, own),
        _("Not for you: {places}.", places=some(refused)) if refused else "",
        _places_that_suit(turn),
        _unknown(turn, own),
    )


def _rules(turn: Turn, own: Iterable[Ruled]) -> list[str]:
    grouped: dict[tuple[str, str], dict[str, None]] = {}
    for rule in own:
        for tag in rule.tags:
            grouped.setdefault((rule.kind, when_name(rule.when, turn.today)), {})[tag] = None
    return [_rule(kind, commas(tags), when) for (kind, when), tags in grouped.items()]


def _rule(kind: str, tags: str, when: str) -> str:
    tags = _("{name} ({why})", name=tags, why=when) if when else tags
    if kind == "allergy":
        return _("You are allergic to {tags}.", tags=tags)
    return _("You need {tags}.", tags=tags) if kind == "need" else _("You avoid {tags}.", tags=tags)


def _places_that_suit(turn: Turn) -> str:
    diet, listed = Diet.of(turn.chat, turn.person, turn.today), turn.chat.listed
    fits = Counter(diet.fit(place) for place in listed)
    if not listed:
        return ""
    suit = _("{n} of {all} places suit you.", n=fits[Fit.SUITS], all=len(listed))
    if not (unchecked := fits[Fit.DOUBTFUL] + fits[Fit.UNCHECKED]):
        return suit
    return sentences(suit, ngettext("{n} is not checked.", "{n} are not checked.", unchecked))


def _unknown(turn: Turn, own: Iterable[Ruled]) -> str:
    """A rule about such a word does nothing until a place is tagged with it."""
    usable = meanings(tuple(rules.known_tags(turn.chat)))
    tags = {tag: None for rule in own for tag in rule.tags if not is_dietary(tag)}
    unknown = commas(tag for tag in tags if meaning(tag) not in usable and not is_known(tag))
    return unknown and _("No place is tagged “{tag}”.", tag=unknown)


def describe_days(turn: Turn) -> str:
    days = weekday_names(attendance.usual_days(turn))
    return lines(days and _("Your days: {days}.", days=days), describe_exceptions(turn))


def describe_exceptions(turn: Turn) -> str:
    own = rules.in_force(turn, turn.person)
    away = commas(when_name(rule.when, turn.today) for rule in own if rule.kind == "out")
    there = commas(when_name(rule.when, turn.today) for rule in own if rule.kind == "in")
    return lines(
        away and _("You are out: {when}.", when=away),
        there and _("You are in: {when}.", when=there),
    )


def today_line(is_in: bool) -> str:
    return _("Today I count you in.") if is_in else _("Today I don't count you in.")
