"""A size of glass and a number of people, as a command gives them."""

from bot.core import limits
from bot.core.reading.outcomes import Unread
from bot.core.reading.servings import Beyond, Serving, read_serving
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal


def take_serving(text: str) -> Serving | None:
    """None if the text is about something else."""
    found = read_serving(text)
    if not isinstance(found, Unread):
        return found
    if found.why is Beyond.PEOPLE:
        raise Refusal(_("A batch is for 1 to {most} people.", most=limits.PEOPLE))
    least, most = limits.GLASS
    raise Refusal(
        _("A glass holds {least} to {most:,} ml: /highball 300, or 12oz", least=least, most=most)
    )
