"""`/lunch add` and files: a list of places, or a team's past."""

from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Listing
from bot.core.lists.files import read_file
from bot.core.lists.text import read_list
from bot.core.places import additions, editing
from bot.core.places.past import add_past
from bot.core.saying.doubts import ask, choose
from bot.core.saying.language import _
from bot.core.saying.wording import shorten, some


def add(turn: Turn, text: str) -> None:
    _take(turn, read_list(text or ask(editing.ask()), turn.day))


def add_file(turn: Turn, data: bytes) -> None:
    _take(turn, read_file(data, turn.day))


def offer_to_add(turn: Turn, text: str) -> None:
    """For what may be an answer to "Where do you like to eat?", or mere talk."""
    listing = read_list(text, turn.day)
    found = some([shorten(entry.name or entry.link) for entry in listing.entries])
    choose(_("Add these as places? {names}", names=found), {_("Add"): True})
    _take(turn, listing)


def _take(turn: Turn, listing: Listing) -> None:
    if listing.meals:
        add_past(turn, listing)
    else:
        additions.add_all(turn, listing)
