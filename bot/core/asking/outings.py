"""Where the team ate."""

from bot.core.reading.outcomes import Options
from bot.core.reading.outings import Outing
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.wording import shorten


def take_outing(outing: Outing | Options[Outing]) -> Outing:
    if isinstance(outing, Options):
        labelled = {shorten(each.name, 60): each for each in outing.values}
        return choose(_("What is the place called?"), labelled)
    return outing
