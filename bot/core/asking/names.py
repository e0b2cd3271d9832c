"""Which of some names a person means."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from bot.core.reading.names import MOST_OPTIONS, matches, nearest, resembling, tidy
from bot.core.saying.doubts import ask
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import sentences, shorten, some

T = TypeVar("T")


def suggest(typed: str, names: Iterable[str]) -> str:
    near = nearest(typed, names)
    return _("Did you mean {name}?", name=near) if near else ""


class Kind(NamedTuple):
    """What to say when no name of this kind was typed, and when an unknown one was."""

    missing: str
    unknown: str


PLACE = Kind(N_("Which place?"), N_("I know no place called “{name}”."))
TAG = Kind(N_("Which tag?"), N_("It has no tag called “{name}”."))
RECIPE = Kind(N_("Which recipe?"), N_("I know no recipe called “{name}”."))
INGREDIENT = Kind(N_("Which ingredient?"), N_("I know no ingredient called “{name}”."))


def which(typed: str, things: Mapping[str, T], kind: Kind) -> T:
    found, shown = matches(typed, things), shorten(tidy(typed))
    if len(found) == 1 or tidy(typed) in found:
        return things[found[0] if len(found) == 1 else tidy(typed)]
    if not shown:
        return which(ask(_(kind.missing)), things, kind)
    if found:
        names = some(found, MOST_OPTIONS)
        question = _("“{name}” could be {names}. Which one?", name=shown, names=names)
        return which(ask(question, found[:MOST_OPTIONS]), things, kind)
    if near := resembling(typed, things):
        hint = _("Did you mean {name}?", name=some(near))
        return which(ask(sentences(_(kind.unknown, name=shown), hint), near), things, kind)
    raise Refusal(_(kind.unknown, name=shown))
