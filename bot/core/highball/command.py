"""`/highball`, with whatever follows it that is no subcommand."""

import re

from bot.core.conversation import commands
from bot.core.conversation.turn import Turn
from bot.core.highball import book, mixes, remarks
from bot.core.highball.naming import ingredient
from bot.core.reading.amounts import AMOUNT, read_serving, standard
from bot.core.reading.grammar import AND, COMMAS, words
from bot.core.reading.locales import Words
from bot.core.reading.names import first_word, plain
from bot.core.reading.remarks import Heard
from bot.core.saying.refusals import unread

WORDS = Words("command.highball")


def highball(turn: Turn, text: str) -> None:
    """A glass, a remark, or a recipe."""
    heard, rest = remarks.read(turn.chat.recipe, text)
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
        raise commands.unknown(turn, "highball", text)
