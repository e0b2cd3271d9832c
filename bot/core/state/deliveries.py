"""Which cards a chat is owed, and which of its messages show which card."""

from collections import deque

from msgspec import Struct, field

from bot.core.state.due import GRACE
from bot.core.state.records import Abandoned, DeliveryRecord, Owed, Posted, Tried

FIRST_ATTEMPT = ""  # the send that `Owed` itself counts
MOST_TRIES = 5  # so that a process which keeps dying after a send does not flood the chat


class Delivery(Struct):
    """What became of one card's sends."""

    messages: list[str] = field(default_factory=list)  # oldest first
    posted_at: int = 0  # first, or by the schedule
    strays: int = 0  # copies that may be in the chat under an id that we never learned
    shown_elsewhere: bool = False  # in the chat that its data was moved from

    @property
    def may_have_arrived(self) -> bool:
        return bool(self.messages or self.strays or self.shown_elsewhere)


class Showing(Struct):
    """One time that a card was owed to the chat."""

    owed: Owed
    tries: int = 1  # sends that may have arrived
    attempt: str | None = FIRST_ATTEMPT  # the latest of them, unless it surely failed
    rank: int | None = None  # of its message, once that is known

    def may_send(self, attempt: str) -> bool:
        return attempt == self.attempt or self.tries < MOST_TRIES


class Deliveries:
    def __init__(self) -> None:
        self.posted: dict[str, str] = {}  # cards, by message
        self.showings: deque[Showing] = deque(maxlen=200)
        self._owed: dict[str, Showing] = {}  # by card
        self._by_card: dict[str, Delivery] = {}

    def of(self, card: str) -> Delivery:
        return self._by_card.get(card) or Delivery()

    def owed(self, now: int) -> dict[str, Showing]:
        """By card, oldest first: those that are still worth sending."""
        oldest = now - GRACE.total_seconds()
        return {card: shown for card, shown in self._owed.items() if shown.owed.at > oldest}

    def cancel(self, card: str) -> None:
        self._owed.pop(card, None)

    def apply(self, record: DeliveryRecord) -> None:
        if (delivery := self._by_card.get(record.card)) is None:
            delivery = self._by_card[record.card] = Delivery()
        match record:
            case Owed():
                if record.scheduled or not delivery.posted_at:
                    delivery.posted_at = record.at
                delivery.strays += 1
                self._owed[record.card] = Showing(record)
                self.showings.append(self._owed[record.card])
            case Posted():
                self.posted[record.message] = record.card
                delivery.messages.append(record.message)
                delivery.strays = max(delivery.strays - 1, 0)
                if showing := self._owed.pop(record.card, None):
                    showing.rank = record.rank
            case Tried():
                delivery.strays = max(delivery.strays + record.sends, 0)
                if showing := self._owed.get(record.card):
                    showing.tries += record.sends
                    showing.attempt = record.attempt if record.sends > 0 else None
            case Abandoned():
                self.cancel(record.card)

    def relocate(self) -> None:
        """The messages stay behind in the other chat."""
        for card, old in self._by_card.items():
            self._by_card[card] = Delivery([], old.posted_at, 0, old.may_have_arrived)
        self.posted.clear()
        self.showings.clear()
        self._owed.clear()
