"""The refusal that every command shares."""

from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import sentences, shorten


def unread(text: str, advice: str = "") -> Refusal:
    """Of a whole command, for words that fit nowhere in it."""
    word = shorten(text.strip(" \n,，、;；"))
    cause = _("I don't know what “{word}” means here, so I changed nothing.", word=word)
    return Refusal(sentences(cause, advice))
