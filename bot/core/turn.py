"""One event's effects, gathered so that they can be stored together and only then answered."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from numpy.random import Generator

from bot.core.chat import AnyCard, Chat
from bot.core.events import Event, Pressed
from bot.core.messages import Buttons, Message
from bot.core.records import Configured, Drink, Lunch, Owed, Record, Replaced


@dataclass
class Turn:
    chat: Chat
    event: Event
    now: datetime
    rng: Generator
    records: list[Record] = field(default_factory=list)
    answers: list[Message] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)  # cards to redraw
    toast: str = ""
    heard: bool = False  # the event was meant for the bot
    dismiss: bool = False  # the message whose button was pressed has served its purpose
    unsaved: bool = False  # the disk refused it
    forget: bool = False  # the person's ratings are to be erased

    @property
    def today(self) -> date:
        return self.chat.settings.today(self.now)

    @property
    def stamp(self) -> int:
        return int(self.now.timestamp())

    def record(self, *records: Record) -> None:
        for record in records:
            self.chat.apply(record)
            self.records.append(record)

    def configure(self, **changes: Any) -> None:
        self.record(Configured(changes))

    def say(self, text: str, title: str = "") -> None:
        self.answers.append(Message(text, title))

    def aside(self, text: str, buttons: Buttons = ()) -> None:
        if isinstance(self.event, Pressed) and self.event.toasts and not buttons:
            self.toast = text
        else:
            self.answers.append(Message(text, buttons=buttons, aside=True))

    def new_card_id(self) -> str:
        """Random, so that a button from one chat means nothing in another."""
        while (id := self.rng.bytes(4).hex()) in self.chat.cards:
            pass
        return id

    def deal(self, subject: Lunch | Drink) -> None:
        self.record(subject)
        self.show(self.chat.cards[subject.card])

    def show(self, card: AnyCard) -> None:
        self.record(Owed(card.id, self.stamp, self.event.at.topic))

    def replace(self, card: AnyCard, why: str) -> None:
        self.record(Replaced(card.id, why))
        self.stale.append(card.id)
