"""`/highball`, with whatever follows it that is no subcommand."""

from bot.core.asking.amounts import take_serving
from bot.core.conversation import commands
from bot.core.conversation.turn import Turn
from bot.core.highball import book, mixes, remarks
from bot.core.highball.naming import ingredient, spellings
from bot.core.reading.locales import Words
from bot.core.reading.names import first_word, plain
from bot.core.reading.remarks import Remark
from bot.core.reading.replies import read_drink_reply
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.state.recipe import Recipe

WORDS = Words("command.highball")
MORE, LESS = Words("more"), Words("less")


def highball(turn: Turn, text: str) -> None:
    """A recipe, a remark, or a glass."""
    if book.is_recipe(text) and not _asks_for_more_or_less(text):
        book.recipe(turn, text)
    elif said := _remarks(turn.chat.recipe, text):
        mixes.steer(turn, said)
    elif (serving := take_serving(text)) is not None:
        mixes.next_mix(turn, serving)
    else:
        raise commands.unknown(turn, "highball", text)


def _asks_for_more_or_less(text: str) -> bool:
    word, rest = first_word(text)
    return bool(rest) and (word in MORE or word in LESS)


def _remarks(recipe: Recipe, text: str) -> list[Remark]:
    reply = read_drink_reply(text, spellings(recipe))
    clear, possible = reply.remarks
    if _asks_for_more_or_less(text) and not clear:  # by the start of a name, perhaps
        word, name = first_word(text)
        return [Remark("", ingredient(recipe, plain(name)), 1 if word in MORE else -1)]
    if any(reply.remarks) and reply.rating is not None:
        raise Refusal(_("To rate a mix, reply to its card. I changed nothing."))
    if clear and reply.unknown:
        raise unread(reply.unknown)
    return [*clear, remarks.ask_which(recipe, possible)] if possible else list(clear)
