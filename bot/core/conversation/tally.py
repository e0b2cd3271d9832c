"""A card's ratings in a few words, and the buttons that give them. Totals only, never who."""

from collections.abc import Iterable
from statistics import fmean

from bot.core.conversation.turn import Turn, undo_row
from bot.core.saying.buttons import ThumbDown, ThumbUp
from bot.core.saying.language import N_, _, ngettext
from bot.core.saying.messages import Button, Buttons, Message
from bot.core.saying.wording import commas, day_name, dots, lines
from bot.core.state.card import AnyCard, Voice
from bot.core.state.chat import Chat
from bot.core.state.records import Rated, Value, Why, Wish
from engine import Rating

BUTTON = "button"  # the source of a rating that was pressed
_REPLACED: dict[Why, str] = {
    "another": N_("Replaced by another pick."),
    "elsewhere": N_("Replaced: we ate elsewhere."),
    "closed": N_("Replaced: closed today."),
    "hours": N_("Replaced: not open for lunch."),
    "far": N_("Replaced: too far."),
    "dear": N_("Replaced: over budget."),
    "removed": N_("Replaced: removed."),
    "untagged": N_("Replaced: not tagged {tags}."),
    "avoided": N_("Replaced: tagged {tags}."),
    "personal": N_("Replaced by another pick."),
    "nobody": N_("Nobody went."),
    "voted": N_("Replaced by the vote."),
    "chosen": N_("Replaced by another pick."),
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
    return dots(
        f"👍 {ups}" if ups else "",
        f"👎 {downs}" if downs else "",
        _scores(scores) if scores else "",
    )


def _scores(scores: list[float]) -> str:
    if len(scores) == 1:
        return _("score {score:g}", score=round(scores[0], 1))
    return _("average {mean:.0f} from {n:,} scores", mean=fmean(scores), n=len(scores))


def tally_line(card: AnyCard) -> str:
    if not card.ratings:
        return ""
    n, totals = len(card.ratings), tally(card.ratings)
    if n > 1 and len(scores := [r.score for r in card.ratings if r.score is not None]) == n:
        totals = _("average {mean:.0f}", mean=fmean(scores))
    return ngettext("{n} rating: {tally}", "{n} ratings: {tally}", n, tally=totals)


def history_line(card: AnyCard, name: str = "") -> str:
    return f"{day_name(card.day)}: " + dots(name, tally(card.ratings) or _("not rated"))


def thumbs(card: AnyCard) -> tuple[Button, ...]:
    return (
        Button("👍", ThumbUp(card.id)),
        Button("👎", ThumbDown(card.id)),
    )


def count(
    turn: Turn,
    card: AnyCard,
    voice: Voice,
    value: Value | None,
    wishes: tuple[Wish, ...] = (),
    sent: float | None = None,
) -> None:
    turn.record(Rated(card.id, *voice, value, turn.stamp, sent or turn.event.sent, wishes))
    turn.stale.append(card)


def saved(turn: Turn, what: str) -> None:
    turn.toast(_("Saved: {rating}", rating=what))


def maker(chat: Chat, change: str) -> str:
    """Who made a change; nobody, if it was the bot's doing or they have been forgotten."""
    return chat.changes[change].person if change else ""


def latest_change(chat: Chat, card: AnyCard) -> str:
    """The one that made the card what it is, unless that has been undone."""
    changes = [card.of.change, *(each.change for each in card.confirmations if not each.imported)]
    return next((id for id in reversed(changes) if id and id not in chat.undone), "")


def fallen(chat: Chat, card: AnyCard, title: str) -> Message:
    """A card that no longer stands. Once rated, it can still be rated."""
    if card.replaced and not card.withdrawn:
        why = _(_REPLACED[card.replaced.why], tags=commas(card.replaced.tags))
    else:
        why = _("Undone.")
    buttons: Buttons = (thumbs(card),) if card.ratings else ()
    by = ""
    if card.replaced and card.replaced.why == "nobody":  # no other card follows, to confirm it
        buttons += (undo_row(card.replaced.change),)
        by = maker(chat, card.replaced.change)
    return Message(lines(why, tally_line(card)), title, buttons=buttons, by=by)
