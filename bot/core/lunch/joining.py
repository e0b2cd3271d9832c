"""The card's buttons I'm in and More."""

from bot.core.conversation.events import Pressed
from bot.core.conversation.turn import Turn
from bot.core.lunch import notices
from bot.core.lunch.buttons import ImIn, More
from bot.core.lunch.card import more_buttons
from bot.core.lunch.picks import check_current
from bot.core.rules import attendance
from bot.core.saying.language import _
from bot.core.state.attendance import going, who_is_in
from bot.core.state.card import AnyCard
from bot.core.state.records import Going, Lunch, Paged
from bot.core.state.when import only


def press_in(turn: Turn, button: ImIn) -> None:
    """A second press takes the name off, and leaves the person counted."""
    chat, today = turn.chat, turn.today
    check_current(turn, card := turn.card(button, Lunch))
    joins = turn.person not in going(chat, today)
    is_counted = not joins or turn.person in who_is_in(chat, today)
    counted = (
        [] if is_counted else attendance.on(turn, only(today), present=True, ends_absence=False)
    )
    attendance.change(turn, [*counted, Going(today, turn.person, joins, turn.stamp)])
    turn.stale.append(card)
    notice = notices.waiting(turn, turn.person)
    if joins and notice and notice.record.about == "conflict":
        notices.tell(turn, notice)
        turn.toast(notice.message.text, alert=True)
    else:
        turn.toast(_("You are in.") if joins else _("Your name is off the card."))


def press_more(turn: Turn, button: More) -> None:
    """Where everyone would see a new message, the card itself unfolds."""
    card = turn.card(button, Lunch)
    if turn.is_public:
        turn.record(Paged(card.id, int(not turn.chat.pages.get(card.id))))
        turn.stale.append(card)
    else:
        turn.aside(turn.chat.places[card.place].name, more_buttons(turn.chat, card))


def fold(turn: Turn, pressed: Pressed) -> None:
    """An unfolded card has served its purpose once one of its further buttons is pressed."""
    card = turn.chat.card_in(pressed.message)
    if (
        card
        and card.place
        and turn.chat.pages.get(card.id)
        and pressed.data in _further(turn, card)
    ):
        turn.record(Paged(card.id, 0))
        turn.stale.append(card)


def _further(turn: Turn, card: AnyCard) -> list[str]:
    return [button.data for row in more_buttons(turn.chat, card) for button in row]
