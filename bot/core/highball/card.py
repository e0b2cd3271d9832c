"""A drink's card, in words."""

from bot.core.buttons import AnotherMix
from bot.core.highball.naming import pour
from bot.core.language import N_, _
from bot.core.messages import Button, Message
from bot.core.state.card import AnyCard
from bot.core.state.records import Drink, Suggested
from bot.core.tally import fallen, tally_line, thumbs
from bot.core.turn import undo_row
from bot.core.wording import lines, sentences

REASONS = {
    "house": N_("The house mix, to start with."),
    "first": N_("A first try."),
    "borrowed": N_("A first try, guided by your other recipes."),
    "compare": N_("A repeat: another rating will show how it compares with the best."),
    "settled": N_("A repeat: it is the best so far, and no other mix promises much more."),
    "confirm": N_("A repeat: it looks the best so far, and another rating will check that."),
    "promising": N_("Not tasted yet, but the ratings so far point here."),
    "nearby": N_("Close to the best so far, with a small change."),
    "exploring": N_("Exploring: a mix that nobody has rated yet."),
}


def drink_card(card: AnyCard, drink: Drink) -> Message:
    amounts = pour(drink.recipe, drink.mix, drink.units, drink.scale)
    if isinstance(drink, Suggested):
        title = _("Next mix: {amounts}", amounts=amounts)
        predicted = _("Predicted {score}.", score=forecast(drink.expected))
        note = lines(
            sentences(strength(drink.strength), predicted),
            sentences(_(REASONS[drink.reason]), settled(drink.settled)),
        )
    else:
        title, note = _("Poured: {amounts}", amounts=amounts), strength(drink.strength)
    title = f"{'🥤' if drink.strength is None else '🥃'} {title}"
    if not card.stands:
        return fallen(card, title)
    guide = _(
        "Tap a thumb or reply 0-100: "
        "40, a small glass goes down; 60, I could drink a pint; 80, delicious."
    )
    rows = [(*thumbs(card), Button(_("Another"), AnotherMix(card.id)))]
    if drink.change:
        rows.append(undo_row(drink.change))
    return Message(lines(note, guide, tally_line(card)), title, buttons=tuple(rows))


def strength(percent: int | None) -> str:
    return "" if percent is None else _("{percent}% alcohol.", percent=percent)


def forecast(expected: tuple[int, int, int]) -> str:
    low, mean, high = expected
    return _("{mean}/100 (90%: {low}–{high})", mean=mean, low=low, high=high)


def settled(is_settled: bool) -> str:
    return _("More tasting is unlikely to gain much.") if is_settled else ""
