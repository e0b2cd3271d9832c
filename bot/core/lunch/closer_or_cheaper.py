"""A pick that is closer or cheaper than the last one. The wish holds for the rest of the day."""

from collections.abc import Sequence
from statistics import median
from typing import Literal, NamedTuple

from bot.core.conversation.turn import Turn
from bot.core.lunch import picks
from bot.core.lunch.buttons import AnotherPick, TooDear, TooFar
from bot.core.lunch.choosing import Chooser
from bot.core.places.walk_and_price import WalkAndPrice
from bot.core.reading.grammar import items
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.reading.tags import meaning, spelling
from bot.core.rules import caps, rules
from bot.core.rules.filters import Day
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.screens import pick_now
from bot.core.saying.wording import sentences
from bot.core.state.records import CapKind, Lunch, Place, Ruled
from bot.core.state.when import only


class Way(NamedTuple):
    words: Words
    tag: Literal["near", "cheap"]  # says as much, in a chat that has given no figures
    kinds: tuple[CapKind, ...]
    unknown: str
    none_better: str


CLOSER = Way(
    Words("closer"),
    "near",
    ("within",),
    N_("I don't know how far {place} is yet."),
    N_("I know of no place that fits today and is closer than {place}."),
)
CHEAPER = Way(
    Words("cheaper"),
    "cheap",
    ("budget", "signs"),
    N_("I don't know what {place} costs yet."),
    N_("I know of no place that fits today and is cheaper than {place}."),
)


class Wish(NamedTuple):
    rules: list[Ruled]
    among: list[str] | None = None  # the places that are known to meet them


def another(turn: Turn, text: str) -> None:
    """`closer`, `cheaper` or both; or whatever else `/lunch another` takes."""
    if not (ways := _ways(turn, text)):
        picks.another(turn, text)
        return
    if (card := turn.chat.lunch_on(turn.today)) is None:
        _without_a_pick(turn, ways)
        return
    place = turn.chat.places[card.place]
    wishes = {way: _wish(turn, way, place) for way in ways}
    _repick(
        turn, place, [wish or Wish([], _better_half(turn, way)) for way, wish in wishes.items()]
    )
    if unknown := [_(way.unknown, place=place.name) for way in ways if not wishes[way]]:
        text = sentences(*unknown, _("So the new pick may be no better."))
        turn.aside(text, ((_tell_me(place),),))


def _repick(turn: Turn, place: Place, wishes: Sequence[Wish]) -> None:
    known = [wish.among for wish in wishes if wish.among]
    among = [id for id in known[0] if all(id in each for each in known)] if known else None
    if among == []:
        text = _(
            "I know of no place that is both closer and cheaper than {place}.", place=place.name
        )
        raise _no_better(turn, text, place)
    picks.repick(turn, [rule for wish in wishes for rule in wish.rules], among)


def _without_a_pick(turn: Turn, ways: Sequence[Way]) -> None:
    if not all(_has_tag(turn, way) for way in ways):
        raise Refusal(_("There is no pick yet today to compare with."), ((pick_now(),),))
    picks.another(turn, ", ".join(spelling(way.tag) for way in ways))


def _ways(turn: Turn, text: str) -> list[Way]:
    """Empty if the text names anything else."""
    ways = [_way(turn, item) for item in items(text)]
    return list(dict.fromkeys(filter(None, ways))) if all(ways) else []


def _way(turn: Turn, text: str) -> Way | None:
    """`cheap` means the tag, if some place has it."""
    for way in (CLOSER, CHEAPER):
        if plain(text) in way.words or (meaning(text) == way.tag and not _has_tag(turn, way)):
            return way
    return None


def _has_tag(turn: Turn, way: Way) -> bool:
    return way.tag in map(meaning, rules.known_tags(turn.chat))


def press(turn: Turn, button: TooFar | TooDear) -> None:
    """On a replaced card. The pick that took its place stands, if that is better already."""
    chat, replaced = turn.chat, turn.card(button, Lunch)
    if replaced.day != turn.today:
        raise Refusal(_("That is not today's pick."))
    way, place = CLOSER if isinstance(button, TooFar) else CHEAPER, chat.places[replaced.place]
    if (wish := _wish(turn, way, place)) is None:
        raise Refusal(_(way.unknown, place=place.name), ((_tell_me(place),),))
    card, day = chat.lunch_on(turn.today), Day.of(chat, turn.today, wish.rules)
    if card and not card.eaten and day.shared_obstacle(chat.places[card.place]):
        picks.repick(turn, *wish)
    elif all(rule in rules.in_force(turn) for rule in wish.rules):
        turn.aside(_("That holds for today already."))
    else:
        turn.begin("caps")
        turn.record(*wish.rules)
        turn.say(rules.describe(turn))


def _wish(turn: Turn, way: Way, place: Place) -> Wish | None:
    """None if there is nothing to go by. Refuses if no place would do better."""
    for kind in way.kinds:
        if (limit := caps.figure(kind, place, turn.chat.setup.office)) is None:
            continue
        if not (lower := {id: x for id, x in _figures(turn, kind).items() if x < limit}):
            raise _no_better(turn, _(way.none_better, place=place.name), place)
        rules.check_room(turn, "")
        cap = Ruled(kind, when=only(turn.today), made=turn.day, most=max(lower.values()))
        return Wish([cap], list(lower))
    return Wish(picks.todays_wishes(turn, spelling(way.tag))) if _has_tag(turn, way) else None


def _figures(turn: Turn, kind: CapKind) -> dict[str, float]:
    """By place, of those that fit today and have one."""
    places, office = turn.chat.places, turn.chat.setup.office
    figures = {id: caps.figure(kind, places[id], office) for id in Chooser(turn).possible}
    return {id: figure for id, figure in figures.items() if figure is not None}


def _better_half(turn: Turn, way: Way) -> list[str] | None:
    """For want of a figure to compare with."""
    for kind in way.kinds:
        if figures := _figures(turn, kind):
            middle = median(figures.values())
            return [id for id, figure in figures.items() if figure <= middle]
    return None


def _no_better(turn: Turn, text: str, place: Place) -> Refusal:
    card = turn.chat.lunch_on(turn.today)
    anyway = (Button(_("Another"), AnotherPick(card.id)),) if card else ()
    return Refusal(text, ((*anyway, _tell_me(place)),))


def _tell_me(place: Place) -> Button:
    return Button(_("Walk and price"), WalkAndPrice(place.id))
