"""One event's records and effects. The router keeps all of them, or none."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

from msgspec.structs import replace
from numpy.random import Generator

from bot.core.conversation.effects import Answer, Effect, Toast
from bot.core.conversation.events import (
    NEW_VIEW,
    Address,
    Event,
    NeedsProfile,
    NeedsTeams,
    Pressed,
    Profile,
    Team,
)
from bot.core.conversation.features import Features
from bot.core.saying.buttons import OnCard, Undo
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Buttons, Message, Refusal
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.due import local_day
from bot.core.state.personal import belongs_to
from bot.core.state.records import (
    Ate,
    Ballot,
    Changed,
    Forgot,
    Nearby,
    Owed,
    Picked,
    Poured,
    Rated,
    Record,
    Replaced,
    RollCall,
    Suggested,
    Tour,
    Undoable,
)

OLDEST = timedelta(hours=25)  # no platform holds an event for so long, so one clock is wrong


@dataclass(frozen=True)
class Host:
    """What the bot's owner has set up."""

    zone: str = "UTC"  # for a new chat whose platform offers none
    zone_is_given: bool = True  # or else it is only the host's own
    lists_chat: bool = True  # so it needs no invitation
    keeps_versions: bool = False  # of each file, which an erasure can't reach
    map_server: str = ""  # its host name; empty if the map is turned off


@dataclass(frozen=True)
class Question:
    """One that a person has not answered yet. It holds their words, so it is never stored."""

    id: str
    asked: datetime
    options: tuple[str, ...]
    resume: Callable[["Turn", str | None], None]  # takes the answer; None cancels
    free: bool = False  # any words will do as an answer
    leading: bool = False  # "yes" means its first option
    shown: Message | None = None  # if it was asked in private, where it may not have arrived


@dataclass
class Memory:
    """What a chat's conversation holds between turns. It ends with the process."""

    questions: dict[str, Question] = field(default_factory=dict)  # by person
    proposed: tuple[tuple[str, str], ...] = ()  # who was asked about which card, unasked
    searching_since: datetime | None = None  # while the map server's answer is awaited

    def __bool__(self) -> bool:
        return bool(self.questions or self.proposed or self.searching_since)

    def copy(self) -> "Memory":
        return Memory(dict(self.questions), self.proposed, self.searching_since)


@dataclass
class Turn:
    chat: Chat  # it shows each record at once, and is put back if the turn is not stored
    event: Event
    now: datetime
    rng: Generator
    features: Features
    host: Host = field(default_factory=Host)
    memory: Memory = field(default_factory=Memory)
    records: list[Record] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    stale: list[AnyCard] = field(default_factory=list)  # to redraw
    to: Address = field(init=False)  # where answers and cards go
    for_us: bool = False  # the event was meant for the bot
    unasked_about: str = ""  # a card, in a reply to which nobody asked the bot to speak
    scheduled: bool = False  # it is the daily post
    for_day: date | None = None  # a late post's, which may be yesterday
    is_confidential: bool = False  # its answers may name a diet, an opinion or a favourite
    shows_a_screen: bool = False
    _change: Changed | None = None

    def __post_init__(self) -> None:
        at = self.event.at
        self.to = Address(at.chat, at.person, self.chat.settings.topic) if at.view else at

    @property
    def person(self) -> str:
        return self.event.at.person

    @property
    def questions(self) -> dict[str, Question]:
        return self.memory.questions

    @property
    def profile(self) -> Profile:
        if self.event.profile is None:
            raise NeedsProfile
        return self.event.profile

    @property
    def is_public(self) -> bool:
        """Whether the whole group sees even an aside."""
        return not (self.event.private or self.event.discreet)

    @property
    def can_toast(self) -> bool:
        return isinstance(self.event, Pressed) and self.event.toasts

    def teams_of(self, person: str) -> tuple[Team, ...]:
        """There are none unless this is that person's private chat."""
        if self.event.teams is None:
            raise NeedsTeams(person)
        return self.event.teams

    @property
    def stamp(self) -> int:
        return int(self.now.timestamp())

    @property
    def sent(self) -> datetime:
        sent = datetime.fromtimestamp(self.event.sent or self.now.timestamp(), UTC)
        return sent if self.now - OLDEST < sent < self.now else self.now

    @property
    def day(self) -> date:
        """The day on which the event was sent, which is what its "today" means."""
        return self.for_day or local_day(self.chat.settings, self.sent)

    @property
    def today(self) -> date:
        return self.for_day or local_day(self.chat.settings, self.now)

    def new_id(self, taken: Container[str]) -> str:
        """Random, so that a button from one chat means nothing in another."""
        while (id := self.rng.bytes(4).hex()) in taken:
            pass
        return id

    def card(self, button: OnCard, *kinds: type) -> AnyCard:
        """The card that a button is on, which must be of one of these kinds."""
        card = self.chat.cards.get(button.card)
        if card is None or not isinstance(card.of, kinds):
            raise dead_button()
        return card

    def begin(self, deed: str, *about: str, digest: str = "") -> None:
        """What is recorded from here on is one change, which can be undone. It may be nothing."""
        id, name = self.new_id(self.chat.changes), self.features.deeds[deed].name
        self._change = Changed(id, self.stamp, name, about[:10], len(about), self.person, digest)

    def end(self) -> None:
        """What is recorded from here on is the bot's own doing."""
        self._change = None

    def record(self, *records: Record) -> None:
        for record in records:
            if self.event.anonymous and _is_personal(record, self.person):
                raise Refusal(
                    _(
                        "I can't tell who sent an anonymous message, so that did not count. "
                        "Use the buttons, or send it as yourself."
                    )
                )
            if self._change and isinstance(record, Undoable):
                if self._change.id not in self.chat.changes:
                    self.record(self._change)
                record = replace(record, change=self._change.id)
            self.chat.apply(record)
            self.records.append(record)

    def deal(
        self, subject: Picked | Ate | Suggested | Poured | Ballot | RollCall | Tour | Nearby
    ) -> None:
        if isinstance(subject, Picked | Ate):  # it ends any vote
            self.stale += [c for c in self.chat.boards_on(subject.day) if isinstance(c.of, Ballot)]
        self.record(subject)
        self.show(self.chat.cards[subject.card])

    def show(self, card: AnyCard) -> None:
        self.record(Owed(card.id, self.stamp, self.to.topic, self.scheduled))

    def replace(self, replaced: Replaced) -> None:
        self.record(replaced)
        self.stale.append(self.chat.cards[replaced.card])

    def send(self, *messages: Message) -> None:
        self.effects += [Answer(self.to, message, self.scheduled) for message in messages]

    def say(self, text: str, title: str = "", buttons: Buttons = (), link: str = "") -> None:
        """If the turn has changed anything, this confirms it, says who did, and offers an undo."""
        undo = self._undo_rows()
        self.send(Message(text, title, link, buttons + undo, by=self.person if undo else ""))

    def aside(self, text: str, buttons: Buttons = ()) -> None:
        """For the person alone, as far as the platform allows."""
        if self.can_toast and not buttons:
            self.toast(text)
        else:
            message = Message(text, buttons=buttons + self._undo_rows(), aside=True)
            self.effects.append(Answer(self.event.at if self.event.at.view else self.to, message))

    def whisper(self, person: str, text: str, buttons: Buttons = ()) -> None:
        """A private message, which may not arrive."""
        to = Address(self.event.at.chat, person, view=NEW_VIEW)
        self.effects.append(Answer(to, Message(text, buttons=buttons, aside=True, names_team=True)))

    def toast(self, text: str, *, alert: bool = False) -> None:
        """A few words for whoever pressed a button, which may never be shown."""
        self.effects.append(Toast(text, alert))

    def _undo_rows(self) -> Buttons:
        made = self._change and self._change.id in self.chat.changes
        return (undo_row(self._change.id),) if self._change and made else ()


def _is_personal(record: Record, person: str) -> bool:
    if isinstance(record, Rated):
        return record.value is not None or bool(record.wishes)
    return isinstance(record, Forgot) or belongs_to(record, person)


def undo_row(change: str) -> tuple[Button, ...]:
    return (Button(_("Undo"), Undo(change)),)


def dead_button() -> Refusal:
    return Refusal(_("That button no longer works."))
