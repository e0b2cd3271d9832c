"""A card's ratings in a few words, and the buttons that give them. Totals only, never who."""

from collections.abc import Iterable
from statistics import fmean

from bot.core.buttons import ThumbDown, ThumbUp
from bot.core.language import N_, _, ngettext
from bot.core.messages import Button, Message
from bot.core.state.card import AnyCard
from bot.core.state.records import Value, Why
from bot.core.wording import commas, dots, lines
from engine import Rating

_REPLACED: dict[Why, str] = {
    "another": N_("Replaced by another pick."),
    "elsewhere": N_("Replaced: we ate elsewhere."),
    "closed": N_("Replaced: closed today."),
    "removed": N_("Replaced: removed."),
    "untagged": N_("Replaced: not tagged {tags}."),
    "avoided": N_("Replaced: tagged {tags}."),
    "skipped": N_("Skipped."),
    "poured": N_("Replaced by what was poured."),
}


def value_name(value: Value) -> str:
    return ("👍" if value else "👎") if isinstance(value, bool) else f"{value:g}"


def tally(ratings: Iterable[Rating]) -> str:
    ups = downs = 0
    scores = []
    for rating in ratings:
        if rating.score is not None:
            scores.append(rating.score)
        elif rating.thumb:
            ups += 1
        else:
            downs += 1
    mean = round(fmean(scores), 1 if len(scores) == 1 else 0) if scores else 0
    return dots(
        f"👍 {ups}" if ups else "",
        f"👎 {downs}" if downs else "",
        _("scores {mean:g} ({count})", mean=mean, count=len(scores)) if scores else "",
    )


def tally_line(card: AnyCard) -> str:
    if not card.ratings:
        return ""
    n, totals = len(card.ratings), tally(card.ratings)
    return ngettext("{n} rating: {tally}", "{n} ratings: {tally}", n, tally=totals)


def thumbs(card: AnyCard, label: str = "") -> tuple[Button, ...]:
    return (
        Button(f"👍 {label}".strip(), ThumbUp(card.id)),
        Button(f"👎 {label}".strip(), ThumbDown(card.id)),
    )


def fallen(card: AnyCard, title: str) -> Message:
    """A card that no longer stands. Once rated, it can still be rated."""
    if card.replaced and not card.withdrawn:
        why = _(_REPLACED[card.replaced.why], tags=commas(card.replaced.tags))
    else:
        why = _("Undone.")
    buttons = (thumbs(card),) if card.ratings else ()
    return Message(lines(why, tally_line(card)), title, buttons=buttons)
