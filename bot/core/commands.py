"""The commands: which words lead to which part of the conversation."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.core import limits
from bot.core.chat import guide, schedule, undo, welcome
from bot.core.conversation import questions
from bot.core.conversation.events import Said
from bot.core.conversation.turn import Turn
from bot.core.highball import book, mixes, poured, remarks
from bot.core.highball import model as mix_model
from bot.core.highball import stats as mix_stats
from bot.core.highball.naming import ingredient
from bot.core.lunch import ballot, detours, history, noon, picks
from bot.core.lunch import model as lunch_model
from bot.core.people import forget, me
from bot.core.places import closures, export, importing, opinions
from bot.core.places import editing as places
from bot.core.reading.amounts import AMOUNT, read_serving, standard
from bot.core.reading.grammar import AND, COMMAS, ME, unread, without_please, words
from bot.core.reading.names import first_word, nearest, plain
from bot.core.reading.remarks import Heard
from bot.core.rules import rules
from bot.core.saying.language import Words, _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import sentences, shorten
from bot.core.stats import places as stats


@dataclass(frozen=True)
class Command:
    words: Words
    run: Callable[[Turn, str], None]
    under: tuple["Command", ...] = field(default=(), kw_only=True)  # its subcommands
    reads: bool = field(default=False, kw_only=True)  # it changes nothing
    heavy: bool = field(default=False, kw_only=True)  # it makes a chart or a file
    literal: bool = field(default=False, kw_only=True)  # even a closing "please" is part of it


@dataclass(frozen=True)
class Request:
    command: Command | None  # None if we have no such command
    text: str  # its argument, or else the word that we don't know


def _bare(run: Callable[[Turn], None]) -> Callable[[Turn, str], None]:
    """For a command that takes no more words."""

    def checked(turn: Turn, text: str) -> None:
        if text:
            raise unread(text)
        run(turn)

    return checked


def _lunch(turn: Turn, text: str) -> None:
    if text and plain(text) not in ("today", "now", "今日"):
        raise _unknown("/lunch ", text, LUNCH.under)
    noon.today(turn)


def _highball(turn: Turn, text: str) -> None:
    """A glass, a remark, or a recipe."""
    heard, rest = remarks.hear(turn.chat.recipe, text)
    word, name = first_word(text)
    if heard and not (left := [w for w in words(rest) if w not in AND and w.strip(".!。")]):
        mixes.steer(turn, heard)
    elif heard:
        raise unread(" ".join(left))
    elif word in ("more", "less") and name:
        wanted = ingredient(turn.chat.recipe, plain(name))
        mixes.steer(turn, [Heard("", wanted, 1 if word == "more" else -1)])
    elif (serving := read_serving(text)) is not None:
        mixes.next_mix(turn, serving)
    elif len(AMOUNT.findall(standard(text))) > 1 and re.search(f"[{COMMAS}\n]", text):
        book.recipe(turn, text)
    else:
        raise _unknown("/highball ", text, HIGHBALL.under)


def _stats(turn: Turn, text: str) -> None:
    only_drinks = not turn.chat.listed and turn.chat.drinks
    if plain(text) in HIGHBALL.words or (only_drinks and not text):
        mix_stats.stats(turn)
    elif plain(text) in ME and only_drinks:
        mix_stats.best(turn, text)
    elif plain(text) in ME:
        stats.own_favourites(turn)
    else:
        stats.stats(turn, text)


HELP = Command(Words("command", "help"), guide.show, reads=True)
STATS = Command(Words("command", "stats"), _stats, reads=True, heavy=True)
START = Command(Words("command", "start"), welcome.start)
UNDO = Command(Words("command", "undo"), _bare(undo.latest))
ADD = Command(Words("command", "add, import"), importing.add, literal=True)
LUNCH = Command(
    Words("command", "lunch"),
    _lunch,
    under=(
        Command(Words("command", "another"), picks.another),
        Command(Words("command", "ate"), detours.ate),
        ADD,
        Command(Words("command", "places, list"), places.show, reads=True),
        Command(Words("command", "remove"), places.remove),
        Command(Words("command", "rename"), places.rename, literal=True),
        Command(Words("command", "closed"), closures.closed),
        Command(Words("command", "tag"), places.tag),
        Command(Words("command", "untag"), places.untag),
        Command(Words("command", "need"), rules.need),
        Command(Words("command", "avoid"), rules.avoid),
        Command(Words("command", "note"), places.note, literal=True),
        Command(Words("command", "rate"), opinions.rate),
        Command(Words("command", "tour"), _bare(opinions.tour)),
        Command(ME, me.me),
        Command(Words("command", "who"), _bare(me.roll_call)),
        Command(Words("command", "vote, poll"), _bare(ballot.vote)),
        Command(Words("command", "skip"), picks.skip),
        Command(Words("command", "history"), _bare(history.history), reads=True),
        Command(Words("command", "settings, rules"), _bare(schedule.show_settings), reads=True),
        Command(Words("command", "variety"), rules.variety),
        Command(Words("command", "schedule"), schedule.schedule),
        Command(Words("command", "holidays"), schedule.holidays),
        Command(Words("command", "pause"), schedule.pause),
        Command(Words("command", "resume"), _bare(schedule.resume)),
        Command(Words("command", "language"), welcome.language),
        Command(Words("command", "model"), lunch_model.choose),
        Command(Words("command", "export"), _bare(export.export), reads=True, heavy=True),
        Command(Words("command", "forget"), forget.forget),
        UNDO,
        STATS,
        HELP,
    ),
)
HIGHBALL = Command(
    Words("command", "highball"),
    _highball,
    under=(
        Command(Words("command", "another"), mixes.another),
        Command(Words("command", "best"), mix_stats.best, reads=True),
        Command(Words("command", "history"), _bare(mix_stats.history), reads=True),
        Command(STATS.words, _bare(mix_stats.stats), reads=True, heavy=True),
        Command(Words("command", "poured"), poured.poured),
        Command(Words("command", "recipe, recipes"), book.recipe),
        Command(Words("command", "model"), mix_model.choose),
        UNDO,
        Command(HELP.words, _bare(guide.drinks), reads=True),
    ),
)
TOP = (LUNCH, HIGHBALL, STATS, HELP)


def read(said: Said) -> Request | None:
    """None for talk, and for what may be another bot's command."""
    word, rest = first_word(re.sub(r"^(/[a-z]+)(?=[^\x00-\x7f])", r"\1 ", said.text))
    command = _find(word.removeprefix("/"), TOP)
    if word.startswith("/"):
        if command := command or _find(word[1:], (START,)):
            return _descend(command, rest)
        if not (said.private or said.addressed):
            return None
        return Request(UNDO, rest) if word[1:] in UNDO.words else Request(None, word[1:])
    alone = said.private and not rest
    if command and (said.addressed or alone):
        return _descend(command, rest)
    if said.addressed or (alone and word in UNDO.words):
        request = _descend(LUNCH, said.text)
        return None if request.command is LUNCH else request
    return None


def run(turn: Turn, request: Request) -> None:
    if request.command is None:
        raise _unknown("/", request.text, TOP)
    if len(request.text) > limits.COMMAND and request.command is not ADD:
        most = limits.COMMAND
        raise Refusal(_("That is too long: a command can have {most:,} characters.", most=most))
    command, text = request.command, request.text
    if not command.literal:
        text = without_please(text)
    turn.questions.pop(turn.person, None)
    questions.attempt(turn, lambda later: command.run(later, text))


def _find(word: str, commands: Iterable[Command]) -> Command | None:
    return next((command for command in commands if word in command.words), None)


def _descend(command: Command, text: str) -> Request:
    word, rest = first_word(text)
    below = _find(word, command.under)
    if below:
        return Request(below, rest)
    # Japanese needs no space after the word: 追加そば
    unspaced = {w: c for c in command.under for w in c.words if len(w) > 1 and not w.isascii()}
    for word in sorted(unspaced, key=len, reverse=True):
        if text.startswith(word):
            return Request(unspaced[word], text.removeprefix(word).strip())
    return Request(command, text)


def _unknown(prefix: str, text: str, commands: Iterable[Command]) -> Refusal:
    word = first_word(text)[0]
    if near := nearest(word[:50], [known for command in commands for known in command.words]):
        hint = _("Did you mean {name}?", name=prefix + near)
    else:
        hint = _("See /lunch help") if prefix != "/highball " else _("See /highball help")
    return Refusal(sentences(_("I don't know {command}.", command=prefix + shorten(word)), hint))
