"""Finds the command in a message."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core.conversation.events import Said
from bot.core.conversation.features import TOP, Command, Features
from bot.core.conversation.turn import Turn
from bot.core.reading.grammar import without_please
from bot.core.reading.locales import Words
from bot.core.reading.names import first_word, nearest
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import sentences, shorten

LUNCH = Words("command.lunch")


@dataclass(frozen=True)
class Request:
    command: Command | None  # None if we have no such command
    text: str  # its argument, or else the word that we don't know

    @property
    def is_unknown(self) -> bool:
        """It is `/lunch` with words after it that are no subcommand."""
        return bool(self.command and self.command.words == LUNCH and self.text)


def bare(run: Callable[[Turn], None]) -> Callable[[Turn, str], None]:
    """For a command that takes no more words."""

    def checked(turn: Turn, text: str) -> None:
        if text:
            raise unread(text)
        run(turn)

    return checked


def read(features: Features, said: Said) -> Request | None:
    """None for talk, and for what may be another bot's command."""
    word, rest = _split(said.text)
    slashed, word = word.startswith("/"), word.removeprefix("/")
    alone = said.private and not rest
    if not (slashed or said.addressed or alone):
        return None
    command = _find(word, features.under(TOP))
    if command and (slashed or not command.needs_slash):
        return _under(features, command, rest)
    if not (said.private or said.addressed):
        return None
    if command := _find(word, (each for each in features.commands if each.stands_alone)):
        return Request(command, rest)
    if slashed:
        return Request(None, word)
    return _subcommand(features.under("lunch"), said.text) if said.addressed else None


def parse(features: Features, line: str) -> Request:
    """One of the bot's own making."""
    word, rest = _split(line)
    command = _find(word.removeprefix("/"), features.under(TOP))
    assert command
    return _under(features, command, rest)


def sentence(said: Said) -> str:
    """Its words, less any `/lunch`. Another slash command is no sentence."""
    word, rest = _split(said.text)
    if not word.startswith("/"):
        return said.text
    return rest if word.removeprefix("/") in LUNCH else ""


def brings_list(features: Features, said: Said) -> bool:
    """Teams share files all day, so in a group one must be meant for the bot."""
    if not said.file or said.edited:
        return False
    if request := read(features, said):
        return bool(request.command and request.command.takes_list and not request.text)
    return not said.file.quoted and (said.private or said.addressed)


def run(turn: Turn, request: Request) -> None:
    command, text = request.command, request.text
    if command is None:
        raise unknown(turn, TOP, text)
    if len(text) > command.longest and not command.takes_list:
        most = command.longest
        raise Refusal(_("That is too long: a command can have {most:,} characters.", most=most))
    turn.questions.pop(turn.person, None)
    command.run(turn, text if command.literal else without_please(text))


def unknown(turn: Turn, parent: str, text: str) -> Refusal:
    word, prefix = first_word(text)[0], f"/{parent} " if parent else "/"
    offered = (command for command in turn.features.under(parent) if not command.needs_slash)
    if near := nearest(word[:50], [known for command in offered for known in command.words]):
        hint = _("Did you mean {name}?", name=prefix + near)
    else:
        hint = _("See /highball help") if parent == "highball" else _("See /lunch help")
    return Refusal(sentences(_("I don't know {command}.", command=prefix + shorten(word)), hint))


def _split(text: str) -> tuple[str, str]:
    return first_word(re.sub(r"^(/[a-z]+)(?=[^\x00-\x7f])", r"\1 ", text))


def _under(features: Features, command: Command, text: str) -> Request:
    return _subcommand(features.under(command.words.key), text) or Request(command, text)


def _find(word: str, commands: Iterable[Command]) -> Command | None:
    return next((command for command in commands if word in command.words), None)


def _subcommand(commands: list[Command], text: str) -> Request | None:
    word, rest = first_word(text)
    if command := _find(word, commands):
        return Request(command, rest)
    # Some scripts need no space after the word.
    unspaced = {w: c for c in commands for w in c.words if len(w) > 1 and not w.isascii()}
    for word in sorted(unspaced, key=len, reverse=True):
        if text.startswith(word):
            return Request(unspaced[word], text.removeprefix(word).strip())
    return None
