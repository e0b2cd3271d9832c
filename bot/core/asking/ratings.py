"""A rating that a command gives."""

from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.replies import read_bare_rating
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.records import Value


def take_rating(text: str) -> Value:
    """Of a text that is known to be one."""
    rating = read_bare_rating(text)
    assert rating is not None
    if isinstance(rating, Unread):
        raise off_the_scale(rating)
    if isinstance(rating, Options):
        return choose(_("Out of how many?"), dict(rating.values))
    return rating


def off_the_scale(rating: Unread) -> Refusal:
    number, top = rating.text.split("/")
    return Refusal(_("Not saved: {number} is outside 0-{top}.", number=number, top=top))
