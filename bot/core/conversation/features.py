"""What a feature brings: commands, plain requests, buttons, screens, cards, help and undo text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.core import limits
from bot.core.conversation.events import Event
from bot.core.reading.locales import Words
from bot.core.saying.buttons import Action
from bot.core.saying.messages import Message
from bot.core.saying.screens import Screen
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.records import Changed

if TYPE_CHECKING:
    from bot.core.conversation.turn import Turn

A = TypeVar("A", bound=Action)
S = TypeVar("S", bound=Screen)
E = TypeVar("E", bound=Event)

TOP = ""  # what `/lunch` itself is under


@dataclass(frozen=True)
class Command:
    words: Words
    run: Callable[[Turn, str], None]
    _: KW_ONLY
    under: tuple[str, ...] = ("lunch",)  # the commands that it can follow
    reads: bool = False  # it changes nothing
    heavy: bool = False  # it makes a chart or a file
    literal: bool = False  # even a closing "please" is part of it
    longest: int = limits.COMMAND  # characters after its word
    takes_list: bool = False  # of any length, or as a file
    needs_slash: bool = False  # its word alone is only talk
    stands_alone: bool = False  # said to the bot, it needs no `lunch` before it
    forwards: bool = False  # sent in private, it is meant for its sender's team
    opens: bool = False  # with no more words, it opens a screen


class Reach(Enum):
    """Who a plain request concerns, which decides what it does as a reply to a card."""

    OWN = auto()  # its sender alone, so it is done
    SHARED = auto()  # everyone, so it is proposed
    BOT = auto()  # the bot, and so is only talk unless it is said to the bot


@dataclass(frozen=True)
class Intent:
    """What the sentences under one name in `requests.toml` do."""

    name: str
    command: str  # with the sentence's {slots}
    question: str  # proposes it
    _: KW_ONLY
    reach: Reach = Reach.SHARED
    then: Callable[[Turn], None] | None = None  # as part of the same change
    for_a_drink: Intent | None = None  # what it means about a drink's card
    discreetly: str = ""  # proposes it without its words, where the whole group would read them
    weekly: bool = False  # a lone weekday means every one, and not the coming one
    lasting: bool = False  # with no day it holds for good, and not only today

    def takes(self, slot: str) -> bool:
        return f"{{{slot}}}" in self.command


@dataclass(frozen=True)
class OnPress(Generic[A]):
    kind: type[A]
    run: Callable[[Turn, A], None]
    _: KW_ONLY
    rates: bool = False  # so it is never turned away
    reads: bool = False
    answers: bool = False  # it is on a question, so a reply to its message is an answer too


@dataclass(frozen=True)
class OnScreen(Generic[S]):
    kind: type[S]
    draw: Callable[[Turn, S], Message]


@dataclass(frozen=True)
class OnEvent(Generic[E]):
    kind: type[E]
    run: Callable[[Turn, E], None]


@dataclass(frozen=True)
class Drawing:
    """How the cards of one kind of record look."""

    kind: type
    draw: Callable[[Chat, AnyCard], Message]


@dataclass(frozen=True)
class Help:
    """Lines for one topic of `/lunch help`, to which several features may add."""

    topic: Words
    lines: str


@dataclass(frozen=True)
class Deed:
    """A kind of change, and how its undoing is worded."""

    name: str  # as it is stored
    what: str  # a phrase; {names} are what it touched, of which {old} and {new} are two
    _: KW_ONLY
    afterwards: Callable[[Turn, Changed], str] | None = None  # what is in force once it is undone
    personal: bool = False  # only its maker can undo it, and nobody else hears of it
    detail: Callable[[Turn, Changed], str] | None = None  # for its maker's eyes only
    retimes: bool = False  # it moves the scheduled posts
    rates: bool = False  # it may bring its maker's rating, which nobody else can undo


def now(describe: Callable[[Turn], str]) -> Callable[[Turn, Changed], str]:
    """For an `afterwards` that is the same whichever change was undone."""
    return lambda turn, _change: describe(turn)


@dataclass(frozen=True, kw_only=True)
class Feature:
    commands: Sequence[Command] = ()
    intents: Sequence[Intent] = ()
    buttons: Sequence[OnPress[Any]] = ()
    screens: Sequence[OnScreen[Any]] = ()
    events: Sequence[OnEvent[Any]] = ()
    cards: Sequence[Drawing] = ()
    help: Sequence[Help] = ()
    deeds: Sequence[Deed] = ()


class Features:
    """Every feature's parts, by what they are looked up by."""

    def __init__(self, *features: Feature) -> None:
        self.commands = [command for each in features for command in each.commands]
        self.intents = {intent.name: intent for each in features for intent in each.intents}
        self.buttons = {button.kind.verb: button for each in features for button in each.buttons}
        self.screens = {screen.kind.verb: screen for each in features for screen in each.screens}
        self.events = [event for each in features for event in each.events]
        self.help = [lines for each in features for lines in each.help]
        self.deeds = {deed.name: deed for each in features for deed in each.deeds}
        self._cards = [drawing for each in features for drawing in each.cards]

    def under(self, parent: str) -> list[Command]:
        return [command for command in self.commands if parent in command.under]

    def button(self, data: str) -> OnPress[Any] | None:
        return self.buttons.get(data.partition("|")[0])

    def screen(self, data: str) -> Screen | None:
        """The one that a button with this data opens."""
        found = self.screens.get(data.partition("|")[0])
        return found.kind.read(data) if found else None

    def draw(self, chat: Chat, card: AnyCard) -> Message:
        """A card as the chat sees it now."""
        return next(each.draw for each in self._cards if isinstance(card.of, each.kind))(chat, card)
